package io.github.gcphase.bench;

import io.github.gcphase.GcPhaseMonitor;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;

/**
 * H2's throughput with and without the monitor. One JVM does both in turn, because two differ by
 * more than the monitor costs.
 */
public final class ThroughputBench {
  private static final int ROUNDS = 40;
  private static final int ROWS = 20_000;
  private static final LongAdder TRANSACTIONS = new LongAdder();

  private ThroughputBench() {}

  static void run() throws IOException {
    Rounds ratios = new Rounds();
    Rounds rates = new Rounds();
    try (Probe probe =
        Probe.start(
            ThroughputBench.class,
            List.of("-XX:+UseG1GC", "-Xms1g", "-Xmx1g", "-Xmn100m", "-XX:+AlwaysPreTouch"))) {
      for (int i = 0; i < ROUNDS; i++) {
        double[] round = probe.next();
        ratios.add(round[0]);
        rates.add(round[1]);
      }
    }
    ratios.printAtLeast(
        String.format(
            Locale.ROOT,
            "H2 throughput at %.1f collections a second, over no monitor",
            rates.median()),
        0.99);
  }

  public static void main(String[] args) throws Exception {
    // A thread a core, so that the monitor's CPU has nowhere to hide.
    for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
      int number = i;
      Thread thread = new Thread(() -> transact(number));
      thread.setDaemon(true);
      thread.start();
    }
    for (int round = -6; round < ROUNDS; round++) {
      double[] first = slice(round % 2 == 0);
      double[] second = slice(round % 2 != 0);
      if (round >= 0) {
        Probe.tell(round % 2 == 0 ? first[0] / second[0] : second[0] / first[0], first[1]);
      }
    }
  }

  /** Returns transactions and collections a second. */
  private static double[] slice(boolean monitored) throws InterruptedException {
    GarbageCollectorMXBean young = ManagementFactory.getGarbageCollectorMXBeans().get(0);
    try (GcPhaseMonitor monitor = monitored ? GcPhaseMonitor.start() : null) {
      // Its start is no part of the steady state, and lasts until its first batch has exported the
      // phase beans.
      Thread.sleep(1400);
      long start = System.nanoTime();
      long transactions = TRANSACTIONS.sum();
      long collections = young.getCollectionCount();
      Thread.sleep(1000);
      double seconds = (System.nanoTime() - start) / 1e9;
      return new double[] {
        (TRANSACTIONS.sum() - transactions) / seconds,
        (young.getCollectionCount() - collections) / seconds
      };
    }
  }

  private static void transact(int number) {
    try (Connection db = DriverManager.getConnection("jdbc:h2:mem:shop" + number);
        Statement setup = db.createStatement()) {
      setup.execute(
          "create table stock(id int primary key, amount int, name varchar) as select x, 100, 'item ' || x from system_range(1, "
              + ROWS
              + ")");
      Random random = new Random(number);
      try (PreparedStatement sum =
              db.prepareStatement(
                  "select sum(amount), max(name) from stock where id between ? and ?");
          PreparedStatement update =
              db.prepareStatement("update stock set amount = ? where id = ?")) {
        while (true) {
          int id = 1 + random.nextInt(ROWS - 200);
          sum.setInt(1, id);
          sum.setInt(2, id + 200);
          try (ResultSet row = sum.executeQuery()) {
            update.setInt(1, row.next() ? row.getInt(1) % 100 : 0);
          }
          update.setInt(2, id);
          TRANSACTIONS.add(update.executeUpdate());
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
