package io.github.gcphase.internal.core.progress;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Units;
import java.util.EnumMap;
import java.util.Map;

/**
 * Estimates the time that a collection has left, since no HotSpot collector reports its progress.
 * It starts from the duration of earlier collections of the kind, scales that to the forecast live
 * set, and corrects it by the duration of the phases so far.
 */
public final class ProgressEstimator {
  /**
   * See {@link PlanPosition#remainingNanos}. A learned plan is trusted longer than a default one.
   */
  private static final double LEARNED_PRIOR_WEIGHT = 0.3;

  private static final double DEFAULT_PRIOR_WEIGHT = 0.05;

  /** With no expected duration, extrapolate only once this share of the work is done. */
  private static final double LEAST_SHARE = 0.1;

  private static final double EARLY_PERCENT = 10;

  private final Map<Kind, DurationModel> models = new EnumMap<>(Kind.class);
  private ColdStartEstimate coldStart = new ColdStartEstimate();
  private Collector collector = Collector.UNKNOWN;

  /** The heap in use after the latest collection of any kind. */
  private long lastHeapAfter = UNKNOWN;

  public void setCollector(Collector collector) {
    this.collector = collector;
  }

  /** Discards what was learned, as when a log goes on with another JVM. */
  public void reset() {
    models.clear();
    coldStart = new ColdStartEstimate();
    lastHeapAfter = UNKNOWN;
  }

  public void begin(CollectionProgress running, long heapInUse) {
    running.heapAtStart = heapInUse;
    running.previousHeapAfter = lastHeapAfter;
  }

  /**
   * Corrects the heap at the collection's start: the perf counters may show it only a little later.
   */
  public void heapSampled(CollectionProgress running, long heapInUse) {
    if (running.percent < EARLY_PERCENT) {
      running.heapAtStart = Math.max(running.heapAtStart, heapInUse);
    }
  }

  /** Before the first collection that is seen, the old generation is what earlier ones left. */
  public void oldGenerationBeforeCollection(long bytes) {
    lastHeapAfter = lastHeapAfter < 0 ? bytes : lastHeapAfter;
  }

  /** Runs in the host after every collection, so it allocates only for a new kind or phase. */
  public void learn(CollectionProgress running, Event.End end, long nanos) {
    Kind kind = running.kind;
    // Prefer the time stamps for a cycle: Shenandoah's phases have gaps between them, and ZGC
    // rounds its duration to milliseconds.
    long wall = kind.isPause() ? UNKNOWN : Units.between(running.start, end.time());
    long took = running.fromStart && wall > 0 ? wall : nanos;
    if (took > 0 && !end.aborted()) {
      DurationModel model = models.computeIfAbsent(kind, unused -> new DurationModel());
      learnSize(model, running, end);
      model.learnTime(running, took);
      if (kind == Kind.YOUNG) {
        coldStart.young(took, lastHeapAfter, end.heapBefore(), end.heapAfter());
      }
    }
    if (end.heapAfter() >= 0) {
      lastHeapAfter = end.heapAfter();
    }
  }

  /** Returns the time left, which is above 0, or unknown if there is no evidence. */
  public long remainingNanos(CollectionProgress running, long now) {
    running.polled = true;
    DurationModel model = models.get(running.kind);
    if (model == null) {
      return first(running, now);
    }
    double expected = model.expectedNanos(running);
    PlanPosition position =
        model.knowsPhases()
            ? model.locate(running)
            : DefaultPhasePlans.locate(collector, running, expected);
    // In a ZGC major cycle, the young generation's speed does not predict the old one's.
    double priorWeight =
        running.kind == Kind.MAJOR_CYCLE ? Double.POSITIVE_INFINITY : LEARNED_PRIOR_WEIGHT;
    return remaining(running, position, expected, now, priorWeight);
  }

  private long first(CollectionProgress running, long now) {
    double expected = coldStart.nanos(collector, running, models);
    if (expected < 0) {
      PlanPosition shares = DefaultPhasePlans.locate(collector, running, 1);
      if (shares.done() < LEAST_SHARE) {
        return UNKNOWN;
      }
      expected = Units.between(running.start, shares.since()) / shares.done();
    }
    PlanPosition position = DefaultPhasePlans.locate(collector, running, expected);
    return remaining(running, position, expected, now, DEFAULT_PRIOR_WEIGHT);
  }

  private static long remaining(
      CollectionProgress running,
      PlanPosition position,
      double expected,
      long now,
      double priorWeight) {
    PlanPosition at =
        position.matched() > 0 ? position : PlanPosition.whole(running.start, expected);
    return Math.max(1, (long) at.remainingNanos(running.start, now, priorWeight));
  }

  private static void learnSize(DurationModel model, CollectionProgress running, Event.End end) {
    Kind kind = running.kind;
    if (kind == Kind.CONCURRENT_MARK) {
      // G1 logs no heap sizes for a marking cycle, which traces what the preceding pause left.
      model.learnSize(UNKNOWN, running.previousHeapAfter, running.previousHeapAfter);
    } else if (kind.state() == GcState.MAJOR) {
      // If the collection was read only after it ended, so was heapAtStart: use the logged size.
      long inUse = running.polled ? running.heapAtStart : end.heapBefore();
      model.learnSize(inUse, running.previousHeapAfter, end.heapAfter());
    }
    // A minor collection's duration depends on its survivors and not on the heap's size.
  }
}
