package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import org.jspecify.annotations.Nullable;

/** Something other than a collection stops the application. */
final class LongVmOperationRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    return Assessment.ofTimeLost(
        Harm.ofTimeLost(evidence, Cause.VM_OPERATION, Harm.AVOIDABLE),
        evidence,
        lost ->
            "VM operations that are no GC stop the application"
                + Phrases.bracketed(lost.longest().name())
                + ": "
                + Phrases.stops(lost, "safepoint"));
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.isReported(Cause.VM_OPERATION)
        ? ""
        : "the names of VM operations (safepoint in the log)";
  }

  @Override
  public boolean appliesTo(JvmSettings jvm) {
    return !jvm.is(Collector.OPENJ9);
  }
}
