package io.github.gcphase.bench;

import com.sun.management.ThreadMXBean;
import io.github.gcphase.GcPhaseMonitor;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import jdk.jfr.consumer.RecordingStream;

/**
 * CPU and allocation for each G1 collection, in every Java thread but the application's: the JVM's
 * notification thread counts too.
 */
public final class CostBench {
  private static final int ROUNDS = 7;
  private static final int COLLECTIONS = 20;
  private static final int WARM_UP = 6000;
  static volatile Object sink;

  private CostBench() {}

  static void run() throws IOException {
    List<String> names = List.of("gcphase", "Micrometer", "JFR");
    List<Rounds> cpu = List.of(new Rounds(), new Rounds(), new Rounds());
    List<Rounds> bytes = List.of(new Rounds(), new Rounds(), new Rounds());
    Rounds ownCpu = new Rounds();
    Rounds ownBytes = new Rounds();
    try (Probe ours = warm(names.get(0));
        Probe micrometer = warm(names.get(1));
        Probe jfr = warm(names.get(2))) {
      List<Probe> probes = List.of(ours, micrometer, jfr);
      for (int i = 0; i < 3 * ROUNDS; i++) {
        double[] cost = probes.get(i % 3).ask();
        cpu.get(i % 3).add(cost[0]);
        bytes.get(i % 3).add(cost[1]);
        if (i % 3 == 0) {
          ownCpu.add(cost[2]);
          ownBytes.add(cost[3]);
        }
      }
      // The cost of each batch is shared by fewer collections at this rate.
      for (String rate : List.of("two collections a second", "one collection in 10 s")) {
        System.out.printf(
            Locale.ROOT,
            "at %s: gcphase %.0f us, Micrometer %.0f us a collection%n",
            rate,
            ours.ask()[0] / 1e3,
            micrometer.ask()[0] / 1e3);
      }
    }
    for (int i = 0; i < 3; i++) {
      System.out.printf(
          Locale.ROOT,
          "%s: %.0f us and %.1f KB a collection%n",
          names.get(i),
          cpu.get(i).median() / 1e3,
          bytes.get(i).median() / 1e3);
    }
    System.out.printf(
        Locale.ROOT,
        "gcphase's own thread alone: %.0f us and %.1f KB%n",
        ownCpu.median() / 1e3,
        ownBytes.median() / 1e3);
    for (int i = 1; i < 3; i++) {
      cpu.get(0).over(cpu.get(i)).printAtMost("CPU, over " + names.get(i), i == 1 ? 1.0 : 0.5);
      bytes
          .get(0)
          .over(bytes.get(i))
          .printAtMost("bytes allocated, over " + names.get(i), i == 1 ? 1.25 : 0.5);
    }
  }

  private static Probe warm(String name) throws IOException {
    Probe probe = Probe.start(CostBench.class, YoungPauses.G1, name);
    double[] unused = probe.next();
    return probe;
  }

  public static void main(String[] args) throws Exception {
    try (AutoCloseable monitor = monitor(args[0])) {
      for (int i = 0; i < WARM_UP; i++) {
        YoungPauses.one();
      }
      Thread.sleep(2000);
      Probe.print(0);
      long[] others = ids(thread -> thread != Thread.currentThread());
      long[] own = ids(thread -> thread.getName().startsWith("gcphase"));
      for (int round = 0; Probe.asked(); round++) {
        double perSecond = round < ROUNDS ? 10 : round == ROUNDS ? 2 : 0.1;
        int count = perSecond < 1 ? 6 : COLLECTIONS;
        // A monitor that works in batches carries as much into the measured stretch as out of it.
        collect((int) perSecond + 1, perSecond);
        long[] before = spent(others);
        long[] ownBefore = spent(own);
        collect(count, perSecond);
        long[] after = spent(others);
        long[] ownAfter = spent(own);
        Probe.print(
            (after[0] - before[0]) / (double) count,
            (after[1] - before[1]) / (double) count,
            (ownAfter[0] - ownBefore[0]) / (double) count,
            (ownAfter[1] - ownBefore[1]) / (double) count);
      }
    }
  }

  static long[] ids(Predicate<Thread> chosen) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(chosen)
        .mapToLong(Thread::getId)
        .toArray();
  }

  /** Returns the nanoseconds of CPU and the bytes that these threads have used. */
  static long[] spent(long[] ids) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    return new long[] {
      Arrays.stream(threads.getThreadCpuTime(ids)).sum(),
      Arrays.stream(threads.getThreadAllocatedBytes(ids)).sum()
    };
  }

  private static void collect(int count, double perSecond) {
    long start = System.nanoTime();
    for (int i = 1; i <= count; i++) {
      YoungPauses.one();
      LockSupport.parkNanos(start + (long) (i * 1e9 / perSecond) - System.nanoTime());
    }
  }

  private static AutoCloseable monitor(String name) {
    if (name.equals("gcphase")) {
      return GcPhaseMonitor.start();
    }
    if (name.equals("Micrometer")) {
      JvmGcMetrics metrics = new JvmGcMetrics();
      metrics.bindTo(new SimpleMeterRegistry());
      return metrics;
    }
    RecordingStream stream = new RecordingStream();
    for (String event :
        List.of(
            "GarbageCollection",
            "GCPhasePause",
            "GCPhasePauseLevel1",
            "GCPhasePauseLevel2",
            "GCPhaseParallel",
            "GCPhaseConcurrent")) {
      stream.enable("jdk." + event);
      stream.onEvent(
          "jdk." + event,
          recorded -> sink = Map.entry(recorded.getString("name"), recorded.getDuration()));
    }
    stream.startAsync();
    return stream;
  }
}
