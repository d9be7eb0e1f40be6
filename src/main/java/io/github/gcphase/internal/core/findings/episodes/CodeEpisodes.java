package io.github.gcphase.internal.core.findings.episodes;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.NONE;
import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.WARNING;

import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.TimeLost;
import io.github.gcphase.internal.core.findings.evidence.TimeLostWindow;
import io.github.gcphase.internal.core.findings.rules.Assessment;
import io.github.gcphase.internal.core.findings.rules.FindingCode;
import io.github.gcphase.internal.core.findings.rules.Phrases;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts and ends the episodes of one code, and keeps their sum. */
final class CodeEpisodes {
  final FindingCode code;
  final StandingAssessments standing = new StandingAssessments();
  private final Consumer<Episode> ended;

  /** The open episode. Its stops are kept apart, since they change far more often. */
  private @Nullable Episode open;

  private TimeLost lost = TimeLost.NONE;

  /** The sum of the ended episodes that alerted or had a long stop, and when the last ended. */
  private @Nullable Episode earlier;

  private long countedUntil = Long.MIN_VALUE;

  /** The latest of the other ended episodes. */
  private @Nullable Episode note;

  private @Nullable Assessment current;

  CodeEpisodes(FindingCode code, Consumer<Episode> ended) {
    this.code = code;
    this.ended = ended;
  }

  /** Returns true if an open episode has changed. */
  boolean charged(TimeLost more) {
    lost = open == null ? lost : lost.plus(more);
    return open != null;
  }

  /** Follows the standing assessments. Returns true if the severity has changed. */
  boolean update(Evidence evidence, long time, boolean jvmEnded) {
    Assessment now = standing.worst();
    boolean changed =
        (now == null ? NONE : now.severity()) != (current == null ? NONE : current.severity());
    current = now;
    boolean alerts = now != null && now.severity().atLeast(WARNING);
    // A long stop that was only noted belongs to the alert that follows it.
    boolean goesOn = open != null && (open.alerts() ? alerts : !alerts || lost.longCount() > 0);
    if (open != null && (now == null || !goesOn)) {
      end(open, time, jvmEnded);
    }
    if (now != null) {
      boolean near = now.basis() == Assessment.Basis.NEAR_LIMIT;
      Episode was = open;
      if (was == null) {
        TimeLostWindow window = evidence.window(code.cause);
        boolean justLost =
            window.latest().end() >= time - evidence.windowNanos()
                && window.latest().end() > countedUntil;
        lost = justLost ? window.recentAfter(countedUntil) : TimeLost.NONE;
        was =
            new Episode(
                code, now, Math.min(time, lost.start()), NO_TIME, NO_TIME, 1, lost, near, 0);
      }
      long raised = was.raised() == NO_TIME && alerts ? time : was.raised();
      // The estimate of where a rise began gets better as it goes on.
      long since =
          now.rise() == null
              ? was.since()
              : Math.min(now.rise().since(), raised == NO_TIME ? time : raised);
      open =
          new Episode(
              code,
              now.severity().atLeast(was.severity()) ? now : was.assessment(),
              since,
              raised,
              NO_TIME,
              1,
              lost,
              was.onlyNearLimit() && near,
              0);
    }
    return changed;
  }

  private void end(Episode last, long time, boolean jvmEnded) {
    Episode episode = withStops(last, time);
    open = null;
    if (episode.onlyNearLimit() && !jvmEnded) {
      if (!episode.alerts()) {
        return;
      }
      String held = Phrases.time(time - episode.since());
      episode =
          episode.lowered(
              unused ->
                  "It rose or stood near its limit for "
                      + held
                      + ", and then levelled off or fell, as a steady leak does not.");
    }
    if (episode.alerts() || episode.lost().longCount() > 0) {
      earlier = earlier == null ? episode : earlier.plus(episode);
      countedUntil = time;
    } else {
      // An INFO that becomes a WARNING is part of that.
      note = current == null || episode.raised() != NO_TIME ? episode : null;
    }
    if (episode.raised() != NO_TIME || episode.lost().longCount() > 0) {
      ended.accept(episode);
    }
  }

  private Episode withStops(Episode episode, long until) {
    return new Episode(
        code,
        episode.assessment(),
        episode.since(),
        episode.raised(),
        until,
        1,
        lost,
        episode.onlyNearLimit(),
        lost.spanNanos());
  }

  /** The open episode at its worst, or null. */
  @Nullable Episode open() {
    return open == null ? null : withStops(open, NO_TIME);
  }

  /** The open episode as it stands now, or null. */
  @Nullable Episode current() {
    return open == null || current == null ? null : withStops(open, NO_TIME).with(current);
  }

  /** The sum of all episodes. Only where none has alerted does a past INFO count. */
  @Nullable Episode sum() {
    Episode last = open();
    if (earlier == null) {
      return last == null ? note : last;
    }
    return last != null && (last.alerts() || lost.longCount() > 0) ? earlier.plus(last) : earlier;
  }

  /**
   * Whether all its alerts are over, and were brief and too small to matter in a life of this
   * length: under the 0.01% of the time that a service may be down for at "four nines".
   */
  boolean isMinor(long lifeNanos) {
    return earlier != null
        && (open == null || !open.alerts())
        && earlier.severity() == WARNING
        && earlier.assessment().basis() == Assessment.Basis.TIME_LOST
        && earlier.longestSpan() <= 60 * SECOND
        && earlier.lost().lostNanos() < lifeNanos / 10_000;
  }
}
