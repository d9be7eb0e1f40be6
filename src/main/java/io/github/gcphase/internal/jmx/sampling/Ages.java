package io.github.gcphase.internal.jmx.sampling;

import java.util.stream.IntStream;

/**
 * How many of a site's surviving samples were allocated in each third of the time. A leak has as
 * many in each. That is weighed against the other reasons for which objects stay alive.
 */
record Ages(int first, int middle, int last) {
  /** With this many samples, about 19 leaks in 20 are recognised. */
  static final int ENOUGH = 24;

  /** One sample in a third can be a stray survivor. */
  private static final int LEAST = 2;

  /** Caches are common and leaks are rare, so a leak must be 20 times as likely. */
  private static final double CACHE_ODDS = Math.log(20);

  /** A bounded cache, of which a quarter outlives each third. Shorter lives are easier to tell. */
  private static final int[] CACHE = {1, 4, 16};

  private static final int[] WARM_UP = {16, 4, 1};
  private static final int[] STEP = {1, 16, 1};

  /** Whether each third has survivors. */
  boolean isSpread() {
    return Math.min(first, Math.min(middle, last)) >= LEAST;
  }

  boolean isGrowing() {
    // Where only some of a site's objects leak, those in normal use crowd the last third.
    double againstCache =
        Math.max(logOdds(CACHE, first, middle, last), logOdds(CACHE, first, middle));
    return isSpread()
        && againstCache >= CACHE_ODDS
        && logOdds(WARM_UP, first, middle, last) > 0
        && logOdds(STEP, first, middle, last) > 0;
  }

  /** Whether the samples may be a leak's, but are too few to tell. */
  boolean isUndecided() {
    return first > 0
        && middle + last > 0
        && total() < ENOUGH
        && logOdds(CACHE, first, middle, last) > 0
        && logOdds(WARM_UP, first, middle, last) > 0;
  }

  /** Whether the first third has no survivors, and the other two have as many as a leak would. */
  boolean beganLate() {
    return first < LEAST && logOdds(CACHE, middle, last) >= CACHE_ODDS && last >= middle;
  }

  /** Samples follow bytes, and those of the last third may be in normal use. */
  int evidence() {
    return first + middle;
  }

  int total() {
    return first + middle + last;
  }

  /** The log of how much likelier these counts are with equal shares than in this proportion. */
  private static double logOdds(int[] proportion, int... counts) {
    double mean = IntStream.of(proportion).limit(counts.length).average().orElseThrow();
    return IntStream.range(0, counts.length)
        .mapToDouble(i -> counts[i] * Math.log(mean / proportion[i]))
        .sum();
  }
}
