package io.github.gcphase.lives;

/**
 * What the findings must do on a life. Every life should meet all but {@link #FORECAST}; any other
 * share under 1 is the level below which a test fails, and docs/performance.md has the misses.
 */
public enum Target {
  /** A leak alerts before it holds two thirds of the room, if four collections have measured it. */
  WARNS_IN_TIME,
  /** From then on it never stops alerting. */
  KEEPS_WARNING(0.95),
  /** The verdict dates it to within 15% of the life. */
  ONSET(0.8),
  /** At the first alert, the range of the forecast holds the time at which the room is full. */
  FORECAST(0.8),
  /** It is not CRITICAL while over a quarter of its time is left. */
  CRITICAL_ONLY_NEAR_END,
  /** It is CRITICAL by the time that it holds 93% of the room. */
  CRITICAL_AT_END(0.9),
  /** No leak alert comes before the rise, or while under 40% of the room has ever been alive. */
  NO_EARLY_ALERT(0.9),
  /** An alert during a first fill says that it may be one. */
  FIRST_FILL_WORDED,
  /** There is no leak alert once the first fill is disproved. */
  NO_LEAK_ALERT(0.9),
  /** Nor is there a forecast. */
  NO_FORECAST(0.9),
  /** Nor does the first fill count in the verdict on the log. */
  CLEAN_VERDICT,
  /** A JVM that is seldom paused is not told that it lacks heap, or has run out of it. */
  NO_OTHER_ALERT(0.95),
  /** A level live set with little room, and a tenth of the time paused, is HEAP_TOO_SMALL. */
  HEAP_TOO_SMALL;

  /** The share of the lives that it applies to that must meet it. */
  final double share;

  Target() {
    this(1);
  }

  Target(double share) {
    this.share = share;
  }
}
