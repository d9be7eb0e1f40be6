package io.github.gcphase.internal.parse.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.PhaseTiming;
import io.github.gcphase.internal.tools.replay.Logs;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each collector's own lines. The expected figures are read from the recorded logs. */
class CollectorLogsTest {
  private static final long MIB = 1 << 20;

  @Test
  void g1NestsPhasesAndThePausesOfAMarking() throws IOException {
    GcPhaseMXBean bean = Logs.bean("g1-17.log");
    assertThat(Logs.kinds(bean)).containsExactly("YOUNG", "YOUNG", "CONCURRENT_MARK", "FULL");
    PhaseTiming copy = phase(bean, 0, "young.evacuate_collection_set.object_copy");
    assertThat(List.of(copy.workerMinMillis(), copy.millis(), copy.workerMaxMillis()))
        .containsExactly(31.03, 47.38, 63.73);
    assertThat(phase(bean, 2, "concurrent_mark.concurrent_mark.pause_remark").millis())
        .isEqualTo(0.852);
    assertThat(Logs.collections(bean).get(2).pauseMillis()).isEqualTo(0.924);
    assertThat(bean.getTotalConcurrentMillis()).isEqualTo(44.158);
    assertThat(bean.getLastConcurrentMarkMillis()).isEqualTo(24.448);
    assertThat(bean.getLastConcurrentMarkCause()).isEqualTo("G1 Evacuation Pause");
    assertThat(bean.getLastConcurrentMarkWorkers()).isEqualTo(1);
    assertThat(bean.getLastScannedCards()).isEqualTo(1);
    assertThat(bean.getLastRedirtiedCards()).isEqualTo(2);
    assertThat(bean.getTotalPromotedBytes()).isEqualTo(10 * MIB);
    assertThat(bean.getTotalAllocatedBytes()).isEqualTo((12 + 8 + 4) * MIB);
    assertThat(bean.getLiveSetBytes()).isEqualTo(10 * MIB);
  }

  @ParameterizedTest
  @CsvSource({
    "11, To-space exhausted",
    "17, To-space exhausted",
    "21, (Evacuation Failure)",
    "25, (Evacuation Failure: Allocation)"
  })
  void g1CountsEvacuationFailuresAndTheMarkingTheyAbort(int jdk, String spelling)
      throws IOException {
    String name = "g1-failure-" + jdk + ".log";
    assertThat(Logs.text(name)).contains(spelling);
    GcPhaseMXBean bean = Logs.bean(name);
    assertThat(bean.getEvacuationFailureCount()).isEqualTo(3);
    assertThat(bean.getConcurrentMarkAbortCount()).isEqualTo(1);
    assertThat(bean.getConcurrentMarkCount()).isZero();
    assertThat(bean.getLastConcurrentMarkMillis()).isEqualTo(-1);
    assertThat(Logs.collections(bean).get(0).cause()).isEqualTo("G1 Evacuation Pause");
  }

  @ParameterizedTest
  @CsvSource({"Allocation, 3, 0", "Pinned, 0, 3", "Allocation / Pinned, 3, 3"})
  void g1CountsPinnedRegionsApartFromFailuresToAllocate(String reasons, long failures, long pinned)
      throws IOException {
    String log =
        Logs.text("g1-failure-25.log").replace("Failure: Allocation", "Failure: " + reasons);
    GcPhaseMXBean bean = Logs.replay(log).bean();
    assertThat(bean.getEvacuationFailureCount()).isEqualTo(failures);
    assertThat(bean.getPinnedEvacuationFailureCount()).isEqualTo(pinned);
  }

  /** Written after the work items of JEP 522; not a recording. */
  @Test
  void g1Of26HasPendingCardsUnderTwoParents() throws IOException {
    String counts = "Min: 1, Avg:  1.0, Max: 1, Diff: 0, Sum: %d, Workers: 2";
    String times = "Min: 0.10, Avg: 0.10, Max: 0.10, Diff: 0.00, Sum: 0.20, Workers: 2";
    GcPhaseMXBean bean =
        Logs.replay(
                """
                GC(0)   Evacuate Collection Set: 1.00ms
                GC(0)     Scan Heap Roots (ms): TIMES
                GC(0)       Pending Cards: COUNTS
                GC(0)       Scanned Cards: COUNTS
                GC(0)   Post Evacuate Collection Set: 0.50ms
                GC(0)     Post Evacuate Cleanup 1: 0.20ms
                GC(0)       Merge Per-Thread State (ms): TIMES
                GC(0)         Pending Cards: COUNTS
                GC(0) Pause Young (Normal) (G1 Evacuation Pause) 9M->5M(32M) 2.000ms
                """
                    .replace("TIMES", times)
                    .replace("COUNTS", counts)
                    .formatted(11, 22, 33))
            .bean();
    assertThat(
            List.of(
                bean.getLastDirtyCards(), bean.getLastScannedCards(), bean.getLastRedirtiedCards()))
        .containsExactly(11L, 22L, 33L);
  }

  @Test
  void g1DistinguishesMixedFromPrepareMixed() throws IOException {
    assertThat(Logs.collections(Logs.bean("g1-mixed-21.log")))
        .filteredOn(collection -> collection.kind().equals("MIXED"))
        .extracting(CollectionSummary::gcId)
        .containsExactly(8L);
  }

  @Test
  void g1UndoCycleIsNotAMarking() throws IOException {
    GcPhaseMXBean bean = Logs.bean("g1-undo-17.log");
    assertThat(Logs.kinds(bean)).containsExactly("YOUNG", "CONCURRENT_UNDO");
    assertThat(bean.getConcurrentMarkCount()).isZero();
    assertThat(bean.getConcurrentMarkAbortCount()).isZero();
    assertThat(bean.getHumongousTriggeredCollectionCount()).isEqualTo(1);
    assertThat(bean.getTotalHumongousReclaimedBytes()).isEqualTo(12 * MIB);
    assertThat(bean.getTotalHumongousReclaimed()).as("not logged at info").isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 21, 25})
  void g1WithNoHumongousCandidateDoesNotLogTheTotal(int jdk) throws IOException {
    GcPhaseMXBean bean = Logs.bean("g1-" + jdk + ".log");
    assertThat(bean.getLastHumongousRegionsAfter()).isEqualTo(2);
    assertThat(bean.getLastHumongousTotal()).isEqualTo(-1);
    assertThat(bean.getLastHumongousCandidates()).isZero();
    assertThat(bean.getLastHumongousReclaimed()).isZero();
  }

  @Test
  void g1Of11DoesNotLogHumongousObjectsAtDebug() throws IOException {
    assertThat(Logs.bean("g1-11.log").getLastHumongousCandidates()).isEqualTo(-1);
  }

  @Test
  void decimalCommas() throws IOException {
    assertThat(Logs.text("g1-comma-17.log")).contains("17,338ms");
    GcPhaseMXBean bean = Logs.bean("g1-comma-17.log");
    assertThat(bean.getLastPauseMillis()).isEqualTo(17.338);
    assertThat(phase(bean, 0, "young.evacuate_collection_set.object_copy").millis())
        .isEqualTo(0.52);
    assertThat(bean.getLastHumongousTotal()).isEqualTo(2);
    assertThat(bean.getLastHumongousReclaimed()).isEqualTo(2);
    assertThat(bean.getLastHumongousReclaimMillis()).isEqualTo(0.02);
    assertThat(bean.getTotalHumongousReclaimedBytes()).isEqualTo(4 * MIB);
  }

  /** Written after the names that JDK 9 and 10 have; not a recording. */
  @Test
  void g1Of9() throws IOException {
    GcPhaseMXBean bean =
        Logs.replay(
                """
                [0.010s][info][gc] Using G1
                [1.000s][info][gc] GC(0) Pause Initial Mark (G1 Humongous Allocation) 9M->5M(32M) 2.000ms
                [1.000s][info][gc] GC(1) Concurrent Cycle
                [1.100s][info][gc] GC(1) Pause Remark 6M->6M(32M) 1.000ms
                [1.200s][info][gc] GC(1) Pause Cleanup 6M->6M(32M) 0.500ms
                [1.300s][info][gc] GC(1) Concurrent Cycle 300.000ms
                [2.000s][info][gc] GC(2) Pause Mixed (G1 Evacuation Pause) 9M->4M(32M) 3.000ms
                """)
            .bean();
    assertThat(Logs.kinds(bean)).containsExactly("YOUNG", "CONCURRENT_MARK", "MIXED");
    assertThat(bean.getTotalPauseMillis()).isEqualTo(6.5);
    assertThat(bean.getLastConcurrentMarkCause()).isEqualTo("G1 Humongous Allocation");
  }

  @Test
  void parallelReportsPromotion() throws IOException {
    GcPhaseMXBean bean = Logs.bean("parallel-17.log");
    assertThat(Logs.kinds(bean)).containsExactly("YOUNG", "YOUNG", "YOUNG", "FULL");
    assertThat(bean.getTotalPromotedBytes()).isEqualTo(9216 * 1024);
    assertThat(bean.getLastPhaseTimings())
        .containsKeys("full.marking_phase", "full.compaction_phase");
  }

  @Test
  void serialOf11CountsAFullPauseInsideAYoungOneOnce() throws IOException {
    GcPhaseMXBean bean = Logs.bean("serial-nested-11.log");
    assertThat(Logs.collections(bean))
        .extracting(CollectionSummary::pauseMillis)
        .containsExactly(64.134, 73.151, 22.325, 0.117, 12.368, 45.908);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(218.003);
  }

  @Test
  void cmsAbortsAMarkingThatAFullCollectionInterrupts() throws IOException {
    GcPhaseMXBean bean = Logs.bean("cms-failure-11.log");
    assertThat(bean.getConcurrentMarkCount()).isEqualTo(2);
    assertThat(bean.getConcurrentMarkAbortCount()).isEqualTo(1);
    assertThat(bean.getLastConcurrentMarkMillis()).isEqualTo(7.055);
  }

  @ParameterizedTest
  @CsvSource({"17, 5, 233.722", "25, 14, 558.972"})
  void zgcCountsAllocationStallsAndNoOthers(int jdk, long stalls, double millis)
      throws IOException {
    GcPhaseMXBean bean = Logs.bean("zgc-stalls-" + jdk + ".log");
    assertThat(bean.getAllocationStallCount()).isEqualTo(stalls);
    assertThat(bean.getTotalAllocationStallMillis()).isEqualTo(millis);
  }

  @Test
  void generationalZgcMarksInItsOldGeneration() throws IOException {
    GcPhaseMXBean bean = Logs.bean("zgc-25.log");
    assertThat(Logs.kinds(bean)).containsExactly("MAJOR_CYCLE");
    assertThat(bean.getLastDurationMillis()).isEqualTo(289);
    assertThat(bean.getLastConcurrentMarkMillis()).isEqualTo(99.27);
    assertThat(bean.getLiveSetBytes()).isEqualTo(3 * MIB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"zgc-11.log", "zgc-stalls-17.log", "zgc-25.log"})
  void plainZgcLogHasNoPausesAndStatusSaysWhy(String name) throws IOException {
    String plain =
        Redecorated.log(Logs.text(name), line -> line.tags().equals("gc"), Redecorated::usual);
    GcPhaseMXBean bean = Logs.replay(plain).bean();
    assertThat(bean.getCollectionCount()).isEqualTo(Logs.bean(name).getCollectionCount());
    assertThat(bean.getPauseCount()).isEqualTo(-1);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(-1);
    assertThat(bean.getRecentPauseMaxMillis()).isEqualTo(-1);
    assertThat(bean.getStatus()).startsWith("DEGRADED").contains("pauses", "gc+phases");
    assertThat(Logs.printed(Logs.replay(plain))).containsPattern("Pauses +unknown");
  }

  @Test
  void shenandoahDegeneratesAndUpgrades() throws IOException {
    GcPhaseMXBean bean = Logs.bean("shenandoah-degenerated-21.log");
    assertThat(bean.getDegeneratedCollectionCount()).isEqualTo(9);
    assertThat(Logs.collections(bean))
        .filteredOn(collection -> collection.kind().equals("FULL"))
        .extracting(CollectionSummary::gcId)
        .containsExactly(10L, 12L, 13L, 15L, 16L, 17L);
    assertThat(bean.getConcurrentMarkAbortCount()).as("5, 7, 11 and 14").isEqualTo(4);
    assertThat(bean.getLastGcId()).as("the JVM exits during 23").isEqualTo(22);
  }

  @Test
  void generationalShenandoahMarksOldUnderAYoungCyclesId() throws IOException {
    GcPhaseMXBean bean = Logs.bean("shenandoah-generational-25.log");
    // A trigger is printed in the middle of the old marking, and must not split it.
    assertThat(Logs.collections(bean))
        .filteredOn(collection -> collection.gcId() == 2)
        .extracting(CollectionSummary::kind)
        .containsExactly("MINOR_CYCLE", "MAJOR_CYCLE");
    assertThat(bean.getConcurrentMarkCount()).isEqualTo(1);
    assertThat(bean.getLastConcurrentMarkMillis()).isEqualTo(45.384);
    assertThat(Logs.kinds(bean)).endsWith("DEGENERATED_MINOR", "DEGENERATED_MINOR", "FULL");
  }

  /** Builds from before JDK 24, such as Corretto's, write YOUNG and OLD. */
  @Test
  void shenandoahsPausesAreUnknownIfOnlyItsCyclesAreLogged() throws IOException {
    String log = Logs.text("shenandoah-25.log").replaceAll(".*Pause .*\n", "");
    GcPhaseMXBean bean = Logs.replay(log).bean();
    assertThat(bean.getCollectionCount()).isPositive();
    assertThat(bean.getTotalPauseMillis()).isEqualTo(-1);
    assertThat(bean.getStatus()).startsWith("DEGRADED").contains("gc+phases");
  }

  @Test
  void generationalShenandoahInUpperCase() throws IOException {
    String name = "shenandoah-generational-25.log";
    String upper = Logs.text(name).replace("(Young)", "(YOUNG)").replace("(Old)", "(OLD)");
    GcPhaseMXBean bean = Logs.replay(upper).bean();
    assertThat(Logs.kinds(bean)).isEqualTo(Logs.kinds(Logs.bean(name)));
    assertThat(bean.getLastConcurrentMarkMillis()).isEqualTo(45.384);
  }

  private static PhaseTiming phase(GcPhaseMXBean bean, int collection, String key) {
    List<PhaseTiming> phases = Logs.collections(bean).get(collection).phases();
    assertThat(phases).extracting(PhaseTiming::key).contains(key);
    return phases.stream().filter(phase -> phase.key().equals(key)).findAny().orElseThrow();
  }

  @Test
  void aConcurrentPhaseMayEndBetweenAPauseAndItsCpuTimes() throws IOException {
    String log =
        """
        [0.010s][info][gc] Using Concurrent Mark Sweep
        [1.000s][info][gc] GC(0) Pause Initial Mark 20M->20M(64M) 10.000ms
        [1.000s][info][gc,cpu] GC(0) User=0.01s Sys=0.00s Real=0.01s
        [1.001s][info][gc] GC(0) Concurrent Mark
        [2.000s][info][gc] GC(1) Pause Young (Allocation Failure) 30M->22M(64M) 20.000ms
        [2.000s][info][gc] GC(0) Concurrent Mark 999.000ms
        [2.000s][info][gc,cpu] GC(0) User=0.90s Sys=0.00s Real=1.00s
        [2.000s][info][gc,cpu] GC(1) User=0.02s Sys=0.00s Real=0.02s
        """;
    assertThat(Logs.replay(log).bean().getTotalPauseUserMillis()).isEqualTo(30);
  }
}
