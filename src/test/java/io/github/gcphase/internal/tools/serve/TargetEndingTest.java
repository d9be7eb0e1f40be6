package io.github.gcphase.internal.tools.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.model.CurrentActivity;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.source.remote.CountersFile;
import io.github.gcphase.internal.source.remote.RemoteMonitor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetEndingTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "a shutdown, OTHER, Safepoint, 5, true, DELETED, EXIT, false",
    "a shutdown with no counters, OTHER, Safepoint, 5, true, NONE, EXIT, false",
    "a long safepoint with no counters, OTHER, Safepoint, 9000, true, NONE, UNKNOWN, true",
    "killed in a heap dump, OTHER, Safepoint, 9000, true, LEFT, NO_WARNING, true",
    "killed in a collection, MAJOR, Mark, 70, true, LEFT, NO_WARNING, true",
    "a crash in a collection, MAJOR, Mark, 70, false, DELETED, NO_WARNING, true",
    "a crash, IDLE, '', 0, true, DELETED, NO_WARNING, false",
    "a crash or a shutdown that the counters missed, IDLE, '', 0, false, DELETED, UNKNOWN, false",
    "killed while stopped, OTHER, Stopped by a signal, 5, true, NONE, NO_WARNING, false"
  })
  void infersTheEnding(
      String what,
      GcState state,
      String phase,
      long pauseMillis,
      boolean logging,
      CountersFile file,
      Ending.Kind kind,
      boolean inPause) {
    long nanos = pauseMillis * 1_000_000;
    CurrentActivity last = new CurrentActivity(state, nanos > 0, phase, "", nanos, nanos, 0, 0);
    assertThat(TargetEnding.of(new RemoteMonitor.Exit(last, logging, file, 42), null))
        .isEqualTo(
            inPause
                ? Ending.of(kind, 42).during(phase, "", (double) pauseMillis)
                : Ending.of(kind, 42));
  }
}
