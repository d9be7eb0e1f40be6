package io.github.gcphase.lives;

import java.util.SplittableRandom;

/**
 * The true live set. Times are shares of the life, and sizes are shares of the room, which is the
 * most that the old generation can hold.
 *
 * @param start when the rise begins; for a shape that repeats, as a share of one period
 * @param span how long the rise takes, in the same unit; under a leak, the size of the daily load
 * @param periods how often the shape repeats
 */
public record Curve(Shape shape, double low, double high, double start, double span, int periods) {
  /** Every program loads its first data in this share of its life. */
  private static final double START_UP = 0.005;

  public static Curve random(Shape shape, SplittableRandom random) {
    double low = random.nextDouble(0.08, 0.35);
    double high = random.nextDouble(low + 0.15, 0.72);
    double phase = random.nextDouble();
    double start = random.nextDouble(0.2, 0.6);
    return switch (shape) {
      case LEAK -> new Curve(shape, low, 0.95, 0, 0, 1);
      case LATE_LEAK -> new Curve(shape, low, 0.95, start, 0, 1);
      case LEAK_UNDER_LOAD ->
          new Curve(shape, low, 0.78, phase, random.nextDouble(0.08, 0.17), random.nextInt(7, 31));
      case DAILY -> new Curve(shape, low, high, phase, 0, random.nextInt(4, 31));
      case CACHE, SLOWING_CACHE -> new Curve(shape, low, high, 0, random.nextDouble(0.05, 0.3), 1);
      case BATCH ->
          new Curve(
              shape, low, high, 0.8 * phase, random.nextDouble(0.04, 0.2), random.nextInt(4, 31));
      case STEP -> new Curve(shape, low, high, start, random.nextDouble(0.001, 0.01), 1);
      case LITTLE_ROOM -> new Curve(shape, low, random.nextDouble(0.86, 0.93), 0, START_UP, 1);
      case SOFT_CACHE -> new Curve(shape, low, 0.96, 0, 1, random.nextInt(4, 11));
    };
  }

  public double at(double time) {
    double inPeriod = time * periods % 1;
    double risen =
        switch (shape) {
          case LEAK, LATE_LEAK -> Math.max(0, time - start) / (1 - start);
          case LEAK_UNDER_LOAD -> time + load(time) * span / (high - low);
          case DAILY -> load(time);
          case CACHE, STEP, LITTLE_ROOM -> Math.min(1, Math.max(0, time - start) / span);
          case SLOWING_CACHE -> 1 - Math.exp(-3 * time / span);
          case BATCH ->
              inPeriod < start || inPeriod > start + span
                  ? 0
                  : (inPeriod - start) / span * peak((int) (time * periods));
          case SOFT_CACHE -> inPeriod;
        };
    return (low + (high - low) * risen) * Math.min(1, time / START_UP);
  }

  /** The load, from 0 at night to about 1 at the busiest hour. */
  double load(double time) {
    if (shape != Shape.DAILY && shape != Shape.LEAK_UNDER_LOAD) {
      return 0.5;
    }
    double days = time * periods + start;
    return peak((int) days) * (1 - Math.cos(2 * Math.PI * days)) / 2;
  }

  /** No two days are equally busy. */
  private double peak(int day) {
    return new SplittableRandom(Double.doubleToLongBits(low) + day).nextDouble(0.8, 1);
  }

  /** When the leak, or the first fill, begins. */
  double onset() {
    return switch (shape) {
      case LATE_LEAK, STEP -> start;
      case BATCH -> start / periods;
      default -> 0;
    };
  }

  /** When the leak, without the load on top of it, holds this share of the room. */
  double leakReaches(double share) {
    return onset() + (share - low) / (high - low) * (1 - onset());
  }

  /** The first time that the leak and the load together can fill the room. */
  double earliestFull() {
    return leakReaches(shape == Shape.LEAK_UNDER_LOAD ? 1 - span : 1);
  }

  /** When the first rise from the lowest level to the highest is over. */
  double firstFillEnd() {
    return switch (shape) {
      case DAILY -> ((start < 0.25 ? 0.5 : 1.5) - start) / periods;
      default -> (start + span) / periods;
    };
  }
}
