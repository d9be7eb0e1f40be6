package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.WARNING;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import org.jspecify.annotations.Nullable;

/** The code cache is full, or keeps triggering collections. */
final class CodeCachePressureRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    // The application goes on without the compiler, only slower.
    return AreaPressure.assess(
        evidence,
        Cause.CODE_CACHE,
        evidence.codeCache,
        Measurements::codeCache,
        WARNING,
        "The code cache is full, so methods that are not compiled yet stay interpreted.",
        "The code cache triggers collections");
  }

  @Override
  public boolean appliesTo(JvmSettings jvm) {
    return !jvm.is(Collector.OPENJ9);
  }
}
