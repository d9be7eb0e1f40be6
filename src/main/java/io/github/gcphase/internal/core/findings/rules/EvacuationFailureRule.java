package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import org.jspecify.annotations.Nullable;

/** Pauses find no room to copy survivors to, or a concurrent cycle ends too late. */
final class EvacuationFailureRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    JvmSettings jvm = evidence.jvm();
    // Outside G1 and CMS, a promotion failure is a normal cause of a full collection.
    boolean abnormal = jvm.is(Collector.G1) || jvm.is(Collector.CMS);
    return Assessment.ofTimeLost(
        Harm.ofTimeLost(
            evidence, Cause.EVACUATION_FAILURE, abnormal ? Harm.LACK_OF_ROOM : Harm.NOTICEABLE),
        evidence,
        lost ->
            (jvm.is(Collector.G1)
                    ? "G1 ran out of free regions, and failed to evacuate or fell back to a full collection: "
                    : jvm.is(Collector.CMS)
                        ? "The old generation had no room before CMS could finish a cycle (promotion or concurrent mode failure): "
                        : "Young collections found no room in the old generation for their survivors: ")
                + Phrases.stops(lost, "pause"));
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.isReported(Cause.EVACUATION_FAILURE) ? "" : "a GC log with details";
  }

  @Override
  public boolean appliesTo(JvmSettings jvm) {
    return !jvm.isConcurrent();
  }
}
