package io.github.gcphase.internal.core.event;

/** The model counts nanoseconds on one monotonic clock, and bytes. */
public final class Units {
  /** A duration, size or count that the JVM did not report. */
  public static final long UNKNOWN = -1;

  /** An instant that the JVM did not report. Not -1, because System.nanoTime may be negative. */
  public static final long NO_TIME = Long.MIN_VALUE;

  public static final long SECOND = 1_000_000_000;
  public static final long DAY = 86_400 * SECOND;

  private Units() {}

  /** Returns milliseconds rounded to the microsecond, or -1 for an unknown duration. */
  public static double millis(long nanos) {
    return nanos < 0 ? UNKNOWN : Math.round(nanos / 1000.0) / 1000.0;
  }

  /** Adds two figures of which either may be unknown. It saturates, so that no total can fall. */
  public static long plus(long a, long b) {
    if (a < 0 || b < 0) {
      return Math.max(a, b);
    }
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }

  /** Returns the time between two instants of which either may be unknown. */
  public static long between(long from, long to) {
    return from == NO_TIME || to == NO_TIME ? UNKNOWN : Math.max(0, to - from);
  }
}
