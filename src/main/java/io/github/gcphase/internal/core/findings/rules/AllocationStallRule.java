package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import org.jspecify.annotations.Nullable;

/** The application fills the heap before ZGC or Shenandoah can finish a cycle. */
final class AllocationStallRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    Collector collector = evidence.jvm().collector();
    return Assessment.ofTimeLost(
        Harm.ofTimeLost(evidence, Cause.STALL, Harm.LACK_OF_ROOM),
        evidence,
        lost ->
            "The application allocates faster than "
                + collector.displayName()
                + " frees memory: "
                + Phrases.stops(
                    lost,
                    collector == Collector.ZGC
                        ? "allocation stall"
                        : "degenerated or full collection"));
  }

  @Override
  public String missing(Evidence evidence) {
    return evidence.isReported(Cause.STALL) ? "" : "the GC log";
  }

  @Override
  public boolean appliesTo(JvmSettings jvm) {
    return jvm.isConcurrent();
  }
}
