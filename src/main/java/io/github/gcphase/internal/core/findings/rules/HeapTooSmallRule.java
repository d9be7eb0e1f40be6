package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.CRITICAL;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.INFO;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.NONE;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.WARNING;

import io.github.gcphase.internal.core.findings.evidence.AreaUsage;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import io.github.gcphase.internal.core.text.Text;
import org.jspecify.annotations.Nullable;

/** A level live set leaves so little room that collections take much of the time. */
final class HeapTooSmallRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    AreaUsage live = evidence.liveSet;
    if (!evidence.isCrowded() || live.rise() != null) {
      return null;
    }
    JvmSettings jvm = evidence.jvm();
    // A concurrent collector stops the application only when it has no room.
    FindingSeverity cost =
        Harm.ofTimeLost(
            evidence, Cause.FULL_HEAP, jvm.isConcurrent() ? Harm.AVOIDABLE : Harm.NOTICEABLE);
    FindingSeverity severity = live.hasFailed() ? CRITICAL : cost;
    long level = live.isFull() ? live.reading() : live.level();
    long limit = live.limit();
    if (severity == NONE && level < AreaUsage.LITTLE_ROOM * limit) {
      return null;
    }
    boolean alerts = severity.atLeast(WARNING);
    return new Assessment(
        alerts ? severity : INFO,
        alerts ? Assessment.Basis.TIME_LOST : Assessment.Basis.NEAR_LIMIT,
        null,
        evidence.measurements(),
        lost ->
            "The estimated live set is "
                + Text.bytes(level)
                + (level > limit ? ", which fills the " : ", and the ")
                + (jvm.hasFixedGenerations() ? "old generation" : "heap")
                + (level > limit ? "" : " holds " + Text.bytes(limit))
                + (alerts
                    ? ". That leaves too little room"
                        + (lost.count() == 0
                            ? "."
                            : ": " + Phrases.stops(lost, jvm.isConcurrent() ? "stop" : "pause"))
                    : ". That costs little now, but leaves little room for more load."));
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.missingForLiveSet();
  }
}
