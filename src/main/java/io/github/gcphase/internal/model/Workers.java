package io.github.gcphase.internal.model;

import static io.github.gcphase.internal.model.Units.UNKNOWN;

/** The times of the threads that shared a phase. */
public record Workers(int count, long minNanos, long avgNanos, long maxNanos) {
  public static final Workers NONE = new Workers(-1, UNKNOWN, UNKNOWN, UNKNOWN);
}
