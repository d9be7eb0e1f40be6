package io.github.gcphase.bench;

import com.google.common.base.Splitter;
import java.util.Map;
import java.util.TreeMap;

/** Runs the named benchmarks, or all, one after another. */
public final class Benchmarks {
  /** Measures, and prints its figures beside their targets. */
  interface Benchmark {
    void run() throws Exception;
  }

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    Map<String, Benchmark> all = new TreeMap<>();
    all.put("accuracy", AccuracyBench::run);
    all.put("advice", AdviceBench::run);
    all.put("analysis", AnalysisBench::run);
    all.put("compare", CompareBench::run);
    all.put("cost", CostBench::run);
    all.put("leaks", LeakBench::run);
    all.put("lives", () -> LivesBench.main(new String[0]));
    all.put("findings", FindingsBench::run);
    all.put("footprint", FootprintBench::run);
    all.put("full-heap", FullHeapBench::run);
    all.put("live-set", LiveSetSweep::run);
    all.put("pause", PauseBench::run);
    all.put("progress", ProgressBench::run);
    all.put("read", ReadBench::run);
    all.put("record", RecordBench::run);
    all.put("replay", ReplayBench::run);
    all.put("replay-jdk8", ReplayBench::runJdk8);
    all.put("report", ReportBench::run);
    all.put("sampling", SamplingBench::run);
    all.put("start", StartBench::run);
    all.put("throughput", ThroughputBench::run);
    all.put("throughput-new", ThroughputBench::runInNewJvms);

    for (String name : args[0].equals("all") ? all.keySet() : Splitter.on(',').split(args[0])) {
      Benchmark benchmark = all.get(name);
      if (benchmark == null) {
        throw new IllegalArgumentException("no benchmark " + name + "; there are " + all.keySet());
      }
      System.out.println("== " + name);
      benchmark.run();
    }
  }
}
