package io.github.gcphase.internal.tools.demo;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.jmx.Sampler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** An application with a cache, a leak, large buffers and a growing graph of small objects. */
final class DemoWorkload {
  /** What the workload is written for. Fixed, so that the demo is alike on every machine. */
  static final List<String> FLAGS =
      List.of(
          "-XX:+UseG1GC",
          "-Xms512m",
          "-Xmx512m",
          // Half the graph fits into eden, so no young pause copies it before a full collection.
          "-Xmn192m",
          "-XX:G1HeapRegionSize=1m",
          "-XX:MaxTenuringThreshold=0",
          // One worker and a whole compaction make a full collection long enough to watch.
          "-XX:ParallelGCThreads=1",
          "-XX:MarkSweepDeadRatio=0",
          // So that a marking starts while the graph is still small.
          "-XX:InitiatingHeapOccupancyPercent=11",
          "-XX:-G1UseAdaptiveIHOP");

  /** The steps that the parent can request. */
  enum Step {
    YOUNG,
    LEAK,
    MARK,
    FILL,
    FULL,
    UNTIL_FINDING,
    STAY
  }

  private static final int NODES = 8_000_000;
  private static final int BUFFER_BYTES = 2_000_000;

  private static final Duration LEAK_ROUND = Duration.ofSeconds(4);
  private static final int LEAK_ROUNDS = 8;

  /** The leak. */
  private static final List<byte[]> ORDERS = new ArrayList<>();

  /** Links all over the heap make a collection slow, as in a real object graph. */
  private record Node(@Nullable Node a, @Nullable Node b, @Nullable Node c) {}

  private final GcPhaseMXBean bean;
  private final SplittableRandom random = new SplittableRandom(1);
  private final Object[] cache = new Object[5_000];

  /** The one humongous object that stays. */
  private final @Nullable Node[] graph = new Node[NODES];

  private int nodes;

  @SuppressWarnings("unused") // Keeps the compiler from leaving an allocation out.
  private volatile byte @Nullable [] garbage;

  DemoWorkload(GcPhaseMXBean bean) {
    this.bean = bean;
  }

  /** Returns the step's result, which is empty for most. */
  String run(Step step) {
    switch (step) {
      case YOUNG -> {
        for (int pause = 0; pause < 2; pause++) {
          dropBuffers(6);
          untilNextPause();
        }
      }
      case LEAK -> {
        return leakUntilFound();
      }
      case MARK -> {
        for (long marks = bean.getConcurrentMarkCount(); bean.getConcurrentMarkCount() == marks; ) {
          if (bean.getState() == GcState.IDLE) {
            grow(400_000);
            untilNextPause();
          }
          rest();
        }
      }
      case FILL -> grow(NODES / 2);
      case FULL -> System.gc();
      case UNTIL_FINDING -> {
        // On most machines the two full collections so far were costly enough.
        for (int i = 0; i < 10 && bean.getFindingCount() == 0; i++) {
          System.gc();
          rest();
        }
      }
      case STAY -> {
        while (true) {
          for (int i = 1; i <= 1500; i++) {
            serveRequests();
            dropBuffers(i % 50 == 0 ? 1 : 0);
            rest();
          }
          System.gc();
        }
      }
    }
    return "";
  }

  private String leakUntilFound() {
    String result = bean.startLeakSampling(2L * LEAK_ROUNDS * LEAK_ROUND.toSeconds());
    for (int i = 0;
        i < LEAK_ROUNDS
            && !result.contains(", held by ")
            && !result.startsWith(Sampler.NOT_SAMPLED);
        i++) {
      for (long end = System.nanoTime() + LEAK_ROUND.toNanos(); System.nanoTime() - end < 0; ) {
        serveRequests();
        placeOrders();
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(4));
      }
      result = bean.leakSuspects();
    }
    String unused = bean.stopLeakSampling();
    ORDERS.clear();
    return result;
  }

  private static void placeOrders() {
    for (int i = 0; i < 8; i++) {
      ORDERS.add(new byte[4096]);
    }
  }

  private void dropBuffers(int count) {
    for (int i = 0; i < count; i++) {
      garbage = new byte[BUFFER_BYTES];
    }
    garbage = null;
  }

  private void untilNextPause() {
    for (long pauses = bean.getPauseCount(); bean.getPauseCount() == pauses; ) {
      serveRequests();
    }
  }

  private void serveRequests() {
    for (int i = 0; i < 500; i++) {
      garbage = new byte[4096];
      cache[random.nextInt(cache.length)] = new byte[256];
    }
  }

  private void grow(int count) {
    for (int end = Math.min(NODES, nodes + count); nodes < end; nodes++) {
      graph[nodes] = new Node(anyNode(), anyNode(), anyNode());
      // Holes, for a full collection to close.
      if (nodes % 8 == 0) {
        garbage = new byte[16];
      }
    }
  }

  private @Nullable Node anyNode() {
    return graph[random.nextInt(nodes + 1)];
  }

  private static void rest() {
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
  }
}
