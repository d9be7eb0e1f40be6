package io.github.gcphase.internal.core.findings.evidence;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import java.util.ArrayList;
import java.util.List;

/**
 * The figures that summaries and advice need, as they were when a rule assessed them.
 *
 * @param heapBytes the maximum heap, or else the most that has been committed
 * @param liveBytes an upper bound of the live set
 * @param edenBytes a recent average of what was allocated between two young collections
 * @param promotedShare the part of that which reached the old generation
 * @param humongous from a recent pause that freed humongous objects, or else found any
 * @param throttledShare of the container's latest scheduling periods
 * @param generational whether minor or major cycles ran
 */
public record Measurements(
    JvmSettings jvm,
    long heapBytes,
    long liveBytes,
    long edenBytes,
    double promotedShare,
    EvacuationStats humongous,
    Area metaspace,
    Area direct,
    Area codeCache,
    long nonHeapBytes,
    double quotaCpus,
    double throttledShare,
    long explicitGapNanos,
    boolean generational) {
  /** By default the young generation can have a third of the heap, or more under G1. */
  private static final double SMALL_YOUNG = 0.1;

  /** Requests leave a few percent behind. More means objects that outlive the young generation. */
  private static final double MUCH_PROMOTED = 0.1;

  /** A memory area outside the heap. */
  public record Area(String name, long bytes, long limit, boolean rising) {}

  public boolean hasSmallYoungGeneration() {
    // Where the generations are not fixed, the young one has only what the old one leaves.
    long room = jvm.hasFixedGenerations() ? heapBytes : heapBytes - liveBytes;
    return edenBytes > 0 && edenBytes < SMALL_YOUNG * room;
  }

  public boolean promotesMuch() {
    return promotedShare >= MUCH_PROMOTED;
  }

  public boolean isThrottled() {
    return throttledShare >= Evidence.THROTTLED;
  }

  /** The flags that hold the young generation below a quarter of the heap. */
  public List<String> smallYoungFlags() {
    List<String> flags = new ArrayList<>();
    for (String name : List.of("Xmn", "MaxNewSize")) {
      if (jvm.value(name, heapBytes) < heapBytes / 4) {
        flags.add(jvm.flag(name));
      }
    }
    if (jvm.value("NewRatio", 0) > 3) {
      flags.add(jvm.flag("NewRatio"));
    }
    if (jvm.is(Collector.G1) && jvm.value("G1MaxNewSizePercent", 100) < 25) {
      flags.add(jvm.flag("G1MaxNewSizePercent"));
    }
    return flags;
  }
}
