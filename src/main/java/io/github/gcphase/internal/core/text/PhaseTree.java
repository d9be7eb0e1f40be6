package io.github.gcphase.internal.core.text;

import com.google.common.base.Strings;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.PhaseTiming;
import io.github.gcphase.TimelineTotal;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** A collection as indented text. */
public final class PhaseTree {
  private PhaseTree() {}

  /** Returns a one-line summary of the collection. */
  public static String headline(CollectionSummary collection) {
    String heap = heap(collection);
    return name(collection)
        + Text.bracketed(collection.cause())
        + (": took " + Text.millis(collection.durationMillis()))
        + (", paused " + Text.millis(collection.pauseMillis()))
        + (heap.isEmpty() ? "" : ", heap " + heap);
  }

  /** Returns such as {@code GC(7) YOUNG}. */
  public static String name(CollectionSummary collection) {
    return (id(collection) + " " + collection.kind()).strip();
  }

  /** Returns a phase with the kind of its collection, such as {@code young: Object Copy}. */
  public static String name(TimelineTotal phase) {
    return phase.key().replaceFirst("\\..*", "") + ": " + phase.name();
  }

  /** Returns such as {@code GC(7)}, or nothing. */
  public static String id(CollectionSummary collection) {
    return collection.gcId() < 0 ? "" : "GC(" + collection.gcId() + ")";
  }

  /** Returns the heap in use before and after, or nothing. */
  public static String heap(CollectionSummary collection) {
    return collection.heapBeforeBytes() < 0
        ? ""
        : Text.bytes(collection.heapBeforeBytes())
            + " -> "
            + Text.bytes(collection.heapAfterBytes());
  }

  /** Returns the headline and then one line a phase. */
  public static String describe(CollectionSummary collection) {
    return describe(collection, 0);
  }

  /**
   * As {@link #describe(CollectionSummary)}, without the phases that took less than the given time.
   */
  public static String describe(CollectionSummary collection, double leastMillis) {
    List<PhaseTiming> shown =
        collection.phases().stream()
            .filter(p -> p.level() == 0 || p.millis() < 0 || p.millis() >= leastMillis)
            .toList();
    int width = shown.stream().mapToInt(phase -> label(phase).length()).max().orElse(1);
    StringBuilder text = new StringBuilder(headline(collection)).append('\n');
    for (PhaseTiming phase : shown) {
      text.append(Strings.padEnd(label(phase), width, ' '));
      text.append(Strings.padStart(Text.millis(phase.millis()), 14, ' '));
      if (!isPause(phase)) {
        text.append("  concurrent");
      }
      if (phase.workers() > 1) {
        text.append(
            Text.format(
                "  average of %d workers, %.3f to %.3f",
                phase.workers(), phase.workerMinMillis(), phase.workerMaxMillis()));
      }
      text.append('\n');
    }
    return text.toString();
  }

  /**
   * Returns the root and the longest phases, in tree order and each with its parents. The pauses of
   * a concurrent cycle come first, however short: only they stop the application.
   *
   * @param limit the most phases to return
   */
  public static List<PhaseTiming> longest(
      CollectionSummary collection, double leastMillis, int limit) {
    List<PhaseTiming> phases = collection.phases();
    double[] weights = new double[phases.size()];
    Deque<Integer> parents = new ArrayDeque<>();
    for (int i = 0; i < phases.size(); i++) {
      PhaseTiming phase = phases.get(i);
      while (!parents.isEmpty() && phases.get(parents.peek()).level() >= phase.level()) {
        parents.pop();
      }
      boolean first = parents.isEmpty() || (isPause(phase) && !isPause(phases.get(parents.peek())));
      // G1 logs the sum of the workers' phases as one more phase, which would displace a real one.
      boolean sum = phase.name().equals("GC Worker Total");
      double millis = phase.millis() < 0 ? leastMillis : phase.millis();
      weights[i] = first ? Double.MAX_VALUE : sum ? Double.NEGATIVE_INFINITY : millis;
      for (int parent : parents) {
        weights[parent] = Math.max(weights[parent], weights[i]);
      }
      parents.push(i);
    }
    // The sort is stable, so a parent stays ahead of a child of the same weight.
    return IntStream.range(0, phases.size())
        .filter(i -> weights[i] >= leastMillis)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -weights[i]))
        .limit(Math.max(0, limit))
        .sorted()
        .map(phases::get)
        .toList();
  }

  /** Returns whether the application was stopped during the phase. */
  public static boolean isPause(PhaseTiming phase) {
    return phase.type().equals("PAUSE");
  }

  /** Returns the phase's name, indented by its level. */
  public static String label(PhaseTiming phase) {
    return "  ".repeat(phase.level())
        + Text.printable(phase.name())
        + (phase.count() > 1 ? " x" + phase.count() : "");
  }
}
