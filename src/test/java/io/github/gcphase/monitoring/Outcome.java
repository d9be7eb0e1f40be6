package io.github.gcphase.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.testing.Child;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a program that has ended left behind. */
record Outcome(int exit, String out, String err) {
  private static final List<String> STATES = List.of("OK", "WARNING", "CRITICAL", "UNKNOWN");

  static Outcome of(Child started) throws IOException {
    try (started) {
      return new Outcome(started.awaitExit(), started.out(), started.err());
    }
  }

  static Outcome run(String... command) throws IOException {
    return of(Child.start(List.of(command)));
  }

  /** Runs {@code check}, with a timeout that a busy machine does not reach unless one is given. */
  static Outcome check(String... arguments) throws IOException {
    return of(
        Child.gcphase(
            Stream.concat(Stream.of("check", "-t", "100"), Stream.of(arguments))
                .toArray(String[]::new)));
  }

  @CanIgnoreReturnValue
  String succeeded() {
    assertThat(exit).as("exit code of %s", this).isZero();
    return out;
  }

  /** Asserts a plugin's state, its exit code, and one line of output that holds these parts. */
  @CanIgnoreReturnValue
  Outcome is(String state, String... parts) {
    assertThat(out).startsWith("GCPHASE " + state + " - ").hasLineCount(1).contains(parts);
    assertThat(exit).isEqualTo(STATES.indexOf(state));
    assertThat(err).isEmpty();
    return this;
  }

  /** Returns the number that follows this text in the output. */
  double numberAfter(String text) {
    Matcher number = Pattern.compile(Pattern.quote(text) + "(-?[\\d.]+(E-?\\d+)?)").matcher(out);
    assertThat(number.find()).as("a number after '%s' in %s", text, this).isTrue();
    return Double.parseDouble(number.group(1));
  }
}
