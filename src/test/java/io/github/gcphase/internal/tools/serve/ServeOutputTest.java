package io.github.gcphase.internal.tools.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.github.gcphase.internal.record.Ending;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ServeOutputTest {
  private static final String CAUSE = "a \"cause\"\n\u001b[2J";
  private static final Ending KILLED =
      Ending.of(Ending.Kind.NO_WARNING, 0).during("Mark", CAUSE, 2500);

  private final StringWriter text = new StringWriter();

  @Test
  void anEndIsOneJsonLine() {
    ServeOutput output = new ServeOutput(new PrintWriter(text), true);
    output.ended(7, KILLED);
    output.flush();
    assertThat(text.toString())
        .hasLineCount(1)
        .startsWith("{\"time\":\"1970-01-01T00:00:00Z\",\"event\":\"end\",\"pid\":7,");
    assertThat(JsonParser.parseString(text.toString()).getAsJsonObject().get("cause").getAsString())
        .isEqualTo(CAUSE);
  }

  @Test
  void theTextNamesThePauseAndHoldsNoControlCharacter() {
    ServeOutput output = new ServeOutput(new PrintWriter(text), false);
    output.ended(7, KILLED);
    output.flush();
    assertThat(text.toString().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("into a pause", "in Mark").doesNotContain("\u001b"),
            line -> assertThat(line).isEqualTo("JVM 7 has ended."));
  }

  @Test
  void linesThatDoNotFitInTheQueueAreCounted() {
    ServeOutput output = new ServeOutput(new PrintWriter(text), false);
    for (int i = 0; i < 10_003; i++) {
      output.status("status " + i);
    }
    output.flush();
    assertThat(text.toString()).hasLineCount(10_001).contains("3 lines dropped");
  }
}
