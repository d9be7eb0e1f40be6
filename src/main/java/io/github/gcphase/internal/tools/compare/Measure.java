package io.github.gcphase.internal.tools.compare;

import io.github.gcphase.TimelineBuckets;
import io.github.gcphase.internal.core.text.Text;

/** The figures that are compared, the most important first. The names are keys in the JSON. */
enum Measure {
  PAUSED_PERCENT("time paused", Unit.PERCENT),
  PAUSE_MILLIS_PER_GIB("pause time per GiB allocated", Unit.MILLIS),
  STALLED_PERCENT("time in allocation stalls", Unit.PERCENT),
  STALL_MILLIS_PER_GIB("stall time per GiB allocated", Unit.MILLIS),
  SAFEPOINT_PERCENT("time in other safepoints", Unit.PERCENT),
  LONGEST_PAUSE_MILLIS("longest pause", Unit.MILLIS),
  PAUSE_P99_MILLIS("p99 pause", Unit.MILLIS),
  PAUSE_P90_MILLIS("p90 pause", Unit.MILLIS),
  PAUSE_P50_MILLIS("median pause", Unit.MILLIS),
  FULL_COLLECTIONS_PER_HOUR("full collections per hour", Unit.COUNT),
  FULL_COLLECTIONS_PER_GIB("full collections per GiB allocated", Unit.COUNT),
  PAUSES_PER_MINUTE("pauses per minute", Unit.COUNT),
  PAUSES_PER_GIB("pauses per GiB allocated", Unit.COUNT),
  ALLOCATED_BYTES_PER_SECOND("allocated per second (estimate)", Unit.BYTES),
  PROMOTED_BYTES_PER_GIB("promoted per GiB allocated (estimate)", Unit.BYTES),
  LIVE_SET_BYTES("live set (median upper bound)", Unit.BYTES);

  /** Each with the least amount that matters. Logs round sizes to MiB, and phases to 0.1 ms. */
  enum Unit {
    PERCENT(0.05),
    MILLIS(0.1),
    BYTES(1 << 20),
    COUNT(0);

    final double least;

    Unit(double least) {
      this.least = least;
    }

    String format(double value) {
      if (value < 0) {
        return "unknown";
      }
      return switch (this) {
        case PERCENT -> Text.threeDigits(value) + "%";
        case MILLIS -> Text.brief(value);
        case BYTES -> Text.bytes(Math.round(value));
        case COUNT -> Text.threeDigits(value);
      };
    }
  }

  final String label;
  final Unit unit;

  Measure(String label, Unit unit) {
    this.label = label;
    this.unit = unit;
  }

  /** The least amount that matters. One wait for a CPU adds a millisecond to the longest pauses. */
  double least() {
    return this == LONGEST_PAUSE_MILLIS || this == PAUSE_P99_MILLIS ? 1 : unit.least;
  }

  /** Returns NaN if the JVM did not report what it takes. */
  double of(Batch batch) {
    TimelineBuckets b = batch.buckets();
    double seconds = batch.millis() > 0 ? batch.millis() / 1000 : Double.NaN;
    return switch (this) {
      case PAUSED_PERCENT -> batch.sum(b.pauseMillis()) / seconds / 10;
      case PAUSE_MILLIS_PER_GIB -> batch.sum(b.pauseMillis()) / batch.allocatedGib();
      case STALLED_PERCENT -> stalled(batch) / seconds / 10;
      case STALL_MILLIS_PER_GIB -> stalled(batch) / batch.allocatedGib();
      case SAFEPOINT_PERCENT -> batch.sum(b.safepointMillis()) / seconds / 10;
      case LONGEST_PAUSE_MILLIS -> batch.max(b.longestPauseMillis());
      case PAUSE_P99_MILLIS -> batch.pausePercentile(99);
      case PAUSE_P90_MILLIS -> batch.pausePercentile(90);
      case PAUSE_P50_MILLIS -> batch.pausePercentile(50);
      case FULL_COLLECTIONS_PER_HOUR -> batch.sum(b.fullCollections()) / seconds * 3600;
      case FULL_COLLECTIONS_PER_GIB -> batch.sum(b.fullCollections()) / batch.allocatedGib();
      case PAUSES_PER_MINUTE -> batch.sum(b.pauses()) / seconds * 60;
      case PAUSES_PER_GIB -> batch.sum(b.pauses()) / batch.allocatedGib();
      case ALLOCATED_BYTES_PER_SECOND -> batch.allocatedGib() * (1 << 30) / seconds;
      case PROMOTED_BYTES_PER_GIB -> batch.sum(b.promotedBytes()) / batch.allocatedGib();
      case LIVE_SET_BYTES -> batch.median(b.liveSetBytes());
    };
  }

  /** Returns the share of the pauses that are longer than it, or NaN if it is no percentile. */
  double shareAbove() {
    return switch (this) {
      case LONGEST_PAUSE_MILLIS -> 0;
      case PAUSE_P99_MILLIS -> 0.01;
      case PAUSE_P90_MILLIS -> 0.1;
      case PAUSE_P50_MILLIS -> 0.5;
      default -> Double.NaN;
    };
  }

  /** Only ZGC reports stalls, so for a change of collector they must count as none elsewhere. */
  private static double stalled(Batch batch) {
    double millis = batch.sum(batch.buckets().stallMillis());
    return Double.isNaN(millis) ? 0 : millis;
  }

  /**
   * Whether less of it is better. Fewer pauses may be longer ones, and a figure per unit of time
   * grows with the load.
   */
  boolean isCost(boolean sameLoad) {
    return switch (this) {
      case PAUSED_PERCENT, STALLED_PERCENT, FULL_COLLECTIONS_PER_HOUR -> sameLoad;
      case PAUSES_PER_MINUTE, PAUSES_PER_GIB -> false;
      default -> unit != Unit.BYTES;
    };
  }
}
