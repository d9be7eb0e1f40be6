package io.github.gcphase.internal.local;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Remembers which pauses a log has told, by their place in the JVM's own count. The two sources
 * share no clock and no id, but both see the same pauses in the same order.
 */
final class Ledger {
  /** The pauses after {@code from} up to and with {@code to}. */
  private static final class Run {
    final long from;
    long to;

    Run(long from) {
      this.from = from;
      this.to = from;
    }
  }

  private final Deque<Run> runs = new ArrayDeque<>();

  /** A log starts, when the JVM has counted this many pauses. */
  void open(long counted) {
    runs.add(new Run(counted));
  }

  /** The latest log has told this many more, and the JVM has now counted this many. */
  void logged(long more, long counted) {
    // The limit keeps a pause that only the log knows from hiding a later one.
    Run run = runs.getLast();
    run.to = Math.min(run.to + more, Math.max(run.to, counted));
  }

  /** Whether this place lies after the start of the latest log. */
  boolean isSinceOpen(long ordinal) {
    return ordinal > runs.getLast().from;
  }

  /** Returns how many of the pauses that end at this place no log has told. */
  long untold(long ordinal, long count) {
    long untold = count;
    for (Run run : runs) {
      untold -= Math.max(0, Math.min(ordinal, run.to) - Math.max(ordinal - count, run.from));
    }
    return untold;
  }

  /** All pauses up to this place are settled. */
  void settled(long ordinal) {
    while (runs.size() > 1 && runs.getFirst().to <= ordinal) {
      runs.removeFirst();
    }
  }
}
