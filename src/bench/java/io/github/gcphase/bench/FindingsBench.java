package io.github.gcphase.bench;

import io.github.gcphase.Finding;
import io.github.gcphase.findings.Scenario;
import io.github.gcphase.findings.ScenarioRun;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;

/**
 * Runs every scenario with the agent, a GC log and a flight recording, and scores our findings
 * beside the rules of JDK Mission Control. The files stay in {@code target/findings}.
 */
final class FindingsBench {
  private static final Path FOLDER = Path.of("target", "findings");

  private FindingsBench() {}

  static void run() throws Exception {
    record("");
    score();
  }

  /** With a regular expression, records only the runs that it matches. Without one, scores. */
  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      record(args[0]);
    } else {
      score();
    }
  }

  private static Path file(Scenario scenario, Jdk jdk, String suffix) {
    return FOLDER.resolve((jdk + " " + scenario).replaceAll("\\W+", "-") + suffix);
  }

  /** Runs two at a time, which halves the wait and leaves each a core of two. */
  private static void record(String chosen) throws Exception {
    Files.createDirectories(FOLDER);
    List<Callable<String>> runs = new ArrayList<>();
    for (Jdk jdk : Jdk.hosts()) {
      for (Scenario scenario : Scenario.on(jdk)) {
        if (Pattern.compile(chosen).matcher(jdk + " " + scenario).find()) {
          runs.add(() -> record(scenario, jdk));
        }
      }
    }
    ExecutorService pool = Executors.newFixedThreadPool(2);
    try {
      for (Future<String> run : runs.stream().map(pool::submit).toList()) {
        System.out.println(run.get());
      }
    } finally {
      pool.shutdown();
    }
  }

  private static String record(Scenario scenario, Jdk jdk) throws IOException {
    String recording =
        "-XX:StartFlightRecording=settings=profile,filename=" + file(scenario, jdk, ".jfr");
    boolean frozen = scenario.equals(Scenario.FROZEN);
    try (ScenarioRun run =
        new ScenarioRun(
            frozen ? scenario.endless() : scenario, jdk, file(scenario, jdk, ".log"), recording)) {
      if (frozen) {
        run.freezeInAPause();
        run.stop();
      }
      run.awaitStop();
      List<String> lines = List.of(codes(run.alerts()), codes(run.replayedAlerts()));
      run.exit();
      Files.write(file(scenario, jdk, ".txt"), lines);
      return jdk + " " + scenario + " " + lines;
    }
  }

  private static String codes(List<Finding> findings) {
    return String.join(" ", findings.stream().map(Finding::code).distinct().toList());
  }

  private static void score() throws Exception {
    Map<String, Integer> score = new TreeMap<>();
    for (Jdk jdk : Jdk.hosts()) {
      for (Scenario scenario : Scenario.on(jdk)) {
        List<String> lines = Files.readAllLines(file(scenario, jdk, ".txt"));
        String live = lines.get(0);
        String code = scenario.code();
        JmcRules jmc = JmcRules.evaluate(file(scenario, jdk, ".jfr"));
        System.out.printf(
            "%s %s%n  agent: %s; replay: %s; JMC: %s%n", jdk, scenario, live, lines.get(1), jmc);
        count(
            score,
            "all: replay has the same codes",
            Set.of(live.split(" ")).equals(Set.of(lines.get(1).split(" "))));
        if (code.isEmpty()) {
          count(score, "healthy: runs", true);
          count(score, "healthy: gcphase alerts", !live.isEmpty());
          count(score, "healthy: JMC warns about GC", jmc.warnsAboutGc());
        } else {
          count(score, "sick: runs", true);
          count(score, "sick: gcphase alerts with the cause", live.contains(code));
          count(score, "sick: gcphase has it first", live.startsWith(code));
          count(score, "sick: JMC warns about the cause", jmc.warnsAbout(code));
          count(score, "sick: JMC warns or informs about the cause", jmc.mentions(code));
          count(score, "sick: JMC warns about GC", jmc.warnsAboutGc());
        }
      }
    }
    score.forEach((name, count) -> System.out.println(name + ": " + count));
  }

  private static void count(Map<String, Integer> score, String name, boolean counts) {
    score.merge(name, counts ? 1 : 0, Integer::sum);
  }
}
