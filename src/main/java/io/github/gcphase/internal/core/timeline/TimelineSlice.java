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
import io.github.gcphase.internal.core.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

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
  /** A range that lost this share of its time is not healthy, whatever the life as a whole was. */
  private static final double HARMFUL_SHARE = 0.1;

  /** Without this, a short range around any routine pause would count. */
  private static final double HARMFUL_MILLIS = 1000;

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
            findings(whole, buckets, start, stop),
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

  /** Returns the episodes that overlap the range, after one for time lost that none explains. */
  private static List<Finding> findings(
      Timeline whole, TimelineBuckets buckets, double from, double to) {
    List<Finding> findings = new ArrayList<>(whole.findings());
    findings.removeIf(
        f -> f.sinceMillis() > to || (f.untilMillis() >= 0 && f.untilMillis() < from));
    double paused = Arrays.stream(buckets.pauseMillis()).filter(millis -> millis > 0).sum();
    if (paused >= Math.max(HARMFUL_MILLIS, HARMFUL_SHARE * (to - from))
        && findings.stream().allMatch(finding -> finding.severity().equals("INFO"))) {
      String summary =
          Text.format(
              "Pauses took %.0f%% of this range: %s of %s.",
              100 * paused / (to - from), Text.brief(paused), Text.brief(to - from));
      String advice = "The report of this range shows the kinds and causes of its pauses.";
      double longest = Arrays.stream(buckets.longestPauseMillis()).max().orElse(UNKNOWN);
      findings.removeIf(finding -> finding.code().equals("GC_OVERHEAD"));
      findings.replaceAll(TimelineSlice::oneRankLower);
      findings.add(
          0,
          new Finding(
              1,
              "GC_OVERHEAD",
              "WARNING",
              summary,
              advice,
              from,
              to,
              UNKNOWN,
              1,
              paused,
              longest,
              ""));
    }
    return findings;
  }

  private static Finding oneRankLower(Finding f) {
    return new Finding(
        f.rank() + 1,
        f.code(),
        f.severity(),
        f.summary(),
        f.advice(),
        f.sinceMillis(),
        f.untilMillis(),
        f.raisedMillis(),
        f.episodeCount(),
        f.lostMillis(),
        f.longestPauseMillis(),
        f.suspects());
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
    record Group(long pauses, double meanMillis) {}
    List<Group> groups = new ArrayList<>();
    Totals totals = new Totals(List.of(), List.of());
    List<TimelinePeriod> lengths = periods;
    if (Arrays.stream(buckets.pauses()).allMatch(pauses -> pauses <= 1)) {
      lengths =
          Arrays.stream(buckets.longestPauseMillis())
              .filter(millis -> millis >= 0)
              .mapToObj(millis -> new double[] {millis})
              .map(one -> new TimelinePeriod(UNKNOWN, new int[] {-1}, new long[] {1}, one, one))
              .toList();
    }
    for (TimelinePeriod period : lengths) {
      for (int i = 0; i < period.totals().length; i++) {
        if (period.totals()[i] < 0) {
          totals.add(-1, period.counts()[i], period.millis()[i], period.longestMillis()[i]);
          groups.add(new Group(period.counts()[i], period.millis()[i] / period.counts()[i]));
        }
      }
    }
    groups.sort(Comparator.comparingDouble(Group::meanMillis));
    long pauses = groups.stream().mapToLong(Group::pauses).sum();
    // The periods must hold mostly pauses of the range.
    if (pauses > 0 && pauses > 2 * Arrays.stream(buckets.pauses()).sum()) {
      return distribution(rows(buckets, 0, 0), List.of());
    }
    double longest = Arrays.stream(buckets.longestPauseMillis()).max().orElse(UNKNOWN);
    double[] percentiles = new double[PauseLengths.PERCENTS.length];
    for (int i = 0; i < percentiles.length; i++) {
      percentiles[i] = UNKNOWN;
      long left = (long) Math.ceil(pauses * PauseLengths.PERCENTS[i] / 100);
      for (int group = 0; left > 0; group++) {
        percentiles[i] =
            Math.min(longest, Math.round(groups.get(group).meanMillis() * 1000) / 1000.0);
        left -= groups.get(group).pauses();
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
