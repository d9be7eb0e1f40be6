package io.github.gcphase.lives;

import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Makes a life from a seed. It writes the lines that HotSpot would log, so that the events are
 * those of the real parser, whatever that comes to read.
 */
public final class Generator {
  private static final double DAY = 86_400;

  /** A life with room to spare is made long enough to be paused no more than this. */
  private static final double HEALTHY_PAUSED_SHARE = 0.015;

  private Generator() {}

  public static Life life(Gc collector, Shape shape, long seed) {
    SplittableRandom random =
        new SplittableRandom((seed << 32) + (collector + " " + shape).hashCode());
    Curve curve = Curve.random(shape, random);
    Service service = Service.random(collector, curve, random);
    long noiseSeed = random.nextLong();

    double seconds =
        shape.followsTheDay() && random.nextInt(4) > 0
            ? curve.periods() * DAY
            : Service.logUniform(random, 60, 30 * DAY);
    double paused = simulate(service, 30 * DAY, noiseSeed, false).pausedSeconds();
    seconds =
        shape == Shape.LITTLE_ROOM
            ? Math.max(60, paused / random.nextDouble(0.15, 0.4))
            : Math.max(seconds, paused / HEALTHY_PAUSED_SHARE);
    return new Life(
        collector + " " + shape + " " + seed,
        String.format(Locale.ROOT, "%.0f s, %s", seconds, service),
        collector,
        curve,
        seconds,
        service.room() * (1 << 20),
        simulate(service, seconds, noiseSeed, true).text());
  }

  private static LogWriter simulate(Service service, double seconds, long seed, boolean write) {
    LogWriter log = new LogWriter(service, write);
    Heap heap = new Heap(service, seconds, new SplittableRandom(seed), log);
    SimulatedCollector collector =
        switch (service.collector()) {
          case SERIAL, PARALLEL, CMS -> new SimulatedGenerations(heap);
          case G1 -> new SimulatedG1(heap);
          case ZGC, GEN_ZGC -> new SimulatedZgc(heap);
          case SHENANDOAH, GEN_SHENANDOAH -> new SimulatedShenandoah(heap);
        };
    while (log.now() < seconds) {
      if (heap.mustClearSoftReferences()) {
        collector.clearSoftReferences();
      }
      collector.runToNextCollection();
    }
    return log;
  }
}
