package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Setup;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each collector of each JDK, against a second log of the same JVM. */
class CollectorsIT {
  @TempDir Path dir;

  @ParameterizedTest
  @MethodSource("io.github.gcphase.testing.Setup#all")
  void agreesWithTheLog(Setup setup) throws Exception {
    check(setup, Map.of());
  }

  /** Of the JDKs tested, only 17 logs decimal commas. */
  static Stream<Setup> germanSetups() {
    return Setup.all().stream()
        .filter(
            setup ->
                setup.jdk().version() == 17
                    || setup.collector().equals("G1")
                    || Boolean.getBoolean("gcphase.everySetup"));
  }

  @ParameterizedTest
  @MethodSource("germanSetups")
  void agreesWithTheLogInGerman(Setup setup) throws Exception {
    Witness witness = check(setup, German.environment());
    if (setup.jdk().version() == 17) {
      assertThat(witness.lines()).anyMatch(line -> line.matches(".*Pause.* \\d+,\\d+ms"));
    }
  }

  private Witness check(Setup setup, Map<String, String> environment) throws Exception {
    Witness witness = new Witness(dir.resolve("witness.log"));
    ProcessBuilder command =
        setup.command(
            Host.agent(),
            witness.flag(),
            "-Xms400m",
            "-Xmx400m",
            setup.collector().equals("Shenandoah") ? "-XX:SoftMaxHeapSize=400m" : "-Xmn40m",
            "-XX:ParallelGCThreads=2",
            "-XX:-G1UseAdaptiveIHOP",
            "-XX:InitiatingHeapOccupancyPercent=4");
    command.environment().putAll(environment);
    try (Host host = Host.start(command)) {
      // The heap is large enough that nothing is collected before the log runs, so times are exact.
      host.run("await-bean");
      GcPhaseMXBean bean = host.bean();
      boolean zgc = setup.collector().equals("ZGC");
      if (zgc) {
        host.run("gc");
      }
      long beforeMonitoring = zgc ? unmonitoredMib(bean, witness) : 0;
      host.run("slots 40000", "churn 600");
      AtomicLong churned = new AtomicLong(600);
      if (setup.collector().equals("G1")) {
        Await.until(
            "a marking completes",
            () -> {
              host.run("churn 30");
              churned.addAndGet(30);
              return bean.getConcurrentMarkCount() > 0;
            });
      }
      host.run("gc");
      Await.untilAsserted(() -> assertTotals(bean, witness));
      assertThat(bean.getCollector()).isEqualTo(setup.collector());
      assertThat(bean.getStatus()).isEqualTo("OK: notifications and the GC log");
      assertThat(bean.getLostEventCount()).isZero();
      assertTrees(setup, bean, witness);
      assertSpecialities(setup, bean, witness);
      if (setup.collector().equals("Shenandoah")) {
        assertThat(bean.getTotalAllocatedBytes()).isEqualTo(-1);
      } else if (zgc) {
        // ZGC counts whole pages, also those that the application's threads relocate objects to.
        Await.untilAsserted(
            () -> assertThat(unmonitoredMib(bean, witness)).isEqualTo(beforeMonitoring));
        assertThat(bean.getTotalAllocatedBytes() >> 20).isGreaterThanOrEqualTo(churned.get());
      } else {
        // The agent's start and the JMX connector allocate about 20 MiB too.
        assertThat(bean.getTotalAllocatedBytes() >> 20)
            .isBetween(churned.get(), churned.get() + 60);
      }
      assertThat(host.child().err()).isEmpty();
      assertThat(host.child().out()).matches("(done \\d+\\.\\R)+");
    }
    return witness;
  }

  private static void assertTotals(GcPhaseMXBean bean, Witness witness) throws IOException {
    List<Witness.Pause> pauses = witness.pauses();
    assertThat(bean.getPauseCount()).isEqualTo(pauses.size());
    assertThat(bean.getState()).isEqualTo(GcState.IDLE);
    assertThat(bean.getTotalPauseMillis()).isCloseTo(Witness.total(pauses), within(0.0005));
    assertThat(bean.getLongestPauseMillis())
        .isEqualTo(pauses.stream().mapToDouble(Witness.Pause::millis).max().orElseThrow());
    assertThat(bean.getRecentPauseMaxMillis()).isEqualTo(bean.getLongestPauseMillis());
    assertThat(bean.getFullCollectionCount())
        .isGreaterThanOrEqualTo(
            pauses.stream().filter(p -> p.text().startsWith("Pause Full")).count());
  }

  private static void assertTrees(Setup setup, GcPhaseMXBean bean, Witness witness)
      throws IOException {
    List<CollectionSummary> history = bean.recentCollections(100);
    Set<String> kinds = new HashSet<>();
    for (CollectionSummary collection : history) {
      // Generational Shenandoah gives an old marking the id of the young cycle before it.
      boolean ownId =
          history.stream().filter(other -> other.gcId() == collection.gcId()).count() == 1;
      if (ownId && collection.sequence() > 1 && kinds.add(collection.kind())) {
        Map<String, Double> recorded = LoggedTree.of(collection, !setup.collector().equals("ZGC"));
        Map<String, Double> logged =
            LoggedTree.of(witness, collection.gcId(), collection.phases().get(0).name());
        assertThat(recorded.keySet())
            .as("%s", collection)
            .containsExactlyInAnyOrderElementsOf(logged.keySet());
        logged.forEach(
            (path, millis) ->
                assertThat(recorded.get(path)).as(path).isCloseTo(millis, within(0.0005)));
        double paused =
            Witness.total(
                witness.pauses().stream().filter(p -> p.gcId() == collection.gcId()).toList());
        assertThat(collection.pauseMillis()).isCloseTo(paused, within(0.0005));
      }
    }
    assertThat(kinds).isNotEmpty();
  }

  private static void assertSpecialities(Setup setup, GcPhaseMXBean bean, Witness witness)
      throws IOException {
    if (setup.flags().contains("-XX:ShenandoahGCMode=passive")) {
      assertThat(bean.getDegeneratedCollectionCount())
          .isPositive()
          .isEqualTo(count(witness, ".*Pause Degenerated.*ms"));
    } else if (!setup.collector().equals("Serial") && !setup.collector().equals("Parallel")) {
      assertThat(bean.getConcurrentMarkCount()).isPositive();
      assertThat(bean.getLastConcurrentMarkMillis()).isPositive();
      assertThat(bean.getLastConcurrentMarkWorkers()).isPositive();
      assertThat(bean.getTotalConcurrentMillis()).isPositive();
    }
    if (setup.collector().equals("G1")) {
      assertThat(witness.pauses())
          .anyMatch(p -> p.text().startsWith("Pause Remark"))
          .anyMatch(p -> p.text().startsWith("Pause Cleanup"));
    }
    if (setup.collector().equals("ZGC")) {
      assertThat(bean.getAllocationStallCount())
          .isEqualTo(count(witness, ".*\\] Allocation Stall \\(.*ms"));
    }
    // The workload keeps 20 MiB alive.
    assertThat(bean.getLiveSetBytes() >> 20).isBetween(19L, 60L);
  }

  /** What ZGC's cycles have reclaimed and the last has left, less what the bean has counted. */
  private static long unmonitoredMib(GcPhaseMXBean bean, Witness witness) throws IOException {
    long reclaimed = 0;
    long left = 0;
    for (String line : witness.lines()) {
      Matcher last = Pattern.compile(".*[ >](-?\\d+)M ?\\(-?\\d+%\\)").matcher(line);
      if (line.contains(" Reclaimed: ") && last.lookingAt()) {
        reclaimed += Long.parseLong(last.group(1));
      } else if (line.contains(" Collection (") && last.lookingAt()) {
        left = Long.parseLong(last.group(1));
      }
    }
    return reclaimed + left - (bean.getTotalAllocatedBytes() >> 20);
  }

  private static long count(Witness witness, String pattern) throws IOException {
    return witness.lines().stream().filter(line -> line.matches(pattern)).count();
  }
}
