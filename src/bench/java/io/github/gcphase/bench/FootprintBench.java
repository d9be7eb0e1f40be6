package io.github.gcphase.bench;

import static com.google.common.base.Preconditions.checkState;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.ObjectName;

/** Retained heap, CPU while no collection runs, and the size of the jar. */
public final class FootprintBench {
  private static final int IDLE_SECONDS = 10;
  static volatile Object[] chain;

  private FootprintBench() {}

  static void run() throws Exception {
    try (Host bare = Host.start(Jdk.current(), List.of());
        Host watched = Host.withAgent()) {
      double retained = (liveBytes(watched) - liveBytes(bare)) / 1e6;
      Set<String> kinds =
          watched.bean().recentCollections(100).stream()
              .map(CollectionSummary::kind)
              .collect(Collectors.toCollection(TreeSet::new));
      System.out.printf(
          Locale.ROOT,
          "retained heap, with a full history of %s and %d beans: %.2f MB; target at most 2: %s%n",
          kinds,
          watched.connection().queryNames(new ObjectName("gcphase:*"), null).size(),
          retained,
          retained <= 2 ? "met" : "MISSED");
      Thread.sleep(2000);
      long before = ownCpuNanos(watched);
      Thread.sleep(IDLE_SECONDS * 1000L);
      System.out.printf(
          Locale.ROOT,
          "CPU while no collection runs: %.4f%% of a core%n",
          (ownCpuNanos(watched) - before) / 1e7 / IDLE_SECONDS);
    }
    System.out.printf(
        Locale.ROOT,
        "a leak runs out of memory %.2f MB sooner, the platform MBean server included%n",
        (leakedBytes() - leakedBytes(Host.agent())) / 1e6);
    System.out.printf(Locale.ROOT, "the jar: %.2f MB%n", Files.size(Path.of(Child.JAR)) / 1e6);
  }

  /** Serial, because it can fill its heap to the last byte. */
  private static long leakedBytes(String... agent) throws IOException {
    List<String> flags =
        Stream.concat(Stream.of("-XX:+UseSerialGC", "-Xms64m", "-Xmx64m"), Stream.of(agent))
            .toList();
    ProcessBuilder command = Host.command(Jdk.current(), flags, FootprintBench.class);
    command
        .command()
        .set(
            command.command().indexOf("-cp") + 1,
            FootprintBench.class.getProtectionDomain().getCodeSource().getLocation().getPath());
    try (Child child = Child.start(command)) {
      checkState(child.awaitExit() == 0, child.err());
      return Long.parseLong(child.out().strip());
    }
  }

  /** Collects until the history is full, and then prints how much it can keep. */
  public static void main(String[] args) throws InterruptedException {
    Thread.sleep(2000);
    for (int i = 0; i < 40_000; i++) {
      chain = new Object[] {new byte[60_000]};
    }
    System.gc();
    Thread.sleep(2000);
    long bytes = 0;
    try {
      for (; ; bytes += 8192) {
        chain = new Object[] {chain, new byte[8192]};
      }
    } catch (OutOfMemoryError e) {
      chain = null;
    }
    System.out.println(bytes);
  }

  /** The class histogram's total, after collections of every kind. */
  private static long liveBytes(Host host) throws Exception {
    host.run("slots 120000", "churn 4000", "gc", "churn 1000", "slots 1", "churn 1");
    Thread.sleep(1500);
    String histogram =
        (String)
            host.connection()
                .invoke(
                    new ObjectName("com.sun.management:type=DiagnosticCommand"),
                    "gcClassHistogram",
                    new Object[] {new String[0]},
                    new String[] {String[].class.getName()});
    return Long.parseLong(histogram.substring(histogram.strip().lastIndexOf(' ')).strip());
  }

  private static long ownCpuNanos(Host host) throws IOException {
    ThreadMXBean threads =
        ManagementFactory.getPlatformMXBean(host.connection(), ThreadMXBean.class);
    return Stream.of(threads.getThreadInfo(threads.getAllThreadIds()))
        .filter(thread -> thread != null && thread.getThreadName().startsWith("gcphase"))
        .mapToLong(ThreadInfo::getThreadId)
        .map(threads::getThreadCpuTime)
        .sum();
  }
}
