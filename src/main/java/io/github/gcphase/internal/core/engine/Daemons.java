package io.github.gcphase.internal.core.engine;

import java.util.concurrent.locks.LockSupport;

/** Makes gcphase's threads, which must not keep the host or its class loaders alive. */
public final class Daemons {
  private Daemons() {}

  /**
   * Returns an unstarted daemon that inherits no thread locals or class loader, and prints nothing
   * if it dies.
   */
  public static Thread thread(String name, Runnable work) {
    Thread thread = new Thread(null, work, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.setUncaughtExceptionHandler((dead, failure) -> {});
    return thread;
  }

  /** Waits without allocating. It can end early. */
  public static void park(long nanos) {
    // A host that interrupts every thread would otherwise make the caller spin.
    boolean unused = Thread.interrupted();
    LockSupport.parkNanos(nanos);
  }
}
