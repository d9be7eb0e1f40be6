package io.github.gcphase.internal.parse.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.collect.Lists;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.replay.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several files, named in any order. */
class RotatedSetTest {
  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g1-17.log",
        "g1-mixed-21.log",
        "shenandoah-degenerated-21.log",
        "zgc-stalls-25.log"
      })
  void aSetInAnyOrderIsTheWholeLog(String name) throws IOException {
    String log = Logs.text(name);
    check(log);
    check(Redecorated.log(log, line -> true, line -> "[" + line.date() + "] "));
  }

  @Test
  void withoutTimesTheIdsGiveTheOrder() throws IOException {
    check(Redecorated.log(Logs.text("shenandoah-degenerated-21.log"), line -> true, line -> ""));
  }

  @Test
  void openJ9sFilesToo() throws IOException {
    check(Logs.text("openj9-balanced.xml"));
  }

  @Test
  void runsWithoutDatesGoByTheFilesTimes() throws IOException {
    Path older = write("gc.log.0", Logs.text("serial-17.log"));
    Path newer = write("gc.log", Logs.text("parallel-17.log"));
    Files.setLastModifiedTime(older, FileTime.fromMillis(2_000_000));
    assertThat(Logs.replay(List.of(newer, older)).bean().getCollector()).isEqualTo("Parallel");
    Files.setLastModifiedTime(newer, FileTime.fromMillis(1_000_000));
    GcPhaseMXBean bean = Logs.replay(List.of(newer, older)).bean();
    assertThat(bean.getCollector()).isEqualTo("Serial");
    assertThat(bean.getStatus()).contains("last changed");
  }

  @Test
  void aFileWithNoGcLineIsLeftOutAndNamed() throws IOException {
    GcPhaseMXBean bean =
        Logs.replay(List.of(write("gc.log", ""), Logs.FOLDER.resolve("g1-17.log"))).bean();
    assertThat(bean.getPauseCount()).isEqualTo(5);
    assertThat(bean.getStatus()).contains("gc.log is empty");
  }

  @Test
  void aCopyCountsOnceAndAnotherFormatIsAnotherJvm() throws IOException {
    Path g1 = Logs.FOLDER.resolve("g1-17.log");
    Path copy = Files.write(dir.resolve("copy.gz"), Logs.gzip(Files.readString(g1)));
    assertThat(Logs.replay(List.of(g1, copy)).bean().getPauseCount()).isEqualTo(5);
    assertThat(Logs.replayAll(List.of(g1, Logs.FOLDER.resolve("openj9-gencon.xml"))))
        .map(replay -> replay.bean().getCollector())
        .containsExactlyInAnyOrder("G1", "OpenJ9");
    refused(g1, dir.resolve("missing"), "does not exist");
  }

  private void check(String log) throws IOException {
    List<String> lines = log.lines().toList();
    List<Path> files = new ArrayList<>();
    for (List<String> part : Lists.partition(lines, lines.size() / 4 + 1)) {
      String text = String.join("\n", part) + "\n";
      Path file = write("gc.log." + (files.size() + 2) % 4, text);
      files.add(files.size() == 1 ? Files.write(file, Logs.gzip(text)) : file);
      // As after a copy, the files' times mislead.
      Files.setLastModifiedTime(file, FileTime.fromMillis(9_000_000L - 10_000L * files.size()));
    }
    String expected = Logs.everything(Logs.replay(log).bean(), "Status");
    for (int seed = 0; seed < 3; seed++) {
      Collections.shuffle(files, new Random(seed));
      assertThat(Logs.everything(Logs.replay(files).bean(), "Status")).isEqualTo(expected);
    }
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(dir.resolve(name), text);
  }

  private static void refused(Path a, Path b, String cause) {
    assertThatIOException()
        .isThrownBy(() -> Logs.replay(List.of(a, b)))
        .withMessageContainingAll(b.toString(), cause);
  }
}
