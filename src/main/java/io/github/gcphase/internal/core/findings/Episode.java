package io.github.gcphase.internal.core.findings;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static io.github.gcphase.internal.core.findings.FindingSeverity.WARNING;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.event.Units;
import org.jspecify.annotations.Nullable;

/**
 * One finding from its start until it clears. A change between INFO and WARNING or CRITICAL starts
 * a new episode.
 */
final class Episode {
  /** Findings that alert first, then causes before symptoms, then by harm. */
  static int compare(Episode a, Assessment ofA, Episode b, Assessment ofB) {
    int order = Boolean.compare(b.alerts(), a.alerts());
    order = order != 0 ? order : Integer.compare(a.code.tier(), b.code.tier());
    if (order == 0 && a.code.tier() == 0) {
      // Of LIVE_SET_GROWING and HEAP_TOO_SMALL, the one that ended later ranks first.
      order = Long.compare(b.end(), a.end());
    }
    order = order != 0 ? order : ofB.severity().compareTo(ofA.severity());
    order = order != 0 ? order : Double.compare(ofB.share(), ofA.share());
    return order != 0 ? order : a.code.compareTo(b.code);
  }

  final FindingCode code;

  /** Counted from the start of monitoring, like {@link #untilNanos}. */
  final long sinceNanos;

  long untilNanos = UNKNOWN;

  /** The latest assessment at the present severity. */
  Assessment current;

  /** The latest assessment at the worst severity. */
  Assessment worst;

  private @Nullable Assessment formatted;
  private String summary = "";
  private String advice = "";

  Episode(FindingCode code, long sinceNanos, Assessment first) {
    this.code = code;
    this.sinceNanos = sinceNanos;
    current = first;
    worst = first;
  }

  private long end() {
    return untilNanos < 0 ? Long.MAX_VALUE : untilNanos;
  }

  boolean alerts() {
    return worst.severity().atLeast(WARNING);
  }

  void update(Assessment assessment) {
    current = assessment;
    worst = assessment.severity().atLeast(worst.severity()) ? assessment : worst;
  }

  @SuppressWarnings("ReferenceEquality") // An assessment holds lambdas, which have no equality.
  Finding finding(int rank, Assessment assessment, String suspects) {
    if (formatted != assessment) {
      summary = assessment.summary().get();
      advice = assessment.advice().get();
      formatted = assessment;
    }
    return new Finding(
        rank,
        code.name(),
        assessment.severity().name(),
        summary,
        advice,
        Units.millis(sinceNanos),
        Units.millis(untilNanos),
        alerts() ? Units.millis(sinceNanos) : -1,
        1,
        -1,
        -1,
        suspects);
  }
}
