package io.github.gcphase.internal.tools.compare;

import io.github.gcphase.internal.core.text.Text;
import java.util.function.ToDoubleFunction;

/**
 * One measure of both runs. What is unknown is -1.
 *
 * @param variationFactor by how much the runs' own variation can make the two differ
 */
record Difference(
    Measure measure, double before, double after, double variationFactor, Change change) {
  /** LOWER and HIGHER are differences that are neither good nor bad. */
  enum Change {
    BETTER,
    WORSE,
    LOWER,
    HIGHER,
    NO_DIFFERENCE,
    UNKNOWN
  }

  /**
   * The margin in standard deviations of one batch. For five independent batches that is 3.4
   * standard errors, which leaves 1% to chance.
   */
  private static final double DEVIATIONS = 1.5;

  /**
   * The compiled code, the heap's layout and the machine's speed can differ for a whole run, which
   * none of its batches shows. In CompareBench that moves a figure by up to this factor.
   */
  private static final double BETWEEN_RUNS = 1.15;

  /**
   * An incident makes a run's batches differ widely, and the worse it is, the more it would excuse.
   * Beyond this factor, sums over two whole runs differ by an incident and not by chance.
   */
  static final double MOST_BETWEEN_SUMS = 2.5;

  /** Makes a ratio to 0 finite, and changes others by less than it takes to show. */
  private static final double OFFSET_SHARE = 0.02;

  /**
   * A difference counts only if it passes the margin over the whole runs and also after their
   * warm-up, which is a larger part of a shorter run.
   *
   * @param sameLoad whether both allocated at the same rate
   */
  static Difference of(Measure measure, Run before, Run after, boolean sameLoad) {
    double first = before.value(measure);
    double second = after.value(measure);
    // JFR leaves out short safepoints, which other sources have.
    boolean unlike = measure == Measure.SAFEPOINT_PERCENT && before.isJfr() != after.isJfr();
    if (Double.isNaN(first) || Double.isNaN(second) || unlike) {
      return new Difference(measure, known(first), known(second), -1, Change.UNKNOWN);
    }
    if (first == 0 && second == 0) {
      return new Difference(measure, 0, 0, -1, Change.NO_DIFFERENCE);
    }
    double offset = Math.max(measure.least(), OFFSET_SHARE * Math.max(first, second));
    double margin = margin(measure, before, after, offset);
    double whole = Math.log((second + offset) / (first + offset));
    double warm =
        Math.log((after.warmValue(measure) + offset) / (before.warmValue(measure) + offset));
    if (isChanceCount(measure, before, after)) {
      return new Difference(measure, first, second, Math.exp(margin), Change.NO_DIFFERENCE);
    }
    Change change = Change.NO_DIFFERENCE;
    if (Math.min(whole, warm) > margin) {
      change = measure.isCost(sameLoad) ? Change.WORSE : Change.HIGHER;
    } else if (Math.max(whole, warm) < -margin) {
      change = measure.isCost(sameLoad) ? Change.BETTER : Change.LOWER;
    }
    return new Difference(measure, first, second, Math.exp(margin), change);
  }

  /** Returns the logarithm of the largest ratio that is no difference. */
  private static double margin(Measure measure, Run before, Run after, double offset) {
    double variance = before.variance(measure, offset) + after.variance(measure, offset);
    double margin = Math.log(BETWEEN_RUNS) + DEVIATIONS * Math.sqrt(variance);
    if (Double.isNaN(measure.shareAbove()) && !before.isShort() && !after.isShort()) {
      margin = Math.min(margin, Math.log(MOST_BETWEEN_SUMS));
    }
    if (measure == Measure.LONGEST_PAUSE_MILLIS) {
      // A longer run has more chances of a long pause.
      double lengths = Math.log(after.whole.millis() / before.whole.millis());
      margin += Math.abs(lengths) / Run.TAIL_INDEX;
    }
    return margin;
  }

  /**
   * Whether full collections at one rate could have fallen on the two runs as they did. They are so
   * rare that the batches do not show their variation.
   */
  private static boolean isChanceCount(Measure measure, Run before, Run after) {
    boolean perGib = measure == Measure.FULL_COLLECTIONS_PER_GIB;
    if (!perGib && measure != Measure.FULL_COLLECTIONS_PER_HOUR) {
      return false;
    }
    ToDoubleFunction<Batch> size = perGib ? Batch::allocatedGib : Batch::millis;
    double share = 1 / (1 + size.applyAsDouble(after.whole) / size.applyAsDouble(before.whole));
    long first = before.history.bean().getFullCollectionCount();
    long all = first + after.history.bean().getFullCollectionCount();
    // The 1 keeps a single collection from counting, however unequal the runs are.
    return Math.abs(first - all * share) <= 1 + 2 * Math.sqrt(all * share * (1 - share));
  }

  boolean differs() {
    return change != Change.NO_DIFFERENCE && change != Change.UNKNOWN;
  }

  String describe() {
    return Text.format(
        "%s %s from %s to %s",
        measure.label,
        after < before ? "fell" : "rose",
        measure.unit.format(before),
        measure.unit.format(after));
  }

  private static double known(double value) {
    return Double.isNaN(value) ? -1 : value;
  }
}
