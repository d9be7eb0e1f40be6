package io.github.gcphase.lives;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The findings on lives whose true live set, or whose cause of trouble, is known. */
final class LivesTest {
  private static final Path CAUSES = Corpus.FOLDER.resolve("causes");

  @Test
  void generatedLivesOfEveryShapeUnderEveryCollector() {
    Scoreboard scores = new Scoreboard();
    for (Gc collector : Gc.values()) {
      for (Shape shape : Shape.values()) {
        scores.add(Generator.life(collector, shape, 0));
      }
    }
    assertThat(scores.count(Target.WARNS_IN_TIME)).isGreaterThan(2L * Gc.values().length);
    assertThat(scores.failures()).as(scores.table()).isEmpty();
  }

  @Test
  void livesRecordedFromRealJvms() throws IOException {
    Scoreboard scores = Corpus.score(Corpus.FOLDER);
    assertThat(scores.count(Target.WARNS_IN_TIME)).isGreaterThan(20);
    assertThat(scores.failures()).as(scores.table()).isEmpty();
  }

  static List<LabelledLog> logsWithAKnownCause() throws IOException {
    return LabelledLog.read(CAUSES.resolve("index.tsv"));
  }

  @ParameterizedTest
  @MethodSource
  void logsWithAKnownCause(LabelledLog log) throws IOException {
    assertThat(log.misses(CAUSES)).isEmpty();
  }
}
