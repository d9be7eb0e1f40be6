package io.github.gcphase.internal.core.findings.rules;

/** How much harm a finding does, least first. */
public enum FindingSeverity {
  NONE,
  INFO,
  WARNING,
  CRITICAL;

  public boolean atLeast(FindingSeverity other) {
    return compareTo(other) >= 0;
  }
}
