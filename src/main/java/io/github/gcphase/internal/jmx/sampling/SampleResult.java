package io.github.gcphase.internal.jmx.sampling;

/**
 * What a sample found.
 *
 * @param text the whole result, in lines
 * @param suspect the most likely code on one line, or empty
 * @param accumulates whether some site's objects accumulate, so that paths to roots would tell more
 * @param rulesOutLeak whether there were enough samples to say that nothing leaks
 */
record SampleResult(String text, String suspect, boolean accumulates, boolean rulesOutLeak) {
  SampleResult(String text, String suspect) {
    this(text, suspect, false, false);
  }

  SampleResult after(String lines) {
    return new SampleResult(lines + text, suspect, accumulates, rulesOutLeak);
  }
}
