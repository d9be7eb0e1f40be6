package io.github.gcphase.internal.tools.compare;

import com.google.common.math.Quantiles;
import io.github.gcphase.TimelineBuckets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Consecutive buckets of a timeline. A figure that the JVM did not report is NaN, so that whatever
 * is computed from it is unknown too.
 *
 * @param to the index after the last bucket
 * @param millis the time that they cover
 */
record Batch(TimelineBuckets buckets, int from, int to, double millis) {
  private record Pauses(double millis, long count) {}

  double sum(double[] column) {
    return known(Arrays.stream(column)).reduce(Double::sum).orElse(Double.NaN);
  }

  double sum(long[] column) {
    return known(Arrays.stream(column).asDoubleStream()).reduce(Double::sum).orElse(Double.NaN);
  }

  double max(double[] column) {
    return known(Arrays.stream(column)).max().orElse(Double.NaN);
  }

  double median(long[] column) {
    double[] values = known(Arrays.stream(column).asDoubleStream()).toArray();
    return values.length == 0 ? Double.NaN : Quantiles.median().computeInPlace(values);
  }

  double allocatedGib() {
    double bytes = sum(buckets.allocatedBytes());
    return bytes > 0 ? bytes / (1 << 30) : Double.NaN;
  }

  /**
   * Returns a percentile of the pauses. It is exact until buckets are merged. Then all pauses of a
   * bucket but its longest count with their average length.
   */
  double pausePercentile(double percent) {
    List<Pauses> groups = new ArrayList<>();
    for (int i = from; i < to; i++) {
      double longest = buckets.longestPauseMillis()[i];
      long others = buckets.pauses()[i] - 1;
      if (longest >= 0) {
        groups.add(new Pauses(longest, 1));
        if (others > 0) {
          groups.add(new Pauses((buckets.pauseMillis()[i] - longest) / others, others));
        }
      }
    }
    groups.sort(Comparator.comparingDouble(Pauses::millis));
    double left = groups.stream().mapToLong(Pauses::count).sum() * percent / 100;
    for (Pauses group : groups) {
      left -= group.count();
      if (left <= 0) {
        return group.millis();
      }
    }
    return Double.NaN;
  }

  /** A record of an earlier release has empty arrays for the columns that came later. */
  private DoubleStream known(DoubleStream column) {
    return column.limit(to).skip(from).filter(value -> value >= 0);
  }
}
