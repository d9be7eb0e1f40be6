package io.github.gcphase.lives;

import java.util.SplittableRandom;

/** What a simulated program does to its heap, under any collector. Sizes are in MiB. */
final class Heap {
  final Service service;
  final LogWriter log;
  final double max;

  /** The long-lived data. */
  double live;

  /** What has died in the old generation. */
  double garbage;

  /** The requests in flight at the last young collection. */
  double survivors;

  double committed;

  private final double seconds;
  private final SplittableRandom random;
  private double stray;
  private int softPeriod;

  Heap(Service service, double seconds, SplittableRandom random, LogWriter log) {
    this.service = service;
    this.seconds = seconds;
    this.random = random;
    this.log = log;
    max = service.heap();
    committed = service.growing() ? Math.max(16, max / 16) : max;
  }

  double old() {
    return live + garbage;
  }

  double used() {
    return old() + survivors;
  }

  double between(double least, double most) {
    return random.nextDouble(least, most);
  }

  /** Lets the program run until it has allocated this much, and promotes what lasted. */
  void allocate(double size) {
    double rate = service.heapsAllocated() * max / seconds;
    double load = 0.4 + 1.2 * service.curve().load(log.now() / seconds);
    log.pass(size / (rate * load * between(0.7, 1.3)));
    garbage += size * service.promoted() * between(0.5, 1.5);
    survivors = Math.min(size * 0.1, max * 0.01) * between(0.2, 1);
    if (!mustClearSoftReferences()) {
      // Nothing can come alive that was not allocated.
      setLive(Math.min(live + size, target()));
    }
  }

  /** What the program allocates during one concurrent cycle, which takes longer with more alive. */
  double floating() {
    double wanted = max * service.floating() * (0.5 + live / max) * between(0.5, 1.5);
    return Math.min(wanted, Math.max(0, max - used()) / 3);
  }

  boolean mustClearSoftReferences() {
    return service.curve().shape() == Shape.SOFT_CACHE && period() > softPeriod;
  }

  void clearSoftReferences() {
    softPeriod = period();
    setLive(target());
  }

  /** Leaves no more than this much garbage, and returns what that frees. */
  double collectTo(double left) {
    double freed = Math.max(0, garbage - left);
    garbage -= freed;
    return freed;
  }

  /** The garbage that evacuating collectors leave. They take more of it as the heap fills. */
  double spreadGarbage() {
    return Math.min(live * service.spread() * between(0.7, 1.3), (max - live) * 0.4);
  }

  /** Expands the heap as the default MinHeapFreeRatio of 40 does. */
  void expandFor(double used) {
    committed = Math.min(max, Math.max(committed, used / 0.6));
  }

  /** How long the collector's threads take to mark or copy this much. */
  double millisFor(double size) {
    int threads = service.collector() == Gc.SERIAL ? 1 : service.cpus();
    return (0.5 + size * 1.5 / threads) * between(0.8, 1.3);
  }

  private int period() {
    return (int) (Math.min(0.999, log.now() / seconds) * service.curve().periods());
  }

  private double target() {
    stray = 0.9 * stray + 0.44 * service.noise() * random.nextGaussian();
    double share = service.curve().at(Math.min(0.99999, log.now() / seconds)) + stray;
    return service.room() * Math.max(0.01, Math.min(0.965, share));
  }

  private void setLive(double next) {
    garbage += Math.max(0, live - next);
    live = next;
  }
}
