package io.github.gcphase.bench;

import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * Where a program with a nearly full heap runs without full collections, it must do so with the
 * agent too, once the agent's own memory is added to the heap.
 */
final class LiveSetSweep {
  private static final int HEAP_MIB = 256;

  /** What the agent and the MBean server keep, rounded up to whole pages of ZGC. */
  private static final int AGENT_MIB = 4;

  private static final int[] PERCENTS = {85, 89, 92, 95, 98};

  /** ZGC has no full collection, and stalls the allocating thread instead. */
  private static final Pattern FULL =
      Pattern.compile("Pause (Full|Degenerated).*ms|Allocation Stall \\(.*ms");

  private LiveSetSweep() {}

  static void run() throws IOException {
    System.out.println("full collections alone/with the agent; target: none where none alone");
    for (Setup setup : Setup.all()) {
      if (setup.flags().size() == 1) {
        StringBuilder line = new StringBuilder(setup + ":");
        for (int percent : PERCENTS) {
          long alone = fullCollections(setup, percent, HEAP_MIB);
          if (alone != 0) {
            line.append(" " + percent + "% " + (alone < 0 ? "fails" : alone) + "/-");
            continue;
          }
          long watched = fullCollections(setup, percent, HEAP_MIB + AGENT_MIB, Host.agent());
          line.append(
              String.format(
                  Locale.ROOT, " %d%% 0/%d%s", percent, watched, watched == 0 ? "" : " MISSED"));
        }
        System.out.println(line);
      }
    }
  }

  /** Returns -1 if the program ran out of memory. */
  private static long fullCollections(Setup setup, int percent, int heapMib, String... agent)
      throws IOException {
    Path log = Files.createTempFile("gc", ".log");
    List<String> flags = new ArrayList<>(setup.flags());
    flags.addAll(List.of(agent));
    flags.addAll(List.of("-Xms" + heapMib + "m", "-Xmx" + heapMib + "m"));
    flags.add("-Xlog:gc:file=" + log + "::filecount=0");
    flags.add("-Dkib=" + HEAP_MIB * 1024 * percent / 100);
    if (setup.collector().matches("Serial|Parallel")) {
      // Their old generation is otherwise two thirds of the heap.
      flags.add("-Xmn4m");
    }
    try (Child child = Child.start(Host.command(setup.jdk(), flags, Application.class))) {
      return child.awaitExit() == 0 ? FULL.matcher(Files.readString(log)).results().count() : -1;
    } finally {
      Files.delete(log);
    }
  }

  /** Lets the agent start, builds its live set, and then makes garbage at 20 MB/s for 3 s. */
  static final class Application {
    /** With its header, an array takes one KiB. */
    private static final int ARRAY_BYTES = 1008;

    static byte[][] kept = new byte[Integer.getInteger("kib")][];
    static volatile byte[] sink = {};

    private Application() {}

    public static void main(String[] args) {
      while (Thread.getAllStackTraces().keySet().stream()
          .anyMatch(thread -> thread.getName().equals("gcphase-start"))) {
        LockSupport.parkNanos(100_000_000);
      }
      for (int i = 0; i < kept.length; i++) {
        kept[i] = new byte[ARRAY_BYTES];
      }
      for (int step = 0; step < 300; step++) {
        for (int i = 0; i < 200; i++) {
          sink = new byte[ARRAY_BYTES];
        }
        LockSupport.parkNanos(10_000_000);
      }
    }
  }
}
