package io.github.gcphase.internal.tools.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.gcphase.internal.tools.client.JsonBean;
import java.util.List;
import org.junit.jupiter.api.Test;

class VerdictTest {
  @Test
  void numbersHaveNoExponent() {
    assertThat(judge("A", "ms", "", 1.2e-4).data()).isEqualTo("A=0.00012ms;;;0");
    assertThat(judge("A", "ms", "", 1.2e10).data()).isEqualTo("A=12000000000ms;;;0");
    assertThat(judge("A", "bytes", "", Long.MAX_VALUE).data())
        .isEqualTo("A=9223372036854775807B;;;0");
  }

  @Test
  void onlyTotalsAreCounters() {
    assertThat(judge("PauseCount", "pauses", "", 10L).data()).isEqualTo("PauseCount=10c;;;0");
    assertThat(judge("RecentFullCollectionCount", "collections", "", 10L).data()).contains("=10;");
    assertThat(judge("FindingCount", "findings", "", 10L).data()).contains("=10;");
    assertThat(judge("LastHumongousTotal", "objects", "", 10L).data()).contains("=10;");
  }

  @Test
  void anAlertLeadsAndOutranksAnUnknownValue() {
    Verdict fine = judge("A", "percent", "10", 10.0);
    Verdict unknown = judge("B", "ms", "~:10", -1.0);
    Verdict alert = judge("C", "", "@1:1", true);
    assertThat(Verdict.of(List.of(), List.of(fine, unknown)).severity())
        .isEqualTo(Severity.UNKNOWN);
    assertThat(Verdict.of(List.of(), List.of(fine, unknown, alert)).line())
        .isEqualTo(
            "GCPHASE WARNING - C 1 (warning: in 1:1), B is unknown (the JVM did not report it), A 10%"
                + " | A=10%;10;;0;100 B=U;~:10;;0 C=1;@1:1;;0");
  }

  @Test
  void aFullHeapEndingIsCriticalForFifteenMinutes() {
    assertThat(afterFullHeap(899_999).line())
        .isEqualTo(
            "GCPHASE CRITICAL - restarted after a full heap 15 min 0 s ago. FULL_HEAP: so. no findings"
                + " | FindingSeverity=0;0;1;0;2 FindingCount=0;;;0 FullHeapEndingCount=2c;;;0");
    assertThat(afterFullHeap(0).severity()).isEqualTo(Severity.CRITICAL);
    assertThat(afterFullHeap(900_000).severity()).isEqualTo(Severity.OK);
    assertThat(afterFullHeap(-1).severity()).isEqualTo(Severity.OK);
  }

  @Test
  void aLongLineLosesWholeSentencesButNoAlertAndEndsWithItsLink() {
    String advice = " Do " + "this ".repeat(50) + "now.";
    Verdict finding =
        Verdict.ofSentences(Severity.WARNING, "CODE: It rose." + advice.repeat(3), "F=1")
            .and("Also: OTHER.", Verdict.Role.REQUIRED)
            .and("See docs#code", Verdict.Role.LINK);
    List<Verdict> figures = List.of(judge("A", "ms", "10", 5.0), judge("B", "ms", "10", 20.0));
    assertThat(Verdict.of(List.of(finding), figures).line())
        .hasSizeLessThanOrEqualTo(Verdict.LONGEST_LINE)
        .isEqualTo(
            "GCPHASE WARNING - CODE: It rose."
                + advice.repeat(2)
                + " Also: OTHER. B 20ms (warning: over 10). See docs#code | A=5ms;10;;0 B=20ms;10;;0 F=1");
  }

  private static Verdict afterFullHeap(long millis) {
    JsonObject values = new JsonObject();
    values.addProperty("LastEnding", "FULL_HEAP: so.");
    values.addProperty("FullHeapEndingCount", 2);
    values.addProperty("MillisSinceFullHeapEnding", millis);
    return Verdict.of(FindingsCheck.now(JsonBean.of(values)), List.of());
  }

  @Test
  void outsideTextCannotAddDataOrLines() {
    assertThat(judge("CurrentPhase", "", "", "a|b=1;\n\u001b[2J").line())
        .isEqualTo("GCPHASE OK - CurrentPhase 'a/b=1,  [2J'");
  }

  private static Verdict judge(String name, String unit, String warning, Object value) {
    return new Figure(new Rule(name, Threshold.parse(warning), Threshold.NONE), name, unit)
        .judge(new Gson().toJsonTree(value));
  }
}
