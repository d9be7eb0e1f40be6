package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import org.jspecify.annotations.Nullable;

/** Threads take long to stop, and those that have stopped wait for the last one. */
final class SlowSafepointRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    return Assessment.ofTimeLost(
        Harm.ofTimeLost(evidence, Cause.SAFEPOINT_WAIT, Harm.NOTICEABLE),
        evidence,
        lost ->
            "The application stands still while its last threads reach a safepoint: "
                + Phrases.stops(lost, "wait")
                + " No pause figure includes that time.");
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.isReported(Cause.SAFEPOINT_WAIT)
        ? ""
        : "times to safepoint (safepoint in the log)";
  }
}
