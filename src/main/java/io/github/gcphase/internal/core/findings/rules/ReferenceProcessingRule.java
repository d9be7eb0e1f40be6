package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import org.jspecify.annotations.Nullable;

/** Finalizers and soft, weak or phantom references take much of the pauses. */
final class ReferenceProcessingRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    return Assessment.ofTimeLost(
        Harm.ofTimeLost(evidence, Cause.REFERENCES, Harm.AVOIDABLE),
        evidence,
        lost ->
            "Finalizers and soft, weak or phantom references take much of the pauses: "
                + Phrases.stops(lost, "pause")
                + " An estimated "
                + Phrases.time(lost.lostNanos())
                + " of that was reference processing.");
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.isReported(Cause.REFERENCES)
        ? ""
        : "the phases of pauses (detail=full, or gc+phases=debug in the log)";
  }

  @Override
  public boolean appliesTo(JvmSettings jvm) {
    return !jvm.isConcurrent() && !jvm.is(Collector.OPENJ9);
  }
}
