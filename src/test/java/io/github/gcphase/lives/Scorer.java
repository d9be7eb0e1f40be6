package io.github.gcphase.lives;

import static io.github.gcphase.lives.Observation.LEAK;

import com.google.errorprone.annotations.FormatMethod;
import io.github.gcphase.Finding;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.lives.Observation.Poll;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Judges the findings on one life by its true live set. Times are shares of the life. */
final class Scorer {
  /** Fewer collections of the old generation than this neither show a rise nor disprove one. */
  private static final int MEASUREMENTS = 4;

  private static final Pattern MAY_BE_A_FILL =
      Pattern.compile("cache|first fill|not yet|cannot yet", Pattern.CASE_INSENSITIVE);

  /** For each target that applies, how it was missed; empty if it was met. */
  final Map<Target, String> misses = new EnumMap<>(Target.class);

  /** The range of the forecast at the first alert, as a share of the time left; else NaN. */
  double forecastWidth = Double.NaN;

  boolean alertedOnFirstFill;

  private final Life life;
  private final Curve curve;
  private final Observation seen;

  Scorer(Life life, Observation seen) {
    this.life = life;
    this.seen = seen;
    curve = life.curve();
    double early = 0;
    while (early < 1 && (early < curve.onset() || curve.at(early) < 0.4)) {
      early += 0.0005;
    }
    never(Target.NO_EARLY_ALERT, 0, early, Scorer::alerts);
    if (curve.shape().leaks()) {
      scoreLeak();
    } else {
      scoreHealthy();
    }
  }

  private void scoreLeak() {
    double onset = curve.onset();
    double deadline = curve.leakReaches(2.0 / 3);
    Optional<Poll> first = first(onset, 2, Scorer::alerts);
    if (seen.measurements(onset, deadline) >= MEASUREMENTS) {
      judge(
          Target.WARNS_IN_TIME,
          first.isPresent() && first.get().time() <= deadline,
          "due at %.3f, came %s",
          deadline,
          first.map(this::describe).orElse("never"));
    }
    first.ifPresent(
        poll -> never(Target.KEEPS_WARNING, Math.max(deadline, poll.time()), 2, p -> !alerts(p)));
    if (seen.measurements(onset, 2) < MEASUREMENTS) {
      return;
    }
    double since = seen.verdict.alert(LEAK).map(f -> share(f.sinceMillis())).orElse(Double.NaN);
    judge(Target.ONSET, Math.abs(since - onset) <= 0.15, "%.3f, dated %.3f", onset, since);
    scoreForecast(
        first.map(Poll::trend).orElse(LiveSetTrend.NONE), first.map(Poll::time).orElse(1.0));
    double near = curve.earliestFull() - (curve.earliestFull() - onset) / 4;
    never(Target.CRITICAL_ONLY_NEAR_END, 0, near, Poll::isCritical);
    if (curve.high() >= 0.93) {
      judge(Target.CRITICAL_AT_END, first(near, 2, Poll::isCritical).isPresent(), "never");
    }
  }

  private void scoreForecast(LiveSetTrend trend, double time) {
    double from = share(trend.earliestFullMillis());
    double to = share(trend.latestFullMillis());
    double full = curve.leakReaches(1);
    judge(
        Target.FORECAST,
        from >= 0 && from <= full && to >= curve.earliestFull(),
        "full at %.3f, forecast at %.3f for %.3f to %.3f",
        full,
        time,
        from,
        to);
    forecastWidth = from >= 0 && to >= 0 ? (to - from) / (full - time) : Double.NaN;
  }

  private void scoreHealthy() {
    double disproved = disproved();
    List<Finding> early =
        seen.polls.stream()
            .filter(poll -> poll.time() < disproved)
            .flatMap(poll -> poll.alert(LEAK).stream())
            .toList();
    alertedOnFirstFill = !early.isEmpty();
    if (alertedOnFirstFill) {
      judge(
          Target.FIRST_FILL_WORDED,
          MAY_BE_A_FILL.matcher(early.get(0).summary()).find(),
          "%s",
          early.get(0).summary());
    }
    if (disproved < 1) {
      never(Target.NO_LEAK_ALERT, disproved, 2, Scorer::alerts);
      never(Target.NO_FORECAST, disproved, 2, Poll::hasForecast);
      judge(
          Target.CLEAN_VERDICT,
          !alerts(seen.verdict) && !seen.verdict.hasForecast(),
          "%s",
          describe(seen.verdict));
    }
    if (curve.shape() == Shape.LITTLE_ROOM) {
      if (seen.pausedShare >= 0.1) {
        judge(
            Target.HEAP_TOO_SMALL,
            seen.verdict.alert("HEAP_TOO_SMALL").isPresent(),
            "paused %.2f, %s",
            seen.pausedShare,
            describe(seen.verdict));
      }
    } else if (seen.pausedShare < 0.02) {
      // Soft references do fill the heap, and collections then cost time for a while.
      List<String> codes =
          curve.shape() == Shape.SOFT_CACHE
              ? List.of("OUT_OF_MEMORY")
              : List.of("OUT_OF_MEMORY", "HEAP_TOO_SMALL", "GC_OVERHEAD");
      never(Target.NO_OTHER_ALERT, 0, 2, p -> codes.stream().anyMatch(c -> p.alert(c).isPresent()));
    }
  }

  /** The first fill has been over for as long as it took, and enough collections have shown it. */
  private double disproved() {
    double end = curve.firstFillEnd();
    // The JVM's clearing of soft references is proof enough, and the next fill starts at once.
    double waited = curve.shape() == Shape.SOFT_CACHE ? end : end + (end - curve.onset());
    return seen.polls.stream()
        .filter(poll -> poll.measured() && poll.time() > end)
        .skip(MEASUREMENTS - 1)
        .findFirst()
        .map(poll -> Math.max(waited, poll.time()))
        .orElse(2.0);
  }

  private void never(Target target, double from, double to, Predicate<Poll> wrong) {
    misses.put(target, first(from, to, wrong).map(this::describe).orElse(""));
  }

  @FormatMethod
  private void judge(Target target, boolean met, String miss, Object... figures) {
    misses.put(target, met ? "" : String.format(Locale.ROOT, miss, figures));
  }

  private Optional<Poll> first(double from, double to, Predicate<Poll> test) {
    return seen.polls.stream()
        .filter(p -> p.time() >= from && p.time() < to)
        .filter(test)
        .findFirst();
  }

  private String describe(Poll poll) {
    return String.format(
        Locale.ROOT,
        "at %.3f with %.2f alive: %s%s",
        poll.time(),
        curve.at(Math.min(0.9999, poll.time())),
        poll.findings().values().stream().map(f -> f.severity() + " " + f.code()).toList(),
        poll.hasForecast() ? " and a forecast" : "");
  }

  private double share(double millis) {
    return millis < 0 ? -1 : millis / 1000 / life.seconds();
  }

  private static boolean alerts(Poll poll) {
    return poll.alert(LEAK).isPresent();
  }
}
