package io.github.gcphase.bench;

import io.github.gcphase.bench.ProgressLog.Collection;
import io.github.gcphase.bench.ProgressWorkload.Shape;
import io.github.gcphase.testing.Jdk;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** What {@code serve} says over JMX during a collection, beside the target's own log. */
final class ProgressBench {
  private static final List<Shape> FULL_SHAPES = List.of(Shape.values());

  /** The shapes that the estimate's constants and built-in shares were not fitted to. */
  private static final List<Shape> CYCLE_SHAPES =
      List.of(Shape.LISTS, Shape.GRAPH, Shape.DOCUMENTS);

  /** Small enough for young pauses to come between the full collections. */
  private static final String YOUNG = "-Xmn96m";

  private final Random seeds = new Random(1);

  private ProgressBench() {}

  static void run() throws Exception {
    System.out.printf(
        "%s, %d cores, %d rounds a JVM, a poll every %d ms. Errors are in points of"
            + " PercentComplete; the baseline is elapsed / last duration.%n",
        Jdk.current(),
        Runtime.getRuntime().availableProcessors(),
        ProgressRun.ROUNDS,
        ProgressRun.POLL_MILLIS);
    ProgressBench bench = new ProgressBench();
    System.out.println("Full collections of " + FULL_SHAPES);
    for (String collector : List.of("G1", "Parallel", "Serial")) {
      bench
          .score(collector, FULL_SHAPES, Collection::isFull, "-XX:+Use" + collector + "GC", YOUNG)
          .printFull();
    }
    System.out.println("Concurrent cycles of " + CYCLE_SHAPES);
    bench.cycles("G1", "-XX:+UseG1GC", "-XX:+ExplicitGCInvokesConcurrent", YOUNG);
    bench.cycles("ZGC", "-XX:+UseZGC");
    bench.cycles("Shenandoah", "-XX:+UseShenandoahGC");
  }

  private void cycles(String collector, String... flags) throws Exception {
    score(collector, CYCLE_SHAPES, Collection::isCycle, flags).printCycles();
  }

  private ProgressScore score(
      String collector, List<Shape> shapes, Predicate<Collection> scored, String... flags)
      throws Exception {
    ProgressScore score = new ProgressScore(collector);
    for (Shape shape : shapes) {
      ProgressRun run = ProgressRun.of(List.of(flags), shape, seeds.nextLong());
      score.add(shape, run, run.collections().stream().filter(scored).toList());
    }
    return score;
  }
}
