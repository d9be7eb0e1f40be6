package io.github.gcphase.internal.core.findings;

import io.github.gcphase.Finding;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.internal.core.text.Text;
import java.util.ArrayList;
import java.util.List;

/** The findings at one instant. It is immutable, and any thread may read it. */
public final class Diagnosis {
  private final List<Finding> active;
  private final List<Finding> history;
  private final List<String> checked;
  private final List<String> unchecked;

  Diagnosis(
      List<Finding> active, List<Finding> history, List<String> checked, List<String> unchecked) {
    this.active = List.copyOf(active);
    this.history = List.copyOf(history);
    this.checked = List.copyOf(checked);
    this.unchecked = List.copyOf(unchecked);
  }

  /** The findings that stand now, most important first. */
  public List<Finding> active() {
    return active;
  }

  /**
   * Every finding since monitoring began, with its span and its worst severity, most important
   * first. A code may appear more than once. The least important are dropped beyond a bound.
   */
  public List<Finding> history() {
    return history;
  }

  public LiveSetTrend trend() {
    return LiveSetTrend.NONE;
  }

  /** The findings that stand now, those that cleared, and what could not be checked. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (Finding finding : active) {
      text.append(finding.severity()).append(' ').append(finding.code()).append(": ");
      text.append(finding.summary()).append("\n  ").append(finding.advice()).append('\n');
    }
    if (active.isEmpty() || active.get(0).severity().equals("INFO")) {
      text.append(active.isEmpty() ? "No problem found." : "No WARNING or CRITICAL finding.");
      text.append(" Checked: ").append(String.join(", ", checked)).append(".\n");
    }
    List<String> cleared = new ArrayList<>();
    for (Finding finding : history) {
      if (finding.untilMillis() >= 0
          && !finding.severity().equals("INFO")
          && !cleared.contains(finding.code())) {
        cleared.add(finding.code());
        text.append("Cleared ")
            .append(Text.brief(finding.untilMillis()))
            .append(" after monitoring began: ");
        text.append(finding.code()).append(": ").append(finding.summary()).append('\n');
      }
    }
    for (String line : unchecked) {
      text.append("Not checked: ").append(line).append(".\n");
    }
    return text.toString();
  }
}
