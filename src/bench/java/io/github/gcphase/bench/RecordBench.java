package io.github.gcphase.bench;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The CPU that the record's thread takes from one write to the next, with a full timeline. */
final class RecordBench {
  private static final int WARM_WRITES = 5;
  private static final int WRITES = 9;

  private RecordBench() {}

  static void run() throws Exception {
    Path dir = Files.createTempDirectory("records");
    try (Host host = Host.start(Jdk.current(), List.of(Host.agent("record=" + dir), "-Xmn2m"))) {
      host.run("await-bean", "young 1000");
      Path file = Iterables.find(MoreFiles.listFiles(dir), f -> f.toString().endsWith(".json"));
      ThreadMXBean threads =
          ManagementFactory.getPlatformMXBean(host.connection(), ThreadMXBean.class);
      long thread =
          Stream.of(threads.getThreadInfo(threads.getAllThreadIds()))
              .filter(info -> info != null && info.getThreadName().equals("gcphase-record"))
              .findAny()
              .orElseThrow()
              .getThreadId();
      Rounds millis = new Rounds();
      for (int i = 0; i < WARM_WRITES + WRITES; i++) {
        long before = threads.getThreadCpuTime(thread);
        Object old = identity(file);
        host.run("young 1");
        Await.until("the next write", () -> !identity(file).equals(old));
        if (i >= WARM_WRITES) {
          millis.add((threads.getThreadCpuTime(thread) - before) / 1e6);
        }
      }
      System.out.printf(
          Locale.ROOT,
          "a record of %d KB: %.1f ms; target at most 5: %s%n",
          Files.size(file) / 1000,
          millis.median(),
          millis.median() <= 5 ? "met" : "MISSED");
    } finally {
      MoreFiles.deleteRecursively(dir);
    }
  }

  /** Each write replaces the file. */
  private static Object identity(Path file) throws Exception {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }
}
