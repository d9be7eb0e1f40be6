package io.github.gcphase.internal.parse.hotspot;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.event.Collector;

/** The {@code -Xlog} tags to enable. A line costs time inside the pause, so all are parsed. */
public final class LogSelection {
  private LogSelection() {}

  /** Returns the selection for a detail other than OFF. */
  public static String of(Collector collector, Detail detail) {
    String own =
        switch (collector) {
          case G1 -> ",gc+heap,gc+task,gc+marking,gc+cpu,gc+metaspace";
          case PARALLEL, SERIAL, CMS -> ",gc+heap,gc+promotion,gc+cpu,gc+metaspace";
          // ZGC logs the starts of its top-level phases at debug.
          case ZGC -> ",gc+heap,gc+task,gc+metaspace,gc+phases+start=debug";
          case SHENANDOAH -> ",gc+task,gc+metaspace";
          case EPSILON, OPENJ9, UNKNOWN -> "";
        };
    // The last three print only when an allocation fails, the code cache is full, or a flag asks.
    return "gc,gc+start,gc+phases,gc+phases+start,safepoint,gc+alloc=warning,codecache=warning,gc+verify"
        + own
        + (detail == Detail.FULL ? ",gc+phases=debug,gc+phases+start=debug" : "");
  }
}
