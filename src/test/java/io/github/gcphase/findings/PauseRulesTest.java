package io.github.gcphase.findings;

import static io.github.gcphase.findings.SimulatedJvm.nanos;
import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.tools.replay.Logs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The rules that judge time lost, and their advice. */
final class PauseRulesTest {
  /** One occurrence of each cause, which stops the application for this many milliseconds. */
  private static void occur(String code, SimulatedJvm jvm, double millis) {
    switch (code) {
      case "HUMONGOUS_CHURN" ->
          jvm.collect(Kind.YOUNG, "G1 Humongous Allocation", millis, 500, 100);
      case "METASPACE_PRESSURE" ->
          jvm.collect(Kind.FULL, "Metadata GC Threshold", millis, 200, 100);
      case "EXPLICIT_GC" -> jvm.collect(Kind.FULL, "System.gc()", millis, 100, 100);
      case "EVACUATION_FAILURE" -> jvm.young(millis, new Event.Add(Stat.EVACUATION_FAILURES, 1));
      case "ALLOCATION_STALL" ->
          jvm.collect(
              Kind.CYCLE, "", millis, 1000, 300, new Event.Add(Stat.STALL_NANOS, nanos(millis)));
      case "CPU_STARVED" -> jvm.young(millis).cpu(0, 0);
      case "KERNEL_TIME" -> jvm.young(millis).cpu(millis * 0.1, millis * 0.9);
      case "SLOW_SAFEPOINT" -> jvm.safepoint("G1CollectForAllocation", millis, millis);
      case "LONG_VM_OPERATION" -> jvm.safepoint("ThreadDump", 0, millis);
      case "REFERENCE_PROCESSING" ->
          jvm.young(millis, jvm.phase("Reference Processing", 0, millis * 0.8));
      case "LONG_PAUSE" ->
          jvm.young(
              millis * 5,
              jvm.phase("Evacuate Collection Set", 0, millis * 4.5),
              jvm.phase("Object Copy", 1, millis * 4),
              jvm.phase("GC Worker Total", 1, millis * 4.4));
      case "OUT_OF_MEMORY" ->
          jvm.collect(Kind.FULL, "Allocation Failure", 1, 100, 100)
              .collect(Kind.FULL, "Allocation Failure", 1, 100, 100);
      default -> throw new AssertionError(code);
    }
  }

  static List<String> byShare() {
    return List.of(
        "HUMONGOUS_CHURN",
        "METASPACE_PRESSURE",
        "EXPLICIT_GC",
        "EVACUATION_FAILURE",
        "ALLOCATION_STALL",
        "CPU_STARVED",
        "KERNEL_TIME",
        "SLOW_SAFEPOINT",
        "LONG_VM_OPERATION",
        "REFERENCE_PROCESSING");
  }

  static Stream<String> codes() {
    return Stream.concat(byShare().stream(), Stream.of("LONG_PAUSE", "OUT_OF_MEMORY"));
  }

  private static SimulatedJvm jvmFor(String code) {
    return new SimulatedJvm(code.equals("ALLOCATION_STALL") ? Collector.ZGC : Collector.G1);
  }

  static SimulatedJvm sick(String code, SimulatedJvm jvm) {
    for (int i = 0; i < 30; i++) {
      occur(code, jvm.run(850), 150);
    }
    return jvm;
  }

  @ParameterizedTest
  @MethodSource("codes")
  void aCostlyCauseIsTheOnlyFindingAndClearsWhenItStops(String code) {
    SimulatedJvm jvm = sick(code, jvmFor(code));
    assertThat(jvm.codes()).containsExactly(code);
    assertThat(jvm.run(10_000).codes()).containsExactly(code);
    assertThat(jvm.run(51_000).diagnosis().active()).isEmpty();
    assertThat(jvm.allAlerts())
        .singleElement()
        .matches(past -> past.untilMillis() > past.sinceMillis());
  }

  @ParameterizedTest
  @MethodSource("byShare")
  void theSameCauseAtNoCostNeverAlerts(String code) {
    SimulatedJvm jvm = jvmFor(code);
    for (int i = 0; i < 100; i++) {
      occur(code, jvm.run(10_000), 60);
    }
    assertThat(jvm.allAlerts()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("byShare")
  void oneBusyMomentNeverAlerts(String code) {
    SimulatedJvm jvm = jvmFor(code);
    for (int i = 0; i < 3; i++) {
      occur(code, jvm.run(10), 300);
    }
    assertThat(jvm.allAlerts()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("codes")
  void theResultDoesNotDependOnReads(String code) {
    List<List<Finding>> results = new ArrayList<>();
    for (boolean reads : List.of(false, true)) {
      SimulatedJvm jvm = jvmFor(code);
      Random random = new Random(1);
      for (int i = 0; i < 200; i++) {
        double gap = random.nextInt(20) == 0 ? random.nextInt(900_000) : random.nextInt(1500);
        for (int part = 0; part < 4; part++) {
          jvm.run(gap / 4);
          Object unused = reads ? jvm.tracker.diagnosis(jvm.now) : null;
        }
        occur(code, jvm, random.nextInt(300));
      }
      assertThat(jvm.allAlerts()).hasSizeGreaterThan(1);
      results.add(jvm.changes);
    }
    assertThat(results.get(1)).isEqualTo(results.get(0));
  }

  @Test
  void aCostNearTheThresholdDoesNotFlap() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      occur("HUMONGOUS_CHURN", jvm.run(490), 10 + random.nextInt(10));
    }
    assertThat(jvm.allAlerts()).hasSize(1);
  }

  @Test
  void aCauseThatComesInBurstsIsHeldAcrossThem() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int i = 0; i < 20; i++) {
      sick("EXPLICIT_GC", jvm).run(120_000);
    }
    assertThat(jvm.allAlerts()).hasSize(2);
    assertThat(jvm.run(200_000).codes()).isEmpty();
  }

  @Test
  void humongousObjectsRankAboveTheFailuresThatTheyCause() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int i = 0; i < 20; i++) {
      occur("HUMONGOUS_CHURN", jvm.run(500), 5);
      occur("EVACUATION_FAILURE", jvm, 20);
      jvm.collect(Kind.FULL, "G1 Compaction Pause", 200, 990, 400);
    }
    assertThat(jvm.codes()).containsExactly("HUMONGOUS_CHURN", "EVACUATION_FAILURE");
  }

  @Test
  void oneHumongousAllocationDoesNotExplainTheFailuresAfterIt() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int i = 0; i < 60; i++) {
      boolean humongous = i % 15 == 0;
      occur(
          humongous ? "HUMONGOUS_CHURN" : "EVACUATION_FAILURE", jvm.run(500), humongous ? 5 : 200);
    }
    assertThat(jvm.allAlerts()).extracting(Finding::code).containsExactly("EVACUATION_FAILURE");
  }

  @ParameterizedTest
  @CsvSource({"1, GC_OVERHEAD", "300, HUMONGOUS_CHURN"})
  void pausesThatFreeMostlyHumongousRegionsCountIfThoseAreMany(long regions, String code) {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    EvacuationStats freed = new EvacuationStats(-1, -1, -1, -1, regions, 0, -1, -1, -1);
    for (int id = 0; id < 30; id++) {
      jvm.model.accept(
          new Event.Begin(
              id, Kind.YOUNG, "Pause Young", "G1 Evacuation Pause", jvm.run(400).now, true));
      jvm.model.accept(
          new Event.End(
              id, jvm.run(100).now, nanos(100), 900L << 20, (900 - regions) << 20, freed, false));
    }
    assertThat(jvm.codes()).containsExactly(code);
  }

  @Test
  void stallsThatAreReadLateKeepTheirTimes() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.ZGC);
    jvm.model.accept(new Event.Begin(-10, Kind.CYCLE, "Concurrent Cycle", "", NO_TIME, false));
    jvm.model.accept(new Event.End(-10, nanos(30_000), -1, -1, -1));
    assertThat(sick("ALLOCATION_STALL", jvm).alerts().get(0).summary())
        .contains("30 allocation stalls in 29.2 s took 4.50 s");
  }

  @Test
  void aLongPauseForClassMetadataIsAdvisedAThresholdAboveItsUse() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.PARALLEL);
    Event used = new Event.MemoryUse(MemoryArea.METASPACE, 384 << 20, 384 << 20, -1);
    jvm.collect(Kind.FULL, "Metadata GC Threshold", 900, 200, 100, used);
    assertThat(jvm.alerts().get(0).advice()).contains("-XX:MetaspaceSize=768m");
  }

  @ParameterizedTest
  @CsvSource({
    "G1 Compaction Pause, G1ReservePercent, true",
    "System.gc(), InvokesConcurrent, false"
  })
  void adviceFromALogSaysWhenItCannotSeeAFlag(String cause, String flag, boolean unseen)
      throws IOException {
    String log =
        "[0.1s][info][gc] Using G1\n[9.0s][info][gc] GC(0) Pause Full (%s) 90M->10M(128M) 6000.000ms\n"
            .formatted(cause);
    String text = Logs.replay(log).bean().diagnose();
    assertThat(text).contains(flag);
    assertThat(text.contains("check what is set already")).as(text).isEqualTo(unseen);
  }

  @Test
  void threadsThatStallTogetherCountOnce() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.ZGC);
    Event[] stalls = new Event[200];
    Arrays.fill(stalls, new Event.Add(Stat.STALL_NANOS, nanos(20)));
    assertThat(jvm.run(1000).collect(Kind.CYCLE, "", 100, 1000, 300, stalls).allAlerts()).isEmpty();
  }

  @Test
  void aLogWithoutTimestampsHasNoSharesOfTime() throws IOException {
    String log =
        IntStream.range(0, 100)
            .mapToObj(id -> "GC(" + id + ") Pause Full (System.gc()) 50M->10M(128M) 100.000ms\n")
            .collect(joining());
    assertThat(Logs.replay(log).bean().diagnose())
        .startsWith("No problem found")
        .contains("share of time that any cause takes, which needs timestamps");
  }

  @Test
  void aFrozenPauseIsNotALongObjectCopy() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    occur("LONG_PAUSE", jvm, 600);
    assertThat(jvm.tracker.diagnosis(jvm.now).active()).as("before the CPU times").isEmpty();
    jvm.cpu(40, 0);
    assertThat(jvm.codes()).containsExactly("CPU_STARVED");
  }

  @Test
  void aLongPauseNamesItsPhase() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1, "17", "-Xmn600m");
    occur("LONG_PAUSE", jvm, 200);
    jvm.cpu(4000, 10);
    assertThat(jvm.alerts().get(0).summary()).contains("1.00 s", "Object Copy took 800 ms");
    assertThat(jvm.alerts().get(0).advice()).contains("remove -Xmn600m");
  }

  @Test
  void aThrottledContainerIsStarvedThoughItsWorkersUseCpu() {
    for (int throttled : new int[] {0, 8}) {
      SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
      for (long i = 0; i < 20; i++) {
        jvm.model.accept(new Event.CpuQuota(jvm.now, 1.5, 10 * i, throttled * i, 0));
        jvm.run(800).young(200).cpu(300, 0);
      }
      assertThat(jvm.codes()).first().isEqualTo(throttled > 0 ? "CPU_STARVED" : "GC_OVERHEAD");
      assertThat(jvm.alerts().get(0).advice().contains("-XX:ParallelGCThreads=2"))
          .isEqualTo(throttled > 0);
    }
  }

  @Test
  void oneLongSystemGcIsInfoAndASecondIsNot() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    occur("EXPLICIT_GC", jvm, 900);
    assertThat(jvm.allAlerts()).isEmpty();
    occur("EXPLICIT_GC", jvm.run(3_600_000), 900);
    assertThat(jvm.codes()).containsExactly("EXPLICIT_GC");
  }

  @Test
  void aBurstOfLongSystemGcsIsOneEpisode() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int i = 0; i < 3; i++) {
      occur("EXPLICIT_GC", jvm.run(100), 900);
    }
    assertThat(jvm.alerts().get(0).episodeCount()).isEqualTo(1);
    assertThat(jvm.alerts().get(0).lostMillis()).isEqualTo(2700);
  }

  @ParameterizedTest
  @CsvSource({"10000, ''", "1000, METASPACE_PRESSURE"})
  void loadingClassesAtStartUpCountsOnlyIfItTakesATenthOfTheTime(double gap, String codes) {
    SimulatedJvm jvm = new SimulatedJvm(Collector.PARALLEL);
    for (long used = 21 << 20; used < 300 << 20; used = used * 5 / 3) {
      jvm.run(gap).collect(Kind.YOUNG, "Metadata GC Threshold", 20, 200, 100);
      jvm.collect(
          Kind.FULL,
          "Metadata GC Threshold",
          300,
          100,
          90,
          new Event.MemoryUse(MemoryArea.METASPACE, used, used, -1));
    }
    assertThat(String.join(" ", jvm.codes())).isEqualTo(codes);
  }

  @Test
  void aFindingStandsWhileTheJvmIsStuckInAPause() {
    SimulatedJvm jvm = sick("EXPLICIT_GC", new SimulatedJvm(Collector.G1));
    jvm.model.accept(new Event.Begin(99, Kind.FULL, "Pause Full", "System.gc()", jvm.now, true));
    assertThat(jvm.run(600_000).codes()).containsExactly("EXPLICIT_GC");
  }

  @Test
  void aRestartEndsTheFindingsAndTheEvidence() {
    SimulatedJvm jvm = sick("EXPLICIT_GC", new SimulatedJvm(Collector.G1));
    jvm.model.accept(new Event.JvmStart(jvm.now));
    occur("EXPLICIT_GC", jvm.run(100), 150);
    assertThat(jvm.codes()).isEmpty();
    assertThat(jvm.allAlerts()).extracting(Finding::untilMillis).containsExactly(30_000.0);
  }

  @Test
  void theHistoryIsBoundedAndKeepsTheWorst() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    jvm.young(9000);
    for (int i = 0; i < 500; i++) {
      jvm.run(3_600_000).young(600);
    }
    assertThat(jvm.allAlerts())
        .as("those that ended, and the one that stands")
        .hasSize(100 + 1)
        .first()
        .extracting(Finding::severity)
        .isEqualTo("CRITICAL");
    assertThat(jvm.diagnosis()).isSameAs(jvm.diagnosis());
  }

  @Test
  void aHealthyJvmSaysWhatWasCheckedAndWhatWasNot() {
    assertThat(new SimulatedJvm(Collector.G1).young(5).diagnosis().text())
        .containsPattern("No problem found.\nChecked: .*HUMONGOUS_CHURN")
        .contains("Not checked: CPU_STARVED, which needs each pause's CPU times")
        .doesNotContain("ALLOCATION_STALL");
  }

  @ParameterizedTest
  @CsvSource({
    "EXPLICIT_GC, G1, 17, '', +ExplicitGCInvokesConcurrent, DisableExplicitGC",
    "EXPLICIT_GC, G1, 17, -XX:+ExplicitGCInvokesConcurrent, +DisableExplicitGC, InvokesConcurrent",
    "EXPLICIT_GC, SERIAL, 1.8.0_412, '', +DisableExplicitGC, InvokesConcurrent",
    "EXPLICIT_GC, OPENJ9, 17, '', -Xdisableexplicitgc, -XX",
    "SLOW_SAFEPOINT, PARALLEL, 17, '', LoopStripMiningIter=1000, G1",
    "SLOW_SAFEPOINT, PARALLEL, 1.8.0_412, '', +UseCountedLoopSafepoints, LoopStripMining",
    "SLOW_SAFEPOINT, G1, 17, '', SafepointTimeoutDelay=75, CountedLoop",
    "REFERENCE_PROCESSING, G1, 1.8.0_412, '', +ParallelRefProcEnabled, G1",
    "REFERENCE_PROCESSING, G1, 17, '', jcmd 4467, ParallelRefProcEnabled",
    "KERNEL_TIME, G1, 17, -XX:+AlwaysPreTouch, -Xms1000m, PreTouch",
    "KERNEL_TIME, G1, 17, -Xmx999m, -Xms999m, -Xmx",
    "ALLOCATION_STALL, ZGC, 17, -XX:MaxRAMPercentage=1.5, -XX:MaxRAMPercentage=6.14, -Xmx",
    "KERNEL_TIME, G1, 17, -Xms1g, +AlwaysPreTouch, -Xms",
    "ALLOCATION_STALL, ZGC, 21.0.4, '', +ZGenerational, ConcGCThreads",
    "ALLOCATION_STALL, ZGC, 25, '', -Xmx4g, ZGenerational",
    "EVACUATION_FAILURE, CMS, 1.8.0_412, '', CMSInitiatingOccupancyFraction=65, G1",
    "EVACUATION_FAILURE, G1, 17, -XX:G1ReservePercent=15, G1ReservePercent=30, CMS",
    "METASPACE_PRESSURE, G1, 17, -XX:MetaspaceSize=256m, MetaspaceSize=512m, MaxMetaspace",
    "LONG_PAUSE, G1, 11.0.2, '', what survives, ZGC"
  })
  void adviceFitsTheJvm(
      String code,
      Collector collector,
      String version,
      String flag,
      String named,
      String notNamed) {
    SimulatedJvm jvm = new SimulatedJvm(collector, version, flag);
    jvm.model.accept(new Event.MemoryUse(MemoryArea.DIRECT, 0, 0, 1 << 30));
    Finding finding = sick(code, jvm).alerts().get(0);
    assertThat(finding.advice()).contains(named).doesNotContain(notNamed);
  }
}
