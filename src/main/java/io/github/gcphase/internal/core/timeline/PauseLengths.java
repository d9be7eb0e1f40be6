package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Units;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** Keeps the percentiles of all timed pauses, and sums them in groups of about the same length. */
final class PauseLengths {
  /** The percentiles of a distribution. */
  static final double[] PERCENTS = {50, 90, 99, 99.9};

  /** Where its ranges end: at 1, 2, 5 and 10 microseconds, and so on up to 15 years. */
  static final double[] BELOW_MILLIS = new double[45];

  static {
    int[] steps = {1, 2, 5};
    for (int i = 0; i < BELOW_MILLIS.length; i++) {
      int decade = i / steps.length;
      BELOW_MILLIS[i] = steps[i % steps.length] * Math.pow(10, decade) / 1000;
    }
  }

  /** Leaves a float's exponent and three more bits: eight groups for each doubling. */
  private static final int GROUP_SHIFT = 20;

  private final Histogram micros;
  private final PeriodSeries periods;
  private final Map<Integer, Total> groups = new HashMap<>();
  private long longestNanos = UNKNOWN;

  PauseLengths(int digits, PeriodSeries periods) {
    micros = new Histogram(digits);
    this.periods = periods;
  }

  void add(long nanos) {
    micros.recordValue(nanos / 1000);
    longestNanos = Math.max(longestNanos, nanos);
    double millis = Units.millis(nanos);
    // Adding the range splits a group that would lie in two ranges.
    int group = (Float.floatToIntBits((float) millis) >>> GROUP_SHIFT) + range(millis);
    Total total = groups.get(group);
    if (total == null) {
      total = periods.newTotal(Total.Table.LENGTHS, "", "");
      groups.put(group, total);
    }
    periods.add(total.index, 1, nanos, nanos);
  }

  double[] percentiles() {
    double[] millis = new double[PERCENTS.length];
    for (int i = 0; i < millis.length; i++) {
      long nanos = micros.getValueAtPercentile(PERCENTS[i]) * 1000;
      millis[i] = Units.millis(Math.min(longestNanos, nanos));
    }
    return millis;
  }

  /** The range of the distribution that holds this length. */
  static int range(double millis) {
    int found = Arrays.binarySearch(BELOW_MILLIS, millis);
    return Math.min(found < 0 ? -found - 1 : found + 1, BELOW_MILLIS.length - 1);
  }
}
