package io.github.gcphase.internal.parse.jfr;

import static java.util.Comparator.comparingLong;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.WorkerTimes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * A pause, a concurrent phase, or a part of one.
 *
 * @param level as in the name of JFR's event: 0 for GCPhasePause, 1 for GCPhasePauseLevel1
 */
record JfrPhase(String name, boolean pause, int level, long start, long end, List<JfrPhase> parts) {
  /** Returns the outermost phases. They are nested by time, as Shenandoah's levels are all 0. */
  static List<JfrPhase> nest(List<JfrPhase> phases) {
    phases.sort(
        comparingLong(JfrPhase::start)
            .thenComparingLong(p -> -p.end)
            .thenComparingInt(JfrPhase::level));
    List<JfrPhase> outermost = new ArrayList<>();
    Deque<JfrPhase> open = new ArrayDeque<>();
    for (JfrPhase phase : phases) {
      while (!open.isEmpty() && (open.getFirst().end < phase.end || phase.isOutermostPause())) {
        open.pop();
      }
      if (!open.isEmpty()) {
        open.getFirst().parts.add(phase);
      } else if (phase.level == 0) {
        outermost.add(phase);
      }
      open.push(phase);
    }
    return outermost;
  }

  boolean isOutermostPause() {
    return pause && level == 0;
  }

  void report(long id, int depth, Consumer<Event> sink) {
    sink.accept(
        new Event.PhaseReport(
            id, name, isOutermostPause(), depth, end, end - start, WorkerTimes.NONE));
    parts.forEach(part -> part.report(id, depth + 1, sink));
  }
}
