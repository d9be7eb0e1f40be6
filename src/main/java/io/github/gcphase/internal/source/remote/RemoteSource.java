package io.github.gcphase.internal.source.remote;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.base.Ticker;
import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.engine.Source;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.parse.perfdata.PerfCounterTranslator;
import io.github.gcphase.internal.source.remote.TargetProcess.State;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Emits another JVM's pauses, each once: from our GC log while that works, and otherwise from the
 * perf counters. It only reads files, so it does not block during a pause.
 */
final class RemoteSource implements Source {
  private final TargetProcess target;
  private final TargetFacts facts;
  private final @Nullable PerfCounterTranslator translator;
  private final @Nullable LogCounterReconciler reconciler;
  private final String whyNoCounters;
  private final RemoteLogManager logs;
  private final Ticker clock;
  private final Consumer<Event> sink;
  private final LongConsumer atExit;
  private Detail detail;
  private Event.@Nullable SafepointStart signalStop;
  private volatile boolean logging;
  private volatile @Nullable Status endedStatus;

  /** Calls {@code atExit} with the time, once the last event of an ended JVM is recorded. */
  RemoteSource(
      TargetProcess target,
      TargetFacts facts,
      @Nullable PerfCounterTranslator translator,
      String whyNoCounters,
      RemoteLogManager logs,
      Detail detail,
      Ticker clock,
      Consumer<Event> sink,
      LongConsumer atExit) {
    this.target = target;
    this.facts = facts;
    this.translator = translator;
    this.reconciler = translator == null ? null : new LogCounterReconciler(translator, sink);
    this.whyNoCounters = whyNoCounters;
    this.logs = logs;
    this.clock = clock;
    this.sink = sink;
    this.atExit = atExit;
    this.detail = effective(detail);
    logs.setDetail(this.detail);
  }

  boolean isLogging() {
    return logging;
  }

  boolean hasEnded() {
    return endedStatus != null;
  }

  @Override
  public void drain(long now) {
    if (hasEnded()) {
      return;
    }
    sink.accept(new Event.WallClock(now, System.currentTimeMillis()));
    // Read first, so that the log and the counters of a stopped or ended JVM are complete below.
    State state = target.state();
    if (state == State.RUNNING && signalStop != null) {
      signalStop = null;
      sink.accept(new Event.SafepointEnd(now, UNKNOWN));
    }
    if (state == State.STOPPED && reconciler != null) {
      reconciler.restartGracePeriod(now);
    }
    if (state != State.ENDED) {
      facts.sampleCpu(now);
    }
    Status lastStatus = state == State.ENDED ? currentStatus() : null;
    RemoteLog log = read(now);
    if (state != State.ENDED) {
      facts.sampleMemory(now);
    }
    if (lastStatus != null) {
      // The last line may be later than now, which was read before the state.
      long end = clock.read();
      atExit.accept(end);
      sink.accept(new Event.Interrupted());
      sink.accept(new Event.SafepointStart("The JVM has ended", end));
      endedStatus = lastStatus.ended();
    } else if (state == State.STOPPED && (log == null || !log.events.inSafepoint())) {
      signalStop =
          signalStop == null
              ? new Event.SafepointStart(RemoteMonitor.SIGNAL_STOP, now)
              : signalStop;
      sink.accept(signalStop);
    }
  }

  @Override
  public Detail detail() {
    return detail;
  }

  @Override
  public void setDetail(Detail wanted) {
    drain(clock.read());
    detail = effective(wanted);
    logs.setDetail(detail);
    drain(clock.read());
  }

  @Override
  public Status currentStatus() {
    Status ended = endedStatus;
    if (ended != null) {
      return ended;
    }
    String noLog = "no GC log: " + logs.whyNoLog();
    if (translator == null) {
      return Status.degraded(logging ? "the GC log only" : "nothing is recorded; " + noLog)
          .and("no perf counters: " + whyNoCounters);
    }
    if (logging) {
      return Status.ok("perf counters and the GC log");
    }
    String limits = translator.counters().limits();
    return detail == Detail.OFF
        ? Status.ok("perf counters only, as detail is OFF" + limits)
        : Status.degraded("perf counters only; " + noLog + limits);
  }

  /** {@link RemoteMonitor} removes the log, which can take longer than the engine waits. */
  @Override
  public void close() {}

  /** Without perf counters the log is the only source, so it stays on. */
  private Detail effective(Detail wanted) {
    return translator == null && wanted == Detail.OFF ? Detail.BASIC : wanted;
  }

  /** Returns the log, if there is one. */
  private @Nullable RemoteLog read(long now) {
    if (translator != null) {
      sink.accept(new Event.HeapInUse(translator.counters().heapInUse()));
    }
    RemoteLog log = logs.log();
    if (log != null && detail == Detail.OFF) {
      stopReadingLog(RemoteLogManager.WAITING);
    } else if (log != null) {
      try {
        readLog(log, now);
        return log;
      } catch (IOException e) {
        stopReadingLog(String.valueOf(e.getMessage()));
        sink.accept(
            new Event.Lost(
                translator == null
                    ? 1
                    : Math.max(1, translator.unrecorded(translator.counters().snapshot()))));
      }
    }
    if (translator != null) {
      translator.translate(translator.counters().snapshot(), now);
    }
    return null;
  }

  private void readLog(RemoteLog log, long now) throws IOException {
    if (reconciler != null) {
      reconciler.read(log, now);
    } else {
      if (!log.events.isForwarding()) {
        log.events.startForwarding();
      }
      log.drain();
    }
    if (!logging && log.events.isForwarding()) {
      logging = true;
      if (!log.events.inSafepoint()) {
        // The log reports times to safepoint, so their total changes from unknown to 0.
        sink.accept(new Event.SafepointEnd(now, 0));
      }
    }
  }

  private void stopReadingLog(String why) {
    if (logging) {
      sink.accept(new Event.Interrupted());
    }
    logging = false;
    logs.replaceLog(why);
  }
}
