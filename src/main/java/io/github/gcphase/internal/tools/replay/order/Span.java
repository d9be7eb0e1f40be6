package io.github.gcphase.internal.tools.replay.order;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

/** The least and the greatest of some values, both unknown while there are none. */
public final class Span {
  public long min = UNKNOWN;
  public long max = UNKNOWN;

  public boolean isKnown() {
    return min >= 0;
  }

  void add(long value) {
    if (value >= 0) {
      min = min < 0 ? value : Math.min(min, value);
      max = Math.max(max, value);
    }
  }

  void add(Span other) {
    add(other.min);
    add(other.max);
  }

  boolean isBetween(long before, long after) {
    return before < min && max < after;
  }

  boolean overlaps(Span other) {
    return min < other.max && other.min < max;
  }
}
