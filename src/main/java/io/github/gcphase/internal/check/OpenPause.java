package io.github.gcphase.internal.check;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * A pause that is going on, which {@code serve} can show and the window does not hold yet. Its
 * length is found by watching it: {@code ElapsedMillis} may count a concurrent cycle around it.
 *
 * @param values the last reading
 * @param watchedMillis for how long the pause in that reading has been seen
 */
record OpenPause(Map<String, Object> values, long watchedMillis) {
  static final List<String> ATTRIBUTES =
      List.of(
          "Paused",
          "PauseCount",
          "ElapsedMillis",
          "CurrentPhase",
          "CurrentCause",
          "PercentComplete",
          "RemainingMillis");

  private static final Duration POLL = Duration.ofMillis(100);

  interface Source {
    Map<String, Object> read() throws IOException;
  }

  /** Reads until there is no pause, the pause is critical by the rule, or patience runs out. */
  static OpenPause watch(Source source, Rule rule, Duration patience) throws IOException {
    long deadline = System.nanoTime() + patience.toNanos();
    OpenPause pause = new OpenPause(source.read(), 0);
    double firstSeen = pause.number("ElapsedMillis");
    while (pause.isOpen()
        && rule.severity(BigDecimal.valueOf(pause.watchedMillis)) != Severity.CRITICAL
        && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(POLL.toNanos());
      OpenPause next = new OpenPause(source.read(), 0);
      if (!next.continues(pause)) {
        return next;
      }
      pause = new OpenPause(next.values, (long) (next.number("ElapsedMillis") - firstSeen));
    }
    return pause;
  }

  Optional<Verdict> judge(Rule rule) {
    if (watchedMillis == 0) {
      return Optional.empty();
    }
    BigDecimal millis = BigDecimal.valueOf(watchedMillis);
    StringBuilder text = new StringBuilder("paused now for at least ");
    text.append(watchedMillis).append("ms").append(rule.remark(millis));
    text.append(" in ").append(values.get("CurrentPhase"));
    if (!Objects.equals(values.get("CurrentCause"), "")) {
      text.append(" for ").append(values.get("CurrentCause"));
    }
    if (number("RemainingMillis") >= 0) {
      text.append(" at an estimated ").append((int) number("PercentComplete")).append('%');
    }
    return Optional.of(new Verdict(rule.severity(millis), text.toString()));
  }

  private boolean isOpen() {
    return Objects.equals(values.get("Paused"), true);
  }

  private boolean continues(OpenPause before) {
    return isOpen()
        && number("PauseCount") == before.number("PauseCount")
        && number("ElapsedMillis") >= before.number("ElapsedMillis");
  }

  private double number(String name) {
    return values.get(name) instanceof Number number ? number.doubleValue() : -1;
  }
}
