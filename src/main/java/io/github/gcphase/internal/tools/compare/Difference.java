package io.github.gcphase.internal.tools.compare;

import io.github.gcphase.internal.core.text.Text;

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
   * The margin in standard deviations of the batches. It is not divided by the root of their
   * number: compiled code, heap sizing and the machine's load stay for a whole run, so two runs
   * differ about as much as two batches do, however long they are.
   */
  private static final double DEVIATIONS = Double.parseDouble(System.getProperty("dev", "2"));

  /** Two runs also differ in ways that neither shows by itself, such as the layout of the heap. */
  private static final double LEAST_MARGIN =
      Math.log(Double.parseDouble(System.getProperty("least", "1.1")));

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
    if (Double.isNaN(first) || Double.isNaN(second)) {
      return new Difference(measure, known(first), known(second), -1, Change.UNKNOWN);
    }
    if (first == 0 && second == 0) {
      return new Difference(measure, 0, 0, -1, Change.NO_DIFFERENCE);
    }
    double offset = Math.max(measure.unit.least, OFFSET_SHARE * Math.max(first, second));
    double spread = Math.hypot(before.spread(measure, offset), after.spread(measure, offset));
    double margin = Math.hypot(DEVIATIONS * spread, LEAST_MARGIN);
    double whole = Math.log((second + offset) / (first + offset));
    double warm =
        Math.log((after.warmValue(measure) + offset) / (before.warmValue(measure) + offset));
    Change change = Change.NO_DIFFERENCE;
    if (Math.min(whole, warm) > margin) {
      change = measure.isCost(sameLoad) ? Change.WORSE : Change.HIGHER;
    } else if (Math.max(whole, warm) < -margin) {
      change = measure.isCost(sameLoad) ? Change.BETTER : Change.LOWER;
    }
    return new Difference(measure, first, second, Math.exp(margin), change);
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
