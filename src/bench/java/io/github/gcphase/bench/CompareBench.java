package io.github.gcphase.bench;

import io.github.gcphase.bench.CompareWorkload.Load;
import io.github.gcphase.internal.tools.compare.Comparison;
import io.github.gcphase.internal.tools.replay.Logs;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Scores {@code compare} on real JVMs: how often two runs with the same flags read as different,
 * and how often a change of flags is found. The logs stay in {@code target/compare}.
 */
final class CompareBench {
  private static final Path FOLDER = Path.of("target", "compare");

  /** The seconds of the runs with the same flags. Each is compared with each other one. */
  private static final int[] SECONDS = {3, 3, 4, 6};

  /**
   * A program and its flags.
   *
   * @param harm flags that are added, and are known to raise the time lost
   */
  private record Case(Load load, String flags, String harm) {}

  private static final List<Case> CASES =
      List.of(
          new Case(Load.STEADY, "-XX:+UseG1GC -Xmx64m", "-XX:MaxNewSize=4m"),
          new Case(Load.WAVES, "-XX:+UseG1GC -Xmx96m", "-XX:MaxNewSize=4m"),
          new Case(Load.WARMING, "-XX:+UseParallelGC -Xmx96m -Xmn32m", "-Xmn6m"),
          new Case(Load.UNLIMITED, "-XX:+UseSerialGC -Xmx192m -Xmn96m", "-Xmn8m"),
          new Case(Load.WAVES, "-XX:+UseSerialGC -Xmx64m -Xmn32m", "-Xmn4m"),
          new Case(Load.STEADY, "-XX:+UseZGC -Xmx128m", "-XX:+UseSerialGC -XX:-UseZGC"),
          new Case(Load.WARMING, "-XX:+UseShenandoahGC -Xmx96m", "-XX:ShenandoahGCMode=passive"),
          new Case(Load.UNLIMITED, "-XX:+UseG1GC -Xmx256m", "-XX:MaxNewSize=8m"));

  private CompareBench() {}

  public static void main(String[] args) throws IOException {
    run();
  }

  static void run() throws IOException {
    Files.createDirectories(FOLDER);
    List<Jdk> jdks = Jdk.hosts();
    int pairs = 0;
    int different = 0;
    int found = 0;
    for (Case each : CASES) {
      int number = CASES.indexOf(each);
      Jdk jdk = jdks.get(number % jdks.size());
      List<List<JvmHistory>> same = new ArrayList<>();
      for (int seconds : SECONDS) {
        same.add(record(number + "-same" + same.size(), jdk, each, "", seconds));
      }
      List<JvmHistory> harmed = record(number + "-harmed", jdk, each, " " + each.harm(), 4);
      for (int i = 0; i < same.size(); i++) {
        for (int j = 0; j < i; j++, pairs++) {
          Comparison comparison = Comparison.of(same.get(j), same.get(i));
          if (comparison.verdict() != Comparison.Outcome.NO_DIFFERENCE) {
            different++;
            System.out.println("false: " + each + ": " + comparison.summary());
          }
        }
        Comparison comparison = Comparison.of(same.get(i), harmed);
        if (List.of(Comparison.Outcome.WORSE, Comparison.Outcome.MIXED)
            .contains(comparison.verdict())) {
          found++;
        } else {
          System.out.println("missed: " + each + ": " + comparison.summary());
        }
      }
    }
    System.out.printf(
        "same flags read as no difference: %d of %d pairs; target 19 of 20: %s%n",
        pairs - different, pairs, different * 20 <= pairs ? "met" : "MISSED");
    System.out.printf(
        "harmful flags read as worse: %d of %d%n", found, CASES.size() * SECONDS.length);
  }

  private static List<JvmHistory> record(String name, Jdk jdk, Case each, String more, int seconds)
      throws IOException {
    Path log = FOLDER.resolve(name + ".log");
    List<String> command =
        new ArrayList<>(List.of(jdk.tool("java"), "-XX:+UnlockDiagnosticVMOptions"));
    command.addAll(List.of((each.flags() + more).split(" ")));
    command.addAll(
        List.of(
            "-Xlog:gc*,safepoint:file=" + log + "::filecount=0",
            "-cp",
            System.getProperty("java.class.path"),
            CompareWorkload.class.getName(),
            each.load().name(),
            Integer.toString(seconds),
            "16"));
    try (Child jvm = Child.start(command)) {
      if (jvm.awaitExit() != 0) {
        throw new IOException(name + " failed: " + jvm.out() + jvm.err());
      }
    }
    return List.of(JvmHistory.of(Logs.replay(List.of(log))));
  }
}
