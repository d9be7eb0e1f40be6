package io.github.gcphase.internal.core.findings.evidence;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.JvmInfo;

/** A JVM's collector, version and flags. A flag is named as in {@link JvmInfo#flag}. */
public record JvmSettings(Collector collector, JvmInfo info) {
  public boolean is(Collector other) {
    return collector == other;
  }

  /** Whether the old generation has a fixed share of the heap, by default two thirds. */
  public boolean hasFixedGenerations() {
    return is(Collector.SERIAL) || is(Collector.PARALLEL) || is(Collector.CMS);
  }

  public boolean isConcurrent() {
    return is(Collector.ZGC) || is(Collector.SHENANDOAH);
  }

  /** Whether {@code -XX} flags of HotSpot may be named. */
  public boolean isHotSpot() {
    return !is(Collector.OPENJ9) && !is(Collector.UNKNOWN);
  }

  /** False if the version is unknown, so that advice names no flag that the JVM may lack. */
  public boolean isAtLeast(int feature) {
    return info.feature() >= feature;
  }

  /** False for a unified log, which shows only a few settings. */
  public boolean hasAllFlags() {
    return info.pid() > 0 || !flag("MaxHeapSize").isEmpty();
  }

  public String flag(String name) {
    return info.flag(name);
  }

  public boolean isOn(String name) {
    return flag(name).startsWith("-XX:+");
  }

  public boolean isOff(String name) {
    return flag(name).startsWith("-XX:-");
  }

  public long value(String name, long otherwise) {
    return info.value(name, otherwise);
  }

  /** The old generation's maximum in a heap of this size, as far as the flags show it. */
  long oldGenerationOf(long heap) {
    long young = value("Xmn", value("MaxNewSize", 0));
    if (!hasFixedGenerations()) {
      return heap;
    }
    return heap
        - (young > 0 && young < heap ? young : heap / (Math.max(1, value("NewRatio", 2)) + 1));
  }
}
