package io.github.gcphase.internal.source.remote;

import com.google.common.base.Ticker;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.model.CurrentActivity;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.parse.perfdata.GcCounters;
import io.github.gcphase.internal.parse.perfdata.PerfCounterSnapshot;
import io.github.gcphase.internal.parse.perfdata.PerfCounterTranslator;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Monitors another JVM by its pid: connects a {@link RemoteSource} to a model and polls it. Any
 * number may monitor one JVM. It closes itself when this process exits.
 */
public final class RemoteMonitor implements AutoCloseable {
  /**
   * The last that was seen of an ended JVM.
   *
   * @param activity after its last log line
   * @param logging whether the GC log was on
   */
  public record Exit(
      CurrentActivity activity, boolean logging, CountersFile countersFile, long epochMillis) {}

  /** The current phase of a JVM that a signal such as SIGSTOP holds outside a safepoint. */
  public static final String SIGNAL_STOP = "Stopped by a signal";

  /** The counters time only the latest pause of a kind, so they are read more often than a log. */
  private static final Duration COUNTERS_POLL = Duration.ofMillis(10);

  private static final Duration LOG_POLL = Duration.ofMillis(100);

  /** How long {@link #open} waits for the log, with perf counters and without them. */
  private static final Duration SHORT_WAIT = Duration.ofSeconds(3);

  private static final Duration LONG_WAIT = Duration.ofMinutes(2);

  private final TargetProcess target;
  private final TargetCounters counters;
  private final TargetFacts facts;
  private final Jcmd jcmd;
  private final Model model;
  private final RemoteLogManager logs;
  private final RemoteSource source;
  private final Engine engine;
  private final CountDownLatch finished = new CountDownLatch(1);
  private final Thread exitHook = Daemons.thread("gcphase-exit", this::stop);
  private volatile @Nullable Exit exit;
  private volatile long exitTime;
  private boolean closed;

  private RemoteMonitor(TargetProcess target, Options options) throws IOException {
    this.target = target;
    Ticker clock = clock(target.clockOffsetNanos());
    boolean attachDisabled = target.isAttachDisabled();
    counters = new TargetCounters(target);
    Analysis analysis = Analysis.live(options.window(), options.pauseThreshold(), clock.read());
    model = analysis.model();
    facts = new TargetFacts(target, counters, model);
    jcmd = new AttachJcmd(target);
    logs = new RemoteLogManager(target, facts, jcmd, options, model);
    GcCounters gc = counters.gc();
    if (gc != null && gc.lacksUnifiedLog()) {
      logs.disable("JDK 8 cannot switch one on");
    } else if (gc != null ? gc.refusesAttach() : attachDisabled) {
      logs.disable("the JVM refuses an attach (-XX:+DisableAttachMechanism)");
    }
    PerfCounterTranslator translator =
        gc == null ? null : new PerfCounterTranslator(gc, clock, model);
    source =
        new RemoteSource(
            target,
            facts,
            translator,
            counters.whyNone(),
            logs,
            options.detail(),
            clock,
            model,
            this::recordExit);
    engine = new Engine(analysis, clock, wake -> source);
    facts.emitInitial(clock.read());
  }

  /**
   * Starts to monitor. It returns when the log is on, or at once if the counters show a long pause.
   * The exception's message is one line for the user.
   */
  public static RemoteMonitor open(long pid, Options options) throws IOException {
    return open(pid, options, engine -> {});
  }

  /** The same, with a chance to add listeners before the first pause is recorded. */
  public static RemoteMonitor open(long pid, Options options, Consumer<Engine> beforeStart)
      throws IOException {
    RemoteMonitor monitor = new RemoteMonitor(new TargetProcess(pid), options);
    try {
      Runtime.getRuntime().addShutdownHook(monitor.exitHook);
    } catch (IllegalStateException e) {
      throw new IOException("this process is exiting", e);
    }
    beforeStart.accept(monitor.engine);
    monitor.engine.start();
    Daemons.thread("gcphase-poll", monitor::poll).start();
    monitor.awaitLog(options.detail());
    if (monitor.counters.gc() == null && !monitor.source.isLogging()) {
      String whyNoLog = monitor.logs.whyNoLog();
      monitor.close();
      throw new IOException(
          "cannot watch JVM %s; no perf counters: %s; no GC log: %s"
              .formatted(pid, monitor.counters.whyNone(), whyNoLog));
    }
    return monitor;
  }

  /** Runs diagnostic commands in the JVM. Each blocks during a pause. */
  public Jcmd jcmd() {
    return jcmd;
  }

  /**
   * Creates a private folder, in this one or else the JVM's temporary one, for a file of the JVM.
   */
  public TargetFolder createFolder(@Nullable Path parent, String file) throws IOException {
    return TargetFolder.create(
        target,
        parent == null ? List.of(target.temp()) : TargetFolder.parents(target, parent),
        file);
  }

  /** The JVM's system properties that name its release. */
  public Map<String, String> properties() {
    return facts.properties();
  }

  /** When the JVM started, or -1. */
  public long startEpochMillis() {
    return facts.startEpochMillis();
  }

  /** Translates an absolute path of the JVM, which may be in a container, into one of ours. */
  public Path localPath(Path inJvm) throws IOException {
    return target.localPath(inJvm);
  }

  /** Null if the JVM shares none. */
  public @Nullable GcCounters gcCounters() {
    return counters.gc();
  }

  /** Returns -1 if there is no limit. */
  public long maxMetaspaceBytes() {
    return facts.maxMetaspaceBytes();
  }

  public Optional<Duration> cpuTime() {
    return target.cpuTime();
  }

  /** Null while the JVM runs. */
  public @Nullable Exit exit() {
    return exit;
  }

  public Engine engine() {
    return engine;
  }

  /** Whether the JVM had ended at the last reading. */
  public boolean hasEnded() {
    return source.hasEnded();
  }

  /** Waits until the JVM has ended or this is closed. Returns false if the limit passes first. */
  public boolean awaitEnd(Duration limit) {
    return Uninterruptibles.awaitUninterruptibly(finished, limit);
  }

  /** Removes the log output from the JVM. */
  @Override
  public void close() {
    stop();
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException e) {
      // This process is exiting.
    }
  }

  private synchronized void stop() {
    if (!closed) {
      closed = true;
      engine.refresh();
      finished.countDown();
      engine.close();
      logs.close();
      counters.close();
    }
  }

  private void poll() {
    GcCounters gc = counters.gc();
    PerfCounterSnapshot first = gc == null ? null : gc.snapshot();
    do {
      // Exiting while an attach waits for a pause would leave an .attach_pid file in the JVM's
      // folder. Pauses may follow each other without a gap, so only the first is waited for.
      if (!engine.refresh().paused() || (gc != null && !gc.snapshot().equals(first))) {
        logs.start();
      }
    } while (!hasEnded() && !awaitEnd(source.isLogging() ? LOG_POLL : COUNTERS_POLL));
    finished.countDown();
    if (hasEnded()) {
      // The engine may be kept for its last figures long after this.
      logs.close();
    }
  }

  private void recordExit(long now) {
    exitTime = now;
    exit =
        new Exit(
            model.now(now),
            source.isLogging(),
            counters.fileAfterExit(),
            System.currentTimeMillis());
  }

  private void awaitLog(Detail detail) {
    boolean hasCounters = counters.gc() != null;
    long deadline = System.nanoTime() + (hasCounters ? SHORT_WAIT : LONG_WAIT).toNanos();
    while (!source.isLogging()
        && logs.whyNoLog().equals(RemoteLogManager.WAITING)
        && System.nanoTime() - deadline < 0
        && !awaitEnd(COUNTERS_POLL)) {
      CurrentActivity now = engine.refresh();
      if (hasCounters
          && (detail == Detail.OFF || (now.paused() && now.elapsedNanos() > LOG_POLL.toNanos()))) {
        return;
      }
    }
  }

  /** The model runs on the JVM's clock, as the log's time stamps do. It stops with the JVM. */
  private Ticker clock(long offsetNanos) {
    return new Ticker() {
      @Override
      public long read() {
        return exit == null ? System.nanoTime() + offsetNanos : exitTime;
      }
    };
  }
}
