package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import java.util.ArrayList;
import java.util.List;

/**
 * What a memory area held over time. The older the readings, the more of them share one point, so a
 * rise of minutes and one of months are both kept in a few hundred points.
 */
final class UsageHistory {
  /** A point spans at most this fraction of its age. */
  private static final int RESOLUTION = 16;

  /** Points are merged whenever this many have been added. */
  private static final int MERGE_EVERY = 32;

  /**
   * Some consecutive readings.
   *
   * @param time when the lowest was read
   * @param high the highest that followed a collection of the old generation, or unknown. The
   *     others may be mostly garbage
   * @param highGainNanos how long the use took to gain its last quarter of the area, up to the
   *     highest
   */
  record Point(long start, long time, long low, long high, long highGainNanos) {
    Point plus(Point later) {
      Point lower = later.low < low ? later : this;
      Point higher = later.high >= high ? later : this;
      return new Point(start, lower.time, lower.low, higher.high, higher.highGainNanos);
    }

    Point withLow(long bytes) {
      return new Point(start, time, bytes, high, highGainNanos);
    }
  }

  final List<Point> points = new ArrayList<>();
  private int added;

  void addSample(long time, long bytes) {
    add(new Point(time, time, bytes, UNKNOWN, 0));
  }

  /** Adds what a collection of the old generation left in an area of this size. */
  void addReading(long time, long bytes, long size) {
    int i = points.size() - 1;
    while (i >= 0 && points.get(i).low > bytes - size / 4) {
      i--;
    }
    add(new Point(time, time, bytes, bytes, i < 0 ? Long.MAX_VALUE : time - points.get(i).time));
  }

  private void add(Point point) {
    if (++added % MERGE_EVERY == 0) {
      merge(point.time);
    }
    points.add(point);
  }

  private void merge(long now) {
    int kept = 0;
    for (int i = 1; i < points.size(); i++) {
      long end = i + 1 < points.size() ? points.get(i + 1).start : now;
      if (end - points.get(kept).start <= Math.max(SECOND, now - end) / RESOLUTION) {
        points.set(kept, points.get(kept).plus(points.get(i)));
      } else {
        points.set(++kept, points.get(i));
      }
    }
    points.subList(kept + 1, points.size()).clear();
  }
}
