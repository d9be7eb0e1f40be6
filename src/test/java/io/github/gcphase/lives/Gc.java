package io.github.gcphase.lives;

import java.util.List;

/** HotSpot's collectors, with the generational modes apart. */
public enum Gc {
  SERIAL,
  PARALLEL,
  CMS,
  G1,
  ZGC,
  GEN_ZGC,
  SHENANDOAH,
  GEN_SHENANDOAH;

  /** The share of the heap that the old generation can hold, with the default NewRatio. */
  public double room() {
    return this == SERIAL || this == PARALLEL || this == CMS ? 2.0 / 3 : 1;
  }

  /** The flags that select it on this JDK; none if that has no such collector for production. */
  public List<String> flags(int jdk) {
    return switch (this) {
      case SERIAL -> List.of("-XX:+UseSerialGC");
      case PARALLEL -> List.of("-XX:+UseParallelGC");
      case CMS -> jdk < 14 ? List.of("-XX:+UseConcMarkSweepGC") : List.of();
      case G1 -> List.of("-XX:+UseG1GC");
      case ZGC -> jdk >= 15 && jdk < 23 ? List.of("-XX:+UseZGC") : List.of();
      case GEN_ZGC -> jdk >= 23 ? List.of("-XX:+UseZGC") : List.of();
      case SHENANDOAH -> jdk >= 15 ? List.of("-XX:+UseShenandoahGC") : List.of();
      case GEN_SHENANDOAH ->
          jdk >= 25
              ? List.of("-XX:+UseShenandoahGC", "-XX:ShenandoahGCMode=generational")
              : List.of();
    };
  }
}
