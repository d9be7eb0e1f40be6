package io.github.gcphase.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OpenPauseTest {
  private static final Rule RULE = new Rules().orDefaults().get(0);

  @Test
  void aShortPauseLateInALongCycleIsNoAlert() throws IOException {
    assertThat(watch(List.of(reading(true, 7, 60_000), reading(false, 8, 60_100)))).isEmpty();
  }

  @Test
  void twoPausesAreNotTakenForOne() throws IOException {
    assertThat(watch(List.of(reading(true, 7, 10), reading(true, 8, 5000)))).isEmpty();
  }

  @Test
  void onlyTheWatchedPartOfAPauseCounts() throws IOException {
    assertThat(
            watch(
                List.of(
                    reading(true, 7, 60_000), reading(true, 7, 61_000), reading(true, 7, 62_050))))
        .contains(
            new Verdict(
                Severity.CRITICAL,
                "paused now for at least 2050ms (critical: over 2000) in Remark"));
  }

  private static Optional<Verdict> watch(List<Map<String, Object>> readings) throws IOException {
    return OpenPause.watch(readings.iterator()::next, RULE, Duration.ofHours(1)).judge(RULE);
  }

  private static Map<String, Object> reading(boolean paused, long pauses, double elapsed) {
    return Map.of(
        "Paused",
        paused,
        "PauseCount",
        pauses,
        "ElapsedMillis",
        elapsed,
        "CurrentPhase",
        "Remark",
        "CurrentCause",
        "",
        "RemainingMillis",
        -1.0);
  }
}
