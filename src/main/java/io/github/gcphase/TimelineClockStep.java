package io.github.gcphase;

/**
 * The wall clock was set during a {@link Timeline}, or had drifted by a tenth of a second.
 *
 * @param atMillis when that was noticed, from the start of the timeline
 * @param epochMillis what the wall clock read from then on
 */
public record TimelineClockStep(double atMillis, long epochMillis) {}
