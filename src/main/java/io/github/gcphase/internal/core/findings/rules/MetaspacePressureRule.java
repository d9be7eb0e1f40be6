package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.CRITICAL;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import org.jspecify.annotations.Nullable;

/** Class metadata nears its limit, keeps rising, or keeps triggering collections. */
final class MetaspacePressureRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    return AreaPressure.assess(
        evidence,
        Cause.METASPACE,
        evidence.metaspace,
        Measurements::metaspace,
        CRITICAL,
        "Collections free none of it, so loading a class fails with an OutOfMemoryError.",
        "Class metadata triggers collections");
  }

  @Override
  public boolean appliesTo(JvmSettings jvm) {
    return !jvm.is(Collector.OPENJ9);
  }
}
