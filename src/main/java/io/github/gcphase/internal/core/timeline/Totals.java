package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.TimelineDistribution;
import io.github.gcphase.TimelinePeriod;
import io.github.gcphase.TimelineTotal;
import io.github.gcphase.internal.core.event.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Adds up periods, into the lists of totals and the distribution of a timeline. */
final class Totals {
  /** The natural order is by table, and then the most time first. */
  private static final class Sum implements Comparable<Sum> {
    final Total total;
    long count;
    long nanos = UNKNOWN;
    double longestMillis = UNKNOWN;

    /** Its index in the timeline, or -1 if it is left out. */
    int place = -1;

    Sum(Total total) {
      this.total = total;
    }

    @Override
    public int compareTo(Sum other) {
      int order = total.table.compareTo(other.total.table);
      order = order != 0 ? order : Long.compare(other.nanos, nanos);
      return order != 0 ? order : total.key.compareTo(other.total.key);
    }
  }

  private final List<TimelinePeriod> periods;
  private final List<Sum> sums = new ArrayList<>();
  private final List<Sum> listed = new ArrayList<>();
  private final long[] pausesByRange = new long[PauseLengths.BELOW_MILLIS.length];
  private final long[] nanosByRange = new long[PauseLengths.BELOW_MILLIS.length];

  /** Sums periods whose indexes refer to this list of totals. */
  Totals(List<Total> totals, List<TimelinePeriod> periods) {
    this.periods = periods;
    for (Total total : totals) {
      sums.add(new Sum(total));
    }
    for (TimelinePeriod period : periods) {
      for (int i = 0; i < period.totals().length; i++) {
        add(period.totals()[i], period.counts()[i], period.millis()[i], period.longestMillis()[i]);
      }
    }
    for (Sum sum : sums) {
      // Most of G1's many phases take no time. A cause is listed even if its pauses are untimed.
      if (sum.total.table == Total.Table.PAUSE_CAUSES ? sum.count > 0 : sum.nanos > 0) {
        listed.add(sum);
      }
    }
    Collections.sort(listed);
    for (int i = 0; i < listed.size(); i++) {
      listed.get(i).place = i;
    }
  }

  /** Adds one element of a period. */
  void add(int index, long count, double millis, double longestMillis) {
    long nanos = millis < 0 ? UNKNOWN : Math.round(millis * 1e6);
    if (index < 0) {
      int range = PauseLengths.range(longestMillis);
      pausesByRange[range] += count;
      nanosByRange[range] = Units.plus(nanosByRange[range], nanos);
    } else {
      Sum sum = sums.get(index);
      sum.count += count;
      sum.nanos = Units.plus(sum.nanos, nanos);
      sum.longestMillis = Math.max(sum.longestMillis, longestMillis);
    }
  }

  List<TimelineTotal> list(Total.Table table) {
    List<TimelineTotal> list = new ArrayList<>();
    for (Sum sum : listed) {
      Total total = sum.total;
      if (total.table == table) {
        String name = total.hasChildren ? total.name + " (own time)" : total.name;
        list.add(
            new TimelineTotal(
                total.key, name, sum.count, Units.millis(sum.nanos), sum.longestMillis));
      }
    }
    return list;
  }

  /** Returns the periods with indexes that refer to the results of {@link #list}. */
  List<TimelinePeriod> periods() {
    List<TimelinePeriod> renumbered = new ArrayList<>();
    for (TimelinePeriod period : periods) {
      int[] totals = period.totals().clone();
      long[] counts = period.counts().clone();
      double[] millis = period.millis().clone();
      double[] longest = period.longestMillis().clone();
      int size = 0;
      for (int i = 0; i < totals.length; i++) {
        if (totals[i] < 0 || sums.get(totals[i]).place >= 0) {
          totals[size] = totals[i] < 0 ? -1 : sums.get(totals[i]).place;
          counts[size] = counts[i];
          millis[size] = millis[i];
          longest[size++] = longest[i];
        }
      }
      if (size > 0) {
        renumbered.add(
            new TimelinePeriod(
                period.endMillis(),
                Arrays.copyOf(totals, size),
                Arrays.copyOf(counts, size),
                Arrays.copyOf(millis, size),
                Arrays.copyOf(longest, size)));
      }
    }
    return renumbered;
  }

  /** Returns the distribution, with these values for {@link PauseLengths#PERCENTS}. */
  TimelineDistribution distribution(double[] percentiles) {
    int end = pausesByRange.length;
    while (end > 0 && pausesByRange[end - 1] == 0) {
      end--;
    }
    int first = 0;
    while (first < end && pausesByRange[first] == 0) {
      first++;
    }
    double[] millis = new double[end - first];
    for (int i = 0; i < millis.length; i++) {
      millis[i] = Units.millis(nanosByRange[first + i]);
    }
    return new TimelineDistribution(
        percentiles[0],
        percentiles[1],
        percentiles[2],
        percentiles[3],
        Arrays.copyOfRange(PauseLengths.BELOW_MILLIS, first, end),
        Arrays.copyOfRange(pausesByRange, first, end),
        millis);
  }
}
