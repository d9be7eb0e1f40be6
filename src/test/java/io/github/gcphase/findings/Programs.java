package io.github.gcphase.findings;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.Deflater;

/**
 * Sick and healthy programs for a child JVM. The arguments are a program, how many seconds it runs,
 * and its parameter. Then, or when a byte arrives on its input, it drops its data, prints
 * "stopped", and allocates lightly until its input ends. Sizes are in MiB, so that a larger heap
 * does not change the program.
 */
public final class Programs {
  private static final int MIB = 1 << 20;
  static final int TICKS_PER_SECOND = 100;
  private static final Random RANDOM = new Random(1);
  static final List<Object> kept = new ArrayList<>();

  /** Keeps the compiler from removing allocations. */
  static volatile Object sink;

  private static volatile long sum;
  private static long start;
  private static volatile long end;
  private static long ticks;

  private Programs() {}

  public static void main(String[] args) throws Exception {
    int n = Integer.parseInt(args[2]);
    start = System.nanoTime();
    end = start + Long.parseLong(args[1]) * 1_000_000_000L;
    Thread input = daemon(Programs::readInput);
    try {
      run(args[0], n);
    } catch (OutOfMemoryError e) {
      kept.clear();
      System.out.println("OutOfMemoryError after " + (System.nanoTime() - start) / 1_000_000);
    }
    kept.clear();
    System.out.println("stopped");
    while (input.isAlive()) {
      garbage(100);
      LockSupport.parkNanos(10_000_000);
    }
  }

  private static void readInput() {
    try {
      while (System.in.read() >= 0) {
        end = System.nanoTime();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void run(String program, int n) throws Exception {
    switch (program) {
      case "grow" -> grow(n, 10);
      case "leak" -> grow(Integer.MAX_VALUE, n);
      case "hoard" -> hoard(n);
      case "steps" -> steps(n);
      case "arrays" -> arrays(n);

      case "turnover" -> level(n, 300, 60);
      case "level" -> level(n, 6000, 10);
      case "outrun" -> level(n, 30_000, 1);
      case "oversize" -> oversize(n);
      case "humongous" -> humongous(n);
      case "bursts" -> bursts(n);
      case "sawtooth" -> sawtooth(n);
      case "classes" -> ProgramsOutsideHeap.loaders(n, false);
      case "explicit" -> explicit(n);
      case "copy" -> copy(n);
      case "loop" -> loop();
      case "dumps" -> dumps(n);
      case "references" -> references(n);
      case "list" -> list(n);
      case "database" -> database(n);
      case "queue" -> queue(n);
      case "soft" -> soft(n);
      case "locker" -> locker(n);
      case "direct" -> ProgramsOutsideHeap.direct(n);
      case "loaders" -> ProgramsOutsideHeap.loaders(n, true);
      case "code" -> ProgramsOutsideHeap.code(n, true);
      case "recompile" -> ProgramsOutsideHeap.code(n, false);
      case "idle" -> {
        while (tick()) {}
      }
      default -> throw new IllegalArgumentException(program);
    }
  }

  /** Keeps this many MiB more each second, among garbage, up to a limit. */
  private static void grow(int limit, int rate) {
    while (tick()) {
      if (kept.size() / 1024 < limit) {
        keep(rate * 1024 / TICKS_PER_SECOND);
      }
      garbage(1000);
    }
  }

  /** Keeps all that it allocates. */
  private static void hoard(int rate) {
    while (tick()) {
      keep(rate * 1024 / TICKS_PER_SECOND);
    }
  }

  /** Keeps this many MiB more at once in each second. */
  private static void steps(int size) {
    while (tick()) {
      keep(ticks % TICKS_PER_SECOND == 1 ? size * 1024 : 0);
      garbage(1000);
    }
  }

  /** Keeps this many more arrays of 1 MiB in each second. */
  private static void arrays(int rate) {
    while (tick()) {
      while (kept.size() < ticks * rate / TICKS_PER_SECOND) {
        kept.add(new byte[MIB - 64]);
      }
      garbage(300);
    }
  }

  private static void level(int live, int garbageKib, int replacedKib) {
    keep(live * 1024);
    while (tick()) {
      garbage(garbageKib);
      for (int i = 0; i < replacedKib; i++) {
        kept.set(RANDOM.nextInt(kept.size()), kib());
      }
    }
  }

  private static void oversize(int size) {
    keep(20 * 1024);
    while (tick()) {
      garbage(200);
      if (ticks % 200 == 0) {
        try {
          sink = new byte[size * MIB];
        } catch (OutOfMemoryError e) {
          System.out.println("a request failed");
        }
      }
    }
  }

  /** Allocates this many arrays of 600 KiB in each second. */
  private static void humongous(int rate) {
    keep(50 * 1024);
    long made = 0;
    while (tick()) {
      for (; made < ticks * rate / TICKS_PER_SECOND; made++) {
        sink = new byte[600 * 1024];
      }
      garbage(50);
    }
  }

  /** Garbage alone lets G1 grow eden, and then everything in eden survives. */
  private static void bursts(int size) {
    keep(30 * 1024);
    while (tick()) {
      garbage(2000);
      if (ticks % 50 == 0) {
        keep(size * 1024);
        kept.subList(30 * 1024, kept.size()).clear();
      }
    }
  }

  private static void sawtooth(int peak) {
    while (tick()) {
      keep(peak * 1024 / 400);
      garbage(500);
      if (kept.size() >= peak * 1024) {
        kept.clear();
      }
    }
  }

  /** Every object lives until this many MiB more have been allocated. */
  private static void queue(int size) {
    keep(size * 1024);
    int oldest = 0;
    while (tick()) {
      for (int i = 0; i < 3000; i++) {
        kept.set(oldest++ % kept.size(), kib());
      }
    }
  }

  /** Caches this many MiB more each second, with no bound but soft references. */
  private static void soft(int rate) {
    keep(20 * 1024);
    while (tick()) {
      for (int i = 0; i < rate * 1024 / TICKS_PER_SECOND / 16; i++) {
        kept.add(new SoftReference<>(new byte[16 * 1024]));
      }
      garbage(1000);
    }
  }

  /** Up to JDK 21, G1 cannot collect while a Deflater holds its array. */
  private static void locker(int threads) {
    byte[] input = new byte[MIB];
    RANDOM.nextBytes(input);
    for (int i = 0; i < threads; i++) {
      daemon(() -> deflate(input));
    }
    for (int i = 0; i < threads; i++) {
      daemon(Programs::requestLargeArrays);
    }
    while (tick()) {}
  }

  private static void deflate(byte[] input) {
    byte[] output = new byte[MIB / 4];
    Deflater deflater = new Deflater();
    while (isRunning()) {
      deflater.reset();
      deflater.setInput(input);
      sum = deflater.deflate(output);
    }
  }

  private static void requestLargeArrays() {
    while (isRunning()) {
      try {
        sink = new byte[6 * MIB];
      } catch (OutOfMemoryError e) {
        System.out.println("a request failed");
      }
    }
  }

  private static void explicit(int everyTicks) {
    keep(30 * 1024);
    while (tick()) {
      garbage(200);
      if (ticks % everyTicks == Math.min(200, everyTicks - 1)) {
        System.gc();
      }
    }
  }

  /** Keeps arrays that are quick to copy, so that a pause is mostly first touches of pages. */
  private static void copy(int arraysPerTick) {
    while (tick()) {
      for (int i = 0; i < arraysPerTick; i++) {
        kept.add(new byte[100 * 1024]);
      }
      if (kept.size() > 1000) {
        kept.subList(0, arraysPerTick).clear();
      }
    }
  }

  /** Under Serial and Parallel, C2 leaves no safepoint poll in a loop over an int. */
  private static void loop() {
    daemon(
        () -> {
          for (int i = 0; i < 20_000; i++) {
            sum = spin(1000);
          }
          while (isRunning()) {
            sum = spin(300_000_000);
            // Otherwise the other threads hardly run, and the agent takes most of a minute to
            // start.
            LockSupport.parkNanos(300_000_000);
          }
        });
    level(1, 1000, 0);
  }

  private static long spin(int turns) {
    long x = sum;
    for (int i = 0; i < turns; i++) {
      x = x * 31 + (x >>> 7) + i;
    }
    return x;
  }

  private static void dumps(int threads) {
    for (int i = 0; i < threads; i++) {
      daemon(() -> descend(500));
    }
    while (tick()) {
      garbage(200);
      if (ticks % 40 == 0) {
        sink = ManagementFactory.getThreadMXBean().dumpAllThreads(true, true);
      }
    }
  }

  private static void descend(int depth) {
    if (depth > 0) {
      descend(depth - 1);
    }
    while (true) {
      LockSupport.park();
    }
  }

  /** What a finalizable object refers to is kept alive while references are processed. */
  private static void references(int perTick) {
    while (tick()) {
      for (int i = 0; i < perTick; i++) {
        sink =
            new Object() {
              final Object[] state = {kib(), kib()};

              @Override
              @SuppressWarnings({"deprecation", "removal", "Finalize"})
              protected void finalize() {
                sum = state.length;
              }
            };
      }
    }
  }

  /** Loads an in-memory H2 database, and then queries and updates it. */
  private static void database(int rows) throws SQLException {
    try (Connection db = DriverManager.getConnection("jdbc:h2:mem:shop");
        Statement sql = db.createStatement()) {
      sql.execute(
          "create table stock(id int primary key, amount int, name varchar) as select x, 100, 'item ' || x from system_range(1, "
              + rows
              + ")");
      while (tick()) {
        for (int i = 0; i < 20; i++) {
          int id = RANDOM.nextInt(rows);
          try (ResultSet row =
              sql.executeQuery(
                  "select sum(amount), max(name) from stock where id between "
                      + id
                      + " and "
                      + (id + 200))) {
            sink = row.next() ? row.getString(2) : "";
          }
          sql.execute("update stock set amount = amount + 1 where id = " + id);
        }
      }
    }
  }

  /** One thread has to copy a linked list alone. */
  private static void list(int size) {
    while (tick()) {
      if (ticks % 100 == 1) {
        kept.clear();
        Object[] head = {};
        for (int i = 0; i < size * (MIB / 24); i++) {
          head = new Object[] {head};
        }
        kept.add(head);
      }
      garbage(1500);
    }
  }

  /** Waits for the next tick, and returns false when the time is up. */
  static boolean tick() {
    LockSupport.parkNanos(start + ++ticks * 1_000_000_000L / TICKS_PER_SECOND - System.nanoTime());
    return isRunning();
  }

  private static boolean isRunning() {
    return System.nanoTime() - end < 0;
  }

  static void keep(int kib) {
    for (int i = 0; i < kib; i++) {
      kept.add(kib());
    }
  }

  /** Returns 1 KiB in nine objects. */
  private static Object kib() {
    Object[] parts = new Object[8];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = new byte[104];
    }
    return parts;
  }

  static void garbage(int kib) {
    for (int i = 0; i < kib; i++) {
      sink = new byte[1008];
    }
  }

  @CanIgnoreReturnValue
  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
