package io.github.gcphase.findings;

import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads from a JVM's own log the time lost to the causes that a busy machine brings about in any
 * program. It shares no code with the product.
 */
final class ScenarioWitness {
  private static final String PAUSE = "GC\\(\\d+\\) (?:[yYO]: )?Pause .* ([\\d.]+)ms";
  private static final String TIMED_PAUSE = PAUSE + "\n.*User=([\\d.]+)s Sys=([\\d.]+)s";
  private static final String STALL =
      "(?:Allocation Stall \\(|Pause Degenerated|Pause Full).* ([\\d.]+)ms";

  private ScenarioWitness() {}

  /** Returns 0 for any other code. */
  static double lostMillis(String code, String log) {
    return switch (code) {
      case "CPU_STARVED" ->
          sum(
              log,
              TIMED_PAUSE,
              p -> number(p, 1) > 1000 * (number(p, 2) + number(p, 3)) ? number(p, 1) : 0);
      case "KERNEL_TIME" ->
          sum(log, TIMED_PAUSE, p -> number(p, 3) > number(p, 2) ? number(p, 1) : 0);
      case "SLOW_SAFEPOINT" -> sum(log, "Reaching safepoint: (\\d+) ns", p -> number(p, 1) / 1e6);
      case "ALLOCATION_STALL" -> sum(log, STALL, p -> number(p, 1));
      case "LONG_PAUSE" -> sum(log, PAUSE, p -> number(p, 1) >= 500 ? number(p, 1) : 0);
      case "GC_OVERHEAD" -> pausedMillis(log) >= 0.05 * uptimeMillis(log) ? pausedMillis(log) : 0;
      default -> 0;
    };
  }

  /** The share of its life that the JVM was stopped or stalled, for any cause. */
  static double lostShare(String log) {
    double stopped = sum(log, "Safepoint \".* Total: (\\d+) ns", p -> number(p, 1) / 1e6);
    double stalled = sum(log, "Allocation Stall \\(main\\) ([\\d.]+)ms", p -> number(p, 1));
    return (stopped + stalled) / uptimeMillis(log);
  }

  private static double pausedMillis(String log) {
    return sum(log, PAUSE, pause -> number(pause, 1));
  }

  private static double uptimeMillis(String log) {
    return Pattern.compile("(?m)^\\[([\\d.]+)s\\]")
        .matcher(log)
        .results()
        .mapToDouble(stamp -> 1000 * number(stamp, 1))
        .max()
        .orElseThrow();
  }

  private static double sum(String log, String pattern, ToDoubleFunction<MatchResult> millis) {
    return Pattern.compile(pattern).matcher(log).results().mapToDouble(millis).sum();
  }

  private static double number(MatchResult match, int group) {
    return Double.parseDouble(match.group(group));
  }
}
