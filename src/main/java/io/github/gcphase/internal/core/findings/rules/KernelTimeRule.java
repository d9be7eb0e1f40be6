package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import org.jspecify.annotations.Nullable;

/** Pauses spend more CPU time in the kernel than in the collector. */
final class KernelTimeRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    return Assessment.ofTimeLost(
        Harm.ofTimeLost(evidence, Cause.KERNEL, Harm.NOTICEABLE),
        evidence,
        lost ->
            "Pauses had more system time than user time: "
                + Phrases.stops(lost, "pause")
                + " An estimated "
                + Phrases.time(lost.lostNanos())
                + " of that was in the kernel.");
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.isReported(Cause.KERNEL) ? "" : "each pause's CPU times (gc+cpu in the log)";
  }

  @Override
  public boolean appliesTo(JvmSettings jvm) {
    return !jvm.isConcurrent();
  }
}
