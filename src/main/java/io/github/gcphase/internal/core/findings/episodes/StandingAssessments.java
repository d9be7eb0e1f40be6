package io.github.gcphase.internal.core.findings.episodes;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.CRITICAL;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.WARNING;

import com.google.common.primitives.Longs;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.Rise;
import io.github.gcphase.internal.core.findings.evidence.TimeLost;
import io.github.gcphase.internal.core.findings.evidence.TimeLostWindow;
import io.github.gcphase.internal.core.findings.rules.Assessment;
import org.jspecify.annotations.Nullable;

/** The assessments of one rule that still stand. Each severity expires on its own. */
final class StandingAssessments {
  /** Long enough for a poll to see it. */
  private static final long MIN_HOLD = 15 * SECOND;

  private static final long FAILURE_HOLD = 60 * SECOND;

  /**
   * Nagios polls every five minutes by default, and a long stop must not fall between two polls.
   */
  private static final long LONG_STOP_HOLD = 300 * SECOND;

  /** A finding that recurs within this time stays between its later occurrences. */
  private static final long RECURRING = 600 * SECOND;

  /** A cost that varies around its threshold must fall to this share of it to clear. */
  private static final double CLEARS_BELOW = 0.8;

  private static final long NEVER = Long.MAX_VALUE;

  private record Standing(Assessment assessment, long expiry, long hold) {}

  /** By severity: CRITICAL, WARNING, INFO. */
  private final @Nullable Standing[] standing = new Standing[3];

  private long lastAlert = NO_TIME;
  private long recurringHold;

  /** The share of the time that was lost when that last alerted. */
  private double alertShare = Double.NaN;

  /** Takes the rule's latest result, which is null if it found nothing. */
  void assessed(@Nullable Assessment latest, Evidence evidence, Cause cause) {
    long now = evidence.now();
    int level = latest == null ? standing.length : CRITICAL.compareTo(latest.severity());
    for (int i = 0; i < level; i++) {
      // Nearness to a limit is a state, so it stands until a reading says otherwise.
      Standing higher = standing[i];
      if (higher != null && higher.assessment.basis() == Assessment.Basis.NEAR_LIMIT) {
        long hold =
            cause == Cause.FULL_HEAP && isDisproved(higher.assessment.rise(), evidence)
                ? 0
                : higher.hold;
        standing[i] = new Standing(higher.assessment, Math.min(higher.expiry, now + hold), hold);
      }
    }
    if (latest == null) {
      return;
    }
    long hold = hold(latest, evidence, evidence.window(cause));
    if (latest.severity().atLeast(WARNING)) {
      if (standing[0] == null && standing[1] == null) {
        recurringHold =
            lastAlert != NO_TIME && now - lastAlert < RECURRING ? 2 * (now - lastAlert) : 0;
      }
      lastAlert = now;
      hold = Math.max(hold, recurringHold);
      boolean byShare =
          latest.basis() == Assessment.Basis.TIME_LOST
              && evidence.window(cause).latest().longCount() == 0;
      alertShare = byShare ? evidence.share(cause) : Double.NaN;
    }
    Standing warning = standing[1];
    if (level > 1 && warning != null && evidence.share(cause) >= CLEARS_BELOW * alertShare) {
      standing[1] =
          new Standing(warning.assessment, Math.max(warning.expiry, now + hold), warning.hold);
    }
    Standing before = standing[level];
    long expiry =
        Math.max(now + hold, before == null || before.expiry == NEVER ? now : before.expiry);
    standing[level] =
        new Standing(latest, latest.basis() == Assessment.Basis.NEAR_LIMIT ? NEVER : expiry, hold);
  }

  /** Half of the rise has been freed, or it has been over for longer than it took. */
  private static boolean isDisproved(@Nullable Rise rise, Evidence evidence) {
    return rise != null
        && (evidence.liveSet.reading() < (rise.sinceBytes() + rise.bytes()) / 2
            || (evidence.liveSet.rise() == null && evidence.now() - rise.time() > rise.nanos()));
  }

  private static long hold(Assessment assessment, Evidence evidence, TimeLostWindow window) {
    // A rise may be hidden for a while by garbage or by load, in proportion to its own length.
    long hold = Math.max(MIN_HOLD, assessment.rise() == null ? 0 : assessment.rise().nanos() / 6);
    TimeLost recent = window.recent();
    return switch (assessment.basis()) {
      case NEAR_LIMIT -> hold;
      case FAILURE -> Math.max(hold, FAILURE_HOLD);
      case TIME_LOST ->
          Longs.max(
              hold,
              evidence.windowNanos(),
              3 * recent.spanNanos() / Math.max(2, recent.count() - 1),
              Math.min(LONG_STOP_HOLD, 30 * window.latest().lostNanos()));
    };
  }

  @Nullable Assessment worst() {
    Standing worst = first();
    return worst == null ? null : worst.assessment;
  }

  /** When the worst assessment expires, or {@code Long.MAX_VALUE}. */
  long expiry() {
    Standing worst = first();
    return worst == null ? NEVER : worst.expiry;
  }

  private @Nullable Standing first() {
    return standing[0] != null ? standing[0] : standing[1] != null ? standing[1] : standing[2];
  }

  void expire(long time) {
    for (int i = 0; i < standing.length; i++) {
      Standing one = standing[i];
      standing[i] = one == null || one.expiry <= time ? null : one;
    }
  }
}
