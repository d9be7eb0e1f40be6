package io.github.gcphase.internal.tools.replay;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.collect.Lists;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.replay.WrittenLog.Style;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Lines out of order, restarts and several JVMs in one input. */
class LogOrderTest {
  @TempDir Path dir;

  @ParameterizedTest
  @EnumSource
  void filesJoinedInGlobOrderGiveTheWholeLog(Style style) throws IOException {
    WrittenLog log = new WrittenLog(style, 0, 5);
    Replay joined =
        Logs.replay(log.text(30, 40) + log.text(0, 10) + log.text(20, 30) + log.text(10, 20));
    assertThat(Logs.everything(joined.bean(), "Status"))
        .isEqualTo(Logs.everything(Logs.replay(log.text(0, 40)).bean(), "Status"));
    assertThat(Logs.printed(joined)).contains("6 min 30 s", "sorted by time");
    assertThat(joined.bean().getStatus()).startsWith("OK");
  }

  @ParameterizedTest
  @EnumSource
  void aRestartWithoutABannerIsARestart(Style style) throws IOException {
    String first = new WrittenLog(style, 0, 5).text(0, 20);
    Replay replay = Logs.replay(first + new WrittenLog(style, 200, 7).text(0, 10));
    assertThat(replay.bean().getTotalPauseMillis()).isEqualTo(20 * 5 + 10 * 7);
    assertThat(replay.bean().getStatus()).startsWith("OK").contains("JVM restarts: 1.");
    assertThat(replay.bean().timeline().restarts()).hasSize(1);
    assertThat(replay.bean().timeline().endMillis()).isBetween(280_000.0, 300_100.0);
    assertThat(Logs.printed(replay)).contains("The JVM restarted\n");
  }

  @Test
  void linesBeforeAJdk8FilesFirstPauseMoveWithIt() throws IOException {
    WrittenLog log = new WrittenLog(Style.JDK8_UPTIME, 0, 5);
    String stopped =
        ".000: Total time for which application threads were stopped: 0.0001000 seconds\n";
    String first = "OpenJDK 64-Bit Server VM (25.1-b1) for linux JRE (1.8.0_1)\n" + log.text(0, 10);
    String second = 105 + stopped + log.text(10, 20);
    String third = 205 + stopped + log.text(20, 30);
    String whole = Logs.everything(Logs.replay(first + second + third).bean(), "Status");
    for (String joined : List.of(third + second + first, first + third + second)) {
      GcPhaseMXBean bean = Logs.replay(joined).bean();
      assertThat(Logs.everything(bean, "Status")).isEqualTo(whole);
      assertThat(bean.getStatus()).startsWith("OK").doesNotContain("restarts");
    }
  }

  @Test
  void jdk8JvmsThatStartedTogetherAreNoRestarts() throws IOException {
    String log =
        new WrittenLog(Style.JDK8_UPTIME, 0, 5)
            .text(0, 20)
            .replaceAll("(\\d+)\\.000(: .*\n)", "$1.100$2$1.050$2");
    assertThat(Logs.replay(log).bean().getStatus())
        .startsWith("DEGRADED")
        .contains("several JVMs")
        .doesNotContain("restarts");
  }

  @Test
  void aMissingJdk8FileShowsInTheNumbersOfTheOthers() throws IOException {
    WrittenLog log = new WrittenLog(Style.JDK8_UPTIME, 0, 5);
    for (int i = 0; i < 4; i++) {
      String name = "gc.log." + (i + 3) % 4;
      Files.writeString(
          dir.resolve(name),
          ("2025-03-01 23:58:00 GC log file created " + name + "\n")
              + log.text(10 * i, 10 * i + 10)
              + "2025-03-01 23:58:00 GC log file has reached the maximum size. Saved as "
              + (name + "\n"));
    }
    assertThat(Logs.replay(List.of(dir)).bean().getStatus()).startsWith("OK");
    Files.delete(dir.resolve("gc.log.1"));
    assertThat(Logs.replay(List.of(dir)).bean().getStatus())
        .startsWith("DEGRADED")
        .contains("Rotated files that are missing: 1.");
  }

  @Test
  void theFirstCollectionsAfterARestartCanBeMissing() throws IOException {
    String first = new WrittenLog(Style.UPTIME, 0, 5).text(0, 20);
    String second = new WrittenLog(Style.UPTIME, 0, 7).text(8, 30);
    assertThat(Logs.replay(first + second).bean().getStatus())
        .startsWith("DEGRADED")
        .contains(": 8. The first is GC(0).");
  }

  @Test
  void aMissingFileIsAGapInTheIds() throws IOException {
    WrittenLog log = new WrittenLog(Style.BOTH, 0, 5);
    Files.writeString(dir.resolve("gc.log"), log.text(20, 30));
    Files.writeString(dir.resolve("gc.log.0"), log.text(0, 10));
    GcPhaseMXBean bean = Logs.replay(List.of(dir)).bean();
    assertThat(bean.getStatus()).startsWith("DEGRADED").contains(": 10. The first is GC(10).");
    assertThat(bean.getLostEventCount()).isEqualTo(10);
  }

  @ParameterizedTest
  @EnumSource
  void interleavedJvmsAreSeparatedByTheirPrefix(Style style) throws IOException {
    for (String prefix :
        List.of(
            "[pod/shop-%d/app] ",
            "shop-%d  | ", "shop-%d app ", "Mar  1 10:00:00 web java[%d]: ")) {
      assertThat(totals(interleaved(style, prefix.formatted(1), prefix.formatted(2))))
          .as(prefix)
          .containsExactly(100.0, 140.0);
    }
  }

  @ParameterizedTest
  @EnumSource
  void withoutAPrefixThePidSeparatesThemOrTheSumIsCalledOne(Style style) throws IOException {
    String log = interleaved(style, "", "");
    if (style == Style.PID) {
      assertThat(totals(log)).containsExactly(100.0, 140.0);
    } else {
      assertThat(Logs.replay(log).bean().getStatus())
          .startsWith("DEGRADED")
          .contains("several JVMs");
    }
  }

  @Test
  void jvmsThatRanAtTheSameTimeAreNoRestart() throws IOException {
    String a = new WrittenLog(Style.BOTH, 0, 5).text(0, 20);
    String b = new WrittenLog(Style.BOTH, 33, 7).text(0, 20);
    assertThat(totals(a + b)).containsExactly(100.0, 140.0);
    Files.writeString(dir.resolve("a.log"), a);
    Files.writeString(dir.resolve("b.log"), b);
    assertThat(Logs.replayAll(List.of(dir)))
        .map(replay -> replay.bean().getTotalPauseMillis())
        .containsExactly(100.0, 140.0);
  }

  @ParameterizedTest
  @EnumSource
  void aPauseThatCameTwiceCountsOnce(Style style) throws IOException {
    WrittenLog log = new WrittenLog(style, 0, 5);
    GcPhaseMXBean bean = Logs.replay(log.text(0, 10) + log.text(9, 20)).bean();
    assertThat(bean.getPauseCount()).isEqualTo(20);
    assertThat(bean.getStatus()).contains("repeat the pause before them, and were skipped: 1");
  }

  @ParameterizedTest
  @EnumSource
  void copiesThatOverlapGiveTheWholeLog(Style style) throws IOException {
    WrittenLog log = new WrittenLog(style, 0, 5);
    String whole = Logs.everything(Logs.replay(log.text(0, 30)).bean(), "Status");
    for (List<String> copies :
        List.of(
            List.of(log.text(0, 10), log.text(5, 30)),
            List.of(log.text(5, 30), log.text(0, 10)),
            List.of(log.text(0, 30), log.text(5, 10)),
            List.of(log.text(0, 11), log.text(0, 30)),
            List.of(log.text(0, 30), log.text(0, 11), log.text(0, 30)),
            List.of(log.text(0, 20), log.text(5, 25), log.text(10, 30)))) {
      List<Path> files = new ArrayList<>();
      for (String copy : copies) {
        files.add(Files.writeString(dir.resolve(files.size() + ".log"), copy));
      }
      for (Replay replay : List.of(Logs.replay(files), Logs.replay(String.join("", copies)))) {
        assertThat(Logs.everything(replay.bean(), "Status")).isEqualTo(whole);
        assertThat(replay.bean().getStatus())
            .startsWith("OK")
            .contains("were read once: " + (copies.size() - 1));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("io.github.gcphase.internal.tools.replay.Logs#timed")
  void aCollectionCountsOnceInAnyCopiesOfARecordedLog(String name) throws IOException {
    List<String> lines = Logs.text(name).lines().map(line -> line + "\n").toList();
    Predicate<String> totals =
        Set.of("CollectionCount", "PauseCount", "TotalPauseMillis")::contains;
    String expected = Logs.attributes(Logs.bean(name), totals);
    String whole = String.join("", lines);
    String head = String.join("", lines.subList(0, lines.size() * 9 / 10));
    String tail = String.join("", lines.subList(lines.size() / 20, lines.size()));
    for (List<String> copies :
        List.of(List.of(whole, whole), List.of(head, whole), List.of(tail, head))) {
      List<Path> files = new ArrayList<>();
      for (String copy : copies) {
        files.add(Files.writeString(dir.resolve(files.size() + ".log"), copy));
      }
      for (Replay replay : List.of(Logs.replay(files), Logs.replay(String.join("", copies)))) {
        assertThat(Logs.attributes(replay.bean(), totals)).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void exportsThatOverlapAndAreNewestFirstGiveTheWholeLog(Style style) throws IOException {
    WrittenLog log = new WrittenLog(style, 0, 5);
    Files.writeString(dir.resolve("a"), String.join("", Lists.reverse(log.lines(0, 20))));
    Files.writeString(dir.resolve("b"), String.join("", Lists.reverse(log.lines(19, 30))));
    assertThat(Logs.everything(Logs.replay(List.of(dir)).bean(), "Status"))
        .isEqualTo(Logs.everything(Logs.replay(log.text(0, 30)).bean(), "Status"));
  }

  @Test
  void otherLinesForTheSameTimeAreSaidToBeSummed() throws IOException {
    String first = new WrittenLog(Style.BOTH, 0, 5).text(0, 10);
    String second = new WrittenLog(Style.BOTH, 0, 7).text(5, 20);
    assertThat(Logs.replay(first + second).bean().getStatus())
        .startsWith("DEGRADED")
        .contains("cover the same time");
  }

  @Test
  void anUpgradeFromJdk8GivesAResultForEachFormat() throws IOException {
    String before = new WrittenLog(Style.JDK8_UPTIME, 0, 5).text(0, 20);
    assertThat(totals(before + new WrittenLog(Style.UPTIME, 0, 7).text(0, 20)))
        .containsExactly(100.0, 140.0);
  }

  @Test
  void theNumberOfJvmsIsLimited() {
    String line = new WrittenLog(Style.UPTIME, 0, 5).text(0, 1);
    String log =
        IntStream.range(0, 201).mapToObj(i -> "[pod/" + i + "] " + line).collect(joining());
    assertThatIOException()
        .isThrownBy(() -> Logs.replayAll(log))
        .withMessageContaining("over 200 JVMs");
  }

  /** The second JVM started 33 s after the first. */
  private static String interleaved(Style style, String first, String second) {
    List<String> a = new WrittenLog(style, 0, 5).lines(0, 20);
    List<String> b = new WrittenLog(style, 33, 7).lines(0, 20);
    return IntStream.range(0, 23)
        .mapToObj(i -> (i < 20 ? first + a.get(i) : "") + (i < 3 ? "" : second + b.get(i - 3)))
        .collect(joining());
  }

  private static List<Double> totals(String log) throws IOException {
    return Logs.replayAll(log).stream().map(r -> r.bean().getTotalPauseMillis()).toList();
  }
}
