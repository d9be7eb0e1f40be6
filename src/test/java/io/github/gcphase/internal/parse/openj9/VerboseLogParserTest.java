package io.github.gcphase.internal.parse.openj9;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.replay.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerboseLogParserTest {
  private static final String GENCON = Logs.text("openj9-gencon.xml");
  private static final long MIB = 1 << 20;

  @Test
  void gencon() throws IOException {
    GcPhaseMXBean bean = Logs.replay(GENCON).bean();
    assertThat(bean.getCollector()).isEqualTo("OpenJ9");
    assertThat(Logs.kinds(bean)).containsExactly("YOUNG", "YOUNG", "CYCLE");
    assertThat(bean.getPauseCount()).isEqualTo(4);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(10.5 + 0.125 + 8.25 + 20);
    assertThat(bean.getTotalConcurrentMillis()).isEqualTo(520 - 20.125);
    assertMark(bean, 500, "threshold reached", 50_000_000, 40_000_000, 1234);
    assertThat(bean.getTotalAllocatedBytes()).isEqualTo(65 * MIB);
    assertThat(bean.getTotalPromotedBytes()).isEqualTo(5 * MIB);
    assertThat(bean.getLiveSetBytes()).isEqualTo(12 * MIB);
    assertThat(bean.getRecentTimeToSafepointMaxMillis()).isEqualTo(0.25);
    assertThat(bean.getLostEventCount()).isZero();
    assertThat(bean.getLastPhaseTimings().values())
        .extracting(phase -> phase.key() + " " + phase.type() + " " + phase.millis())
        .containsExactly(
            "cycle CONCURRENT 520.0",
            "cycle.pause_initial PAUSE 0.125",
            "cycle.concurrent_mark CONCURRENT 500.0",
            "cycle.pause_final PAUSE 20.0",
            "cycle.pause_final.rs_scan PAUSE 1.0",
            "cycle.pause_final.card_cleaning PAUSE 2.0",
            "cycle.pause_final.mark PAUSE 12.0",
            "cycle.pause_final.sweep PAUSE 4.0");
  }

  @Test
  void theOldElementNameAndAClosingTagChangeNothing() throws IOException {
    String old =
        GENCON.replace("concurrent-global-final", "concurrent-collection-start") + "</verbosegc>";
    assertThat(Logs.everything(Logs.replay(old).bean(), ""))
        .isEqualTo(Logs.everything(Logs.replay(GENCON).bean(), ""));
  }

  @Test
  void haltsAbortsAndPercolation() throws IOException {
    GcPhaseMXBean bean = Logs.bean("openj9-gencon-trouble.xml");
    assertThat(Logs.collections(bean))
        .extracting(c -> c.kind() + " " + c.cause() + " " + c.pauseMillis())
        .containsExactly(
            "CYCLE next scavenge will percolate 0.125",
            "FULL allocation failure 70.0",
            "CYCLE threshold reached 0.125",
            "FULL explicit 96.0",
            "FULL previous scavenge aborted 55.0",
            "CYCLE threshold reached 0.125",
            "FULL allocation failure 10.0");
    assertThat(bean.getPauseCount()).isEqualTo(7);
    assertThat(bean.getEvacuationFailureCount()).isEqualTo(1);
    assertThat(bean.getConcurrentMarkAbortCount()).isEqualTo(2);
    // The second halt found tracing complete. Its target is 2^64-1.
    assertMark(bean, 400, "threshold reached", 33_000_000, -1, 42);
    assertThat(Logs.printed(Logs.replay(Logs.text("openj9-gencon-trouble.xml"))))
        .containsPattern("Markings halted +2");
  }

  @Test
  void balanced() throws IOException {
    GcPhaseMXBean bean = Logs.bean("openj9-balanced.xml");
    assertThat(Logs.kinds(bean))
        .containsExactly("YOUNG", "YOUNG", "CONCURRENT_MARK", "CONCURRENT_MARK", "FULL");
    assertThat(bean.getPauseCount()).isEqualTo(7);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(161);
    assertMark(bean, 1506, "allocation taxation", 13_100_000, 14_000_000, -1);
    assertThat(bean.getConcurrentMarkAbortCount()).isEqualTo(1);
    assertThat(bean.getEvacuationFailureCount()).isEqualTo(1);
    assertThat(bean.getLostEventCount()).isZero();
    CollectionSummary marking = Logs.collections(bean).get(2);
    assertThat(marking.pauseMillis()).isEqualTo(13);
    assertThat(marking.phases())
        .extracting(phase -> phase.key() + " " + phase.millis())
        .contains("concurrent_mark.concurrent_mark 151.5");
  }

  @Test
  void aConcurrentScavengeIsOneCycleWithTwoPauses() throws IOException {
    GcPhaseMXBean bean = Logs.bean("openj9-concurrent-scavenge.xml");
    assertThat(Logs.kinds(bean)).containsExactly("MINOR_CYCLE");
    assertThat(bean.getPauseCount()).isEqualTo(2);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(4);
    assertThat(bean.getConcurrentMarkCount()).isZero();
    assertThat(bean.describeLast()).containsPattern("Concurrent Scavenge +38.500 ms  concurrent");
  }

  @Test
  void aCycleWhoseStartIsMissingHasNoLength() throws IOException {
    GcPhaseMXBean bean =
        Logs.replay(GENCON.substring(GENCON.lastIndexOf("<exclusive-start"))).bean();
    assertThat(bean.getLastPauseMillis()).isEqualTo(20);
    assertThat(bean.getLastDurationMillis()).isEqualTo(-1);
    assertMark(bean, -1, "", 50_000_000, -1, 1234);
  }

  @Test
  void aRestartInAPause() throws IOException {
    String killed = GENCON.substring(0, GENCON.lastIndexOf("<gc-end"));
    assertThat(Logs.replay(killed).bean().getStatus()).contains("ends during a pause");
    GcPhaseMXBean bean = Logs.replay(killed + GENCON.replace("T12:", "T13:")).bean();
    assertThat(bean.getPauseCount()).isEqualTo(3 + 4);
    assertThat(bean.getStatus()).startsWith("OK").contains("restarts: 1");
    assertThat(bean.getLastConcurrentMarkMillis()).isEqualTo(500);
  }

  @Test
  void summerTimeDoesNotStretchACycle() throws IOException {
    for (String hour : new String[] {"T11:", "T13:"}) {
      int change = GENCON.lastIndexOf("<exclusive-start");
      String log = GENCON.substring(0, change) + GENCON.substring(change).replace("T12:", hour);
      assertThat(Logs.replay(log).bean().getLastDurationMillis()).isEqualTo(520);
    }
  }

  @Test
  void entitiesAreNotResolved(@TempDir Path dir) throws IOException {
    Path secret = Files.writeString(dir.resolve("secret"), "hidden");
    String doctype =
        "<!DOCTYPE verbosegc [<!ENTITY a SYSTEM \"%s\"><!ENTITY b \"hidden\">]>\n"
            .formatted(secret.toUri());
    String log = GENCON.replace("threshold reached", "&b;").replace("\"rs-scan", "\"&a;");
    GcPhaseMXBean bean = Logs.replay(log.replace("<verbosegc", doctype + "<verbosegc")).bean();
    assertThat(Logs.everything(bean, "")).doesNotContain("hidden");
    assertThat(bean.getPauseCount()).isEqualTo(4);
    assertThat(bean.getLostEventCount()).isEqualTo(2);
  }

  @Test
  void aCauseCannotSteerTheTerminal() throws IOException {
    assertThat(Logs.printed(Logs.replay(GENCON.replace("threshold reached", "a&#155;2J&#10;b"))))
        .containsPattern("cause +a 2J b\n");
  }

  private static void assertMark(
      GcPhaseMXBean bean, double millis, String cause, long traced, long target, long cards) {
    assertThat(bean.getConcurrentMarkCount()).isEqualTo(1);
    assertThat(bean.getLastConcurrentMarkMillis()).isEqualTo(millis);
    assertThat(bean.getLastConcurrentMarkCause()).isEqualTo(cause);
    assertThat(bean.getLastConcurrentMarkTracedBytes()).isEqualTo(traced);
    assertThat(bean.getLastConcurrentMarkTargetBytes()).isEqualTo(target);
    assertThat(bean.getLastConcurrentMarkCardsCleaned()).isEqualTo(cards);
  }
}
