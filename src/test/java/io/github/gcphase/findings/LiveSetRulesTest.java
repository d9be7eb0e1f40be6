package io.github.gcphase.findings;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaks, heaps that are too small, and healthy JVMs that resemble them. */
final class LiveSetRulesTest {
  private static final List<Collector> COLLECTORS =
      List.of(
          Collector.G1,
          Collector.PARALLEL,
          Collector.SERIAL,
          Collector.CMS,
          Collector.ZGC,
          Collector.SHENANDOAH,
          Collector.OPENJ9);

  private static final Pattern TIME_LEFT = Pattern.compile("in about ([\\d.]+) (s|min|h|days)");
  private static final Map<String, Double> MILLIS =
      Map.of("s", 1e3, "min", 6e4, "h", 3.6e6, "days", 8.64e7);

  @ParameterizedTest
  @CsvSource({"50, 1", "100, 1", "100, 2", "150, 3"})
  void aLeakInStepsIsFound(int step, int collectionsToRise) {
    for (Collector collector : COLLECTORS) {
      SimulatedJvm jvm = new SimulatedJvm(collector);
      for (int i = 0; jvm.codes().isEmpty(); i++) {
        int taken = i / 8;
        double live = 80 + step * (taken + Math.min(1.0, (double) (i % 8) / collectionsToRise));
        assertThat(live).as("%s", collector).isLessThan(900);
        jvm.run(60_000).collectOld(collector, live);
      }
      assertThat(jvm.codes()).containsExactly("LIVE_SET_GROWING");
    }
  }

  @Test
  void aFewFullCollectionsAreEnoughHoweverYoungTheJvmIs() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.SERIAL);
    for (int live = 50; live <= 950; live += 100) {
      jvm.run(100).full(5, live);
    }
    jvm.collect(Kind.FULL, "Allocation Failure", 5, 950, 950);
    assertThat(jvm.codes()).containsExactly("LIVE_SET_GROWING", "OUT_OF_MEMORY");
  }

  @Test
  void dataThatIsLoadedAtOnceIsNoLeak() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.SERIAL).full(1, 50).run(60_000);
    for (int i = 0; i < 100; i++) {
      double used = Math.min(820, 100 + 60 * i);
      jvm.run(100)
          .collect(used < 660 ? Kind.YOUNG : Kind.FULL, "Allocation Failure", 1, used + 100, used);
    }
    assertThat(jvm.allAlerts()).isEmpty();
  }

  @Test
  void dataThatFillsTheOldGenerationAtStartUpIsNoLeak() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.PARALLEL);
    for (int used = 50; used < 650; used += 150) {
      jvm.run(200).collect(Kind.YOUNG, "Allocation Failure", 5, used + 10, used);
    }
    jvm.run(200).collect(Kind.FULL, "Ergonomics", 100, 700, 699);
    for (int i = 0; i < 30; i++) {
      jvm.run(50).full(100, 780);
    }
    assertThat(jvm.allAlerts()).extracting(Finding::code).containsExactly("HEAP_TOO_SMALL");
  }

  @Test
  void garbageThatMixedCollectionsLeaveIsNoLeak() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int i = 0; i < 100; i++) {
      jvm.run(5000).collect(Kind.CONCURRENT_MARK, "", 1, -1, -1);
      jvm.collect(Kind.MIXED, "", 1, 900, 700 + i % 16 * 10).collect(Kind.YOUNG, "", 1, 900, 860);
    }
    assertThat(jvm.allAlerts()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"600", "680", "730"})
  void aCacheWithTurnoverIsNoLeakThoughG1SkipsSomeMixedCollections(int level) {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int i = 0; i < 100; i++) {
      markAndCollect(jvm, 1.15 * Math.min(level, 20 * i), i % 3 == 0);
    }
    assertThat(jvm.allAlerts()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"10, 1", "10, 1.15", "60, 1", "130, 1"})
  void aLeakIsFoundInTimeBetweenMixedCollections(int step, double withGarbage) {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    int live = 100;
    while (jvm.codes().isEmpty()) {
      live += step;
      assertThat(live).isLessThan(900);
      markAndCollect(jvm, live * withGarbage, true);
    }
    double left = (990.0 - live) / step * 5000;
    assertThat(jvm.codes()).containsExactly("LIVE_SET_GROWING");
    assertThat(timeLeft(jvm.alerts().get(0))).isBetween(left / 2, left * 2);
  }

  private static void markAndCollect(SimulatedJvm jvm, double after, boolean mixed) {
    jvm.run(5000).collect(Kind.CONCURRENT_MARK, "", 1, -1, -1);
    if (mixed) {
      jvm.collect(Kind.MIXED, "", 1, after + 10, after);
    }
    jvm.collect(Kind.YOUNG, "", 1, after + 10, after);
  }

  @Test
  void aCacheOfThreeQuartersOfTheHeapIsNoLeak() {
    for (Collector collector : List.of(Collector.G1, Collector.SERIAL, Collector.ZGC)) {
      SimulatedJvm jvm = new SimulatedJvm(collector);
      for (int i = 0; i < 100; i++) {
        jvm.run(5000).collectOld(collector, Math.min(760, 20 * i));
      }
      assertThat(jvm.allAlerts()).as("%s", collector).isEmpty();
    }
  }

  @Test
  void aRiseThatEndsInALevelFullHeapWasNoLeak() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.SERIAL);
    for (int i = 0; i < 60; i++) {
      jvm.run(1000).full(200, Math.min(800, 50 * i));
    }
    assertThat(jvm.allAlerts())
        .extracting(Finding::code)
        .startsWith("HEAP_TOO_SMALL")
        .doesNotContain("LIVE_SET_GROWING");
  }

  @Test
  void aLargeHeapIsJudgedByShareThoughItsCollectionsAreMinutesApart() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.PARALLEL);
    for (int i = 0; i < 5; i++) {
      jvm.run(120_000).full(20_000, 800);
    }
    assertThat(jvm.codes()).startsWith("HEAP_TOO_SMALL");
  }

  @Test
  void aLargeYoungGenerationLeavesLessRoomForTheLiveSet() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.SERIAL, "17", "-Xmn600m");
    for (int i = 0; i < 30; i++) {
      jvm.run(400).full(200, 420);
    }
    assertThat(jvm.codes()).containsExactly("HEAP_TOO_SMALL");
  }

  @ParameterizedTest
  @CsvSource({"10, 30", "10, 360", "600, 360", "4320, 360"})
  void aPeakThatFellBackDoesNotHideASlowerLeak(int calmMinutes, int leakMinutes) {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int i = 0; i < 100; i++) {
      jvm.run(6000).collectOld(Collector.G1, 200);
    }
    for (int live = 200; live <= 900; live += 50) {
      jvm.run(4000).collectOld(Collector.G1, live);
    }
    for (int i = 0; i < 200; i++) {
      jvm.run(300 * calmMinutes).collectOld(Collector.G1, 200);
    }
    assertThat(jvm.codes()).isEmpty();
    for (int live = 200; live <= 680; live += 4) {
      jvm.run(300 * leakMinutes).collectOld(Collector.G1, live);
    }
    assertThat(jvm.codes()).containsExactly("LIVE_SET_GROWING");
  }

  @Test
  void aLeakIsFoundAfterMonthsOfHealth() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      jvm.run(6_000_000).collectOld(Collector.G1, 300 + random.nextInt(60));
    }
    for (int live = 350; live <= 800; live += 30) {
      jvm.run(40_000).collectOld(Collector.G1, live);
    }
    Finding leak = jvm.alerts().get(0);
    assertThat(leak.summary())
        .contains("leak", "of 1000 MiB", "full in about 5 min", "left 800 MiB");
    assertThat(leak.advice()).contains("gcphase diagnose 4467 --leak-suspects");
    jvm.tracker.setSuspects("LIVE_SET_GROWING", "Cache.put");
    assertThat(jvm.alerts().get(0).advice()).doesNotContain("--leak-suspects");
  }

  /** Each is the live set at the end of each of some days, with straight lines between. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "860 875 890 905 920 935 950",
        "150 290 430 570 710 850 850 850 940",
        "150 150 150 150 370 590 810"
      })
  void aLeakIsFoundFromAHighFloorAfterARestAndAfterAPeak(String days) {
    List<Double> live = Splitter.on(' ').splitToStream(days).map(Double::valueOf).toList();
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int tick = 0; tick < 96 * (live.size() - 1); tick++) {
      double from = live.get(tick / 96);
      double now = from + (live.get(tick / 96 + 1) - from) * (tick % 96) / 96;
      boolean peak = now == 150 && tick / 12 == 12;
      jvm.run(900_000).collectOld(Collector.G1, peak ? 750 : now);
    }
    assertThat(jvm.codes()).containsExactly("LIVE_SET_GROWING");
  }

  @Test
  void theFirstFullCollectionConfirmsWhatYoungOnesSuggested() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.SERIAL);
    for (int used = 100; used <= 700; used += 50) {
      jvm.run(1000).collect(Kind.YOUNG, "Allocation Failure", 5, used + 250, used);
    }
    assertThat(jvm.diagnosis().active()).isEmpty();
    assertThat(jvm.run(1000).full(50, 775).codes()).containsExactly("LIVE_SET_GROWING");
  }

  @Test
  void aLeakRanksAboveItsSymptomsUntilTheHeapIsFreed() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int live = 100; live < 980; live += 40) {
      jvm.run(1000).collectOld(Collector.G1, live);
    }
    for (int i = 0; i < 100; i++) {
      jvm.run(1).collect(Kind.FULL, "G1 Compaction Pause", 700, 985, 985);
    }
    assertThat(jvm.codes())
        .containsExactly("LIVE_SET_GROWING", "OUT_OF_MEMORY", "EVACUATION_FAILURE");
    assertThat(jvm.alerts().get(2).advice()).contains("follows from LIVE_SET_GROWING");
    assertThat(jvm.run(500).full(20, 100).run(60_000).codes()).doesNotContain("LIVE_SET_GROWING");
  }

  @Test
  void aRiseThatStopsClears() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.SERIAL);
    for (int live = 100; live <= 780; live += 20) {
      jvm.run(1000).full(1, live);
    }
    assertThat(jvm.codes()).containsExactly("LIVE_SET_GROWING");
    for (int i = 0; i < 35; i++) {
      jvm.run(1000).full(1, 780);
    }
    assertThat(jvm.codes()).isEmpty();
  }

  @Test
  void aLevelLiveSetThatCostsTimeNeedsALargerHeap() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.PARALLEL);
    for (int i = 0; i < 30; i++) {
      jvm.run(400).full(600, 800 + i % 3 * 10);
    }
    assertThat(jvm.codes()).startsWith("HEAP_TOO_SMALL");
    assertThat(jvm.alerts().get(0).severity()).isEqualTo("CRITICAL");
    assertThat(jvm.alerts().get(0).summary()).contains("live set is 800 MiB");
    assertThat(jvm.alerts().get(0).advice()).contains("-Xmx2560m");
  }

  @Test
  void aCrowdedHeapThatCostsNothingIsInfo() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.G1);
    for (int i = 0; i < 30; i++) {
      jvm.run(60_000).collectOld(Collector.G1, 880);
    }
    assertThat(jvm.diagnosis().active())
        .extracting(Finding::code)
        .containsExactly("HEAP_TOO_SMALL");
    assertThat(jvm.allAlerts()).isEmpty();
  }

  @Test
  void cachesBatchJobsAndNoiseNeverAlert() {
    for (int seed = 0; seed < 56; seed++) {
      Random random = new Random(seed);
      Collector collector = COLLECTORS.get(seed % COLLECTORS.size());
      SimulatedJvm jvm = new SimulatedJvm(collector);
      double step = Math.pow(10, random.nextDouble(2, 6));
      double level = random.nextDouble(200, 650);
      int period = random.nextInt(3, 60);
      for (int i = 0; i < 300; i++) {
        double live =
            switch (seed % 4) {
              case 0 -> level * Math.min(1, (double) i / period);
              case 1 -> level * (1 - Math.exp((double) -i / period));
              case 2 -> level * (i % period) / period;
              // High and noisy from the start.
              default -> i == 0 ? 820 : 820 - random.nextDouble(level / 3);
            };
        jvm.run(step).collectOld(collector, live + random.nextDouble(40));
      }
      assertThat(jvm.allAlerts()).as("seed %d", seed).isEmpty();
    }
  }

  @Test
  void aBatchJobThatFillsTheHeapAlertsOnlyTheFirstTime() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.SERIAL);
    for (int i = 0; i < 200; i++) {
      jvm.run(10_000).full(5, 100 + i % 20 * 36);
    }
    assertThat(jvm.changes)
        .filteredOn(finding -> finding.code().equals("LIVE_SET_GROWING"))
        .isNotEmpty()
        .allMatch(first -> first.raisedMillis() < 200_000 && first.untilMillis() < 220_000);
    assertThat(jvm.allAlerts()).isEmpty();
  }

  @Test
  void aHeapThatStillGrowsIsNotTakenForTheMaximum() {
    SimulatedJvm jvm = new SimulatedJvm(Collector.SERIAL);
    jvm.model.accept(new Event.JvmStart(0));
    for (double live = 10; live < 900; live *= 1.2) {
      Event committed =
          new Event.HeapDetail((long) (live * 1.1 * SimulatedJvm.MIB), UNKNOWN, UNKNOWN);
      jvm.run(1000).collect(Kind.FULL, "Allocation Failure", 5, live * 1.1, live, committed);
    }
    assertThat(jvm.allAlerts()).isEmpty();
    assertThat(jvm.diagnosis().text()).contains("LIVE_SET_GROWING, which needs the heap's maximum");
  }

  private static double timeLeft(Finding leak) {
    Matcher time = TIME_LEFT.matcher(leak.summary());
    assertThat(time.find()).as(leak.summary()).isTrue();
    return Double.parseDouble(time.group(1)) * MILLIS.get(time.group(2));
  }
}
