package io.github.gcphase.bench;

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
final class FootprintBench {
  private static final int IDLE_SECONDS = 10;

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
    double jar = Files.size(Path.of(Child.JAR)) / 1e6;
    System.out.printf(
        Locale.ROOT, "the jar: %.2f MB; target at most 3: %s%n", jar, jar <= 3 ? "met" : "MISSED");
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
