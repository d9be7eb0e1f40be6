package io.github.gcphase.bench;

import io.github.gcphase.testing.Host;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/**
 * H2's throughput in a JVM with the agent and in one without. They work in short turns, so that the
 * machine's changes of speed fall on both.
 */
public final class ThroughputBench {
  private static final int PAIRS = 7;
  private static final int WARM_TURNS = 40;
  private static final int TURNS = 90;
  private static final long TURN_NANOS = 100_000_000;
  private static final int ROWS = 20_000;
  private static final List<String> FLAGS =
      List.of("-XX:+UseG1GC", "-Xms512m", "-Xmx512m", "-Xmn100m", "-XX:+AlwaysPreTouch");

  private ThroughputBench() {}

  static void run() throws IOException {
    Rounds ratios = new Rounds();
    Rounds cpuRatios = new Rounds();
    Rounds rates = new Rounds();
    for (int pair = 0; pair < PAIRS; pair++) {
      double[] with = new double[4];
      double[] without = new double[4];
      try (Probe watched =
              Probe.start(
                  ThroughputBench.class,
                  Stream.concat(FLAGS.stream(), Stream.of(Host.agent())).toList());
          Probe bare = Probe.start(ThroughputBench.class, FLAGS)) {
        for (int turn = -WARM_TURNS; turn < TURNS; turn++) {
          add(turn < 0 ? new double[4] : with, watched.ask());
          add(turn < 0 ? new double[4] : without, bare.ask());
        }
      }
      ratios.add(with[1] / with[0] / (without[1] / without[0]));
      cpuRatios.add(with[2] / with[0] / (without[2] / without[0]));
      rates.add(with[3] / with[0]);
    }
    ratios.printAtLeast(
        String.format(
            Locale.ROOT,
            "H2 throughput at %.1f collections a second, over no agent",
            rates.median()),
        0.99);
    // Two JVMs never compile the same code, which moves the figure above and not this one.
    cpuRatios.printAtLeast("CPU time left to H2's threads, over no agent", 0.99);
  }

  private static void add(double[] sums, double[] figures) {
    Arrays.setAll(sums, i -> sums[i] + figures[i]);
  }

  /** Tells each turn's seconds, transactions, CPU nanoseconds and collections. */
  public static void main(String[] args) throws Exception {
    // A thread a core, so that the monitor's CPU has nowhere to hide.
    int threads = Runtime.getRuntime().availableProcessors();
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    List<Callable<long[]>> shops = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      shops.add(shop(i));
    }
    GarbageCollectorMXBean young = ManagementFactory.getGarbageCollectorMXBeans().get(0);
    while (Probe.asked()) {
      long collections = young.getCollectionCount();
      long start = System.nanoTime();
      double transactions = 0;
      double cpu = 0;
      for (Future<long[]> done : pool.invokeAll(shops)) {
        transactions += (double) done.get()[0];
        cpu += (double) done.get()[1];
      }
      Probe.tell(
          (System.nanoTime() - start) / 1e9,
          transactions,
          cpu,
          (double) (young.getCollectionCount() - collections));
    }
    pool.shutdown();
  }

  /**
   * Returns one turn of work on a database of its own, which gives its transactions and CPU time.
   */
  private static Callable<long[]> shop(int number) throws SQLException {
    Connection db = DriverManager.getConnection("jdbc:h2:mem:shop" + number);
    try (Statement setup = db.createStatement()) {
      setup.execute(
          "create table stock(id int primary key, amount int, name varchar) as select x, 100, 'item ' || x from system_range(1, "
              + ROWS
              + ")");
    }
    PreparedStatement sum =
        db.prepareStatement("select sum(amount), max(name) from stock where id between ? and ?");
    PreparedStatement update = db.prepareStatement("update stock set amount = ? where id = ?");
    Random random = new Random(number);
    return () -> {
      long cpu = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      long transactions = 0;
      for (long end = System.nanoTime() + TURN_NANOS; System.nanoTime() - end < 0; ) {
        int id = 1 + random.nextInt(ROWS - 200);
        sum.setInt(1, id);
        sum.setInt(2, id + 200);
        try (ResultSet row = sum.executeQuery()) {
          update.setInt(1, row.next() ? row.getInt(1) % 100 : 0);
        }
        update.setInt(2, id);
        transactions += update.executeUpdate();
      }
      return new long[] {
        transactions, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - cpu
      };
    };
  }
}
