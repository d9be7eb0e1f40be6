package io.github.gcphase.internal.tools.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import io.github.gcphase.internal.tools.client.JsonBean;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OpenPauseTest {
  private static final Figure FIGURE =
      new Figure(new Rules().list(true).get(0), Rules.LONGEST_PAUSE, "ms");

  @Test
  void noPauseAndAnUntimedOneSayNothing() {
    assertThat(judge(0, -1)).isEmpty();
    assertThat(judge(-1, -1)).isEmpty();
  }

  @Test
  void aPauseIsJudgedByItsLengthSoFar() {
    assertThat(judge(3.9, 100))
        .contains(
            new Verdict(Severity.OK, "paused now for at least 3ms in Remark at an estimated 62%"));
    assertThat(judge(30_050.2, -1))
        .contains(
            new Verdict(
                Severity.CRITICAL,
                "paused now for at least 30050ms (critical: over 2000) in Remark"));
  }

  private static Optional<Verdict> judge(double pause, double remaining) {
    Map<String, Object> values =
        Map.of(
            "CurrentPauseMillis",
            pause,
            "CurrentPhase",
            "Remark",
            "CurrentCause",
            "",
            "PercentComplete",
            62.4,
            "RemainingMillis",
            remaining);
    return OpenPause.judge(JsonBean.of(new Gson().toJsonTree(values).getAsJsonObject()), FIGURE);
  }
}
