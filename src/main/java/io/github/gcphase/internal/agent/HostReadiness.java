package io.github.gcphase.internal.agent;

import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.management.MBeanServerFactory;

/**
 * Making the platform MBean server fixes the JVM's log manager and server builder for good, so it
 * waits for the host's.
 */
final class HostReadiness {
  /** JBoss Modules need not have a log manager at all. */
  private static final Duration JBOSS_PATIENCE = Duration.ofMinutes(1);

  private static final long LONGEST_POLL_NANOS = TimeUnit.SECONDS.toNanos(5);

  private HostReadiness() {}

  static void await(Instrumentation instrumentation, long loadedAt, Duration delay) {
    long due = loadedAt + delay.toNanos();
    while (System.nanoTime() - due < 0) {
      sleep(due - System.nanoTime());
    }
    while (!loggingIsSettled(instrumentation, loadedAt) || !builderIsSettled()) {
      sleep(Math.min(LONGEST_POLL_NANOS, 20_000_000 + (System.nanoTime() - due) / 10));
    }
  }

  private static boolean loggingIsSettled(Instrumentation instrumentation, long loadedAt) {
    String manager = System.getProperty("java.util.logging.manager");
    boolean jboss = isOnClassPath("org.jboss.modules.Main");
    if (manager == null
        ? !jboss || System.nanoTime() - loadedAt > JBOSS_PATIENCE.toNanos()
        : !jboss && isOnClassPath(manager)) {
      return true;
    }
    // Only the host can load its manager. This class is loaded once one is in place.
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (loaded.getName().equals("java.util.logging.LogManager$RootLogger")) {
        return true;
      }
    }
    return false;
  }

  private static boolean builderIsSettled() {
    String builder = System.getProperty("javax.management.builder.initial", "");
    return builder.isEmpty()
        || isOnClassPath(builder)
        || !MBeanServerFactory.findMBeanServer(null).isEmpty();
  }

  private static boolean isOnClassPath(String name) {
    return ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null;
  }

  private static void sleep(long nanos) {
    boolean unused = Thread.interrupted();
    LockSupport.parkNanos(nanos);
  }
}
