package io.github.gcphase.internal.core.findings.evidence;

import io.github.gcphase.internal.core.event.Units;

/**
 * The sum of some stops that have one cause.
 *
 * @param longCount those that this cause made as long as {@code pauseThreshold}
 * @param wholeNanos the sum of their logged durations
 * @param lostNanos the part of it that is due to the cause
 * @param start when the first began
 * @param end when the last ended
 */
public record TimeLost(
    long count,
    long longCount,
    long wholeNanos,
    long lostNanos,
    long start,
    long end,
    Stop longest) {
  public static final TimeLost NONE =
      new TimeLost(0, 0, 0, 0, Long.MAX_VALUE, Long.MIN_VALUE, Stop.NONE);

  public TimeLost plus(TimeLost other) {
    return new TimeLost(
        count + other.count,
        longCount + other.longCount,
        Units.plus(wholeNanos, other.wholeNanos),
        Units.plus(lostNanos, other.lostNanos),
        Math.min(start, other.start),
        Math.max(end, other.end),
        other.longest.nanos() >= longest.nanos() ? other.longest : longest);
  }

  /** For stops of separate episodes, whose share of the time between them would mislead. */
  public TimeLost withoutSpan() {
    return new TimeLost(count, longCount, wholeNanos, lostNanos, end, end, longest);
  }

  /** From the start of the first to the end of the last. */
  public long spanNanos() {
    return count == 0 ? 0 : end - start;
  }
}
