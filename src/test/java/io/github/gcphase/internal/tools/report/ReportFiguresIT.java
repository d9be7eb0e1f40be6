package io.github.gcphase.internal.tools.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.gcphase.internal.tools.diagnose.ReplayPrinter;
import io.github.gcphase.internal.tools.replay.Logs;
import io.github.gcphase.internal.tools.replay.TimeRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the page says, against figures that were taken from the log. */
class ReportFiguresIT extends PageTest {
  private static final Path LIVES = Logs.FOLDER.resolveSibling("lives");
  private static final Path DIED = Logs.FOLDER.resolveSibling("records").resolve("version-1.json");

  @Test
  void everyFigureFollowsTheRangeAndTheAddressPassesItOn() throws IOException {
    Path page = page(life(RegularLog.of(NIGHT, 600, 300, "Slow")));
    browser.open(page, "from=10.5&to=110.5");
    assertThat(words("#verdict")).contains("healthy in this range", "in 100 collections");
    assertThat(words(".tiles")).contains("0.4% 400 ms of 1 min 40 s", "4 ms of 100 pauses");
    assertThat(words("#breakdown")).contains("100.0% 400 ms 100 4 ms").doesNotContain("Slow");
    assertThat(words("#longest")).doesNotContain("900 ms");

    browser.open(page);
    browser.press("+");
    String zoomed = words("main");
    assertThat(zoomed).contains("LONG_PAUSE", "900 ms of 301 pauses", "2.1 s of 5 min");
    browser.open(page, browser.eval("location.hash.slice(1)"));
    assertThat(words("main")).isEqualTo(zoomed);
  }

  @Test
  void aLongLogKeepsEachPauseOfAFindingAndShowsWhereOthersAreMerged() throws IOException {
    Path page = page(life(RegularLog.of(NIGHT, 30_000, s -> s / 100 == 200 ? 600 + s % 100 : 4)));
    browser.open(page, "from=20010.1&to=20020.1");
    // The pauses that end at 20,011 to 20,020 s take 611 to 620 ms.
    assertThat(words(".tiles")).contains("620 ms of 10 pauses");
    assertThat(words("#longest summary")).startsWith("620 ms Pause Young").contains("08:33:40.000");
    assertThat(words(".lanes")).contains("LONG_PAUSE").doesNotContain("Merged");

    browser.open(page, "from=5000.1&to=5010.1");
    assertThat(words(".lanes")).contains("Merged");
    assertThat(words("#widened")).startsWith("The figures cover");
  }

  @Test
  void aRangeOfARecordThatWasMuchPausedIsNotHealthyWithoutAFinding() throws IOException {
    JsonObject life = life(RegularLog.of(NIGHT, 600, s -> s > 300 && s <= 310 ? 480 : 4));
    life.getAsJsonObject("timeline").add("findings", new JsonArray());
    TimeRange.Bound from = TimeRange.Bound.parse("300.001s");
    open(recorded(life, new TimeRange(from, TimeRange.Bound.parse("310.001s"))));
    assertThat(words("#verdict")).startsWith("WARNING").contains("48% of this time: 4.80 s of 10");
    assertThat(words(".tiles")).contains("48% 4.8 s of 10 s", "480 ms of 10 pauses");
  }

  @Test
  void eachPauseOfACycleHasItsOwnNameTimeAndRow() throws IOException {
    open(
        life(
            """
            675.000: [GC (CMS Initial Mark) [1 CMS-initial-mark: 900K(2000K)] 950K(3000K), 0.0650000 secs]
            675.065: [CMS-concurrent-mark-start]
            717.000: [CMS-concurrent-mark: 41.935/41.935 secs]
            717.792: [GC (CMS Final Remark) [YG occupancy: 50 K (1000 K)]717.792: [Rescan (parallel) , 0.4000000 secs][1 CMS-remark: 900K(2000K)] 950K(3000K), 0.4320000 secs]
            718.224: [CMS-concurrent-sweep-start]
            731.000: [CMS-concurrent-sweep: 12.776/12.776 secs]
            731.000: [CMS-concurrent-reset-start]
            731.100: [CMS-concurrent-reset: 0.100/0.100 secs]
            """));
    assertThat(words("#longest summary"))
        .isEqualTo("432 ms Pause Remark 00:11:58.224 65 ms Pause Initial Mark 00:11:15.065");
  }

  @Test
  void aStopThatIsNoGcIsListedAndCanBeTheLongest() throws IOException {
    String safepoint =
        "[%s][info][safepoint] Safepoint \"%s\", Time since last: 1 ns, Reaching safepoint: 0 ns,"
            + " At safepoint: %3$s ns, Total: %3$s ns\n";
    open(
        life(
            RegularLog.of(NIGHT, 50, s -> s == 50 ? 900 : 4).replaceAll("\\[2025[^]]*]", "")
                + safepoint.formatted("50.000s", "G1CollectForAllocation", 900_000_000)
                + safepoint.formatted("55.000s", "ThreadDump", 3_610_000_000L)));
    assertThat(words(".tiles")).contains("Longest stop 3.61 s a safepoint; GC pause: 900 ms");
    assertThat(words("#longest summary"))
        .startsWith("3.61 s Safepoint, no GC ThreadDump 55 s 900 ms");
    assertThat(words("#breakdown")).contains("ThreadDump Safepoint 100.0% 3.61 s 1 3.61 s");
  }

  /** The program's live set ended at 218 MiB, and a mixed collection left 254 MiB. */
  @Test
  void aLeakHasItsTrendAndForecastAndItsLiveSetIsCalledAnUpperBound() throws IOException {
    open(life(LIVES.resolve("week-leak-g1-17.log.xz"), TimeRange.ALL));
    assertThat(words(".tiles")).contains("Live set (upper bound) \u2264 254 MiB");
    // It rose by 0.7 of 256 MiB in a week, which is 1.07 MiB an hour, and has 36 hours left.
    assertThat(words("figcaption"))
        .containsPattern("rising by 1\\.\\d+ MiB an hour, full at about 2026-03-(09|10) ")
        .contains("Trend and forecast");
  }

  @Test
  void findingsAreInTheOrderOfTheTextAndEachEpisodeIsOnTheTimeline() throws IOException {
    for (Path source : List.of(DIED, LIVES.resolve("causes/gclocker-oom.log.xz"))) {
      List<String> codes =
          Pattern.compile("(?m)^ +(?:CRITICAL|WARNING|INFO) (\\w+):")
              .matcher(ReplayPrinter.text(Logs.read(source, TimeRange.ALL).jvms().get(0)))
              .results()
              .map(found -> found.group(1))
              .toList();
      open(life(source, TimeRange.ALL));
      assertThat(words(".finding h3").split(" ")).hasSizeGreaterThan(1).isEqualTo(codes.toArray());
    }
    open(life(RegularLog.of(NIGHT, 8000, s -> s % 4000 / 10 == 100 ? 900 : 4)));
    assertThat(
            browser.eval("[...document.querySelectorAll('.lane .span')].map(e => e.title).sort()"))
        .matches(".*LONG_PAUSE, 2025-03-01 03:16:.*,\\w+ LONG_PAUSE, 2025-03-01 04:23:[^,]*");
  }

  @Test
  void aJvmThatDiedSaysHowAndWhatLedThere() throws IOException {
    JsonObject life = life(DIED, TimeRange.ALL);
    life.getAsJsonObject("ending").addProperty("exit", "ABRUPT");
    open(life);
    assertThat(words(".ending"))
        .contains("Ended with a full heap", "Last seen at", "No shutdown hook ran")
        .contains("OUT_OF_MEMORY began at", "76.7% of the time", "left up to 46 MiB of 48 MiB");
  }

  @Test
  void noOptionIsRecommendedThatWasOn() throws IOException {
    for (String log : List.of("g1-17.log", "parallel-25.log", "zgc-25.log", "jdk8/cms-all.log")) {
      open(life(Logs.text(log)));
      assertThat(words("#source td code")).as(log).isIn("", "time");
    }
    open(life(Logs.text("jdk8/serial-details.log")));
    assertThat(words("#source td code")).contains("StoppedTime").doesNotContain("PrintGCDetails");
  }

  @Test
  void aStepOfTheWallClockMovesOnlyWhatFollowsIt() throws IOException {
    String log = RegularLog.of(NIGHT, 600, s -> s == 100 ? 900 : s == 500 ? 800 : 4);
    open(life(log.replaceAll("T03:(0[5-9]|10)", "T04:$1")));
    assertThat(words("#longest summary"))
        .containsSubsequence("900 ms", "03:01:40.000", "800 ms", "04:08:20.000");
    assertThat(words(".lanes")).contains("Wall clock set");
    assertThat(words(".tiles")).contains("of 10 min");
  }
}
