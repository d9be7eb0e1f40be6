package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.NONE;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.WARNING;

import io.github.gcphase.internal.core.findings.evidence.AreaUsage;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import io.github.gcphase.internal.core.findings.evidence.Rise;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Assesses a memory area outside the heap: it is near its limit, rises, or triggers collections.
 */
final class AreaPressure {
  /** Little more can be allocated from here, and fragmentation may take the rest. */
  private static final double NEARLY_FULL = 0.9;

  private AreaPressure() {}

  /**
   * Returns null if there is no pressure.
   *
   * @param whenFull the severity once an allocation has failed
   * @param failure the sentence that says so
   * @param trigger what starts the collections that are charged to the cause
   */
  static @Nullable Assessment assess(
      Evidence evidence,
      Cause cause,
      AreaUsage usage,
      Function<Measurements, Measurements.Area> figures,
      FindingSeverity whenFull,
      String failure,
      String trigger) {
    // An area that is freed whenever it fills is in ordinary use.
    boolean near =
        usage.limit() > 0
            && usage.bytes() >= NEARLY_FULL * usage.limit()
            && usage.fallenFrom() < NEARLY_FULL * usage.bytes();
    boolean failed = usage.hasFailed() || (near && usage.level() >= 0.99 * usage.limit());
    FindingSeverity byUse =
        failed ? whenFull : Harm.worse(near ? WARNING : NONE, Harm.ofRise(evidence, usage));
    FindingSeverity byTime = Harm.ofTimeLost(evidence, cause, Harm.AVOIDABLE);
    if (byUse == NONE && byTime == NONE) {
      return null;
    }
    Measurements measured = evidence.measurements();
    Measurements.Area area = figures.apply(measured);
    Rise rise = byUse == NONE ? null : usage.rise();
    return new Assessment(
        Harm.worse(byUse, byTime),
        failed
            ? Assessment.Basis.FAILURE
            : byUse.atLeast(byTime) ? Assessment.Basis.NEAR_LIMIT : Assessment.Basis.TIME_LOST,
        rise,
        measured,
        lost ->
            ((area.bytes() < 0
                        ? ""
                        : area.name() + " holds " + Phrases.of(area.bytes(), area.limit()) + ". ")
                    + (rise == null ? "" : "It " + Phrases.rise(rise) + " ")
                    + (failed ? failure + " " : "")
                    + (lost.count() == 0 ? "" : trigger + ": " + Phrases.stops(lost, "pause")))
                .strip());
  }
}
