package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.CompletedPause;
import io.github.gcphase.internal.core.model.Phase;
import io.github.gcphase.internal.core.model.PhaseKey;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums each phase's own time: what is not spent in the phases inside it. */
final class PhaseSums {
  /** G1 logs this as a phase, but it is the sum of the phases beside it. */
  private static final String WORKER_TOTAL = "GC Worker Total";

  /** Some times are logged in whole milliseconds, so a child may seem longer than its parent. */
  private static final long ROUNDING_NANOS = 1_000_000;

  /** A cycle has a few pauses. Only a damaged log, whose cycles do not end, has more than this. */
  private static final int MAX_PAUSES_IN_CYCLES = 32;

  private final PeriodSeries periods;

  // The model makes each key once, and limits their number.
  private final IdentityHashMap<PhaseKey, Total> inPauses = new IdentityHashMap<>();
  private final IdentityHashMap<PhaseKey, Total> concurrent = new IdentityHashMap<>();

  /** The pauses of the cycles that are running. Their phases are known only when a cycle ends. */
  private final List<CompletedPause> pausesInCycles = new ArrayList<>();

  /** The position in the tree that is being added. */
  private int next;

  PhaseSums(PeriodSeries periods) {
    this.periods = periods;
  }

  void pauseEnded(CompletedPause pause) {
    if (pause.kind() != null && !pause.kind().isPause()) {
      pausesInCycles.add(pause);
      if (pausesInCycles.size() > MAX_PAUSES_IN_CYCLES) {
        pausesInCycles.remove(0);
      }
    }
  }

  /** Adds a collection's phases. Monitoring began at {@code start}, on the model's clock. */
  void add(CompletedCollection collection, long start) {
    next = 0;
    long unused = add(collection, null, start, UNKNOWN);
    for (int i = pausesInCycles.size() - 1; i >= 0; i--) {
      if (pausesInCycles.get(i).kind() == collection.kind()) {
        pausesInCycles.remove(i);
      }
    }
  }

  /**
   * Adds the next phase and those inside it, and returns what they take of their parent's time.
   *
   * @param pauseEnd the end of the cycle's pause that holds the phase, or unknown
   */
  private long add(
      CompletedCollection collection, @Nullable Phase parent, long start, long pauseEnd) {
    List<Phase> tree = collection.phases();
    Phase phase = tree.get(next++);
    PhaseKey key = phase.key();
    long end = pauseEnd;
    if (parent != null && phase.pause() && !parent.pause()) {
      for (CompletedPause pause : pausesInCycles) {
        if (pause.kind() == collection.kind() && pause.name().equals(phase.name())) {
          end = Units.between(start, pause.time());
        }
      }
    }
    long inside = 0;
    boolean hasChildren = false;
    while (next < tree.size() && tree.get(next).key().level() > key.level()) {
      inside = Units.plus(inside, add(collection, phase, start, end));
      hasChildren = true;
    }
    // G1 can log a phase that is longer than its pause, such as an "Other" of 9 s in 13 ms.
    boolean impossible =
        parent != null && parent.nanos() >= 0 && phase.nanos() - ROUNDING_NANOS > parent.nanos();
    if (phase.nanos() < 0 || impossible || phase.name().equals(WORKER_TOTAL)) {
      return inside;
    }
    IdentityHashMap<PhaseKey, Total> totals = phase.pause() ? inPauses : concurrent;
    Total total = totals.get(key);
    if (total == null) {
      // Some names occur under several parents.
      String prefix = parent == null || key.level() < 2 ? "" : parent.key().name() + " > ";
      Total.Table table = phase.pause() ? Total.Table.PAUSE_PHASES : Total.Table.CONCURRENT_PHASES;
      total = periods.newTotal(table, key.key(), prefix + key.name());
      totals.put(key, total);
    }
    long own = Math.max(0, phase.nanos() - inside);
    periods.addAt(end, total, phase.runs(), own);
    total.hasChildren |= hasChildren;
    return phase.nanos();
  }
}
