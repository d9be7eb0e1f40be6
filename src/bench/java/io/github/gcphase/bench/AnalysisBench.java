package io.github.gcphase.bench;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.findings.FindingTracker;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.timeline.TimelineRecorder;
import io.github.gcphase.internal.parse.hotspot.LogSelection;
import io.github.gcphase.internal.parse.hotspot.UnifiedLogParser;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What the rules and the timeline add to parsing and recording a real G1 log at full detail. */
public final class AnalysisBench {
  /** Enough to fill the timeline's buckets. */
  private static final int COLLECTIONS = 1020;

  private static final int WARM_ROUNDS = 20;
  private static final int ROUNDS = 41;
  private static final int COPIES = 10;
  private static final List<Model> KEPT = new ArrayList<>();

  private AnalysisBench() {}

  static void run() throws IOException {
    Path log = Files.createTempFile("gc", ".log");
    String xlog =
        "-Xlog:" + LogSelection.of(Collector.G1, Detail.FULL) + ":file=" + log + ":timenanos,tags";
    List<String> flags =
        Stream.concat(YoungPauses.G1.stream(), Stream.of(xlog + ":filecount=0")).toList();
    try (Probe probe = Probe.start(AnalysisBench.class, flags, log.toString())) {
      Rounds with = new Rounds();
      Rounds without = new Rounds();
      for (int i = 0; i < ROUNDS; i++) {
        double[] nanos = probe.next();
        with.add(nanos[0]);
        without.add(nanos[1]);
      }
      System.out.printf(
          Locale.ROOT,
          "a collection takes %.1f us with the rules and %.1f us without%n",
          with.median() / 1e3,
          without.median() / 1e3);
      with.over(without).printAtMost("CPU with the rules, over none", 1.1);
      double[] bytes = probe.next();
      System.out.printf(
          Locale.ROOT,
          "heap: the rules %.3f MB (target 0.5), the timeline %.3f MB (target 1)%n",
          bytes[0] / 1e6,
          bytes[1] / 1e6);
    } finally {
      Files.delete(log);
    }
  }

  public static void main(String[] args) throws IOException {
    for (int i = 0; i < COLLECTIONS; i++) {
      YoungPauses.one();
    }
    byte[] log = Files.readAllBytes(Path.of(args[0]));
    for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
      double with = cpuNanos(log, true);
      double without = cpuNanos(log, false);
      if (round >= 0) {
        Probe.print(with, without);
      }
    }
    double bare = heapBytes(log, false, false);
    Probe.print(heapBytes(log, true, false) - bare, heapBytes(log, false, true) - bare);
  }

  private static double cpuNanos(byte[] log, boolean rules) {
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    Model unused = recorded(log, rules, true);
    long end = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    return (end - start) / (double) COLLECTIONS;
  }

  private static double heapBytes(byte[] log, boolean rules, boolean timeline) {
    KEPT.clear();
    for (int i = 0; i < COPIES; i++) {
      KEPT.add(recorded(log, rules, timeline));
    }
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / (double) COPIES;
  }

  private static Model recorded(byte[] log, boolean rules, boolean timeline) {
    Model model = new Model(Options.DEFAULTS.window(), Model.LIVE_HISTORY, Units.NO_TIME);
    if (rules) {
      model.addListener(new FindingTracker(Options.DEFAULTS.pauseThreshold(), true));
    }
    if (timeline) {
      model.addListener(TimelineRecorder.live(model));
    }
    UnifiedLogParser parser = new UnifiedLogParser(model);
    parser.expect(Collector.G1, 1 << 20);
    parser.feed(log, 0, log.length);
    return model;
  }
}
