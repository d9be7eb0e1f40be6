package io.github.gcphase.lives;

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
}
