package io.github.gcphase.internal.model;

import static io.github.gcphase.internal.model.Units.UNKNOWN;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Estimates how far a collection is, from the earlier ones of its kind. */
final class Progress {
  /** The weight of the newest collection. */
  private static final double LEARNING_RATE = 0.4;

  /**
   * For each kind, the usual time of each top phase for a byte of heap in use, in the order they
   * run.
   */
  private final Map<Kind, Map<String, Double>> usual = new EnumMap<>(Kind.class);

  void learn(Running running, Finished finished) {
    Map<String, Double> before = usual.getOrDefault(finished.kind(), Map.of());
    Map<String, Double> rates = new LinkedHashMap<>();
    for (Phase phase : finished.phases()) {
      if (phase.key().level() == 1 && phase.nanos() >= 0) {
        double rate = phase.nanos() / scale(running);
        double old = before.getOrDefault(phase.name(), rate);
        rates.put(phase.name(), old + LEARNING_RATE * (rate - old));
      }
    }
    usual.put(finished.kind(), rates);
  }

  /** Returns the time left, or unknown with nothing to go by. */
  long remainingNanos(Running running, long now) {
    Map<String, Double> rates = usual.get(running.kind);
    if (rates == null || rates.isEmpty() || !running.whole) {
      return UNKNOWN;
    }
    Map<String, Double> ahead = new HashMap<>(rates);
    double left = 0;
    for (Span span : running.spans) {
      Double rate = span.level == 1 ? ahead.remove(span.name) : null;
      if (rate != null && span.nanos < 0) {
        left += Math.max(0, rate * scale(running) - Units.between(span.start, now));
      }
    }
    for (double rate : ahead.values()) {
      left += rate * scale(running);
    }
    return (long) left;
  }

  private static double scale(Running running) {
    return Math.max(running.heapAtStart, 1 << 20);
  }
}
