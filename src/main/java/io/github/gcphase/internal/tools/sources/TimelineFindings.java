package io.github.gcphase.internal.tools.sources;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.gcphase.Finding;
import io.github.gcphase.TimelineBuckets;
import io.github.gcphase.internal.core.findings.rules.Harm;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The findings of a stored timeline. It lacks the events that the rules need, so they cannot run
 * again: its episodes are summed, and only what its buckets show is added.
 */
public final class TimelineFindings {
  /** Of two episodes that are equally bad, the later one knows more. */
  public static final Comparator<Finding> WORST_FIRST =
      Comparator.comparingInt(FindingText::level)
          .thenComparingDouble(Finding::lostMillis)
          .thenComparingDouble(Finding::untilMillis)
          .reversed();

  /** Time that was paused for this share is not healthy, whatever the rest of the life was. */
  private static final double HARMFUL_SHARE = 0.1;

  /** Without this, a short range around any routine pause would count. */
  private static final double HARMFUL_MILLIS = 1000;

  private static final String ADVICE =
      "The report of this time shows the phases and causes of its pauses.";

  private TimelineFindings() {}

  /**
   * Returns one finding for each code, by rank: the words of its worst episode, and all figures.
   */
  public static List<Finding> byCode(List<Finding> episodes) {
    List<Finding> ordered = new ArrayList<>(FindingText.ranked(episodes));
    ordered.sort(Comparator.comparing(episode -> FindingText.level(episode) == 0));
    List<Finding> findings = new ArrayList<>();
    for (List<Finding> own :
        ordered.stream()
            .collect(groupingBy(Finding::code, LinkedHashMap::new, toList()))
            .values()) {
      List<Finding> alerts = FindingText.alerts(own);
      findings.add(sum(findings.size() + 1, alerts.isEmpty() ? own : alerts));
    }
    return findings;
  }

  private static Finding sum(int rank, List<Finding> episodes) {
    Finding worst = episodes.stream().min(WORST_FIRST).orElseThrow();
    boolean lasts = episodes.stream().anyMatch(episode -> episode.untilMillis() < 0);
    return new Finding(
        rank,
        worst.code(),
        worst.severity(),
        worst.summary(),
        worst.advice(),
        known(episodes, Finding::sinceMillis).min().orElse(-1),
        lasts ? -1 : known(episodes, Finding::untilMillis).max().orElse(-1),
        known(episodes, Finding::raisedMillis).min().orElse(-1),
        episodes.size(),
        known(episodes, Finding::lostMillis).reduce(Double::sum).orElse(-1),
        known(episodes, Finding::longestPauseMillis).max().orElse(-1),
        worst.suspects(),
        worst.lastStopMillis() < 0
            ? -1
            : known(episodes, Finding::lastStopMillis).max().orElse(-1));
  }

  private static DoubleStream known(List<Finding> episodes, ToDoubleFunction<Finding> figure) {
    return episodes.stream().mapToDouble(figure).filter(value -> value >= 0);
  }

  /** Adds GC_OVERHEAD if much of the buckets' time was paused, and no episode alerts. */
  static void addOverhead(List<Finding> episodes, TimelineBuckets buckets, double from, double to) {
    double paused = Arrays.stream(buckets.pauseMillis()).filter(millis -> millis > 0).sum();
    if (paused >= Math.max(HARMFUL_MILLIS, HARMFUL_SHARE * (to - from))
        && FindingText.alerts(episodes).isEmpty()) {
      String summary =
          Text.format(
              "Pauses took %.0f%% of this time: %s of %s.",
              100 * paused / (to - from), Text.brief(paused), Text.brief(to - from));
      double longest = Arrays.stream(buckets.longestPauseMillis()).max().orElse(-1);
      episodes.add(
          new Finding(
              nextRank(episodes),
              "GC_OVERHEAD",
              "WARNING",
              summary,
              ADVICE,
              from,
              to,
              -1,
              1,
              paused,
              longest,
              "",
              to));
    }
  }

  /** Makes LONG_PAUSE follow another threshold than the one that the monitor had. */
  static void applyThreshold(List<Finding> episodes, TimelineBuckets buckets, double threshold) {
    List<Finding> stored =
        episodes.stream().filter(episode -> episode.code().equals("LONG_PAUSE")).toList();
    episodes.removeAll(stored);
    double[] millis = buckets.longestPauseMillis();
    double[] ends = buckets.longestPauseEndMillis();
    int[] rows =
        IntStream.range(0, millis.length).filter(row -> millis[row] >= threshold).toArray();
    if (rows.length > 0) {
      var pauses = Arrays.stream(rows).mapToDouble(row -> millis[row]).summaryStatistics();
      // A merged bucket keeps the length of only its longest pause.
      boolean merged = Arrays.stream(rows).anyMatch(row -> buckets.pauses()[row] > 1);
      String summary =
          Text.format(
              "%s reached the threshold of %s. The longest took %s.",
              (merged ? "At least " : "") + Text.counted(rows.length, "pause"),
              Text.brief(threshold),
              Text.brief(pauses.getMax()));
      double from = Math.max(0, ends[rows[0]] - millis[rows[0]]);
      double to = ends[rows[rows.length - 1]];
      Optional<Finding> worst =
          stored.stream()
              .filter(episode -> episode.longestPauseMillis() >= threshold)
              .min(WORST_FIRST);
      boolean critical =
          Harm.isCriticalStop((long) (pauses.getMax() * 1e6), (long) (threshold * 1e6))
              || worst.filter(episode -> FindingText.level(episode) == 2).isPresent();
      episodes.add(
          new Finding(
              nextRank(episodes),
              "LONG_PAUSE",
              critical ? "CRITICAL" : "WARNING",
              summary,
              worst.map(Finding::advice).filter(advice -> !advice.isEmpty()).orElse(ADVICE),
              from,
              to,
              -1,
              1,
              merged ? -1 : pauses.getSum(),
              pauses.getMax(),
              "",
              to));
    }
  }

  /** An added finding names a symptom, so it ranks below the other alerts. */
  private static int nextRank(List<Finding> episodes) {
    return 1 + FindingText.alerts(episodes).stream().mapToInt(Finding::rank).max().orElse(0);
  }
}
