package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.CRITICAL;

import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import org.jspecify.annotations.Nullable;

/** Direct buffers near MaxDirectMemorySize, at which the JDK calls System.gc() itself. */
final class DirectMemoryPressureRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    return AreaPressure.assess(
        evidence,
        Cause.DIRECT_MEMORY,
        evidence.direct,
        Measurements::direct,
        CRITICAL,
        "Collections free none of it, so a new direct buffer fails with an OutOfMemoryError.",
        "The JDK calls System.gc() to free direct buffers");
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.direct.limit() > 0
        ? ""
        : "the use of direct buffers, which only the agent or a JFR recording shows";
  }
}
