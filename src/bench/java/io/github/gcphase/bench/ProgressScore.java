package io.github.gcphase.bench;

import com.google.common.math.Quantiles;
import com.google.common.math.StatsAccumulator;
import io.github.gcphase.bench.ProgressLog.Collection;
import io.github.gcphase.bench.ProgressRun.Poll;
import io.github.gcphase.bench.ProgressWorkload.Shape;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The polls of one collector's runs, scored against their logs. */
final class ProgressScore {
  private final String collector;
  private final Errors first = new Errors();
  private final Errors afterFirst = new Errors();
  private final Errors afterThird = new Errors();
  private final Errors all = new Errors();
  private final List<Poll> inside = new ArrayList<>();
  private final List<Long> insideNanos = new ArrayList<>();
  private final List<Long> idleNanos = new ArrayList<>();

  /** Mean errors in points, to which each collection counts the same. */
  private static final class Errors {
    final StatsAccumulator ours = new StatsAccumulator();
    final StatsAccumulator baseline = new StatsAccumulator();
    final Map<Shape, StatsAccumulator> byShape = new EnumMap<>(Shape.class);

    void add(Shape shape, double error) {
      ours.add(error);
      byShape.computeIfAbsent(shape, unused -> new StatsAccumulator()).add(error);
    }

    void add(Shape shape, double error, double baselineError) {
      add(shape, error);
      baseline.add(baselineError);
    }
  }

  ProgressScore(String collector) {
    this.collector = collector;
  }

  void add(Shape shape, ProgressRun run, List<Collection> scored) {
    run.idle().forEach(poll -> idleNanos.add(poll.nanos()));
    for (int i = 0; i < scored.size(); i++) {
      Collection collection = scored.get(i);
      // By the time of asking, so that an answer that waits for the pause's end counts too.
      run.busy().stream()
          .filter(poll -> collection.holds(poll.sent()))
          .forEach(poll -> insideNanos.add(poll.nanos()));
      List<Poll> polls = run.inside(collection);
      if (polls.isEmpty()) {
        continue;
      }
      inside.addAll(polls);
      double error = error(collection, polls, Poll::percent);
      all.add(shape, error);
      if (i == 0) {
        first.add(shape, error);
        continue;
      }
      double last = scored.get(i - 1).nanos();
      double baseline =
          error(
              collection,
              polls,
              poll -> Math.min(99.9, 100 * (poll.time() - collection.start()) / last));
      afterFirst.add(shape, error, baseline);
      if (i >= 3) {
        afterThird.add(shape, error, baseline);
      }
    }
  }

  void printFull() {
    double right =
        100.0
            * inside.stream().filter(poll -> poll.state().equals("MAJOR") && poll.paused()).count()
            / inside.size();
    print("right state, %", right, ">= 97", right >= 97, inside.size() + " polls");
    double busy = Quantiles.percentiles().index(99).compute(insideNanos) / 1e6;
    double idle = Quantiles.percentiles().index(99).compute(idleNanos) / 1e6;
    String latencies =
        String.format(
            Locale.ROOT,
            "%.2f ms over %.2f ms; medians %.2f and %.2f",
            busy,
            idle,
            Quantiles.median().compute(insideNanos) / 1e6,
            Quantiles.median().compute(idleNanos) / 1e6);
    print("p99 latency over idle", busy / idle, "<= 2", busy <= 2 * idle, latencies);
    print("error, full after third", afterThird, 5);
    print("error, first full", first, 8);
  }

  void printCycles() {
    print("error, all cycles", all, 10);
    print("error, cycles after first", afterFirst, 10);
  }

  private static double error(
      Collection collection, List<Poll> polls, ToDoubleFunction<Poll> estimate) {
    return polls.stream()
        .mapToDouble(
            poll ->
                Math.abs(
                    estimate.applyAsDouble(poll)
                        - 100.0 * (poll.time() - collection.start()) / collection.nanos()))
        .average()
        .orElseThrow();
  }

  private void print(String what, Errors errors, int target) {
    String baseline =
        errors.baseline.count() == 0
            ? ""
            : String.format(Locale.ROOT, "baseline %.1f; ", errors.baseline.mean());
    String shapes =
        errors.byShape.values().stream()
            .map(shape -> String.format(Locale.ROOT, "%.1f", shape.mean()))
            .collect(Collectors.joining(" "));
    double mean = errors.ours.mean();
    String note = baseline + errors.ours.count() + " collections; by shape " + shapes;
    print(what, mean, "<= " + target, mean <= target, note);
  }

  private void print(String what, double value, String target, boolean met, String note) {
    System.out.printf(
        Locale.ROOT,
        "%-10s %-25s %6.2f  %-5s %-6s  %s%n",
        collector,
        what,
        value,
        target,
        met ? "met" : "MISSED",
        note);
  }
}
