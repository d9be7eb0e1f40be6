package io.github.gcphase.internal.model;

import static io.github.gcphase.internal.model.Units.UNKNOWN;

/** Pauses in the recent window. The percent is -1 when unknown, like the rest. */
public record Recent(
    long maxNanos,
    long p50Nanos,
    long p99Nanos,
    double percent,
    long fullCollections,
    long safepointMaxNanos) {
  static final Recent UNTIMED = new Recent(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);
}
