package io.github.gcphase.internal.tools.compare;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.render.Row;
import java.util.ArrayList;
import java.util.List;

/** A comparison as text. A figure that neither run has, or that is 0 in both, is left out. */
public final class ComparisonPrinter {
  private static final int WIDTH = 100;
  private static final String COLUMNS = "%-40s %12s %12s  %s";

  private final List<String> lines = new ArrayList<>();

  private ComparisonPrinter() {}

  public static List<String> lines(Comparison comparison) {
    ComparisonPrinter printer = new ComparisonPrinter();
    printer.print(comparison);
    return printer.lines.stream().map(line -> Text.printable(line).stripTrailing()).toList();
  }

  private void print(Comparison comparison) {
    lines.add(comparison.summary());
    lines.add("");
    side("BEFORE", comparison.before());
    side("AFTER ", comparison.after());
    heading("Figures", true);
    for (Difference difference : comparison.measures()) {
      if (difference.before() > 0 || difference.after() > 0) {
        Measure measure = difference.measure();
        row(
            measure.label,
            measure.unit.format(difference.before()),
            measure.unit.format(difference.after()),
            verdict(difference));
      }
    }
    if (!comparison.phases().isEmpty()) {
      heading("Phases that changed most, in " + comparison.phases().get(0).measure().label, false);
    }
    for (Contrasts.PhaseChange phase : comparison.phases()) {
      Measure.Unit unit = phase.measure().unit;
      change(phase.phase(), unit.format(phase.before()), unit.format(phase.after()));
    }
    if (!comparison.settings().isEmpty()) {
      heading("Settings that differ", false);
    }
    for (Contrasts.Setting setting : comparison.settings()) {
      change(setting.name(), value(setting, setting.before()), value(setting, setting.after()));
    }
    if (!comparison.findings().isEmpty()) {
      heading("Findings that alert", true);
    }
    for (Contrasts.FindingChange finding : comparison.findings()) {
      String change = finding.before().isEmpty() ? "new" : finding.after().isEmpty() ? "gone" : "";
      row(finding.code(), finding.before(), finding.after(), change);
      wrap("    ", finding.summary());
    }
    if (!comparison.notes().isEmpty()) {
      heading("Notes", false);
    }
    comparison.notes().forEach(note -> wrap("  ", note));
  }

  private static String verdict(Difference difference) {
    double before = difference.before();
    double after = difference.after();
    String word = Ascii.toLowerCase(difference.change().name()).replace('_', ' ');
    if (!difference.differs()) {
      double factor = difference.variationFactor();
      if (factor < 0) {
        return "";
      }
      return Math.max(before, after) <= factor * Math.min(before, after)
          ? word + Text.format(" (varies up to %.1fx)", factor)
          : word;
    }
    if (before == 0 || after == 0) {
      return word;
    }
    return word
        + (after < 2 * before
            ? Text.format(" (%+.0f%%)", Math.max(-99, 100 * (after / before - 1)))
            : Text.format(" (%.1fx)", after / before));
  }

  private static String value(Contrasts.Setting setting, String value) {
    return value.isEmpty() ? "not set" : value.replace(setting.name() + "=", "");
  }

  private void side(String label, Comparison.Side side) {
    lines.add(
        Text.format(
            "%s  %s: %s, %s",
            label,
            side.name(),
            (side.collector().isEmpty() ? "" : side.collector() + ", ") + Text.brief(side.millis()),
            Text.counted(side.pauses(), "pause")));
  }

  private void heading(String title, boolean columns) {
    lines.add("");
    lines.add(columns ? Text.format(COLUMNS, title, "BEFORE", "AFTER", "") : title);
  }

  private void row(String label, String before, String after, String remark) {
    lines.add(Text.format(COLUMNS, "  " + label, before, after, remark));
  }

  private void change(String label, String before, String after) {
    lines.add("  " + Strings.padEnd(label + " ", 39, ' ') + before + " -> " + after);
  }

  private void wrap(String indent, String text) {
    new Row()
        .add(indent)
        .wrap(text, indent.length(), WIDTH)
        .forEach(row -> lines.add(row.render(Integer.MAX_VALUE, false)));
  }
}
