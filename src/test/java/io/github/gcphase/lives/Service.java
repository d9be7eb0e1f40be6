package io.github.gcphase.lives;

import java.util.Locale;
import java.util.SplittableRandom;

/**
 * A simulated program and its JVM. Sizes are in MiB.
 *
 * @param heapsAllocated what it allocates in its life, as a multiple of the heap
 * @param promoted the share of what it allocates that is promoted and then dies
 * @param noise how far the live set strays from its curve, as a share of the room
 * @param spread garbage in regions too full to be worth evacuating, as a share of the live set
 * @param floating what it allocates during a concurrent cycle, as a share of the heap
 * @param trigger where the collector's adaptive thresholds settle, from 0 (early) to 1 (late)
 * @param growing whether the heap starts small
 * @param rotated whether the log lacks the lines from the JVM's start, and so the maximum heap
 */
record Service(
    Gc collector,
    Curve curve,
    double heap,
    double heapsAllocated,
    double promoted,
    double noise,
    double spread,
    double floating,
    double trigger,
    boolean growing,
    boolean rotated) {

  static Service random(Gc collector, Curve curve, SplittableRandom random) {
    boolean littleRoom = curve.shape() == Shape.LITTLE_ROOM;
    // JDK 11 logs the size of the heap only with compressed oops.
    double largest = collector == Gc.CMS ? 31 << 10 : 100 << 10;
    return new Service(
        collector,
        curve,
        Math.round(logUniform(random, littleRoom ? 512 : 64, largest) / 32) * 32.0,
        littleRoom
            ? logUniform(random, 40, 150)
            : logUniform(random, Math.max(30, 10 * curve.periods()), 1000),
        logUniform(random, littleRoom ? 0.05 : 0.003, 0.12),
        logUniform(random, 0.002, 0.025),
        random.nextDouble(0.01, 0.12),
        logUniform(random, 0.005, 0.12),
        random.nextDouble(),
        random.nextInt(3) == 0,
        !curve.shape().leaks() && !littleRoom && random.nextInt(6) == 0);
  }

  static double logUniform(SplittableRandom random, double least, double most) {
    return least * Math.pow(most / least, random.nextDouble());
  }

  double room() {
    return heap * collector.room();
  }

  /** Larger heaps run on larger machines. */
  int cpus() {
    return (int) Math.min(32, 2 + heap / 2048);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "heap %.0f MiB%s%s, allocates %.0f heaps, promoted %.3f, noise %.3f, spread %.2f,"
            + " floating %.3f, trigger %.2f",
        heap,
        growing ? ", growing" : "",
        rotated ? ", rotated log" : "",
        heapsAllocated,
        promoted,
        noise,
        spread,
        floating,
        trigger);
  }
}
