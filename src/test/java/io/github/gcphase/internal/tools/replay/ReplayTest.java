package io.github.gcphase.internal.tools.replay;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Ticker;
import com.google.common.primitives.Bytes;
import com.google.gson.JsonObject;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.TimelineTotal;
import io.github.gcphase.internal.record.RecordJson;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One log, as people have it. */
class ReplayTest {
  private static final String G1 = Logs.text("g1-17.log");
  private static final String OTHER_OUTPUT =
      """
      [2031-01-01T10:00:00.000+0000][main] Pause Young took 99.000ms
      12:00:01 INFO  [pool-1] Using cache <warning a=b> größe

      \tat a.B.c(B.java:1)
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {"g1-17.log", "zgc-stalls-25.log", "shenandoah-17.log", "openj9-balanced.xml"})
  void howAFileWasSavedChangesNothing(String name) throws IOException {
    String log = Logs.text(name);
    int half = log.length() / 2;
    List<byte[]> forms =
        List.of(
            log.replace("\n", "\r\n").getBytes(UTF_8),
            ("\uFEFF" + log).getBytes(UTF_8),
            ("\uFEFF" + log.replace("\n", "\r\n")).getBytes(UTF_16LE),
            log.stripTrailing().getBytes(UTF_8),
            log.replaceAll("(?m)^", "2031-01-01T10:00:00.123456789Z stdout F ").getBytes(UTF_8),
            (OTHER_OUTPUT.repeat(1000) + log.replace("\n", "\n" + OTHER_OUTPUT.replace("<", "")))
                .getBytes(UTF_8),
            Logs.gzip(log),
            Bytes.concat(Logs.gzip(log.substring(0, half)), Logs.gzip(log.substring(half))));
    String expected = Logs.everything(Logs.bean(name), "");
    for (int i = 0; i < forms.size(); i++) {
      assertThat(Logs.everything(Logs.replay(forms.get(i)).bean(), ""))
          .as("form %d", i)
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"g1-17.log", "openj9-gencon.xml"})
  void aLineOver64KbIsSkippedAndCounted(String name) throws IOException {
    String log = Logs.text(name);
    String fits = "x".repeat(64 * 1024) + "\n";
    GcPhaseMXBean bean = Logs.replay(log.replaceFirst("\n", "\n" + fits + "x" + fits)).bean();
    assertThat(bean.getLostEventCount()).isEqualTo(1);
    assertThat(bean.getStatus()).startsWith("DEGRADED").contains("over 64 KB that were skipped: 1");
    assertThat(Logs.trees(bean)).isEqualTo(Logs.trees(Logs.bean(name)));
  }

  @Test
  void aLogThatEndsInACollectionIsNotServedAsRunning() throws IOException {
    GcPhaseMXBean bean = Logs.replay(G1.substring(0, G1.indexOf("GC(3) Phase 2"))).bean();
    assertThat(bean.getState()).isEqualTo(GcState.IDLE);
    assertThat(bean.isPaused()).isFalse();
    assertThat(bean.getPauseCount()).isEqualTo(4);
    assertThat(bean.getStatus()).contains("not a live JVM", "ends during Pause Full");
    assertThat(bean.getRecentTimeToSafepointMaxMillis()).isEqualTo(0.007);
  }

  @Test
  void aLogThatStartsInACollectionCountsItsPauses() throws IOException {
    GcPhaseMXBean bean = Logs.replay(G1.substring(G1.indexOf("GC(2) Pause Cleanup"))).bean();
    assertThat(Logs.kinds(bean)).containsExactly("CONCURRENT_MARK", "FULL");
    assertThat(bean.getTotalPauseMillis()).isEqualTo(36.904);
  }

  @Test
  void totalsGoOnThroughARestartWithAnotherCollector() throws IOException {
    GcPhaseMXBean serial = Logs.bean("serial-17.log");
    String killed = G1.substring(0, G1.indexOf("[", G1.indexOf("GC(3) Phase 2")));
    GcPhaseMXBean both = Logs.replay(killed + Logs.text("serial-17.log")).bean();
    assertThat(both.getPauseCount()).isEqualTo(4 + serial.getPauseCount());
    assertThat(both.getTotalPauseMillis())
        .isCloseTo(81.049 + serial.getTotalPauseMillis(), within(1e-6));
    assertThat(both.describeLast()).isEqualTo(serial.describeLast());
    assertThat(both.getCollector()).isEqualTo("Serial");
    assertThat(both.getStatus()).startsWith("OK").contains("JVM restarts: 1");
  }

  @Test
  void aTruncatedGzipFileIsReadUpToTheCut() throws IOException {
    byte[] packed = Logs.gzip(G1);
    GcPhaseMXBean bean = Logs.replay(Arrays.copyOf(packed, packed.length * 3 / 4)).bean();
    assertThat(bean.getPauseCount()).isBetween(1L, 4L);
    assertThat(bean.getStatus()).startsWith("DEGRADED").contains("truncated");
  }

  @Test
  void whatIsNotALogIsRefusedWithTheCause() {
    refused("", "is empty");
    refused(OTHER_OUTPUT, "is not a GC log");
    refused("<html><warning details='x'/></html>", "is not a GC log");
    refused("x".repeat(100_000), "lines over 64 KB");
    refused("[0.010s][info][gc] Using G1\n", "no collection or pause ends");
    refused(G1.replaceAll("(?m)^.*GC\\(.*\n", ""), "no collection or pause ends");
    refused(": 9K->1K(9K), 0.0100000 secs] 9K->2K(20K), 0.0200000 secs]", "no pause could be read");
  }

  @Test
  void percentilesCoverTheWholeLogAndRecentOnlyItsEnd() throws IOException {
    StringBuilder log = new StringBuilder();
    for (int i = 0; i < 2000; i++) {
      log.append(
          "[%ds] GC(%d) Pause Young (Allocation Failure) 9M->1M(32M) %d.%02d0ms\n"
              .formatted(i, i, (2000 - i) / 100, (2000 - i) % 100));
    }
    Replay replay = Logs.replay(log.toString());
    assertThat(Logs.printed(replay).replaceAll(" +", " "))
        .contains(
            "p50 10.000 ms", "p90 18.000 ms", "p99 19.800 ms", "Longest 20.000 ms", "33 min 19 s");
    assertThat(replay.bean().getRecentPauseMaxMillis()).isBetween(3.0, 3.1);
    assertThat(replay.bean().recentCollections(5000)).hasSize(1000);
  }

  @Test
  void theCostliestPhasesCountNoTimeTwice() throws IOException {
    Replay replay = Logs.replay(G1);
    List<TimelineTotal> costs = replay.bean().timeline().pausePhases();
    assertThat(costs.get(0).name()).isEqualTo("Evacuate Collection Set > Object Copy");
    assertThat(costs.get(0).millis()).isCloseTo(47.38 + 5.67, within(1e-9));
    assertThat(costs).noneMatch(cost -> cost.name().contains("GC Worker Total"));
    assertThat(costs.stream().mapToDouble(TimelineTotal::millis).sum())
        .isCloseTo(replay.bean().getTotalPauseMillis(), within(0.5));
  }

  @Test
  void aPhaseLongerThanItsPauseIsNoCost() throws IOException {
    Replay replay = Logs.replay(G1.replaceFirst("  Other: [\\d.]+ms", "  Other: 9000.0ms"));
    assertThat(replay.bean().describeLongest()).contains("9000.000 ms");
    assertThat(replay.bean().timeline().pausePhases().get(0).name()).endsWith("Object Copy");
  }

  @Test
  void phasesPastTheLimitAreNotBlamedOnTheLog() throws IOException {
    StringBuilder log = new StringBuilder("[0.010s][info][gc] Using G1\n");
    for (int id = 0; id < 700; id++) {
      String name =
          "" + (char) ('a' + id / 26 % 26) + (char) ('a' + id % 26) + "z".repeat(id / 676);
      log.append(
          """
          [1.000s][info][gc,start] GC(ID) Pause Young (Normal) (G1 Evacuation Pause)
          [1.000s][info][gc,phases] GC(ID)   Scan NAME: 1.0ms
          [1.000s][info][gc] GC(ID) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(32M) 2.000ms
          """
              .replace("ID", Integer.toString(id))
              .replace("NAME", name));
    }
    GcPhaseMXBean bean = Logs.replay(log.toString()).bean();
    assertThat(bean.getTotalPauseMillis()).isEqualTo(1400);
    assertThat(bean.getStatus()).contains("limit on distinct phases").doesNotContain("missing");
  }

  @Test
  void aFindingThatClearedComesFirstWithItsSpan() throws IOException {
    String log =
        new WrittenLog(WrittenLog.Style.UPTIME, 0, 5).text(0, 10)
            + new WrittenLog(WrittenLog.Style.UPTIME, 0, 3000).text(10, 20)
            + new WrittenLog(WrittenLog.Style.UPTIME, 0, 5).text(20, 400);
    Replay replay = Logs.replay(log);
    assertThat(Logs.printed(replay).replaceAll("\\s+", " "))
        .containsSubsequence(
            "Findings CRITICAL LONG_PAUSE:", "Began at uptime 107", "cleared at uptime", "Totals");
    JsonObject finding =
        RecordJson.attributes(replay.bean())
            .getAsJsonObject("Findings")
            .getAsJsonObject("LONG_PAUSE");
    assertThat(finding.get("sinceMillis").getAsDouble()).isBetween(90_000.0, 200_000.0);
    assertThat(finding.get("untilMillis").getAsDouble()).isBetween(190_000.0, 3_000_000.0);
  }

  @Test
  void progressShowsOnlyInALongRunAndIsErased() {
    AtomicLong now = new AtomicLong();
    Ticker clock =
        new Ticker() {
          @Override
          public long read() {
            return now.get();
          }
        };
    StringWriter out = new StringWriter();
    try (ProgressLine progress = new ProgressLine(new PrintWriter(out), 8 << 20, clock)) {
      progress.accept(1 << 20);
      now.set(TimeUnit.SECONDS.toNanos(1));
      progress.accept(2 << 20);
      progress.accept(3 << 20);
    }
    assertThat(out.toString()).matches("\rRead 2 MiB of 8 MiB \\(25%\\)\r {25}\r");
  }

  private static void refused(String text, String cause) {
    assertThatIOException()
        .isThrownBy(() -> Logs.replay(text))
        .withMessageContainingAll("gc.log", cause);
  }
}
