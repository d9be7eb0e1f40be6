package io.github.gcphase.internal.tools.compare;

import com.google.common.math.Stats;
import io.github.gcphase.TimelineBuckets;
import io.github.gcphase.TimelineDistribution;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One run, cut into batches with equal numbers of collections. One pause predicts the next, so the
 * spread of single pauses says little about how much two runs differ. The spread of a few long
 * batches does. The first batch is the warm-up, and is left out of that spread.
 */
final class Run {
  /** With more, they would be too short to show what changes slowly. */
  private static final int BATCHES = 6;

  private static final int LEAST_BATCHES = 3;

  /**
   * The spread of a run with too few collections to measure it: single pauses vary about twofold.
   */
  private static final double ASSUMED_SPREAD = Math.log(2);

  /** Long pauses have about a Pareto tail: one that is twice as long is a quarter as common. */
  static final double TAIL_INDEX = 2;

  final JvmHistory history;
  final Batch whole;
  private final Batch warm;
  private final List<Batch> batches = new ArrayList<>();

  Run(JvmHistory history) {
    this.history = history;
    TimelineBuckets buckets = history.timeline().buckets();
    long[] collections = buckets.collections();
    whole = new Batch(buckets, 0, collections.length, history.spanMillis());
    long total = Arrays.stream(collections).sum();
    long seen = 0;
    int from = 0;
    for (int i = 0; i < collections.length && total >= BATCHES; i++) {
      long before = seen;
      seen += collections[i];
      if (seen * BATCHES / total > before * BATCHES / total) {
        if (from > 0) {
          batches.add(batch(from, i + 1));
        }
        from = i + 1;
      }
    }
    warm = batches.isEmpty() ? whole : batch(batches.get(0).from(), from);
  }

  /** Whether its spread is assumed, and not measured. */
  boolean isShort() {
    return batches.size() < LEAST_BATCHES;
  }

  boolean isJfr() {
    return history.format() == InputFormat.JFR;
  }

  /** Returns the figure of the whole run, or NaN. */
  double value(Measure measure) {
    TimelineDistribution pauses = history.timeline().pauseDistribution();
    double value =
        switch (measure) {
          case PAUSE_P50_MILLIS -> pauses.p50Millis();
          case PAUSE_P90_MILLIS -> pauses.p90Millis();
          case PAUSE_P99_MILLIS -> pauses.p99Millis();
          default -> -1;
        };
    return value >= 0 ? value : measure.of(whole);
  }

  /** Returns the figure after the warm-up, or else that of the whole run. */
  double warmValue(Measure measure) {
    double value = measure.of(warm);
    return Double.isNaN(value) ? value(measure) : value;
  }

  /**
   * Returns the variance of the logarithm of the figure: that of the batches, and for a percentile
   * also that of the few pauses on which it rests, since the batches may have missed a long one.
   *
   * @param offset is added to each figure first, since one may be 0
   */
  double variance(Measure measure, double offset) {
    double[] logs =
        batches.stream()
            .mapToDouble(batch -> Math.log(measure.of(batch) + offset))
            .filter(Double::isFinite)
            .toArray();
    double variance =
        logs.length < LEAST_BATCHES ? Math.pow(ASSUMED_SPREAD, 2) : Stats.of(logs).sampleVariance();
    double above = measure.shareAbove() * history.bean().getPauseCount();
    return variance
        + (Double.isNaN(above) ? 0 : 1 / (TAIL_INDEX * TAIL_INDEX * Math.max(1, above)));
  }

  private Batch batch(int from, int to) {
    double[] ends = whole.buckets().endMillis();
    return new Batch(whole.buckets(), from, to, ends[to - 1] - ends[from - 1]);
  }
}
