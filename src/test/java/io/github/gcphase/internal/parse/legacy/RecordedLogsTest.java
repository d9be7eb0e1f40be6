package io.github.gcphase.internal.parse.legacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.PhaseTiming;
import io.github.gcphase.internal.tools.replay.Logs;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs recorded from JDK 8. The expected figures are read from them. */
class RecordedLogsTest {
  private static final String LOGS = "io.github.gcphase.internal.tools.replay.Logs#jdk8";
  private static final Predicate<String> TOTALS =
      Pattern.compile(
              "(|Full)CollectionCount|(Pause|EvacuationFailure)Count|TotalPauseMillis|LastHeap.*")
          .asMatchPredicate();

  /** GCViewer 1.36 gives the same, except for the logs with GC ids, which it cannot read. */
  @ParameterizedTest
  @CsvSource({
    "serial-plain, '', 7, 87.809",
    "serial-details, Serial, 9, 209.031",
    "serial-all, Serial, 4, 43.073",
    "parallel-plain, '', 12, 183.945",
    "parallel-comma, Parallel, 18, 285.612",
    "parallel-all, Parallel, 4, 45.882",
    "cms-plain, CMS, 10, 142.979",
    "cms-failure, CMS, 25, 314.523",
    "cms-all, CMS, 8, 125.029",
    "g1-plain, G1, 27, 181.802",
    "g1-failure, G1, 17, 147.321",
    "g1-finest, G1, 3, 39.594",
    "g1-all, G1, 6, 80.265"
  })
  void totals(String name, String collector, long pauses, double millis) throws IOException {
    GcPhaseMXBean bean = bean(name);
    assertThat(bean.getCollector()).isEqualTo(collector);
    assertThat(bean.getPauseCount()).isEqualTo(pauses);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(millis);
    assertThat(bean.getLostEventCount()).isZero();
    assertThat(bean.getStatus()).startsWith("OK: ");
  }

  @ParameterizedTest
  @MethodSource(LOGS)
  void theJvmsOwnBeansAgree(String name) throws IOException {
    CollectorBeans beans = CollectorBeans.of(Logs.text(name));
    GcPhaseMXBean replayed = Logs.bean(name);
    beans.assertSameCounts(replayed);
    // CMS's bean includes concurrent time, and G1's beans leave out Remark and Cleanup.
    if (!beans.isCms()) {
      double millis =
          Logs.collections(replayed).stream()
              .filter(collection -> !collection.kind().equals("CONCURRENT_MARK"))
              .mapToDouble(CollectionSummary::pauseMillis)
              .sum();
      assertThat(millis).isCloseTo((double) beans.millis(), within(3 + 0.1 * millis));
    }
  }

  @ParameterizedTest
  @MethodSource(LOGS)
  void otherTimestampsAndLineEndsGiveTheSameTotals(String name) throws IOException {
    String log = Logs.text(name);
    String date = "\\d{4}-[\\d-]+T[\\d:.]+\\+0000: ";
    String uptime = "(?<![\\d:])\\d+[.,]\\d{3}: ";
    for (String other :
        List.of(
            log.replaceAll(date, ""),
            log.replaceAll(uptime, ""),
            log.replaceAll(date + "|" + uptime + "|#\\d+: ", ""),
            log.replaceAll("(?m)^ +", ""),
            log.replace("\n", "\r\n"),
            log.replace("\n", "\r"),
            log.replaceAll("^|seconds\n", "$0[main] INFO [GC monitor] took 1.5 secs [ok\n"))) {
      assertThat(Logs.attributes(Logs.replay(other).bean(), TOTALS))
          .isEqualTo(Logs.attributes(Logs.bean(name), TOTALS));
    }
  }

  @ParameterizedTest
  @MethodSource(LOGS)
  void wrappedLinesGiveTheRightTotalOrSaySo(String name) throws IOException {
    double whole = Logs.bean(name).getTotalPauseMillis();
    for (int width = 40; width < 200; width += 38) {
      GcPhaseMXBean wrapped;
      try {
        wrapped = Logs.replay(Logs.text(name).replaceAll(".{" + width + "}", "$0\n")).bean();
      } catch (IOException refusal) {
        continue;
      }
      assertThat(wrapped.getTotalPauseMillis()).isLessThanOrEqualTo(whole);
      if (wrapped.getTotalPauseMillis() < whole) {
        assertThat(wrapped.getStatus()).as("width %d", width).startsWith("DEGRADED");
      }
    }
  }

  @Test
  void g1HasItsPhasesAndAtTheFinestLevelItsHumongousCounts() throws IOException {
    GcPhaseMXBean bean = bean("g1-finest");
    PhaseTiming copy = phase(bean, 1, "young.parallel_time.object_copy");
    assertThat(List.of(copy.workerMinMillis(), copy.millis(), copy.workerMaxMillis()))
        .containsExactly(1.8, 7.0, 12.1);
    assertThat(phase(bean, 1, "young.other.ref_proc").millis()).isEqualTo(0.2);
    assertThat(bean.getLastHumongousTotal()).isOne();
    assertThat(bean.getLastHumongousCandidates()).isOne();
    assertThat(bean.getLastHumongousReclaimed()).isOne();
    assertThat(bean.getTotalHumongousReclaimed()).isEqualTo(2);
    assertThat(bean.getLastRedirtiedCards()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g1-finest", "g1-all", "g1-failure"})
  void g1KeepsItsPhasesWithoutTheirIndentation(String name) throws IOException {
    String stripped = Logs.text("jdk8/" + name + ".log").replaceAll("(?m)^ +", "");
    assertThat(Logs.collections(Logs.replay(stripped).bean()))
        .isEqualTo(Logs.collections(bean(name)));
  }

  @Test
  void g1WithDecimalCommas() throws IOException {
    GcPhaseMXBean bean = bean("g1-failure");
    assertThat(phase(bean, 0, "young.parallel_time.object_copy").millis()).isEqualTo(15.4);
    assertThat(bean.getEvacuationFailureCount()).isEqualTo(5);
    assertThat(bean.getConcurrentMarkCount()).isEqualTo(3);
    assertThat(bean.getLastConcurrentMarkMillis()).isEqualTo(2.964);
    assertThat(bean.getTotalHumongousReclaimed()).as("only at finest").isEqualTo(-1);
  }

  @Test
  void g1WithoutDetails() throws IOException {
    GcPhaseMXBean bean = bean("g1-plain");
    assertThat(Logs.kinds(bean)).filteredOn("MIXED"::equals).hasSize(6);
    assertThat(bean.getEvacuationFailureCount()).isEqualTo(9);
    assertThat(bean.getHumongousTriggeredCollectionCount()).isEqualTo(4);
  }

  @Test
  void cmsCountsAYoungCollectionThatTurnsFullAsOnePause() throws IOException {
    GcPhaseMXBean bean = bean("cms-failure");
    assertThat(bean.getFullCollectionCount()).isEqualTo(5);
    assertThat(bean.getEvacuationFailureCount()).isEqualTo(3);
    assertThat(bean.getConcurrentMarkCount()).isEqualTo(6);
    assertThat(bean.getConcurrentMarkAbortCount()).isEqualTo(2);
  }

  @Test
  void evidenceForFindings() throws IOException {
    GcPhaseMXBean bean = bean("parallel-comma");
    assertThat(bean.getGcFlags()).contains("-XX:+UseParallelGC", "-XX:ParallelGCThreads=2");
    assertThat(bean.getHeapMaxBytes()).isEqualTo(32 << 20);
    assertThat(bean.getMetaspaceUsedBytes()).isEqualTo(2764 << 10);
    assertThat(bean.getTotalPauseUserMillis()).isEqualTo(80);
    assertThat(bean.getTotalPauseSystemMillis()).isEqualTo(20);
    assertThat(bean.getRecentTimeToSafepointMaxMillis()).isEqualTo(0.07);
  }

  @Test
  void aSecondHeaderIsARestart() throws IOException {
    String log = Logs.text("jdk8/serial-details.log");
    GcPhaseMXBean bean = Logs.replay(log + log.replaceAll("(?m)^0\\.", "9.")).bean();
    assertThat(bean.getPauseCount()).isEqualTo(18);
    assertThat(bean.getStatus()).contains("JVM restarts: 1");
  }

  private static GcPhaseMXBean bean(String name) throws IOException {
    return Logs.bean("jdk8/" + name + ".log");
  }

  private static PhaseTiming phase(GcPhaseMXBean bean, int collection, String key) {
    List<PhaseTiming> phases = Logs.collections(bean).get(collection).phases();
    assertThat(phases).extracting(PhaseTiming::key).contains(key);
    return phases.stream().filter(phase -> phase.key().equals(key)).findAny().orElseThrow();
  }
}
