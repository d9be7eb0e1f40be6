package io.github.gcphase.internal.agent;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.engine.HeapGuard.State;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.record.Recorder;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.MBeanServer;
import org.jspecify.annotations.Nullable;

/**
 * Starts monitoring on its own thread, and registers the beans once {@link HostReadiness} allows. A
 * failure is reported in one line, and the agent can then be loaded again.
 */
public final class AgentStarter implements Runnable {
  /**
   * The system property through which the attach command learns the outcome: one of the values
   * below, or why the start failed. An exception from agentmain would print a trace in the host.
   */
  public static final String OUTCOME = "gcphase.attach.outcome";

  public static final String STARTING = "starting";
  public static final String STARTED = "started";

  /** Begins the outcome of a start whose status is not OK. The rest of that status follows. */
  public static final String DEGRADED = "DEGRADED";

  public static final String ALREADY_LOADED = "already loaded";

  private static final long ATTACH_WAIT_MILLIS = 10_000;
  private static final int ATTEMPTS = 3;
  private static final AtomicBoolean LOADED = new AtomicBoolean();

  /** A healthy heap can look as if it were filling, so these waits, of 50 ms each, are limited. */
  private static final int MOST_WAITS = 40;

  private final HeapGuard heap = HeapGuard.ofThisJvm();
  private final Options options;
  private final Instrumentation instrumentation;
  private final boolean beforeMain;
  private final long loadedAt = System.nanoTime();
  private int waits;
  private @Nullable Monitor monitor;

  private AgentStarter(Options options, Instrumentation instrumentation, boolean beforeMain) {
    this.options = beforeMain ? options.fromJvmStart() : options;
    this.instrumentation = instrumentation;
    this.beforeMain = beforeMain;
  }

  /** Called by {@code Agent}. It delays {@code main}, so it leaves the work to a thread. */
  static void load(@Nullable String text, Instrumentation instrumentation, boolean beforeMain) {
    if (!LOADED.compareAndSet(false, true)) {
      publish(ALREADY_LOADED, beforeMain);
      return;
    }
    try {
      // Checked before main, so that a refusal is printed even if the program exits at once.
      Options options =
          text == null || text.isEmpty() ? Options.DEFAULTS : OptionsParser.parse(text);
      if (options.debug()) {
        DebugLog.enable();
      }
      MinimumMemory.requireMaxHeap();
      if (beforeMain && options.record() != null) {
        beginRecord(options.record(), options.dir());
      }
      new AgentStarter(options, instrumentation, beforeMain).launch();
    } catch (Throwable e) {
      fail(e, beforeMain);
    }
  }

  /** Before main, so that a JVM leaves a record however soon it dies. */
  private static void beginRecord(Path dir, @Nullable Path logDir) {
    Recorder recorder = Recorder.ofThisJvm(dir, logDir);
    Runnable exit = () -> recorder.finish(Ending.of(Ending.Kind.EXIT, System.currentTimeMillis()));
    Runtime.getRuntime().addShutdownHook(Daemons.thread("gcphase-exit", exit));
  }

  private void launch() throws InterruptedException {
    Thread thread = new Thread(null, this, "gcphase-start", 0, false);
    thread.setDaemon(true);
    // JMX loads the host's MBeanServerBuilder through the context class loader.
    thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
    publish(STARTING, beforeMain);
    thread.start();
    if (!beforeMain) {
      thread.join(ATTACH_WAIT_MILLIS);
    }
  }

  /** A program can fill its heap while the agent starts, and free it again. */
  @Override
  public void run() {
    for (int attempt = 1; ; attempt++) {
      try {
        start();
        return;
      } catch (OutOfMemoryError e) {
        heap.allocationFailed();
        // In a full heap, even the message would cost the host full collections.
        awaitRoom();
        if (beforeMain && attempt < ATTEMPTS) {
          continue;
        }
        giveUp(e);
      } catch (Throwable e) {
        giveUp(e);
      }
      if (!beforeMain || attempt == ATTEMPTS || MinimumMemory.hasFreeHeap()) {
        return;
      }
      while (!MinimumMemory.hasFreeHeap()) {
        letHostRun();
      }
      // An attach may have started the agent meanwhile.
      if (!LOADED.compareAndSet(false, true)) {
        return;
      }
    }
  }

  /**
   * Each step loads classes for about a tenth of a second. In a full heap that costs a dozen full
   * collections, and a class whose initialiser fails stays unusable, for the host too.
   */
  private void start() {
    long heapAtFirst = HeapGuard.heapInUse();
    if (beforeMain) {
      // Main starts, and shows how it allocates.
      letHostRun();
    }
    awaitRoom();
    MinimumMemory.require(heapAtFirst);
    checkRecordFolder();
    awaitRoom();
    Jcmd early = beforeMain && monitor == null ? EarlyJcmd.find(instrumentation) : null;
    awaitRoom();
    if (early != null) {
      monitor = Monitor.acquire(options, early);
    }
    HostReadiness.await(instrumentation, loadedAt, options.delay());
    awaitRoom();
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    awaitRoom();
    if (monitor == null) {
      monitor = Monitor.acquireRegistered(options);
    }
    if (monitor == null || !monitor.register(server)) {
      throw new IllegalStateException(
          GcPhaseMXBean.OBJECT_NAME + " is already registered, as by another copy of gcphase");
    }
    if (!beforeMain) {
      Status status = monitor.status();
      publish(status.isOk() ? STARTED : status.text(), beforeMain);
    }
  }

  /** Allocates nothing. It does not wait in an attach, whose user is waiting for the outcome. */
  private void awaitRoom() {
    while (beforeMain) {
      State state = heap.state();
      if (state == State.ROOM || (state != State.FULL && waits++ >= MOST_WAITS)) {
        return;
      }
      letHostRun();
    }
  }

  /** In steps, so that a GC pause uses up only one. */
  private static void letHostRun() {
    for (int i = 0; i < 10; i++) {
      Daemons.park(5_000_000);
    }
  }

  private void giveUp(Throwable failure) {
    try {
      if (monitor != null) {
        monitor.release();
      }
    } finally {
      monitor = null;
      fail(failure, beforeMain);
    }
  }

  /** Otherwise a wrong folder would be noticed only when the record is needed. */
  private void checkRecordFolder() {
    try {
      if (options.record() != null) {
        Recorder.requireWritable(options.record());
      }
    } catch (IOException e) {
      // A running monitor keeps its options, so attach fails while it can still be corrected.
      if (!beforeMain) {
        throw new IllegalStateException(e.getMessage(), e);
      }
      System.err.println("gcphase: " + Text.printable(e.getMessage() + "; it will keep trying"));
    }
  }

  private static void fail(Throwable failure, boolean beforeMain) {
    try {
      DebugLog.print("starting", failure);
      if (!isExiting()) {
        String reason = reason(failure);
        if (!publish(reason, beforeMain)) {
          System.err.println("gcphase: not started: " + reason);
        }
      }
    } catch (Throwable e) {
      // No memory is left for the message, and the host's uncaught exception handler must not run.
    } finally {
      LOADED.set(false);
    }
  }

  private static String reason(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SecurityException) {
        return "the security manager refused ("
            + Text.printable(String.valueOf(cause.getMessage()))
            + "); grant java.security.AllPermission to gcphase.jar in its policy";
      }
    }
    boolean explained =
        failure instanceof IllegalArgumentException || failure instanceof IllegalStateException;
    return Text.printable(
        explained && failure.getMessage() != null ? failure.getMessage() : failure.toString());
  }

  /** Returns whether the attach command will receive the outcome. */
  private static boolean publish(String outcome, boolean beforeMain) {
    try {
      if (!beforeMain) {
        System.setProperty(OUTCOME, outcome);
      }
      return !beforeMain;
    } catch (SecurityException e) {
      return false;
    }
  }

  /** A program may exit before the agent has started, which is no failure. */
  private static boolean isExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException e) {
      return true;
    } catch (SecurityException e) {
      return false;
    }
  }
}
