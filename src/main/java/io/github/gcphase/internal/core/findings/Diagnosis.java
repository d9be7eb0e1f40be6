package io.github.gcphase.internal.core.findings;

import io.github.gcphase.Finding;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.internal.core.text.FindingText;
import java.util.ArrayList;
import java.util.List;

/**
 * The findings at one instant. It is immutable, and any thread may read it. Each list has the most
 * important first.
 *
 * @param active one for each code that stands now, with the dates and totals of all its episodes
 * @param verdict one for each code that has stood since monitoring began, at its worst
 * @param history one for each episode that is kept, with its code's rank
 * @param trend the rise that {@code LIVE_SET_GROWING} stands for now
 * @param notes what was checked, what could not be, and what gcphase itself cost
 */
public record Diagnosis(
    List<Finding> active,
    List<Finding> verdict,
    List<Finding> history,
    LiveSetTrend trend,
    List<String> notes) {
  /** The findings that stand now, those that cleared, and the notes. */
  public String text() {
    List<String> lines = new ArrayList<>();
    active.forEach(finding -> lines.addAll(FindingText.lines(finding, FindingText::sinceStart)));
    if (active.isEmpty() || FindingText.level(active.get(0)) == 0) {
      lines.add(active.isEmpty() ? "No problem found." : "No WARNING or CRITICAL finding.");
    }
    for (Finding finding : verdict) {
      if (finding.untilMillis() >= 0 && finding.raisedMillis() >= 0) {
        lines.add(FindingText.clearedEarlier(finding));
      }
    }
    lines.addAll(notes);
    return String.join("\n", lines) + "\n";
  }
}
