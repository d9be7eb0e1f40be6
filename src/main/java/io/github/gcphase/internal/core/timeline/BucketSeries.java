package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.TimelineBuckets;
import io.github.gcphase.internal.core.event.Units;
import java.util.ArrayList;
import java.util.List;

/** The buckets, oldest first, with times from the start of monitoring. */
final class BucketSeries {
  private final int capacity;
  private final MergePlan plan;
  private final PeriodSeries periods;
  private final List<Bucket> closed = new ArrayList<>();

  /**
   * Takes all figures. It stays open after its pause or collection has ended, because the JVM
   * reports some of a collection's figures after its end.
   */
  final Bucket open = new Bucket();

  private long latestEnd;

  /** Makes an empty series. Each bucket that closes also closes a period. */
  BucketSeries(int capacity, MergePlan plan, PeriodSeries periods) {
    this.capacity = capacity;
    this.plan = plan;
    this.periods = periods;
  }

  long latestEnd() {
    return latestEnd;
  }

  /** Makes the open bucket the one that ends at this time, or the latest for an earlier time. */
  void advanceTo(long end) {
    if (end > latestEnd) {
      close();
      latestEnd = end;
    }
    open.add(Bucket.END, latestEnd);
  }

  /** Closes the open bucket if something has ended in it. */
  void close() {
    if (open.get(Bucket.END) < 0) {
      return;
    }
    closed.add(open.copy());
    open.clear();
    periods.close(latestEnd);
    if (closed.size() >= capacity) {
      compact();
    }
  }

  private void compact() {
    boolean[] kept = plan.keptEnds(column(closed, Bucket.END), capacity);
    int last = 0;
    for (int i = 1; i < closed.size(); i++) {
      if (kept[i - 1]) {
        closed.set(++last, closed.get(i));
      } else {
        closed.get(last).merge(closed.get(i));
      }
    }
    while (closed.size() > last + 1) {
      closed.remove(closed.size() - 1);
    }
  }

  /**
   * Returns the columns.
   *
   * @param pausesKnown false if the JVM had pauses that it did not report
   */
  TimelineBuckets export(boolean pausesKnown) {
    List<Bucket> all = new ArrayList<>(closed);
    if (open.get(Bucket.END) >= 0) {
      all.add(open);
    } else if (!all.isEmpty()) {
      // The bean's totals already hold what a running collection has reported.
      Bucket last = all.get(all.size() - 1).copy();
      last.merge(open);
      all.set(all.size() - 1, last);
    }
    long[] pauses = column(all, Bucket.PAUSES);
    double[] paused = millis(all, Bucket.PAUSED);
    for (int i = 0; i < pauses.length; i++) {
      if (!pausesKnown) {
        pauses[i] = UNKNOWN;
      } else if (pauses[i] == 0) {
        paused[i] = 0;
      }
    }
    return new TimelineBuckets(
        millis(all, Bucket.END),
        column(all, Bucket.COLLECTIONS),
        column(all, Bucket.FULL_COLLECTIONS),
        pauses,
        paused,
        millis(all, Bucket.LONGEST),
        millis(all, Bucket.LONGEST_END),
        millis(all, Bucket.LONGEST_YOUNG),
        millis(all, Bucket.LONGEST_MIXED),
        millis(all, Bucket.LONGEST_FULL),
        millis(all, Bucket.LONGEST_OTHER),
        millis(all, Bucket.STALLED),
        column(all, Bucket.HEAP_BEFORE),
        column(all, Bucket.HEAP_AFTER),
        column(all, Bucket.LIVE_SET),
        column(all, Bucket.COMMITTED),
        column(all, Bucket.ALLOCATED),
        column(all, Bucket.PROMOTED),
        column(all, Bucket.HUMONGOUS_OBJECTS),
        column(all, Bucket.HUMONGOUS_BEFORE),
        column(all, Bucket.HUMONGOUS_AFTER),
        column(all, Bucket.HUMONGOUS_RECLAIMED),
        millis(all, Bucket.SAFEPOINTS),
        millis(all, Bucket.LONGEST_SAFEPOINT));
  }

  private static long[] column(List<Bucket> buckets, int column) {
    long[] values = new long[buckets.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = buckets.get(i).get(column);
    }
    return values;
  }

  private static double[] millis(List<Bucket> buckets, int column) {
    double[] values = new double[buckets.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = Units.millis(buckets.get(i).get(column));
    }
    return values;
  }
}
