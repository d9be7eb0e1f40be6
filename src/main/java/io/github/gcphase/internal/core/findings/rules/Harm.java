package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.event.Units.DAY;
import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.CRITICAL;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.INFO;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.NONE;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.WARNING;

import io.github.gcphase.internal.core.findings.evidence.AreaUsage;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.Rise;
import io.github.gcphase.internal.core.findings.evidence.TimeLost;

/** The severity of time lost, and of nearness to a limit. All rules share these thresholds. */
public final class Harm {
  static final double NOTICEABLE = Evidence.NOTICEABLE;

  /** Stops for something that a healthy JVM never needs alert from this share. */
  static final double AVOIDABLE = 0.03;

  /** Running out of room inside a collection or a cycle is the last step before long stops. */
  static final double LACK_OF_ROOM = 0.01;

  /** An application that loses a quarter of its time falls behind its load. */
  private static final double CRITICAL_SHARE = 0.25;

  /** Health checks and clients commonly give up after this time. */
  private static final long CRITICAL_STOP = 5 * SECOND;

  /** A cause recurs once it has had three stops, and not all in one busy moment. */
  private static final long RECURRING = 2 * SECOND;

  /** Up to two thirds of its limit an area has ample room, so a rise alerts just before that. */
  private static final double ALERT_LEVEL = 0.64;

  /** A cache or a job that fills within a minute is ordinary, so such a rise must come nearer. */
  private static final long SHORT_RISE = 60 * SECOND;

  private static final double SHORT_RISE_ALERT_LEVEL = 0.85;

  /** From here one peak of load fills the area, however slow the rise. */
  private static final double NEXT_TO_FULL = 0.92;

  private Harm() {}

  /** Judges the stop that has just been charged to this cause, and the recent ones with it. */
  static FindingSeverity ofTimeLost(Evidence evidence, Cause cause, double warningShare) {
    TimeLost latest = evidence.window(cause).latest();
    if (latest.end() != evidence.now()) {
      return NONE;
    }
    TimeLost recent = evidence.window(cause).recent();
    boolean recurs = recent.count() >= 3 && recent.spanNanos() >= RECURRING;
    double share = recurs ? evidence.share(cause) : 0;
    long longStop = latest.longCount() > 0 ? latest.wholeNanos() : 0;
    if (share >= CRITICAL_SHARE || isCriticalStop(longStop, evidence.longNanos)) {
      return CRITICAL;
    }
    // Several causes can add up to much while each stays under its own threshold.
    double all = share < NOTICEABLE / 5 ? 0 : evidence.share(Cause.ALL);
    if (longStop > 0 || share >= warningShare || (all >= NOTICEABLE && share >= all / 5)) {
      return WARNING;
    }
    return share >= warningShare / 2 ? INFO : NONE;
  }

  /** Whether one stop is enough for CRITICAL, where {@code pauseThreshold} has this length. */
  public static boolean isCriticalStop(long nanos, long thresholdNanos) {
    return nanos >= CRITICAL_STOP && nanos / 10 >= thresholdNanos;
  }

  /** Judges an area's rise by where the next collection will find it, and on its own time scale. */
  static FindingSeverity ofRise(Evidence evidence, AreaUsage area) {
    Rise rise = area.rise();
    if (rise == null) {
      return NONE;
    }
    double level = rise.nanos() < SHORT_RISE ? SHORT_RISE_ALERT_LEVEL : ALERT_LEVEL;
    // A rise says nothing of times further ahead than it has lasted.
    long next = Math.min(evidence.nextCollection(), rise.time() + rise.nanos());
    if (area.limit() <= 0 || area.expectedAt(next) < level * area.limit()) {
      // Caches fill and load turns within a day, so only a longer rise is worth a note while far
      // off.
      return rise.nanos() >= DAY ? INFO : NONE;
    }
    boolean soon = rise.full() - next <= Math.min(DAY, rise.nanos() / 8);
    return rise.limit() > 0 && (soon || rise.bytes() >= NEXT_TO_FULL * rise.limit())
        ? CRITICAL
        : WARNING;
  }

  static FindingSeverity worse(FindingSeverity a, FindingSeverity b) {
    return a.atLeast(b) ? a : b;
  }
}
