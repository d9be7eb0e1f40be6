package io.github.gcphase.internal.core.progress;

import io.github.gcphase.internal.core.progress.CollectionProgress.Milestone;

/**
 * One step of a {@link PhasePlan}: the time from the start of one phase to the start of the next.
 */
final class PlanStep {
  /** The phase's name without the part in brackets, which differs between collections. */
  final String name;

  final int level;

  /** Its mean length when it runs, in the unit of its plan. */
  double length;

  /**
   * From 0 to 1. Not every phase always runs: Shenandoah skips evacuation if marking freed enough.
   */
  double probability;

  PlanStep(String name, int level, double length, double probability) {
    this.name = name;
    this.level = level;
    this.length = length;
    this.probability = probability;
  }

  boolean startsWith(Milestone phase) {
    return phase.level() == level
        && phase.name().startsWith(name)
        && (phase.name().length() == name.length() || phase.name().startsWith(" (", name.length()));
  }

  /**
   * Adds one run to the means. The caller has already decayed {@link #probability} by this weight.
   */
  void ran(long nanos, double weight) {
    probability += weight;
    // A geometric mean, which one disturbed run moves less.
    length = length > 0 ? length * Math.pow((nanos + 1) / length, weight / probability) : nanos;
  }
}
