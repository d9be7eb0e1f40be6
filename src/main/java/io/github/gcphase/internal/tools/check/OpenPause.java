package io.github.gcphase.internal.tools.check;

import io.github.gcphase.GcPhaseMXBean;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * A pause that has not ended. Only {@code serve} can report one, and {@code RecentPauseMaxMillis}
 * does not include it yet.
 */
final class OpenPause {
  static final List<String> ATTRIBUTES =
      List.of(
          "CurrentPauseMillis",
          "CurrentPhase",
          "CurrentCause",
          "PercentComplete",
          "RemainingMillis");

  private OpenPause() {}

  /** Applies the figure's ranges to the pause, if it is the figure of the longest pause. */
  static Optional<Verdict> judge(GcPhaseMXBean now, Figure figure) {
    Rule rule = figure.rule();
    BigDecimal millis = BigDecimal.valueOf((long) now.getCurrentPauseMillis());
    if (!figure.name().equals(Rules.LONGEST_PAUSE)
        || !rule.hasThreshold()
        || millis.signum() <= 0) {
      return Optional.empty();
    }
    StringBuilder text = new StringBuilder("paused now for at least ");
    text.append(millis).append("ms").append(rule.remark(millis));
    text.append(" in ").append(now.getCurrentPhase());
    if (!now.getCurrentCause().isEmpty()) {
      text.append(" for ").append(now.getCurrentCause());
    }
    if (now.getRemainingMillis() >= 0) {
      text.append(" at an estimated ").append((int) now.getPercentComplete()).append('%');
    }
    return Optional.of(new Verdict(rule.severity(millis), text.toString()));
  }
}
