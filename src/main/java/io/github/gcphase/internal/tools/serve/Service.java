package io.github.gcphase.internal.tools.serve;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.engine.Endings;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.record.Recorder;
import io.github.gcphase.internal.record.ServiceId;
import io.github.gcphase.internal.source.remote.JavaProcesses;
import io.github.gcphase.internal.source.remote.RemoteMonitor;
import io.github.gcphase.internal.tools.server.BeanServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import javax.management.JMException;
import javax.management.MBeanServerFactory;
import org.jspecify.annotations.Nullable;

/** Serves one JVM until it ends, or one JVM after another until this process is stopped. */
public final class Service {
  private static final Duration PRINT_INTERVAL = Duration.ofMillis(200);
  private static final Duration SEARCH_INTERVAL = Duration.ofMillis(250);
  private static final Duration MAX_RETRY_INTERVAL = Duration.ofSeconds(4);

  /** Longer than the removal of the log from a paused JVM takes. */
  private static final Duration STOP_WAIT = Duration.ofSeconds(15);

  private final Options options;
  private final ServeOutput output;
  private final @Nullable BeanServer jmx;
  private final @Nullable MetricsServer metrics;
  private final ServedBeans served;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final CountDownLatch stopped = new CountDownLatch(1);

  /** It outlasts its JVM, so that clients can read the last findings until there is a new one. */
  private @Nullable TargetLife life;

  private @Nullable Endings endings;
  private Duration searchInterval = SEARCH_INTERVAL;

  /** The servers have bound their ports, and have not been started. */
  public Service(
      Options options,
      ServeOutput output,
      @Nullable BeanServer jmx,
      @Nullable MetricsServer metrics) {
    this.options = options;
    this.output = output;
    this.jmx = jmx;
    this.metrics = metrics;
    served = new ServedBeans(jmx == null ? MBeanServerFactory.newMBeanServer() : jmx.beans());
    // The JVM halts when its hooks have ended, and the record and the last lines must come first.
    Runtime.getRuntime()
        .addShutdownHook(
            Daemons.thread(
                "gcphase-serve-exit",
                () -> {
                  stopping.countDown();
                  boolean unused = Uninterruptibles.awaitUninterruptibly(stopped, STOP_WAIT);
                }));
  }

  /** Returns when the JVM has ended. */
  public void serve(long pid) throws IOException, JMException {
    try {
      TargetLife only = open(pid, ServiceId.ofCommand(JavaProcesses.describe(pid)));
      listen("Serving JVM " + pid);
      monitor(only);
      // Ending the record and removing the log take time, in which clients would read old figures.
      closePorts();
      finish(only);
    } finally {
      close();
    }
  }

  /** Returns only when this process is stopped. Throws if several JVMs match at the start. */
  public void follow(TargetFinder finder) throws IOException, JMException {
    try {
      NoTarget none = new NoTarget();
      Path dir = options.record();
      served.show(
          none.beans(
              options, dir == null ? Endings.NONE : Recorder.endingsIn(dir, finder.service())));
      TargetLife next = search(finder, none, true);
      listen("Serving");
      while (true) {
        if (next == null) {
          output.status(none.status().text());
          output.flush();
        } else {
          monitor(next);
          finish(next);
        }
        if (Uninterruptibles.awaitUninterruptibly(stopping, searchInterval)) {
          return;
        }
        next = search(finder, none, false);
      }
    } finally {
      close();
    }
  }

  /** Returns null if no JVM can be monitored, with the reason in the status of {@code none}. */
  private @Nullable TargetLife search(TargetFinder finder, NoTarget none, boolean first)
      throws IOException, JMException {
    Duration waited = searchInterval;
    searchInterval = SEARCH_INTERVAL;
    long pid;
    try {
      pid = finder.find();
    } catch (IOException e) {
      if (first && e instanceof TargetFinder.AmbiguousException) {
        throw e;
      }
      none.setStatus(Status.DOWN.and(String.valueOf(e.getMessage())));
      return null;
    }
    try {
      TargetLife found = open(pid, finder.service());
      output.started(pid);
      return found;
    } catch (IOException e) {
      // Each try may run commands in that JVM.
      searchInterval = Collections.min(List.of(waited.multipliedBy(2), MAX_RETRY_INTERVAL));
      none.setStatus(
          Status.parse(Status.DOWN.text() + " or cannot be monitored; " + e.getMessage()));
      return null;
    }
  }

  private TargetLife open(long pid, ServiceId service) throws IOException, JMException {
    TargetLife next = new TargetLife(pid, service, options, endings, output);
    TargetLife previous = life;
    life = next;
    served.show(next.beans());
    if (previous != null) {
      previous.close();
    }
    return next;
  }

  private void listen(String heading) throws IOException {
    if (jmx != null) {
      jmx.start();
      output.listening("jmx", jmx.url(), heading);
    }
    if (metrics != null) {
      metrics.start(served::current);
      output.listening("metrics", metrics.url(), "Metrics");
    }
  }

  private void monitor(TargetLife current) {
    RemoteMonitor monitor = current.monitor();
    do {
      // Reading also clears the findings whose time is up.
      String status = monitor.engine().read().currentStatus().text();
      if (!monitor.hasEnded() && stopping.getCount() > 0) {
        output.status(status);
      }
      output.flush();
    } while (!monitor.awaitEnd(PRINT_INTERVAL));
  }

  private void finish(TargetLife current) {
    Ending ending = current.finish();
    endings = current.endings();
    if (ending.kind() != Ending.Kind.MONITOR_STOPPED) {
      output.ended(current.pid(), ending);
    }
    output.flush();
  }

  private void closePorts() {
    if (jmx != null) {
      jmx.close();
    }
    if (metrics != null) {
      metrics.close();
    }
  }

  private void close() {
    try (TargetLife last = life) {
      closePorts();
    } finally {
      stopped.countDown();
    }
  }
}
