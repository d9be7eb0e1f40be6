package io.github.gcphase.internal.agent;

import io.github.gcphase.internal.core.engine.Daemons;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.management.MBeanServerFactory;

/**
 * Waits until the host has chosen its LogManager and MBeanServerBuilder. Creating the platform
 * MBean server initialises both, and neither can be replaced afterwards.
 */
final class HostReadiness {
  /** JBoss Modules names its LogManager in main, but may also run without one. */
  private static final Duration JBOSS_TIMEOUT = Duration.ofMinutes(1);

  private static final long LONGEST_POLL_NANOS = TimeUnit.SECONDS.toNanos(5);

  private HostReadiness() {}

  static void await(Instrumentation instrumentation, long loadedAt, Duration delay) {
    long due = loadedAt + delay.toNanos();
    while (System.nanoTime() - due < 0) {
      Daemons.park(due - System.nanoTime());
    }
    while (!logManagerIsChosen(instrumentation, loadedAt) || !builderIsChosen()) {
      Daemons.park(Math.min(LONGEST_POLL_NANOS, 20_000_000 + (System.nanoTime() - due) / 10));
    }
  }

  private static boolean logManagerIsChosen(Instrumentation instrumentation, long loadedAt) {
    String manager = System.getProperty("java.util.logging.manager");
    boolean jboss = isOnClassPath("org.jboss.modules.Main");
    if (manager == null
        ? !jboss || System.nanoTime() - loadedAt > JBOSS_TIMEOUT.toNanos()
        : !jboss && isOnClassPath(manager)) {
      return true;
    }
    // Only the host's class loader can load its LogManager. RootLogger is loaded once one exists.
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (loaded.getName().equals("java.util.logging.LogManager$RootLogger")) {
        return true;
      }
    }
    return false;
  }

  private static boolean builderIsChosen() {
    String builder = System.getProperty("javax.management.builder.initial", "");
    return builder.isEmpty()
        || isOnClassPath(builder)
        || !MBeanServerFactory.findMBeanServer(null).isEmpty();
  }

  private static boolean isOnClassPath(String name) {
    return ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null;
  }
}
