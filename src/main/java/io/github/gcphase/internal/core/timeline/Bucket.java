package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Units;
import java.util.Arrays;

/** One row of {@link io.github.gcphase.TimelineBuckets}, in nanoseconds and bytes. */
final class Bucket {
  // These columns are sums.
  static final int COLLECTIONS = 0;
  static final int FULL_COLLECTIONS = 1;
  static final int PAUSES = 2;
  static final int PAUSED = 3;
  static final int STALLED = 4;
  static final int ALLOCATED = 5;
  static final int PROMOTED = 6;
  static final int HUMONGOUS_RECLAIMED = 7;
  static final int SAFEPOINTS = 8;

  // These are maximums.
  static final int END = 9;
  static final int LONGEST = 10;
  static final int LONGEST_YOUNG = 11;
  static final int LONGEST_MIXED = 12;
  static final int LONGEST_FULL = 13;
  static final int LONGEST_OTHER = 14;
  static final int HEAP_BEFORE = 15;
  static final int HEAP_AFTER = 16;
  static final int LIVE_SET = 17;
  static final int COMMITTED = 18;
  static final int HUMONGOUS_OBJECTS = 19;
  static final int HUMONGOUS_BEFORE = 20;
  static final int HUMONGOUS_AFTER = 21;
  static final int LONGEST_SAFEPOINT = 22;

  /** Belongs to whichever pause is {@link #LONGEST}. */
  static final int LONGEST_END = 23;

  private final long[] values = new long[LONGEST_END + 1];

  Bucket() {
    clear();
  }

  void clear() {
    Arrays.fill(values, UNKNOWN);
    values[COLLECTIONS] = 0;
    values[FULL_COLLECTIONS] = 0;
    values[PAUSES] = 0;
  }

  long get(int column) {
    return values[column];
  }

  void set(int column, long value) {
    values[column] = value;
  }

  /** Adds to a sum or raises a maximum. An unknown value changes nothing. */
  void add(int column, long value) {
    values[column] =
        column < END ? Units.plus(values[column], value) : Math.max(values[column], value);
  }

  void addLongest(long nanos, long end) {
    if (nanos > values[LONGEST]) {
      values[LONGEST] = nanos;
      values[LONGEST_END] = end;
    }
  }

  void merge(Bucket other) {
    addLongest(other.values[LONGEST], other.values[LONGEST_END]);
    for (int column = 0; column < LONGEST_END; column++) {
      add(column, other.values[column]);
    }
  }

  Bucket copy() {
    Bucket copy = new Bucket();
    copy.merge(this);
    return copy;
  }
}
