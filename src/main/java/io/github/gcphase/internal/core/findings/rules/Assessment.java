package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.NONE;

import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import io.github.gcphase.internal.core.findings.evidence.Rise;
import io.github.gcphase.internal.core.findings.evidence.TimeLost;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A rule's result.
 *
 * @param rise what the result rests on, if it is a rise
 * @param summary words the result for the time that was lost. It runs only when someone reads it,
 *     so it must capture immutable values
 */
public record Assessment(
    FindingSeverity severity,
    Basis basis,
    @Nullable Rise rise,
    Measurements measured,
    Function<TimeLost, String> summary) {
  /** Why a finding is as severe as it is. */
  public enum Basis {
    TIME_LOST,
    /** An allocation has failed. */
    FAILURE,
    /** A memory area is near its limit, or on its way there. Later readings can disprove it. */
    NEAR_LIMIT
  }

  /** Returns null for {@code NONE}. */
  static @Nullable Assessment ofTimeLost(
      FindingSeverity severity, Evidence evidence, Function<TimeLost, String> summary) {
    return severity == NONE
        ? null
        : new Assessment(severity, Basis.TIME_LOST, null, evidence.measurements(), summary);
  }
}
