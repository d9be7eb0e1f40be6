package io.github.gcphase;

/**
 * The time that one phase, cause or VM operation took over a whole {@link Timeline}.
 *
 * @param key a phase's key; for a cause the kind of collection, or empty if that is unknown; for a
 *     VM operation {@code SAFEPOINT}
 * @param name a phase's name, after its parent's where it is nested; or the cause or operation, or
 *     empty
 * @param count how often the phase ran, or how many pauses had the cause
 * @param millis the sum of their times, or -1 if none was timed
 * @param longestMillis the most in one collection (for a cause, in one pause), or -1
 */
public record TimelineTotal(
    String key, String name, long count, double millis, double longestMillis) {}
