package io.github.gcphase.internal.tools.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.gcphase.GcPhaseMXBean;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings as other programs passed them on, with totals that were summed from their lines. */
class SavedLogsTest {
  @ParameterizedTest
  @CsvSource({
    "docker-json-file.log, 4, 4, 8.399",
    "journald.json, 4, 4, 8.399",
    "export.csv, 4, 4, 8.399",
    "ansi.log, 4, 4, 8.399",
    "logs.zip, 4, 4, 8.399",
    "newest-first.log, 4, 4, 8.399",
    "serial-11-rotated.log, 3, 3, 17.784",
    "cms-11-scavenge-before-remark.log, 4, 5, 10.834",
    "zgc-phases-only.log, 4, 12, 0.145",
    "g1-25-pinned.log, 29, 29, 149.007"
  })
  void totals(String name, long collections, long pauses, double millis) throws IOException {
    GcPhaseMXBean bean = replay(name).bean();
    assertThat(bean.getCollectionCount()).isEqualTo(collections);
    assertThat(bean.getPauseCount()).isEqualTo(pauses);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(millis);
    assertThat(bean.getEvacuationFailureCount()).isNotPositive();
    assertThat(bean.getStatus()).startsWith("OK");
  }

  @Test
  void newestFirstHasTheRightSpan() throws IOException {
    assertThat(Logs.printed(replay("newest-first.log")))
        .contains("2.81% of the time", "newest first");
  }

  @Test
  void wrappedLinesAreCountedAndTheFirstIsShown() throws IOException {
    GcPhaseMXBean bean = replay("wrapped.log").bean();
    assertThat(bean.getStatus())
        .startsWith("DEGRADED")
        .contains("broken or wrapped: 3. The first is: [2026-12-26T19:03:43.827+0000]");
    assertThat(bean.getLostEventCount()).isGreaterThanOrEqualTo(3);
  }

  @Test
  void twoPodsAreReportedSeparately() throws IOException {
    assertThat(Logs.replayAll(List.of(Logs.SAVED.resolve("two-pods.log"))))
        .map(r -> r.name().replaceFirst(".*log ", "") + r.bean().getTotalPauseMillis())
        .containsExactly("(pod/shop-0/app)8.399", "(pod/shop-1/app)22.243");
  }

  @Test
  void twoPodsWithoutTheirPrefixesAreSaidToBeSummed() throws IOException {
    String log = Files.readString(Logs.SAVED.resolve("two-pods.log"));
    assertThat(Logs.replay(log.replaceAll("(?m)^\\S+ ", "")).bean().getStatus())
        .startsWith("DEGRADED")
        .contains("several JVMs");
  }

  @Test
  void aSafepointLogIsRefusedWithTheMissingTags() {
    assertThatIOException()
        .isThrownBy(() -> replay("safepoint-only.log"))
        .withMessageContainingAll("only safepoint lines", "-Xlog:gc*,safepoint");
  }

  private static Replay replay(String name) throws IOException {
    return Logs.replay(List.of(Logs.SAVED.resolve(name)));
  }
}
