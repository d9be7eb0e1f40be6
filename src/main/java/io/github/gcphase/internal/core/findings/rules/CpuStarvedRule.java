package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import org.jspecify.annotations.Nullable;

/** Pauses last far longer than the CPU time that the JVM got in them. */
final class CpuStarvedRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    Measurements measured = evidence.measurements();
    return Assessment.ofTimeLost(
        Harm.ofTimeLost(evidence, Cause.CPU_WAIT, Harm.NOTICEABLE),
        evidence,
        lost ->
            "GC threads did not get the CPU: "
                + Phrases.stops(lost, "pause")
                + " They were not running for an estimated "
                + Phrases.time(lost.lostNanos())
                + " of that."
                + (measured.isThrottled()
                    ? " The container was throttled in "
                        + Phrases.percent(measured.throttledShare())
                        + " of its periods."
                    : ""));
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.isReported(Cause.CPU_WAIT) ? "" : "each pause's CPU times (gc+cpu in the log)";
  }

  @Override
  public boolean appliesTo(JvmSettings jvm) {
    return !jvm.isConcurrent();
  }
}
