package io.github.gcphase.internal.tools.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.compare.Comparison.Outcome;
import io.github.gcphase.internal.tools.compare.Difference.Change;
import io.github.gcphase.internal.tools.replay.Logs;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private final Random random = new Random(19);

  @Test
  void twoRunsOfOneProgramReadAsNoDifferenceIn19Of20WhateverTheirLengths() throws IOException {
    int differences = 0;
    for (int pair = 0; pair < 60; pair++) {
      Comparison same = compare(run(30 + random.nextInt(600), 1, 1), run(30 + pair * 8, 1, 1));
      differences += same.verdict() == Outcome.NO_DIFFERENCE ? 0 : 1;
    }
    assertThat(differences).isLessThanOrEqualTo(3);
  }

  @Test
  void pausesOfHalfTheLengthAreFoundEachTime() throws IOException {
    for (int pair = 0; pair < 10; pair++) {
      JvmHistory slow = run(600, 1, 1);
      JvmHistory quick = run(400, 0.5, 1);
      assertThat(compare(slow, quick).summary()).startsWith("Better: time paused fell from ");
      assertThat(compare(quick, slow).verdict()).isEqualTo(Outcome.WORSE);
    }
  }

  @Test
  void anIncidentIsNoVariation() throws IOException {
    Comparison shorter = compare(withIncident(300, 4000), withIncident(45, 4000));
    assertThat(of(shorter, Measure.PAUSED_PERCENT).change()).isEqualTo(Change.BETTER);
    assertThat(compare(withIncident(3, 2500), withIncident(3, 8000)).summary())
        .startsWith("Worse: LONG_PAUSE is now CRITICAL");
  }

  @Test
  void aHigherLoadIsNotWorse() throws IOException {
    Comparison comparison = compare(run(400, 1, 1), run(1200, 1, 3));
    assertThat(comparison.verdict()).isEqualTo(Outcome.CHANGED);
    assertThat(of(comparison, Measure.PAUSED_PERCENT).change()).isEqualTo(Change.HIGHER);
    assertThat(of(comparison, Measure.PAUSE_MILLIS_PER_GIB).change())
        .isEqualTo(Change.NO_DIFFERENCE);
    assertThat(comparison.notes().get(0)).startsWith("The allocation rates differ");
  }

  @Test
  void aSlowStartOfAShortRunIsNoDifference() throws IOException {
    Comparison comparison = compare(regular(60, 10, 100), regular(6000, 10, 100));
    assertThat(of(comparison, Measure.PAUSED_PERCENT).before()).isGreaterThan(2.4);
    assertThat(of(comparison, Measure.PAUSED_PERCENT).after()).isLessThan(1.1);
    assertThat(comparison.verdict()).isEqualTo(Outcome.NO_DIFFERENCE);
    assertThat(ComparisonPrinter.lines(comparison))
        .anyMatch(line -> line.matches(" +time paused .* no difference"));
  }

  @Test
  void theFiguresAreThoseOfTheLog() throws IOException {
    Comparison comparison = compare(regular(1000, 20, 20), regular(20_000, 5, 5));
    Difference perGib = of(comparison, Measure.PAUSE_MILLIS_PER_GIB);
    assertThat(perGib.before()).isCloseTo(20 * 8, withinPercentage(0.2));
    assertThat(perGib.after()).isCloseTo(5 * 8, withinPercentage(0.2));
    assertThat(ComparisonPrinter.lines(comparison))
        .map(line -> line.replaceAll(" +", " "))
        .contains(
            " time paused 2.00% 0.50% better (-75%)",
            " median pause 20.0 ms 5.00 ms better (-75%)",
            " pauses per minute 60.0 60.0 no difference (varies up to 1.2x)",
            " young: Pause Young 160 ms -> 40.0 ms");
  }

  @Test
  void aRunOfAFewCollectionsShowsOnlyALargeChange() throws IOException {
    JvmHistory few = regular(4, 10, 10);
    assertThat(compare(regular(500, 20, 20), few).verdict()).isEqualTo(Outcome.NO_DIFFERENCE);
    Comparison large = compare(regular(500, 60, 60), few);
    assertThat(large.verdict()).isEqualTo(Outcome.BETTER);
    assertThat(large.notes()).anyMatch(note -> note.startsWith("AFTER has only 4 collections"));
  }

  @Test
  void oneFullCollectionIsChanceAndThirtyAreWorse() throws IOException {
    assertThat(compare(withFull(0), withFull(1)).verdict()).isEqualTo(Outcome.NO_DIFFERENCE);
    assertThat(compare(withFull(0), withFull(30)).summary())
        .startsWith("Worse: full collections per hour rose from 0 to 180");
  }

  @Test
  void flagsAreMatchedByName() throws IOException {
    String pause = "1.000: [GC (Allocation Failure)  9K->1K(32K), 0.0010000 secs]\n";
    String pauses = pause + pause.replace("1.000:", "2.000:");
    String flags = "CommandLine flags: -XX:+UseParallelGC -XX:NewRatio=";
    Comparison comparison =
        compare(
            JvmHistory.of(Logs.replay(flags + "2 -XX:+UseNUMA\n" + pauses)),
            JvmHistory.of(Logs.replay(flags + "1 -XX:-UseNUMA -XX:+AlwaysPreTouch\n" + pauses)));
    assertThat(comparison.settings())
        .map(setting -> setting.before() + " " + setting.after())
        .containsExactly(
            "-XX:NewRatio=2 -XX:NewRatio=1", "-XX:+UseNUMA -XX:-UseNUMA", " -XX:+AlwaysPreTouch");
  }

  @Test
  void flagsThatOneSourceDoesNotShowAreNoChange() throws IOException {
    Comparison comparison =
        compare(
            JvmHistory.of(Logs.replay(Logs.text("g1-17.log"))),
            JvmHistory.of(Logs.replay(Logs.text("jdk8/g1-all.log"))));
    assertThat(comparison.settings())
        .map(Contrasts.Setting::name)
        .contains("Java version")
        .noneMatch(name -> name.startsWith("-"));
    assertThat(comparison.notes()).anyMatch(note -> note.startsWith("Flags are not compared"));
  }

  @Test
  void aPhaseThatOneLogOmitsIsNoChangeOfItsParent() throws IOException {
    JvmHistory debug = JvmHistory.of(Logs.replay(Logs.text("g1-17.log")));
    JvmHistory info =
        JvmHistory.of(Logs.replay(Logs.text("g1-17.log").replaceAll(".*\\[debug.*\\R", "")));
    Difference rose = new Difference(Measure.PAUSE_P50_MILLIS, 1, 2, 1.2, Change.WORSE);
    Difference same = new Difference(Measure.PAUSE_MILLIS_PER_GIB, 9, 9, 1.2, Change.NO_DIFFERENCE);
    assertThat(Contrasts.phases(debug, info, List.of(rose, same))).isEmpty();
  }

  /**
   * A run with a warm-up, pauses that depend on those before them, rare long ones, and a speed of
   * its own.
   */
  private JvmHistory run(int pauses, double cost, double load) throws IOException {
    StringBuilder log = start();
    double speed = Math.exp(0.05 * random.nextGaussian());
    double drift = 0;
    double seconds = 0;
    for (int id = 0; id < pauses; id++) {
      drift = 0.9 * drift + 0.06 * random.nextGaussian();
      double millis = 10 * cost * speed * Math.exp(drift + 0.2 * random.nextGaussian());
      millis *= (1 + 2 * Math.exp(-id / 4.0)) * (random.nextInt(100) == 0 ? 4 : 1);
      seconds += Math.exp(0.2 * random.nextGaussian()) / load;
      log.append(line(id, seconds, millis));
    }
    return JvmHistory.of(Logs.replay(log.toString()));
  }

  /** A pause each second, of which the first ten have another length. */
  private static JvmHistory regular(int pauses, double millis, double firstMillis)
      throws IOException {
    StringBuilder log = start();
    for (int id = 0; id < pauses; id++) {
      log.append(line(id, id + 1, id < 10 ? firstMillis : millis));
    }
    return JvmHistory.of(Logs.replay(log.toString()));
  }

  /** A pause of 20 ms every 20 s, and some long ones in the middle. */
  private static JvmHistory withIncident(int count, double millis) throws IOException {
    StringBuilder log = start();
    for (int id = 0; id < 1200; id++) {
      log.append(line(id, 20.0 * (id + 1), id >= 600 && id < 600 + count ? millis : 20));
    }
    return JvmHistory.of(Logs.replay(log.toString()));
  }

  /** Ten minutes of equal pauses, of which some are full collections. */
  private static JvmHistory withFull(int count) throws IOException {
    StringBuilder log = start();
    for (int id = 0; id < 600; id++) {
      boolean full = count > 0 && (id + 1) % (600 / count) == 0;
      log.append(line(id, id + 1, 10).replace("Young", full ? "Full" : "Young"));
    }
    return JvmHistory.of(Logs.replay(log.toString()));
  }

  private static StringBuilder start() {
    return new StringBuilder("[0.000s][info][gc] Using Parallel\n");
  }

  private static String line(int id, double seconds, double millis) {
    return Text.format(
        "[%.3fs][info][gc] GC(%d) Pause Young (Allocation Failure) 138M->10M(256M) %.3fms\n",
        seconds, id, millis);
  }

  private static Comparison compare(JvmHistory before, JvmHistory after) throws IOException {
    return Comparison.of(List.of(before), List.of(after));
  }

  private static Difference of(Comparison comparison, Measure measure) {
    return comparison.measures().stream()
        .filter(difference -> difference.measure() == measure)
        .findFirst()
        .orElseThrow();
  }
}
