package io.github.gcphase.internal.core.progress;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Kind;
import java.util.List;

/**
 * Each phase's share of a collection, for use until one of that kind has been measured in this JVM.
 * The shares are rounded means over heaps of several object shapes. A short phase is left out, and
 * counts as part of the one before it.
 */
final class DefaultPhasePlans {
  private static final String MARK = "Phase 1: Mark live objects";
  private static final String ADJUST = "Phase 3: Adjust pointers";

  private DefaultPhasePlans() {}

  /** Phase names differ between JDKs, so this uses the plan that matches most phases so far. */
  static PlanPosition locate(
      Collector collector, CollectionProgress running, double expectedNanos) {
    PlanPosition best = PlanPosition.whole(running.start, expectedNanos);
    for (PhasePlan plan : of(collector, running.kind)) {
      PlanPosition position = plan.locate(running, expectedNanos);
      if (position.matched() > best.matched()) {
        best = position;
      }
    }
    return best;
  }

  private static List<PhasePlan> of(Collector collector, Kind kind) {
    return switch (kind) {
      case FULL -> full(collector);
      case CONCURRENT_MARK -> marking(collector);
      case CYCLE, MINOR_CYCLE, MAJOR_CYCLE ->
          collector == Collector.SHENANDOAH ? shenandoah() : zgc(kind);
      default -> List.of();
    };
  }

  private static List<PhasePlan> full(Collector collector) {
    return switch (collector) {
      case G1 ->
          List.of(
              new PhasePlan()
                  .then(1, MARK, 0.66)
                  .then(1, "Phase 2: Prepare for compaction", 0.06)
                  .then(1, ADJUST, 0.18)
                  .then(1, "Phase 4: Compact heap", 0.1),
              new PhasePlan()
                  .then(1, MARK, 0.56)
                  .then(1, "Phase 2: Prepare compaction", 0.03)
                  .then(1, ADJUST, 0.2)
                  .then(1, "Phase 4: Compact heap", 0.04)
                  .then(1, "Phase 5: Reset Metadata", 0.17));
      case PARALLEL ->
          List.of(
              new PhasePlan().then(1, "Marking Phase", 0.47).then(1, "Compaction Phase", 0.53),
              new PhasePlan()
                  .then(1, "Marking Phase", 0.4)
                  .then(1, "Forward", 0.12)
                  .then(1, "Adjust Pointers", 0.2)
                  .then(1, "Compaction Phase", 0.28));
      case SHENANDOAH -> List.of(markCompact(0.46, 0.12, 0.27, 0.15));
      default -> List.of(markCompact(0.41, 0.24, 0.27, 0.08));
    };
  }

  private static PhasePlan markCompact(double mark, double compute, double adjust, double move) {
    return new PhasePlan()
        .then(1, MARK, mark)
        .then(1, "Phase 2: Compute new object addresses", compute)
        .then(1, ADJUST, adjust)
        .then(1, "Phase 4: Move objects", move);
  }

  private static List<PhasePlan> marking(Collector collector) {
    return collector == Collector.G1
        ? List.of(
            g1Marking("Concurrent Rebuild Remembered Sets"),
            g1Marking("Concurrent Rebuild Remembered Sets and Scrub Regions"))
        : List.of();
  }

  private static PhasePlan g1Marking(String rebuild) {
    return new PhasePlan()
        .then(1, "Concurrent Scan Root Regions", 0.05)
        .then(1, "Concurrent Mark", 0.55)
        .then(1, rebuild, 0.35)
        .then(1, "Pause Cleanup", 0.05);
  }

  private static List<PhasePlan> shenandoah() {
    return List.of(
        new PhasePlan()
            .then(1, "Concurrent marking", 0.7)
            .then(1, "Pause Final Mark", 0.02)
            .then(1, "Concurrent evacuation", 0.05)
            .then(1, "Concurrent update references", 0.23));
  }

  private static List<PhasePlan> zgc(Kind kind) {
    String young = "Young Generation";
    String old = "Old Generation";
    return switch (kind) {
      case MINOR_CYCLE -> List.of(generation(new PhasePlan(), young, 1));
      case MAJOR_CYCLE -> List.of(generation(generation(new PhasePlan(), young, 0.7), old, 0.3));
      default -> List.of(zgcPhases(new PhasePlan(), 1, 1));
    };
  }

  private static PhasePlan generation(PhasePlan plan, String name, double share) {
    return zgcPhases(plan.then(1, name, 0), 2, share);
  }

  private static PhasePlan zgcPhases(PhasePlan plan, int level, double share) {
    return plan.then(level, "Concurrent Mark", 0.8 * share)
        .then(level, "Concurrent Select Relocation Set", 0.05 * share)
        .then(level, "Concurrent Relocate", 0.15 * share);
  }
}
