package io.github.gcphase.internal.model;

import static io.github.gcphase.internal.model.Units.UNKNOWN;

/** Some outermost pauses. The times are unknown if there were pauses and none was timed. */
public record PauseSum(long count, long nanos, long longestNanos) {
  static final PauseSum EMPTY = new PauseSum(0, 0, 0);
  static final PauseSum UNTOLD = new PauseSum(UNKNOWN, UNKNOWN, UNKNOWN);

  /** Adds pauses that took this long together. */
  PauseSum plus(long pauses, long sum) {
    long longest = pauses == 1 ? sum : UNKNOWN;
    if (count <= 0) {
      return new PauseSum(pauses, sum, longest);
    }
    return new PauseSum(count + pauses, Units.plus(nanos, sum), Math.max(longestNanos, longest));
  }
}
