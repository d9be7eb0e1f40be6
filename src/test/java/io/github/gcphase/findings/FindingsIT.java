package io.github.gcphase.findings;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.github.gcphase.Finding;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Sick and healthy programs in real JVMs with the packaged agent. */
final class FindingsIT {
  private static final boolean EVERY_SETUP = Boolean.getBoolean("gcphase.everySetup");

  /** A log does not show how full these areas are. */
  private static final Set<String> ONLY_LIVE =
      Set.of("DIRECT_MEMORY_PRESSURE", "CODE_CACHE_PRESSURE");

  /** How long a pause is, and what a page fault costs, differ too much between machines. */
  private static final Set<String> BY_SPEED = Set.of("KERNEL_TIME", "LONG_PAUSE");

  /** An alert on less than this is false, whatever the cause. */
  private static final double LEAST_LOST_MILLIS = 200;

  @TempDir Path temp;

  /** Each scenario on one JDK, taking them in turn, or else on all of them. */
  static List<Arguments> sick() {
    List<Jdk> jdks = Jdk.hosts();
    List<Arguments> cases = new ArrayList<>();
    for (Scenario scenario : Scenario.all()) {
      if (EVERY_SETUP && !scenario.code().isEmpty() && !scenario.equals(Scenario.FROZEN)) {
        jdks.stream()
            .filter(scenario::canRunOn)
            .forEach(jdk -> cases.add(Arguments.of(scenario, jdk)));
      } else if (Scenario.SICK.contains(scenario) && !BY_SPEED.contains(scenario.code())) {
        cases.add(Arguments.of(scenario, jdks.get(cases.size() % jdks.size())));
      }
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource
  void sick(Scenario scenario, Jdk jdk) throws IOException {
    try (ScenarioRun run = new ScenarioRun(scenario.endless(), jdk, temp.resolve("sick.log"))) {
      run.await(scenario.code());
      if (!ONLY_LIVE.contains(scenario.code())) {
        Await.untilAsserted(() -> assertReplayAgrees(run, scenario.code()));
      }
    }
  }

  /** The log also has the JVM's start, before the agent's, and a busy machine can spoil that. */
  private static void assertReplayAgrees(ScenarioRun run, String code) throws IOException {
    Map<String, Double> live = lostByCode(run.alerts());
    Map<String, Double> replayed = lostByCode(run.replayedAlerts());
    assertThat(live).containsKey(code);
    assertThat(replayed).containsKey(code);
    assertThat(live.get(code)).isCloseTo(replayed.get(code), within(300 + replayed.get(code) / 4));
    for (String other : Sets.symmetricDifference(live.keySet(), replayed.keySet())) {
      assertWitnessed(run, other, live.getOrDefault(other, replayed.get(other)));
    }
  }

  private static Map<String, Double> lostByCode(List<Finding> episodes) {
    return episodes.stream()
        .collect(groupingBy(Finding::code, summingDouble(f -> Math.max(0, f.lostMillis()))));
  }

  /** The log has CPU times to 10 ms, so it can only confirm most of a figure. */
  private static void assertWitnessed(ScenarioRun run, String code, double lostMillis)
      throws IOException {
    assertThat(run.witnessed(code))
        .as("time lost to %s in the JVM's log, where there is: %s", code, run.bean().diagnose())
        .isGreaterThanOrEqualTo(Math.max(LEAST_LOST_MILLIS, 0.8 * lostMillis));
  }

  /** The healthy programs run side by side, and so does one whose cause has stopped. */
  @Test
  void healthyProgramsNeverAlertAndAFindingClears() throws IOException {
    List<Jdk> jdks = EVERY_SETUP ? Jdk.hosts() : List.of(Jdk.current());
    try (ScenarioRun cured =
        new ScenarioRun(
            Scenario.sick("EXPLICIT_GC").endless(), Jdk.current(), temp.resolve("stopped.log"))) {
      cured.await("EXPLICIT_GC");
      cured.stop();
      for (Jdk jdk : jdks) {
        for (List<Scenario> pair :
            Lists.partition(
                Scenario.HEALTHY.subList(0, EVERY_SETUP ? Scenario.HEALTHY.size() : 4), 2)) {
          pair.parallelStream().forEach(scenario -> assertHealthy(scenario, jdk));
        }
      }
      Await.untilAsserted(
          () -> assertThat(cured.bean().getFindings()).doesNotContainKey("EXPLICIT_GC"));
      assertThat(cured.bean().diagnose()).containsPattern("Cleared .*: EXPLICIT_GC");
    }
  }

  private void assertHealthy(Scenario scenario, Jdk jdk) {
    Path log = temp.resolve(Scenario.HEALTHY.indexOf(scenario) + ".log");
    try (ScenarioRun run = new ScenarioRun(scenario, jdk, log)) {
      run.awaitStop();
      for (List<Finding> alerts : List.of(run.alerts(), run.replayedAlerts())) {
        for (Map.Entry<String, Double> alert : lostByCode(alerts).entrySet()) {
          assertWitnessed(run, alert.getKey(), alert.getValue());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aJvmFrozenInAPauseIsStarved() throws IOException {
    try (ScenarioRun run =
        new ScenarioRun(Scenario.FROZEN.endless(), Jdk.current(), temp.resolve("frozen.log"))) {
      run.freezeInAPause();
      run.await("CPU_STARVED");
      assertThat(run.alerts()).extracting(Finding::code).doesNotContain("LONG_PAUSE");
      assertThat(run.replayedAlerts())
          .extracting(Finding::code)
          .contains("CPU_STARVED")
          .doesNotContain("LONG_PAUSE");
    }
  }
}
