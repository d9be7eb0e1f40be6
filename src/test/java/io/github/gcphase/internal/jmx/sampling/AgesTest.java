package io.github.gcphase.internal.jmx.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgesTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "a leak, 20, 19, 21, true, false",
    "a leak from the middle third, 0, 24, 30, false, true",
    "a cache, 0, 0, 30, false, false",
    "a cache with long lives, 1, 7, 30, false, false",
    "a step, 0, 30, 1, false, false",
    "a warm-up, 30, 6, 2, false, false"
  })
  void shapes(String shape, int first, int middle, int last, boolean growing, boolean late) {
    Ages ages = new Ages(first, middle, last);
    assertThat(ages.isGrowing()).isEqualTo(growing);
    assertThat(ages.beganLate()).isEqualTo(late);
  }
}
