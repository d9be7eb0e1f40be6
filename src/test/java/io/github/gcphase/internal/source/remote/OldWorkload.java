package io.github.gcphase.internal.source.remote;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.LinkedList;
import java.util.List;

/** A workload in Java 8, which {@link Targets} compiles for any JDK. */
@SuppressWarnings("JdkObsolete") // A long chain makes a full collection slow for its size.
public final class OldWorkload {
  private static final List<Object> KEPT = new LinkedList<>();
  static volatile Object sink;

  private OldWorkload() {}

  public static void main(String[] args) throws IOException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    int done = 0;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ", -1);
      for (int i = Integer.parseInt(words[1]); i > 0; i--) {
        run(words[0]);
      }
      System.out.println("collections " + collections() + ", done " + ++done + ".");
    }
  }

  /** As an agent, it holds up the JVM's start until it has read one byte. */
  public static void premain(String unused) throws IOException {
    System.out.println("premain");
    System.in.read();
  }

  private static void run(String command) {
    if (command.equals("gc")) {
      System.gc();
    } else if (command.equals("keep")) {
      KEPT.add(new Object());
    } else {
      for (long before = collections(); collections() == before; ) {
        for (int i = 0; i < 64; i++) {
          sink = new byte[4096];
        }
      }
    }
  }

  private static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .sum();
  }
}
