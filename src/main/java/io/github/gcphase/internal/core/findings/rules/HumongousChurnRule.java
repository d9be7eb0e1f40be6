package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import io.github.gcphase.internal.core.text.Text;
import org.jspecify.annotations.Nullable;

/** Under G1, humongous allocations start the collections or fill the heap between them. */
final class HumongousChurnRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    FindingSeverity severity = Harm.ofTimeLost(evidence, Cause.HUMONGOUS, Harm.AVOIDABLE);
    EvacuationStats stats = evidence.measurements().humongous();
    return Assessment.ofTimeLost(
        severity,
        evidence,
        lost ->
            "Humongous allocations drive the collections: "
                + Phrases.stops(lost, "pause")
                + (stats.regionsAfter() < 0
                    ? ""
                    : " A recent young pause freed "
                        + (stats.regionsBefore() - stats.regionsAfter())
                        + " of "
                        + Text.counted(stats.regionsBefore(), "humongous region")
                        + "."));
  }

  @Override
  public boolean appliesTo(JvmSettings jvm) {
    return jvm.is(Collector.G1);
  }
}
