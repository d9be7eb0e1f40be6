package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.Finding;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.Timeline;
import io.github.gcphase.TimelineBuckets;
import io.github.gcphase.TimelineClockStep;
import io.github.gcphase.TimelineDistribution;
import io.github.gcphase.TimelinePeriod;
import io.github.gcphase.TimelineTotal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A range of the timeline of a record or a running JVM. Times still count from the start of
 * monitoring. The report's {@code range.js} follows the same rules when the page is zoomed.
 *
 * @param fromMillis where the buckets begin: neither a pause nor a merged bucket is split, so this
 *     may be earlier than was asked for
 * @param toMillis where they end, likewise
 * @param firstBucketStartMillis the end of the bucket before the first, since when the first one's
 *     bytes were allocated
 * @param totalsFromMillis where the totals by phase and cause begin: they are of whole periods, and
 *     of the whole life for a record that has no periods
 * @param totalsToMillis where they end
 */
public record TimelineSlice(
    Timeline timeline,
    double fromMillis,
    double toMillis,
    double firstBucketStartMillis,
    double totalsFromMillis,
    double totalsToMillis) {

  /** Keeps what overlaps a range. Its percentiles are estimates where buckets were merged. */
  public static TimelineSlice of(Timeline whole, double from, double to) {
    TimelineBuckets all = whole.buckets();
    double[] ends = all.endMillis();
    int first = (int) Arrays.stream(ends).filter(end -> end < from).count();
    int end = first;
    while (end < ends.length && (ends[end] <= to || activeFrom(all, end) < to)) {
      end++;
    }
    TimelineBuckets buckets = rows(all, first, end);
    double before = first == 0 ? 0 : ends[first - 1];
    double last = end > first ? ends[end - 1] : before;
    double start = end > first ? Math.min(from, activeFrom(all, first)) : from;
    double stop = Math.max(to, last);

    List<TimelinePeriod> periods = new ArrayList<>();
    double totalsFrom = 0;
    double totalsTo = whole.periods().isEmpty() ? whole.endMillis() : 0;
    for (TimelinePeriod period : whole.periods()) {
      if (first > 0 && period.endMillis() <= before) {
        totalsFrom = period.endMillis();
        totalsTo = totalsFrom;
      } else if (end > first && (totalsTo < last || period.endMillis() <= last)) {
        periods.add(period);
        totalsTo = period.endMillis();
      }
    }
    Totals totals = new Totals(totalsOf(whole), periods);
    boolean split = !whole.periods().isEmpty();
    Timeline timeline =
        new Timeline(
            whole.jvm(),
            whole.startEpochMillis(),
            whole.startUptimeMillis(),
            whole.endMillis(),
            buckets,
            whole.restarts(),
            whole.longestCollections().stream()
                .filter(c -> c.endMillis() >= start && c.endMillis() - c.durationMillis() < stop)
                .toList(),
            whole.findings().stream()
                .filter(f -> f.sinceMillis() <= stop && lastsUntil(f, start))
                .toList(),
            split ? totals.list(Total.Table.PAUSE_PHASES) : whole.pausePhases(),
            split ? totals.list(Total.Table.CONCURRENT_PHASES) : whole.concurrentPhases(),
            split ? totals.list(Total.Table.PAUSE_CAUSES) : whole.pauseCauses(),
            distribution(buckets, periods),
            totals.list(Total.Table.SAFEPOINTS),
            totals.periods(),
            whole.longestPauses().stream()
                .filter(pause -> pause.endMillis() >= start && pause.endMillis() <= stop)
                .toList(),
            whole.clockSteps(),
            whole.liveSetTrend().sinceMillis() <= stop ? whole.liveSetTrend() : LiveSetTrend.NONE);
    return new TimelineSlice(timeline, start, stop, before, totalsFrom, totalsTo);
  }

  /**
   * Returns when the wall clock first read this time, from the start of monitoring.
   *
   * @param epochMillis may be outside the timeline
   */
  public static double millisAt(Timeline timeline, double epochMillis) {
    double millis = epochMillis - timeline.startEpochMillis();
    for (TimelineClockStep step : timeline.clockSteps()) {
      if (millis >= step.atMillis()) {
        millis = step.atMillis() + Math.max(0, epochMillis - step.epochMillis());
      }
    }
    return millis;
  }

  /** A finding clears minutes after its last stop, so that a poll sees it. That time is healthy. */
  private static boolean lastsUntil(Finding finding, double millis) {
    double end = finding.lastStopMillis() >= 0 ? finding.lastStopMillis() : finding.untilMillis();
    return end < 0 || end >= millis;
  }

  /** When a bucket's first pause or collection may have begun. */
  private static double activeFrom(TimelineBuckets buckets, int row) {
    if ((buckets.pauses()[row] < 0 ? buckets.collections()[row] : buckets.pauses()[row]) > 1) {
      return row == 0 ? 0 : buckets.endMillis()[row - 1];
    }
    double from = buckets.endMillis()[row] - Math.max(0, buckets.longestSafepointMillis()[row]);
    double longest = buckets.longestPauseMillis()[row];
    return Math.max(
        0, longest < 0 ? from : Math.min(from, buckets.longestPauseEndMillis()[row] - longest));
  }

  private static List<Total> totalsOf(Timeline timeline) {
    List<Total> totals = new ArrayList<>();
    for (Total.Table table : Total.Table.values()) {
      List<TimelineTotal> list =
          switch (table) {
            case PAUSE_PHASES -> timeline.pausePhases();
            case CONCURRENT_PHASES -> timeline.concurrentPhases();
            case PAUSE_CAUSES -> timeline.pauseCauses();
            case SAFEPOINTS -> timeline.safepoints();
            case LENGTHS -> List.of();
          };
      list.forEach(row -> totals.add(new Total(totals.size(), table, row.key(), row.name())));
    }
    return totals;
  }

  /** From the buckets if each holds one pause at most, and otherwise from the periods' groups. */
  private static TimelineDistribution distribution(
      TimelineBuckets buckets, List<TimelinePeriod> periods) {
    record Group(long pauses, double millis, double longestMillis) {}
    List<Group> groups = new ArrayList<>();
    if (Arrays.stream(buckets.pauses()).allMatch(pauses -> pauses <= 1)) {
      Arrays.stream(buckets.longestPauseMillis())
          .filter(millis -> millis >= 0)
          .forEach(millis -> groups.add(new Group(1, millis, millis)));
    } else {
      for (TimelinePeriod p : periods) {
        IntStream.range(0, p.totals().length)
            .filter(i -> p.totals()[i] < 0)
            .forEach(
                i -> groups.add(new Group(p.counts()[i], p.millis()[i], p.longestMillis()[i])));
      }
    }
    long pauses = groups.stream().mapToLong(Group::pauses).sum();
    // The periods must hold mostly pauses of the range.
    if (pauses > 2 * Arrays.stream(buckets.pauses()).sum()) {
      groups.clear();
    }
    groups.sort(Comparator.comparingDouble(group -> group.millis / group.pauses));

    Totals totals = new Totals(List.of(), List.of());
    double longest = Arrays.stream(buckets.longestPauseMillis()).max().orElse(UNKNOWN);
    double[] percentiles = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};
    long seen = 0;
    int next = 0;
    for (Group group : groups) {
      totals.add(-1, group.pauses, group.millis, group.longestMillis);
      seen += group.pauses;
      while (next < percentiles.length && seen >= pauses * PauseLengths.PERCENTS[next] / 100) {
        percentiles[next++] =
            Math.min(longest, Math.round(1000 * group.millis / group.pauses) / 1000.0);
      }
    }
    return totals.distribution(percentiles);
  }

  private static TimelineBuckets rows(TimelineBuckets b, int from, int to) {
    return new TimelineBuckets(
        Arrays.copyOfRange(b.endMillis(), from, to),
        Arrays.copyOfRange(b.collections(), from, to),
        Arrays.copyOfRange(b.fullCollections(), from, to),
        Arrays.copyOfRange(b.pauses(), from, to),
        Arrays.copyOfRange(b.pauseMillis(), from, to),
        Arrays.copyOfRange(b.longestPauseMillis(), from, to),
        Arrays.copyOfRange(b.longestPauseEndMillis(), from, to),
        Arrays.copyOfRange(b.longestYoungPauseMillis(), from, to),
        Arrays.copyOfRange(b.longestMixedPauseMillis(), from, to),
        Arrays.copyOfRange(b.longestFullPauseMillis(), from, to),
        Arrays.copyOfRange(b.longestOtherPauseMillis(), from, to),
        Arrays.copyOfRange(b.stallMillis(), from, to),
        Arrays.copyOfRange(b.heapBeforeBytes(), from, to),
        Arrays.copyOfRange(b.heapAfterBytes(), from, to),
        Arrays.copyOfRange(b.liveSetBytes(), from, to),
        Arrays.copyOfRange(b.committedBytes(), from, to),
        Arrays.copyOfRange(b.allocatedBytes(), from, to),
        Arrays.copyOfRange(b.promotedBytes(), from, to),
        Arrays.copyOfRange(b.humongousObjects(), from, to),
        Arrays.copyOfRange(b.humongousRegionsBefore(), from, to),
        Arrays.copyOfRange(b.humongousRegionsAfter(), from, to),
        Arrays.copyOfRange(b.humongousReclaimed(), from, to),
        Arrays.copyOfRange(b.safepointMillis(), from, to),
        Arrays.copyOfRange(b.longestSafepointMillis(), from, to));
  }
}
