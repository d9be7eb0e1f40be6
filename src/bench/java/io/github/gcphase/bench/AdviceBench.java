package io.github.gcphase.bench;

import io.github.gcphase.Finding;
import io.github.gcphase.findings.Scenario;
import io.github.gcphase.findings.ScenarioRun;
import io.github.gcphase.lives.Advice;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Runs each sick program, pastes the flags from its advice, and runs it again. The finding should
 * go, or the time lost, by the JVM's own log, should halve.
 */
final class AdviceBench {
  private static final Path FOLDER = Path.of("target", "advice");
  private static final int SECONDS = 12;

  private AdviceBench() {}

  static void run() throws IOException {
    main(new String[] {""});
  }

  /** Takes a regular expression for the scenarios to run. */
  public static void main(String[] args) throws IOException {
    Files.createDirectories(FOLDER);
    for (Scenario scenario : Scenario.on(Jdk.current())) {
      // No flag cures a leak, or a machine that stops the process.
      if (!List.of("", "LIVE_SET_GROWING", "CPU_STARVED").contains(scenario.code())
          && Pattern.compile(args[0]).matcher(scenario.toString()).find()) {
        System.out.println(scenario + "\n  " + follow(scenario.lasting(SECONDS)));
      }
    }
  }

  private static String follow(Scenario scenario) throws IOException {
    Outcome before = outcome(scenario);
    Advice advice = Advice.of(before.alerts());
    if (!before.has(scenario.code()) || advice.isEmpty()) {
      return before.has(scenario.code()) ? "no flag is advised" : "the finding did not come";
    }
    Outcome after = outcome(scenario.following(advice));
    boolean gone = !after.has(scenario.code());
    return String.format(
        Locale.ROOT,
        "%s: %s, the finding %s, time lost %.3f -> %.3f",
        gone || after.lostShare() <= before.lostShare() / 2 ? "met" : "MISSED",
        advice,
        gone ? "went" : "stayed",
        before.lostShare(),
        after.lostShare());
  }

  private record Outcome(List<Finding> alerts, double lostShare) {
    boolean has(String code) {
      return alerts.stream().anyMatch(finding -> finding.code().equals(code));
    }
  }

  private static Outcome outcome(Scenario scenario) throws IOException {
    try (ScenarioRun run = new ScenarioRun(scenario, Jdk.current(), FOLDER.resolve("gc.log"))) {
      run.awaitStop();
      return new Outcome(run.alerts(), run.lostShare());
    }
  }
}
