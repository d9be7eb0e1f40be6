package io.github.gcphase.internal.core.text;

import io.github.gcphase.Finding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The wording and order of findings, for every view. No line has a control code. */
public final class FindingText {
  /** Begins the sentence that names a finding's code. */
  public static final String SUSPECT = "Suspect: ";

  /** The index is the value of {@code FindingSeverity}. */
  private static final List<String> SEVERITIES = List.of("INFO", "WARNING", "CRITICAL");

  private FindingText() {}

  /** Returns 0 for INFO, 1 for WARNING and 2 for CRITICAL. */
  public static int level(Finding finding) {
    return SEVERITIES.indexOf(finding.severity());
  }

  /** Returns the findings by rank. A JMX proxy gives them by code. */
  public static List<Finding> ranked(Collection<Finding> findings) {
    List<Finding> ranked = new ArrayList<>(findings);
    ranked.sort(Comparator.comparingInt(Finding::rank));
    return ranked;
  }

  /** Returns those that are WARNING or CRITICAL, by rank. */
  public static List<Finding> alerts(Collection<Finding> findings) {
    return ranked(findings).stream().filter(finding -> level(finding) > 0).toList();
  }

  /** Returns the severity and the code, such as {@code WARNING LONG_PAUSE}. */
  public static String label(Finding finding) {
    return Text.printable(finding.severity() + " " + finding.code());
  }

  /** Returns the label, what was measured, and the suspects. */
  public static String headline(Finding finding) {
    return label(finding) + ": " + evidence(finding);
  }

  /** Returns the headline and the advice. */
  public static String line(Finding finding) {
    return headline(finding) + " " + Text.printable(finding.advice());
  }

  /** Returns the headline of a finding that has just cleared. */
  public static String cleared(Finding finding) {
    return "CLEARED " + finding.code() + ": " + evidence(finding);
  }

  /** Returns when a finding cleared, and what was measured. */
  public static String clearedEarlier(Finding finding) {
    return "Cleared "
        + sinceStart(finding.untilMillis())
        + ": "
        + finding.code()
        + ": "
        + evidence(finding);
  }

  /**
   * Returns the headline, and then indented lines with the dates and the cost, and with the advice.
   *
   * @param clock words a time that counts from the start of monitoring
   */
  public static List<String> lines(Finding finding, DoubleFunction<String> clock) {
    List<String> lines = new ArrayList<>(List.of(headline(finding)));
    details(finding, clock).forEach(line -> lines.add("  " + line));
    return lines;
  }

  /** Returns the lines after the headline, not indented. With no clock, they have no dates. */
  public static List<String> details(Finding finding, @Nullable DoubleFunction<String> clock) {
    return Stream.of(history(finding, clock), Text.printable(finding.advice()))
        .filter(line -> !line.isEmpty())
        .toList();
  }

  /** The clock of a view that does not know when monitoring began. */
  public static String sinceStart(double millis) {
    return Text.brief(millis) + " into monitoring";
  }

  /** Returns what was measured, and the suspects. */
  public static String evidence(Finding finding) {
    String suspects = finding.suspects();
    String stop = suspects.endsWith(".") ? "" : ".";
    return Text.printable(
        finding.summary() + (suspects.isEmpty() ? "" : " " + SUSPECT + suspects + stop));
  }

  /** Returns the dates and the cost as one sentence, or empty text. */
  public static String history(Finding finding, @Nullable DoubleFunction<String> clock) {
    List<String> parts = new ArrayList<>();
    if (clock != null && finding.sinceMillis() >= 0) {
      parts.add("began " + clock.apply(finding.sinceMillis()));
      // A cause that alerts within a second needs no second date.
      if (finding.raisedMillis() >= finding.sinceMillis() + 1000) {
        parts.add("first alerted " + clock.apply(finding.raisedMillis()));
      }
    }
    if (clock != null && finding.untilMillis() >= 0) {
      parts.add("cleared " + clock.apply(finding.untilMillis()));
    }
    if (finding.episodeCount() > 1) {
      parts.add(Text.counted(finding.episodeCount(), "episode"));
    }
    if (finding.lostMillis() > 0) {
      parts.add("lost an estimated " + Text.brief(finding.lostMillis()) + " in all");
    }
    if (finding.longestPauseMillis() > 0 && finding.longestPauseMillis() < finding.lostMillis()) {
      parts.add("longest pause " + Text.brief(finding.longestPauseMillis()));
    }
    String text = String.join(", ", parts);
    return text.isEmpty() ? "" : Character.toUpperCase(text.charAt(0)) + text.substring(1) + ".";
  }
}
