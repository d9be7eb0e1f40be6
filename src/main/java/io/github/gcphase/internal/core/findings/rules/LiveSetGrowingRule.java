package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.CRITICAL;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.NONE;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.WARNING;

import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.Rise;
import io.github.gcphase.internal.core.text.Text;
import org.jspecify.annotations.Nullable;

/** What survives collection keeps rising. */
final class LiveSetGrowingRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    Rise rise = evidence.liveSet.rise();
    if (rise == null || !evidence.isTimed()) {
      return null;
    }
    boolean full = evidence.liveSet.isFull();
    boolean failed = evidence.liveSet.hasFailed();
    FindingSeverity cost = Harm.ofTimeLost(evidence, Cause.FULL_HEAP, Harm.NOTICEABLE);
    FindingSeverity severity =
        full
            ? CRITICAL
            : Harm.worse(
                Harm.ofRise(evidence, evidence.liveSet), cost.atLeast(WARNING) ? WARNING : NONE);
    if (severity == NONE) {
      return null;
    }
    long reading = evidence.liveSet.reading();
    String area = evidence.jvm().hasFixedGenerations() ? "old generation" : "heap";
    return new Assessment(
        severity,
        failed ? Assessment.Basis.FAILURE : Assessment.Basis.NEAR_LIMIT,
        rise,
        evidence.measurements(),
        lost ->
            (failed
                    ? "A memory leak, or more data than fits"
                    : rise.nanos() >= 2 * Units.DAY
                        ? "A memory leak, unless a cache takes this long to fill"
                        : "A memory leak, or a first fill of a cache, which cannot yet be told from one")
                + ": the estimated live set in the "
                + area
                + " "
                + Phrases.rise(rise)
                + " The last collection to measure it left "
                + Text.bytes(reading)
                + ".");
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.missingForLiveSet();
  }
}
