package io.github.gcphase.internal.core.progress;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Kind;
import java.util.Map;

/**
 * Estimates how long the first collection of a kind takes, from the heap in use and from
 * collections of other kinds.
 */
final class ColdStartEstimate {
  /** With nothing measured yet, assume one second for each gigabyte. */
  private static final double NANOS_PER_BYTE = 1;

  /** The share of the bytes allocated since the last collection that is assumed to be live. */
  private static final double NEW_SURVIVES = 0.3;

  /**
   * A full collection's time relative to G1's concurrent marking, which has fewer threads and
   * shares the CPUs with the application.
   */
  private static final double OF_MARKING = 0.5;

  /**
   * Of the quickest young pause, or 0. Others were slowed by what a full collection is spared, such
   * as the first touch of the old generation's pages.
   */
  private double copyNanosPerByte;

  /** Learns the copying speed from a young pause. */
  void young(long nanos, long lastHeapAfter, long before, long after) {
    long kept = after - lastHeapAfter;
    // If little survived, the pause was mostly root scanning, and would understate the speed.
    if (lastHeapAfter >= 0 && kept > 0 && kept > (before - lastHeapAfter) / 10) {
      double rate = (double) nanos / kept;
      copyNanosPerByte = copyNanosPerByte > 0 ? Math.min(copyNanosPerByte, rate) : rate;
    }
  }

  /** Returns the expected duration, or unknown if there is no evidence. */
  double nanos(Collector collector, CollectionProgress running, Map<Kind, DurationModel> models) {
    double bySize = bySize(collector, running);
    return switch (running.kind) {
      case YOUNG, MIXED, DEGENERATED_MINOR -> minorPause(running, models);
      case FULL, DEGENERATED, PAUSE -> majorPause(running, models, bySize);
      case CONCURRENT_MARK -> bySize < 0 ? UNKNOWN : bySize / OF_MARKING;
      case CYCLE, MINOR_CYCLE, MAJOR_CYCLE -> bySize;
      case CONCURRENT_UNDO -> UNKNOWN;
    };
  }

  private double minorPause(CollectionProgress running, Map<Kind, DurationModel> models) {
    DurationModel like = models.getOrDefault(Kind.YOUNG, models.get(Kind.MINOR_CYCLE));
    if (like != null) {
      return like.expectedNanos(running);
    }
    long fresh = running.heapAtStart - Math.max(0, running.previousHeapAfter);
    return fresh > 0 ? fresh * NEW_SURVIVES * NANOS_PER_BYTE : UNKNOWN;
  }

  private double majorPause(
      CollectionProgress running, Map<Kind, DurationModel> models, double bySize) {
    DurationModel cycle = models.get(Kind.CYCLE);
    if (cycle != null) {
      return cycle.expectedNanos(running);
    }
    DurationModel marking = models.get(Kind.CONCURRENT_MARK);
    if (marking == null) {
      return bySize;
    }
    double byMarking = marking.expectedNanos(running) * OF_MARKING;
    return copyNanosPerByte > 0 && bySize > 0 ? Math.sqrt(byMarking * bySize) : byMarking;
  }

  private double bySize(Collector collector, CollectionProgress running) {
    long lastHeapAfter = running.previousHeapAfter;
    long inUse = running.heapAtStart;
    double bytes =
        lastHeapAfter < 0
            ? inUse
            : lastHeapAfter + NEW_SURVIVES * Math.max(0, inUse - lastHeapAfter);
    double rate = copyNanosPerByte > 0 ? ofCopying(collector) * copyNanosPerByte : NANOS_PER_BYTE;
    return bytes > 0 ? bytes * rate : UNKNOWN;
  }

  /** A full collection's time for each byte, relative to a young pause's time to copy one. */
  private static double ofCopying(Collector collector) {
    return switch (collector) {
      case G1 -> 0.9;
      case PARALLEL -> 1.35;
      default -> 0.65;
    };
  }
}
