package io.github.gcphase.internal.tools.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.tools.render.Bars;
import io.github.gcphase.internal.tools.render.Row;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DashboardTest {
  private static final Dashboard USUAL = new Dashboard("JVM 7", Bars.ASCII, 80, 24);

  @Test
  void showsTheStateAndAGaugeWithTheTimeLeft() {
    assertThat(screen(collecting("Adjust pointers", 62.9, 11_200)))
        .containsSequence(
            "MAJOR paused  Adjust pointers (System.gc())",
            "#".repeat(22) + ".".repeat(14) + " 62%  about 11 s left, 18.2 s so far");
  }

  @Test
  void runningWorkNeverLooksFinished() {
    assertThat(screen(collecting("Compact", 99.9, 0)).get(2)).contains("#. 99%");
  }

  @Test
  void drawsNoGaugeWithoutAnEstimate() {
    assertThat(screen(collecting("Mark", 0, -1))).contains("time left unknown, 18.2 s so far");
  }

  @Test
  void drawsEachPhaseAsItsShareOfTheCollection() {
    assertThat(screen(new Story().young().bean()))
        .endsWith(
            "GC(0) YOUNG took 10.0 ms, heap 90 MiB -> 30 MiB (Eden)",
            "  Prepare                              1.00 ms " + "#".repeat(3),
            "  Evacuate                             8.00 ms " + "#".repeat(26),
            "    Object Copy                        6.00 ms " + "#".repeat(20))
        .anyMatch(line -> line.endsWith("objects 5, candidates 4, reclaimed 3"))
        .anyMatch(line -> line.contains("regions 10 -> 4"));
  }

  @Test
  void showsTheStatusOnlyWhenDegradedAndThenWhole() {
    String status = "DEGRADED: " + "no GC log, as the disk is full; ".repeat(4) + "the end";
    assertThat(screen(new Story().bean())).noneMatch(line -> line.contains("Status"));
    assertThat(String.join(" ", screen(new Story().status(status).bean())))
        .containsIgnoringWhitespaces("Status " + status);
  }

  @Test
  void leavesOutTheHumongousRowsUntilTheJvmReportsThem() {
    assertThat(screen(new Story().marking().bean())).noneMatch(line -> line.contains("Humongous"));
  }

  @Test
  void noAnswerReplacesTheState() {
    WatchUpdate last = update(collecting("Mark", 10, 5000));
    assertThat(text(USUAL.noAnswer(Duration.ofMillis(3400), last, LocalTime.NOON)))
        .contains("no answer for 3 s, the JVM may be in a pause")
        .noneMatch(line -> line.contains("MAJOR") || line.contains("left"));
  }

  @Test
  void outsideTextHasNoControlCodes() {
    assertThat(screen(collecting("a\033[2Jb\nc", 1, 1)).get(1)).contains("a [2Jb c");
  }

  @Test
  void findingsComeFirstAndThoseThatDoNotFitAreNamed() {
    GcPhaseMXBean bean = collecting("Mark", 10, 5000);
    String summary = "word ".repeat(40) + "end.";
    doReturn(
            Map.of(
                "A", new Finding(3, "A", "INFO", summary, "Later.", 0, -1, 0, 1, -1, -1, "", -1),
                "B",
                    new Finding(
                        2, "B", "WARNING", summary, "Do \033that.", 0, -1, 0, 1, -1, -1, "", -1),
                "C",
                    new Finding(
                        1, "C", "CRITICAL", summary, "Do this.", 0, -1, 0, 1, -1, -1, "", -1)))
        .when(bean)
        .getFindings();
    List<String> screen = screen(bean);
    assertThat(screen.get(1)).startsWith("CRITICAL C: word");
    assertThat(screen)
        .containsSubsequence(
            "  Do this.",
            "  Do that.",
            "Run diagnose for more: A",
            "MAJOR paused  Mark (System.gc())");
  }

  @Test
  void fitsEverySize() {
    Story story = new Story().status("DEGRADED: " + "x".repeat(200));
    for (int i = 0; i < 30; i++) {
      story.young();
    }
    WatchUpdate update = update(story.marking().bean());
    for (int width = 1; width < 200; width += 7) {
      for (int height = 1; height < 70; height += 3) {
        List<Row> rows =
            new Dashboard("JVM 7", Bars.BLOCKS, width, height).answered(update, LocalTime.NOON);
        assertThat(rows).hasSizeBetween(1, height);
        for (Row row : rows) {
          assertThat(row.render(width, false)).hasSizeLessThanOrEqualTo(width);
        }
      }
    }
  }

  @Test
  void aNarrowTerminalNeverShowsPartOfANumber() {
    assertThat(new Row().add("took").add(" 1234 ms").render(7, false)).isEqualTo("took");
  }

  private static GcPhaseMXBean collecting(String phase, double percent, double remainingMillis) {
    GcPhaseMXBean bean = mock(GcPhaseMXBean.class, delegatesTo(new Story().young().bean()));
    doReturn(GcState.MAJOR).when(bean).getState();
    doReturn(true).when(bean).isPaused();
    doReturn(phase).when(bean).getCurrentPhase();
    doReturn("System.gc()").when(bean).getCurrentCause();
    doReturn(18_200.0).when(bean).getElapsedMillis();
    doReturn(percent).when(bean).getPercentComplete();
    doReturn(remainingMillis).when(bean).getRemainingMillis();
    return bean;
  }

  private static WatchUpdate update(GcPhaseMXBean bean) {
    return new WatchUpdate(bean, bean.recentCollections(Watcher.HISTORY_LIMIT));
  }

  private static List<String> screen(GcPhaseMXBean bean) {
    return text(USUAL.answered(update(bean), LocalTime.NOON));
  }

  private static List<String> text(List<Row> rows) {
    return rows.stream().map(row -> row.render(80, false)).toList();
  }
}
