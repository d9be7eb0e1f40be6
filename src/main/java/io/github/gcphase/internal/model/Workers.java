package io.github.gcphase.internal.model;

import static io.github.gcphase.internal.model.Units.UNKNOWN;

import org.jspecify.annotations.Nullable;

/** The times of the threads that shared a phase. */
public record Workers(int count, long minNanos, long avgNanos, long maxNanos) {
  public static final Workers NONE = new Workers(-1, UNKNOWN, UNKNOWN, UNKNOWN);

  /** Threads may race for a slot, which costs no more than an allocation. */
  private static final @Nullable Workers[] LATEST = new Workers[128];

  /** Most phases take next to no time, so the same few values come again and again. */
  public static Workers of(int count, long minNanos, long avgNanos, long maxNanos) {
    int slot =
        Math.floorMod(
            (minNanos + 5 * avgNanos + 23 * maxNanos) / 10_000 * 3 + count, LATEST.length);
    Workers workers = LATEST[slot];
    if (workers == null || !workers.is(count, minNanos, avgNanos, maxNanos)) {
      workers = new Workers(count, minNanos, avgNanos, maxNanos);
      LATEST[slot] = workers;
    }
    return workers;
  }

  /** Not {@code equals}: on JDK 17 a record's would keep a web application's class loader alive. */
  boolean isSame(Workers other) {
    return is(other.count, other.minNanos, other.avgNanos, other.maxNanos);
  }

  private boolean is(int threads, long min, long avg, long max) {
    return count == threads && minNanos == min && avgNanos == avg && maxNanos == max;
  }
}
