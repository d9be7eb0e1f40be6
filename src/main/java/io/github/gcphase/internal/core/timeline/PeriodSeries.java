package io.github.gcphase.internal.core.timeline;

import io.github.gcphase.TimelinePeriod;
import io.github.gcphase.internal.core.event.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What each period added to the totals, oldest first, with times from the start of monitoring. */
final class PeriodSeries {
  /** An entry is a total's index, a count, a sum of nanoseconds, and the longest. */
  private static final int ENTRY = 4;

  /** Phases at debug level make each period large, and more entries take a report past 2 MB. */
  private static final int MAX_ENTRIES = 100_000;

  private final int capacity;
  private final MergePlan plan;
  private final List<Total> totals = new ArrayList<>();
  private long[] ends = new long[0];
  private final List<long[]> closed = new ArrayList<>();

  /** The open period's entries. */
  private long[] open = new long[0];

  private int openLength;

  /** For each total, where its entry is in {@link #open}, if it has one. */
  private int[] places = new int[0];

  PeriodSeries(int capacity, MergePlan plan) {
    this.capacity = capacity;
    this.plan = plan;
  }

  Total newTotal(Total.Table table, String key, String name) {
    Total total = new Total(totals.size(), table, key, name);
    if (total.index == places.length) {
      open = Arrays.copyOf(open, (total.index + 16) * ENTRY);
      places = Arrays.copyOf(places, total.index + 16);
    }
    totals.add(total);
    return total;
  }

  /** Adds to a total in the open period. */
  void add(int index, long count, long nanos, long longest) {
    int place = places[index];
    if (place < openLength && open[place] == index) {
      open[place + 1] += count;
      open[place + 2] = Units.plus(open[place + 2], nanos);
      open[place + 3] = Math.max(open[place + 3], longest);
    } else {
      places[index] = openLength;
      open[openLength++] = index;
      open[openLength++] = count;
      open[openLength++] = nanos;
      open[openLength++] = longest;
    }
  }

  /** Adds to a total in the period that holds this time, or in the open one if it is unknown. */
  void addAt(long time, Total total, long count, long nanos) {
    int period = time < 0 ? closed.size() : MergePlan.rowAt(ends, closed.size(), time);
    if (period == closed.size()) {
      add(total.index, count, nanos, nanos);
      return;
    }
    // A second entry for one total is summed with the first when periods are next merged.
    long[] entries = closed.get(period);
    long[] longer = Arrays.copyOf(entries, entries.length + ENTRY);
    System.arraycopy(
        new long[] {total.index, count, nanos, nanos}, 0, longer, entries.length, ENTRY);
    closed.set(period, longer);
  }

  void close(long end) {
    if (closed.size() == ends.length) {
      ends = Arrays.copyOf(ends, ends.length + capacity / 8);
    }
    ends[closed.size()] = end;
    closed.add(Arrays.copyOf(open, openLength));
    openLength = 0;
    if (closed.size() >= capacity || closed.size() * totals.size() >= MAX_ENTRIES) {
      compact();
    }
  }

  /** Sums each run of neighbours in the open period, which is empty before and after. */
  private void compact() {
    boolean[] kept = plan.keptEnds(Arrays.copyOf(ends, closed.size()), closed.size());
    int size = 0;
    for (int i = 0; i < kept.length; i++) {
      long[] entries = closed.get(i);
      if (!kept[i] || (i > 0 && !kept[i - 1])) {
        for (int at = 0; at < entries.length; at += ENTRY) {
          add((int) entries[at], entries[at + 1], entries[at + 2], entries[at + 3]);
        }
        if (!kept[i]) {
          continue;
        }
        entries = Arrays.copyOf(open, openLength);
        openLength = 0;
      }
      ends[size] = ends[i];
      closed.set(size++, entries);
    }
    while (closed.size() > size) {
      closed.remove(closed.size() - 1);
    }
  }

  /** Returns the totals so far. The open period ends at this time. */
  Totals export(long latestEnd) {
    List<TimelinePeriod> periods = new ArrayList<>();
    for (int i = 0; i < closed.size(); i++) {
      periods.add(period(ends[i], closed.get(i), closed.get(i).length));
    }
    periods.add(period(latestEnd, open, openLength));
    return new Totals(totals, periods);
  }

  private TimelinePeriod period(long end, long[] entries, int length) {
    int size = length / ENTRY;
    TimelinePeriod period =
        new TimelinePeriod(
            Units.millis(end), new int[size], new long[size], new double[size], new double[size]);
    for (int i = 0, at = 0; i < size; i++) {
      Total total = totals.get((int) entries[at++]);
      period.totals()[i] = total.table == Total.Table.LENGTHS ? -1 : total.index;
      period.counts()[i] = entries[at++];
      period.millis()[i] = Units.millis(entries[at++]);
      period.longestMillis()[i] = Units.millis(entries[at++]);
    }
    return period;
  }
}
