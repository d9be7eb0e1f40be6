package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.INFO;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.WARNING;

import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.GcCauses;
import io.github.gcphase.internal.core.findings.evidence.TimeLostWindow;
import org.jspecify.annotations.Nullable;

/** The application or a tool keeps asking for collections, and they cost pause time. */
final class ExplicitGcRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    FindingSeverity severity = Harm.ofTimeLost(evidence, Cause.EXPLICIT, Harm.AVOIDABLE);
    TimeLostWindow window = evidence.window(Cause.EXPLICIT);
    // Many programs collect once on purpose, after they have started.
    boolean once =
        window.total().longCount() == 1
            && window.latest().longCount() == 1
            && window.recent().count() < 3;
    return Assessment.ofTimeLost(
        once && severity == WARNING ? INFO : severity,
        evidence,
        lost ->
            (GcCauses.isSystemGc(lost.longest().gcCause())
                    ? "Calls of System.gc() stop the application"
                    : "A tool forces collections" + Phrases.bracketed(lost.longest().gcCause()))
                + ": "
                + Phrases.stops(lost, "pause"));
  }
}
