package io.github.gcphase.lives;

/** Something wrong that a {@link ScriptedJvm} can show. */
enum Symptom {
  LEAK,
  LITTLE_ROOM,
  OUT_OF_MEMORY,
  FREQUENT_PAUSES,
  LONG_PAUSES,
  EVACUATION_FAILURES,
  STALLS,
  HUMONGOUS,
  METASPACE,
  DIRECT,
  CODE_CACHE,
  EXPLICIT_GC,
  THROTTLED,
  KERNEL_TIME,
  SLOW_SAFEPOINTS,
  REFERENCES;

  boolean canOccurUnder(Gc collector) {
    boolean concurrent = collector.compareTo(Gc.G1) > 0;
    return switch (this) {
      case HUMONGOUS -> collector == Gc.G1;
      case STALLS -> concurrent;
      case FREQUENT_PAUSES, LONG_PAUSES, EVACUATION_FAILURES, THROTTLED, KERNEL_TIME, REFERENCES ->
          !concurrent;
      default -> true;
    };
  }
}
