package io.github.gcphase.lives;

/**
 * A JVM's GC log, with the truth about its live set.
 *
 * @param name finds this life again: a seed or a file
 * @param about the heap and the settings, for a reader
 * @param roomBytes the most that the old generation can hold
 */
public record Life(
    String name,
    String about,
    Gc collector,
    Curve curve,
    double seconds,
    double roomBytes,
    String log) {}
