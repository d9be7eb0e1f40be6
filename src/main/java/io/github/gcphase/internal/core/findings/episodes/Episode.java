package io.github.gcphase.internal.core.findings.episodes;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.INFO;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.WARNING;

import io.github.gcphase.internal.core.findings.evidence.TimeLost;
import io.github.gcphase.internal.core.findings.rules.Assessment;
import io.github.gcphase.internal.core.findings.rules.FindingCode;
import io.github.gcphase.internal.core.findings.rules.FindingSeverity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * The time for which a finding stood. Several episodes of one code add up to one of these.
 *
 * @param assessment the worst, and the latest of those
 * @param since when the cause began
 * @param raised when it first alerted, or {@link Units#NO_TIME}
 * @param until when it cleared, or {@link Units#NO_TIME}
 * @param onlyNearLimit whether nothing but nearness to a limit has supported it
 * @param longestSpan the longest time that the stops of one episode went on for
 */
public record Episode(
    FindingCode code,
    Assessment assessment,
    long since,
    long raised,
    long until,
    long count,
    TimeLost lost,
    boolean onlyNearLimit,
    long longestSpan) {
  private static final Comparator<Episode> BY_RANK =
      Comparator.comparing((Episode episode) -> !episode.alerts())
          .thenComparing(episode -> episode.code.tier())
          .thenComparing(Episode::severity, Comparator.reverseOrder())
          .thenComparing(episode -> -episode.lost.lostNanos());

  /** Alerts before INFO, a cause before its symptoms, and then the most harm. */
  static List<Episode> ranked(List<Episode> episodes) {
    List<Episode> ranked = new ArrayList<>(episodes);
    ranked.sort(BY_RANK);
    List<FindingCode> codes = ranked.stream().filter(Episode::alerts).map(Episode::code).toList();
    int failures = codes.indexOf(FindingCode.EVACUATION_FAILURE);
    int humongous = codes.indexOf(FindingCode.HUMONGOUS_CHURN);
    // The failures that follow humongous allocations count for both.
    if (failures >= 0
        && humongous > failures
        && ranked.get(humongous).lost.lostNanos() >= ranked.get(failures).lost.lostNanos() / 2) {
      ranked.add(failures, ranked.remove(humongous));
    }
    return ranked;
  }

  public FindingSeverity severity() {
    return assessment.severity();
  }

  public boolean alerts() {
    return severity().atLeast(WARNING);
  }

  Episode with(Assessment other) {
    return new Episode(code, other, since, raised, until, count, lost, onlyNearLimit, longestSpan);
  }

  /** The same at INFO, which no longer counts in a verdict. */
  Episode lowered(Function<TimeLost, String> summary) {
    return with(new Assessment(INFO, assessment.basis(), null, assessment.measured(), summary));
  }

  Episode plus(Episode later) {
    return new Episode(
        code,
        later.severity().atLeast(severity()) ? later.assessment : assessment,
        Math.min(since, later.since),
        raised == NO_TIME ? later.raised : raised,
        later.until,
        count + later.count,
        lost.plus(later.lost).withoutSpan(),
        onlyNearLimit && later.onlyNearLimit,
        Math.max(longestSpan, later.longestSpan));
  }
}
