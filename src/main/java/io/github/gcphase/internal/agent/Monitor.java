package io.github.gcphase.internal.agent;

import com.google.common.base.Ticker;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.PhaseScope;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.ModelSink;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.Scope;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.internal.jmx.MBeanRegistrations;
import io.github.gcphase.internal.jmx.sampling.JfrSampler;
import io.github.gcphase.internal.jmx.sampling.LocalFolder;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.record.Recorder;
import io.github.gcphase.internal.source.Sources;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import io.github.gcphase.internal.source.vmlog.LocalJcmd;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import org.jspecify.annotations.Nullable;

/** This JVM's one monitor. It is reference-counted, and stops at the last release or at exit. */
public final class Monitor {
  private static final Duration EXIT_WAIT = Duration.ofSeconds(5);

  @GuardedBy("Monitor.class")
  private static @Nullable Monitor running;

  /** Classes are initialised once, so later starts skip the preloading. */
  private static volatile boolean preloaded;

  private final Engine engine;
  private final Duration pauseThreshold;
  private final Thread exitHook;
  private final JfrSampler sampler;
  private volatile @Nullable Recorder recorder;

  /** False while the engine is being created, and if that failed. */
  private volatile boolean opened;

  @GuardedBy("Monitor.class")
  private int users;

  @GuardedBy("Monitor.class")
  private @Nullable MBeanRegistrations beans;

  private Monitor(Options options, Jcmd jcmd) {
    if (options.debug()) {
      DebugLog.enable();
    }
    pauseThreshold = options.pauseThreshold();
    // The source creates the GC log's folder. If the program exits meanwhile, the JVM would halt
    // with the folder in place, unless a shutdown hook is already there to wait for the start.
    CountDownLatch created = new CountDownLatch(1);
    exitHook =
        Daemons.thread(
            "gcphase-exit",
            () -> {
              if (Uninterruptibles.awaitUninterruptibly(created, EXIT_WAIT) && opened) {
                close(Ending.Kind.EXIT);
              }
            });
    Runtime.getRuntime().addShutdownHook(exitHook);
    try {
      Path dir = options.record();
      Recorder starting = dir == null ? null : Recorder.ofThisJvm(dir, options.dir());
      if (starting != null) {
        starting.readEarlierLives();
      }
      Analysis analysis =
          Analysis.live(options.window(), options.pauseThreshold(), System.nanoTime());
      Model model = analysis.model();
      engine =
          new Engine(
              analysis,
              Ticker.systemTicker(),
              wake -> Privileged.source(Sources.local(jcmd, options, new ModelSink(model), wake)));
      sampler = new JfrSampler(jcmd, engine, options, LocalFolder::new);
      opened = true;
      if (starting != null) {
        engine.setEndings(starting.endings());
        starting.follow(engine);
        recorder = starting;
      }
      created.countDown();
      if (!preloaded) {
        new ClassPreloader().preloadParsers();
      }
      engine.start();
    } catch (RuntimeException | Error e) {
      stop();
      throw e;
    } finally {
      created.countDown();
    }
  }

  /**
   * Starts without touching an MBean server, or joins the running monitor and keeps its options.
   */
  public static synchronized Monitor acquire(Options options, Jcmd jcmd) {
    if (running == null) {
      running = new Monitor(options, jcmd);
    }
    running.users++;
    return running;
  }

  /**
   * Acquires the monitor and registers its beans. Returns null if a copy of gcphase in another
   * class loader has already registered them.
   */
  public static synchronized @Nullable Monitor acquireRegistered(Options options) {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    if (running == null && server.isRegistered(MBeanRegistrations.NAME)) {
      return null;
    }
    Monitor monitor = acquire(options, LocalJcmd.through(server));
    boolean registered = false;
    try {
      registered = monitor.register(server);
      return registered ? monitor : null;
    } finally {
      if (!registered) {
        monitor.release();
      }
    }
  }

  /** Ensures that this monitor's beans are registered, or returns false if another's are. */
  boolean register(MBeanServer server) {
    synchronized (Monitor.class) {
      try {
        if (!preloaded) {
          new ClassPreloader().preloadBeans();
          preloaded = true;
        }
        if (beans == null) {
          beans = new MBeanRegistrations(server, engine, pauseThreshold, sampler);
        }
      } catch (InstanceAlreadyExistsException e) {
        return false;
      } catch (JMException e) {
        throw new IllegalStateException("cannot register " + MBeanRegistrations.NAME + ": " + e, e);
      }
      return true;
    }
  }

  Status status() {
    return engine.read().currentStatus();
  }

  public GcPhaseMXBean bean() {
    return GcPhaseMXBeanImpl.of(engine, sampler);
  }

  public PhaseScope begin(String name) {
    Model model = engine.model();
    Scope scope = model.beginScope(Thread.currentThread(), name, System.nanoTime());
    return new PhaseScope() {
      @Override
      public void setPercent(double percent) {
        model.setPercent(scope, percent);
      }

      @Override
      public void close() {
        model.endScope(scope, System.nanoTime());
      }
    };
  }

  public void release() {
    synchronized (Monitor.class) {
      if (--users > 0) {
        return;
      }
      running = null;
      try {
        // The reader thread registers phase beans, so it stops before they are unregistered.
        stop();
      } finally {
        if (beans != null) {
          beans.close();
        }
      }
    }
  }

  private void close(Ending.Kind kind) {
    try {
      // Its last write reads the GC log, which closing the engine removes.
      if (recorder != null) {
        recorder.finish(Ending.of(kind, System.currentTimeMillis()));
      }
      sampler.close();
    } finally {
      engine.close();
    }
  }

  private void stop() {
    if (opened) {
      close(Ending.Kind.MONITOR_STOPPED);
    }
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException e) {
      // The JVM is exiting.
    }
  }
}
