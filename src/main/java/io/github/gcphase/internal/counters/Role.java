package io.github.gcphase.internal.counters;

/** What one of the JVM's collector counters counts. */
public enum Role {
  YOUNG,
  FULL,
  /** The pauses inside concurrent cycles. */
  IN_CYCLE
}
