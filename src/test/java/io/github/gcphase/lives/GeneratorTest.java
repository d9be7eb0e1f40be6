package io.github.gcphase.lives;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.replay.Logs;
import io.github.gcphase.lives.Observation.Poll;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A score means something only if the parser reads the generated logs as they were meant. */
final class GeneratorTest {
  @ParameterizedTest
  @EnumSource
  void everyPauseIsReadAndNoReadingIsBelowTheTruth(Gc collector) throws IOException {
    Life life = Generator.life(collector, Shape.LEAK, 1);
    GcPhaseMXBean bean = Logs.replay(life.log()).bean();
    assertThat(bean.getPauseCount())
        .isEqualTo(
            life.log().lines().filter(l -> l.contains(" Pause ") && l.endsWith("ms")).count());

    List<Poll> readings = new Observation(life).polls.stream().filter(Poll::measured).toList();
    assertThat(readings).hasSizeGreaterThan(3);
    // The live set strays from its curve by up to 0.025 of the room, as a standard deviation.
    assertThat(readings)
        .allMatch(p -> p.heapAfter() / life.roomBytes() > life.curve().at(p.time()) - 0.1);
    assertThat(Generator.life(collector, Shape.LEAK, 1)).isEqualTo(life);
  }
}
