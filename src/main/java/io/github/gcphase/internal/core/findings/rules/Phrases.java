package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.event.Units.SECOND;

import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.findings.evidence.Rise;
import io.github.gcphase.internal.core.findings.evidence.Stop;
import io.github.gcphase.internal.core.findings.evidence.TimeLost;
import io.github.gcphase.internal.core.text.Text;

/** Figures as the findings print them. */
public final class Phrases {
  private Phrases() {}

  public static String time(long nanos) {
    long hours = nanos / (3600 * SECOND);
    return hours >= 48
        ? hours / 24 + " days " + hours % 24 + " h"
        : Text.brief(Units.millis(nanos));
  }

  /** Returns an estimated time, rounded so that it does not look exact. */
  static String roughly(long nanos) {
    double seconds = (double) nanos / SECOND;
    if (seconds < 120) {
      return Text.format(seconds < 2 ? "%.1f s" : "%.0f s", Math.max(0.1, seconds));
    }
    if (seconds < 7200) {
      return Math.round(seconds / 60) + " min";
    }
    return seconds < 48 * 3600
        ? Math.round(seconds / 3600) + " h"
        : Math.round(seconds / 86_400) + " days";
  }

  public static String percent(double share) {
    double percent = 100 * share;
    return Text.format(percent < 9.95 ? "%.1f%%" : "%.0f%%", percent);
  }

  /**
   * Returns a phrase such as "12 MiB of 64 MiB", or the first size if no limit is known to hold it.
   */
  static String of(long bytes, long limit) {
    // What a full collection cannot fit into the old generation stays in the young one.
    return Text.bytes(bytes) + (limit > 0 && limit >= bytes ? " of " + Text.bytes(limit) : "");
  }

  /** Returns " (label)", or empty for an empty label. A label is the JVM's text. */
  static String bracketed(String label) {
    return label.isEmpty() ? "" : " (" + Text.printable(label) + ")";
  }

  /**
   * Returns a sentence such as "12 pauses in 9.80 s took 1.20 s (12% of that time; the longest 150
   * ms).", in which every figure is from the log.
   */
  public static String stops(TimeLost lost, String noun) {
    if (lost.count() == 1) {
      return "1 " + noun + " took " + time(lost.wholeNanos()) + "." + diagnostic(lost.longest());
    }
    // Stalls of several threads overlap, and a log without timestamps has no span.
    boolean spanned = lost.wholeNanos() <= lost.spanNanos();
    return Text.counted(lost.count(), noun)
        + (spanned ? " in " + time(lost.spanNanos()) : "")
        + " took "
        + time(lost.wholeNanos())
        + " ("
        + (spanned
            ? percent((double) lost.wholeNanos() / lost.spanNanos()) + " of that time; "
            : "")
        + "the longest "
        + time(lost.longest().nanos())
        + ")."
        + diagnostic(lost.longest());
  }

  private static String diagnostic(Stop stop) {
    return Stop.isDiagnostic(stop.phase())
        ? " A diagnostic flag added "
            + time(stop.phaseNanos())
            + " to the longest"
            + bracketed(stop.phase())
            + "."
        : "";
  }

  /** Returns sentences on a rise: its figures and its forecast. */
  static String rise(Rise rise) {
    long earliest = rise.earliestFull() - rise.time();
    return "rose from about "
        + Text.bytes(rise.sinceBytes())
        + " to "
        + of(rise.bytes(), rise.limit())
        + " in "
        + roughly(rise.nanos())
        + (rise.limit() <= 0
            ? ". Its maximum is unknown."
            : rise.full() == rise.time()
                ? ". There is next to no room left."
                : ". At this rate it is full in about "
                    + roughly(rise.full() - rise.time())
                    + " ("
                    + (earliest == 0 ? "any time now" : roughly(earliest))
                    + " to "
                    + roughly(rise.latestFull() - rise.time())
                    + ").");
  }
}
