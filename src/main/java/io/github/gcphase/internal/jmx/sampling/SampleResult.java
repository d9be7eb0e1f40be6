package io.github.gcphase.internal.jmx.sampling;

/**
 * What a sample found.
 *
 * @param text the whole result, in lines
 * @param suspect the most likely code on one line, or empty
 */
record SampleResult(String text, String suspect) {}
