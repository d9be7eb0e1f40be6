package io.github.gcphase.internal.parse.perfdata;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static io.github.gcphase.internal.parse.perfdata.GcCounters.NO_CAUSE;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ticker;
import com.google.common.collect.Multiset;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;

/** Emits events for the collections that the perf counters count and the GC log did not report. */
public final class PerfCounterTranslator {

  private final GcCounters counters;
  private final Consumer<Event> sink;
  private final JvmClock clock;
  private final Map<CounterKind, CollectorCounterTracker> trackers =
      new EnumMap<>(CounterKind.class);
  private long safepoints;
  private long safepointTicks;
  private boolean inSafepoint;
  private String runningCause = "";

  public PerfCounterTranslator(GcCounters counters, Ticker ticker, Consumer<Event> sink) {
    this.counters = counters;
    this.sink = sink;
    PerfCounterSnapshot start = counters.snapshot();
    clock = new JvmClock(counters, start, ticker);
    // Counters have no GC id. One collection of a kind runs at a time, so each kind gets a fixed
    // one.
    start
        .byKind()
        .forEach(
            (counterKind, counter) ->
                trackers.put(
                    counterKind,
                    new CollectorCounterTracker(
                        counterKind, -2L - trackers.size(), counter, clock, sink)));
    readSafepointCounters();
    sink.accept(new Event.CollectorName(counters.collector()));
  }

  public GcCounters counters() {
    return counters;
  }

  public void translate(PerfCounterSnapshot snapshot, long now) {
    clock.adjust(snapshot, now);
    boolean idle = snapshot.cause().equals(NO_CAUSE);
    snapshot.byKind().entrySet().stream()
        .sorted(Comparator.comparingLong(entry -> entry.getValue().exit()))
        .forEach(
            entry -> {
              PerfCounterSnapshot.CollectorCounters counter = entry.getValue();
              boolean last = counter.exit() == snapshot.latest();
              tracker(entry.getKey())
                  .emitEnded(
                      counter,
                      last ? causeOrEmpty(idle ? snapshot.lastCause() : snapshot.cause()) : "");
            });
    if (!snapshot.countsPauses()) {
      emitCause(causeOrEmpty(snapshot.cause()));
    }
    emitSafepoint(snapshot, now);
    snapshot
        .byKind()
        .forEach(
            (counterKind, counter) ->
                tracker(counterKind).emitRunning(counter, causeOrEmpty(snapshot.cause())));
  }

  /**
   * Accounts for collections that the GC log reported, so that they are not emitted again.
   *
   * @param snapshot taken after the log was read
   */
  public void logged(Multiset<CounterKind> counts, PerfCounterSnapshot snapshot, long now) {
    clock.adjust(snapshot, now);
    snapshot
        .byKind()
        .forEach(
            (counterKind, counter) ->
                tracker(counterKind).logged(counts.count(counterKind), counter));
    inSafepoint = false;
    runningCause = "";
    readSafepointCounters();
  }

  /**
   * The number of collections that had ended at this snapshot and that the model has not recorded.
   */
  public long unrecorded(PerfCounterSnapshot snapshot) {
    return snapshot.byKind().entrySet().stream()
        .mapToLong(entry -> tracker(entry.getKey()).unrecorded(entry.getValue()))
        .sum();
  }

  /** Shenandoah's only usable counter is the cause. An allocation failure means a pause. */
  private void emitCause(String cause) {
    if (cause.equals(runningCause)) {
      return;
    }
    runningCause = cause;
    sink.accept(new Event.Interrupted());
    if (!cause.isEmpty()) {
      boolean pause = cause.startsWith(GcCounters.ALLOCATION_FAILURE);
      sink.accept(new Event.PausesUnreported());
      sink.accept(
          new Event.Begin(
              -2,
              pause ? Kind.PAUSE : Kind.CYCLE,
              pause ? "Pause" : "Concurrent Cycle",
              cause,
              NO_TIME,
              false));
    }
  }

  /** A safepoint is certainly in progress only if one began and none ended since the last poll. */
  private void emitSafepoint(PerfCounterSnapshot snapshot, long now) {
    long begunBefore = safepoints;
    long endedBefore = safepointTicks;
    readSafepointCounters();
    if (safepointTicks != endedBefore) {
      if (inSafepoint) {
        sink.accept(new Event.SafepointEnd(now, UNKNOWN));
      }
      inSafepoint = false;
    } else if (safepoints != begunBefore && !snapshot.inPause()) {
      inSafepoint = true;
      sink.accept(new Event.SafepointStart("Safepoint", now));
    }
  }

  private void readSafepointCounters() {
    // In this order, so that one which ends between the two reads is not left open.
    safepoints = counters.safepoints();
    safepointTicks = counters.safepointTicks();
  }

  private CollectorCounterTracker tracker(CounterKind counterKind) {
    return requireNonNull(trackers.get(counterKind));
  }

  private static String causeOrEmpty(String cause) {
    return cause.equals(NO_CAUSE) ? "" : cause;
  }
}
