package io.github.gcphase.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcPhaseMonitor;
import io.github.gcphase.bench.Shops.Turn;
import java.io.IOException;
import java.util.List;

/**
 * H2's throughput while leak sampling runs, over that of the same JVM before and after. A control
 * that does not sample shows how much of a result is noise.
 */
public final class SamplingBench {
  private static final int ROUNDS = Integer.getInteger("gcphase.rounds", 49);
  private static final int WARM_ROUNDS = 5;
  private static final List<String> FLAGS =
      List.of("-XX:+UseG1GC", "-Xms512m", "-Xmx512m", "-Xmn100m", "-XX:+AlwaysPreTouch");

  private SamplingBench() {}

  static void run() throws IOException {
    Rounds sampled = new Rounds();
    Rounds control = new Rounds();
    try (Probe probe = Probe.start(SamplingBench.class, FLAGS, Integer.toString(ROUNDS))) {
      for (int round = 0; round < ROUNDS; round++) {
        double[] ratios = probe.next();
        sampled.add(ratios[0]);
        control.add(ratios[1]);
      }
    }
    sampled.printInterval("H2 transactions while leak sampling runs, over none", 0.98);
    control.printInterval("  the A/A control", Double.NaN);
  }

  public static void main(String[] args) throws Exception {
    try (Shops shops = new Shops();
        GcPhaseMonitor monitor = GcPhaseMonitor.start()) {
      GcPhaseMXBean bean = monitor.bean();
      for (int round = -WARM_ROUNDS; round < Integer.parseInt(args[0]); round++) {
        double sampled =
            ratio(
                shops,
                () -> assertThat(bean.startLeakSampling(60)).contains("has started"),
                bean::stopLeakSampling);
        double control = ratio(shops, () -> {}, () -> {});
        if (round >= 0) {
          Probe.print(sampled, control);
        }
      }
    }
  }

  /** Compares a turn with those before and after it, so that a drift cancels out. */
  private static double ratio(Shops shops, Runnable start, Runnable stop) throws Exception {
    Turn before = shops.work(300);
    start.run();
    // Starting and stopping happen once in hours, and are not what is measured.
    shops.work(100);
    Turn with = shops.work(600);
    stop.run();
    shops.work(100);
    Turn without = before.plus(shops.work(300));
    return with.transactions() / with.seconds() / (without.transactions() / without.seconds());
  }
}
