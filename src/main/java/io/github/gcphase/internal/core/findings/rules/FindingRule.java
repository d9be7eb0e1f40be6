package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import org.jspecify.annotations.Nullable;

/** Decides from the evidence alone whether one cause is present. */
public interface FindingRule {
  /** Called when there is new evidence for this code. Returns null if it shows nothing. */
  @Nullable Assessment assess(Evidence evidence);

  /** Returns what the JVM would have to report for this rule to work, or empty if it does. */
  default String missing(Evidence evidence) {
    return "";
  }

  default boolean appliesTo(JvmSettings jvm) {
    return true;
  }
}
