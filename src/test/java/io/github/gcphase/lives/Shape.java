package io.github.gcphase.lives;

/** What the true live set does over a life. */
public enum Shape {
  /** Rises steadily from the start. */
  LEAK,
  /** Is level, and then rises steadily. */
  LATE_LEAK,
  /** Rises steadily, with daily load on top. */
  LEAK_UNDER_LOAD,
  /** Follows the load of each day. */
  DAILY,
  /** Rises steadily to a bound, and stays there. */
  CACHE,
  /** Rises ever more slowly, as a cache does whose hit rate grows. */
  SLOWING_CACHE,
  /** Is level, but for a job that gathers data each night and then drops it. */
  BATCH,
  /** Moves to a higher level once. */
  STEP,
  /** Is level, with so little room that collections take much of the time. */
  LITTLE_ROOM,
  /** Soft references fill the heap, the JVM clears them, and they fill it again. */
  SOFT_CACHE;

  public boolean leaks() {
    return this == LEAK || this == LATE_LEAK || this == LEAK_UNDER_LOAD;
  }

  boolean followsTheDay() {
    return this == DAILY || this == BATCH || this == LEAK_UNDER_LOAD;
  }
}
