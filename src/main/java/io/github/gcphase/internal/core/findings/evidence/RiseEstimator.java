package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.DAY;
import static io.github.gcphase.internal.core.event.Units.SECOND;
import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import io.github.gcphase.internal.core.findings.evidence.UsageHistory.Point;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the longest window up to the latest reading in which the lower envelope of the readings
 * rises along a line. Its slope is the median of the slopes between all pairs of points
 * (Theil-Sen), which a few high readings do not move.
 */
final class RiseEstimator {
  /** Each gives its lowest reading, which is the one with the least garbage. */
  private static final int SLICES = 12;

  /** Fewer cannot show whether a rise is steady. */
  private static final int MIN_POINTS = 4;

  /** Garbage that a concurrent collector leaves varies by almost this share of the limit. */
  private static final double MIN_RISE = 0.1;

  /** Over this time the lowest readings have about the same garbage, so a smaller rise shows. */
  private static final long AVERAGED = 3600 * SECOND;

  /** A shorter rise is the loading of data, unless an allocation then fails. */
  static final long MIN_NANOS = 3 * SECOND;

  /** A collector needs the rest to work in, so it can fail from this share of the limit. */
  private static final double USABLE = 0.95;

  private final List<Point> points;
  private final long size;
  private final boolean filled;
  private final Point last;

  /**
   * Makes an estimator for an area of this size.
   *
   * @param filled whether the points end where the area became full. Any gradual rise then counts,
   *     since an application slows down as its collections take over
   */
  RiseEstimator(List<Point> points, long size, boolean filled) {
    this.points = points;
    this.size = size;
    this.filled = filled;
    last = points.get(points.size() - 1);
  }

  /**
   * Returns the rise, or null.
   *
   * @param garbage the share of a reading that may be garbage
   */
  @Nullable Rise find(long limit, double garbage) {
    long shortest = filled ? MIN_NANOS / 10 : MIN_NANOS;
    boolean curves = false;
    for (long span = last.time() - points.get(0).time(); span >= shortest; span -= span / 5) {
      List<Point> slices = slices(last.time() - span, span);
      List<Point> measured = slices.stream().filter(slice -> slice.high() >= 0).toList();
      // Serial and Parallel may collect the old generation only once it is full. What young
      // collections left before that is then confirmed as alive, unless a later reading is lower.
      List<Point> floor = lowerEnvelope(measured.size() >= MIN_POINTS ? measured : slices);
      long lowest = Collections.min(slices, Comparator.comparingLong(Point::low)).low();
      // Any short stretch of a curve looks straight, so it must show more. Near the limit there is
      // no room for that, and a leak that follows the load rests at weekends.
      boolean crowded = lowest >= Evidence.CROWDED * size;
      double minRise = (curves && !crowded ? 2 : 1) * leastRise(lowest, span);
      if (last.low() - lowest < minRise) {
        if (last.low() < Evidence.CROWDED * size) {
          return null;
        }
        continue;
      }
      // The first slice may hold the JVM's start-up, or a level time before the rise.
      if (floor.size() > MIN_POINTS && floor.get(0).time() == slices.get(0).time()) {
        floor.remove(0);
      }
      double[] gains = floor.size() < MIN_POINTS ? new double[3] : gainsByThirds(floor);
      double gain = gains[0] + gains[1] + gains[2];
      if (!filled && gain >= minRise && levelsOff(gains)) {
        curves = true;
      } else if (gain >= minRise && Doubles.min(gains) > gain / 3 / (filled ? 4 : 2)) {
        Rise rise = fit(floor, slices.get(0), limit, garbage);
        if (rise.nanos() >= shortest && (filled || reachesNewPeaks(rise, floor, measured))) {
          return rise;
        }
      }
    }
    return null;
  }

  private List<Point> slices(long from, long span) {
    List<Point> slices = new ArrayList<>();
    long current = -1;
    for (Point point : points) {
      long index = Math.min(SLICES - 1, (point.time() - from) / (span / SLICES));
      if (point.time() >= from) {
        slices.add(index == current ? slices.remove(slices.size() - 1).plus(point) : point);
        current = index;
      }
    }
    return slices;
  }

  /** What only grows was never more than a later reading. */
  private static List<Point> lowerEnvelope(List<Point> slices) {
    List<Point> floor = new ArrayList<>(slices);
    for (int i = floor.size() - 2; i >= 0; i--) {
      floor.set(i, floor.get(i).withLow(Math.min(floor.get(i).low(), floor.get(i + 1).low())));
    }
    return floor;
  }

  /** A leak gains about as much in each third of the window, and a step in only one. */
  private static double[] gainsByThirds(List<Point> floor) {
    Point first = floor.get(0);
    Point top = floor.get(floor.size() - 1);
    long third = (top.time() - first.time()) / 3;
    double early = at(floor, first.time() + third);
    double late = at(floor, top.time() - third);
    return new double[] {early - first.low(), late - early, top.low() - late};
  }

  /** A cache's gains shrink. Going on at that ratio, they have a sum that may fit in the area. */
  private boolean levelsOff(double[] gains) {
    double ratio = Math.max(gains[2] / gains[1], Math.sqrt(gains[2] / gains[0]));
    return gains[2] > 0 && ratio < 1 && last.low() + gains[2] * ratio / (1 - ratio) < USABLE * size;
  }

  private static double at(List<Point> floor, long time) {
    int i = 1;
    while (floor.get(i).time() < time) {
      i++;
    }
    return floor.get(i).low()
        - slope(floor.get(i - 1), floor.get(i)) * (floor.get(i).time() - time);
  }

  private static double slope(Point from, Point to) {
    return (to.low() - from.low()) / (double) Math.max(1, to.time() - from.time());
  }

  private Rise fit(List<Point> floor, Point base, long limit, double garbage) {
    List<Double> slopes = new ArrayList<>();
    for (int i = 0; i < floor.size(); i++) {
      for (int j = 0; j < i; j++) {
        slopes.add(slope(floor.get(j), floor.get(i)));
      }
    }
    Map<Integer, Double> percentiles = Quantiles.percentiles().indexes(10, 50, 90).compute(slopes);
    double slope =
        Math.max(
            requireNonNull(percentiles.get(50)),
            slope(floor.get(0), floor.get(floor.size() - 1)) / 2);
    double fitted =
        Quantiles.median()
            .compute(floor.stream().map(p -> p.low() + slope * (last.time() - p.time())).toList());
    long since = Math.max(base.time(), last.time() - (long) ((fitted - base.low()) / slope));
    // No more is alive than a collection has just left.
    double line = Math.min(fitted, (double) last.low());
    // Load on top of the rise fills the area first at its peaks.
    double peak = fitted;
    for (Point point : points) {
      if (point.time() > last.time() - (last.time() - since) / 2) {
        peak = Math.max(peak, point.high() + slope * (last.time() - point.time()));
      }
    }
    double slowest = Math.max(slope / 2, requireNonNull(percentiles.get(10)));
    return new Rise(
        since,
        (long) (fitted - slope * (last.time() - since)),
        last.time(),
        (long) line,
        slope,
        limit,
        after((USABLE * limit - peak) / requireNonNull(percentiles.get(90))),
        after((limit - line) / slope),
        after((limit / (1 - garbage) - line) / slowest));
  }

  private long after(double nanos) {
    return last.time() + (long) Math.min(Long.MAX_VALUE / 4.0, Math.max(0, nanos));
  }

  /**
   * Load and batch jobs rise to about the peaks that they have reached before. A leak lifts the
   * peaks as it lifts the floor: by half of the rise in half of the window.
   */
  private boolean reachesNewPeaks(Rise rise, List<Point> floor, List<Point> measured) {
    long from = floor.get(0).time();
    long middle = last.time() - (last.time() - from) / 2;
    long startUpEnd = points.get(0).time() + (last.time() - from) / 3;
    long recent = last.low();
    long earlier = rise.bytesAt(middle);
    long earlierSpike = earlier;
    long usual = 0;
    for (Point point : points) {
      recent = point.time() > middle ? Math.max(recent, point.high()) : recent;
      earlierSpike = point.time() <= middle ? Math.max(earlierSpike, point.high()) : earlierSpike;
      if (point.time() < from) {
        // A peak does not explain a much slower rise, and no day's peak one of days. A level does.
        boolean explains = Math.min(point.highGainNanos(), DAY / 4) > rise.nanos() / 8;
        long peak = explains ? point.high() : Math.min(point.high(), point.low());
        earlier = Math.max(earlier, peak);
        usual = point.time() > startUpEnd ? Math.max(usual, peak) : usual;
      }
    }
    // Inside the window a peak counts only if it lasted for a slice.
    for (Point slice : measured) {
      earlier = slice.time() <= middle ? Math.max(earlier, slice.low()) : earlier;
    }
    long risen = rise.bytes() - rise.bytesAt(from);
    // Peaks that gain more than the whole floor belong to a later and faster rise.
    return recent - earlier >= Math.min(risen / 5.0, leastRise(earlier, rise.nanos()))
        && recent - usual >= leastRise(usual, rise.nanos())
        && recent - earlierSpike <= risen * 5 / 4;
  }

  /** The least rise from this level that counts. Near the limit, that is a third of the room. */
  private double leastRise(long level, long nanos) {
    double ofRoom = nanos < AVERAGED ? size : Math.max(MIN_RISE / 4 * size, (size - level) / 3.0);
    return Math.min(MIN_RISE * size, ofRoom);
  }
}
