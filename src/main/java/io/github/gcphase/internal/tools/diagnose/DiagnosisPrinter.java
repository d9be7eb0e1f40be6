package io.github.gcphase.internal.tools.diagnose;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.tools.render.ActivityRows;
import io.github.gcphase.internal.tools.render.AnsiStyle;
import io.github.gcphase.internal.tools.render.FindingRows;
import io.github.gcphase.internal.tools.render.PhaseBars;
import io.github.gcphase.internal.tools.render.Row;
import io.github.gcphase.internal.tools.render.SummaryRows;
import io.github.gcphase.internal.tools.render.Terminal;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import java.util.ArrayList;
import java.util.List;

/** What is wrong with one JVM, and then its pauses in short. */
public record DiagnosisPrinter(JvmHistory jvm, int width) {
  private static final int TREE_ROWS = 16;

  public List<Row> rows() {
    GcPhaseMXBean bean = jvm.bean();
    List<Row> notes = jvm.notes().stream().flatMap(note -> wrapped(note).stream()).toList();
    // A running JVM's notes say how little was seen, which limits "No problem found".
    boolean notesFirst = jvm.isCurrent() && bean.getFindings().isEmpty();
    List<Row> rows = new ArrayList<>(notesFirst ? notes : List.of());
    rows.addAll(findings());
    // Before this line, diagnose() has the findings, which are printed here with their dates.
    jvm.diagnosis()
        .lines()
        .dropWhile(line -> !line.matches("(Not c|C)hecked: .*"))
        .forEach(line -> rows.addAll(wrapped(line)));
    rows.addAll(notesFirst ? List.of() : notes);
    rows.add(new Row());
    rows.add(new Row().add(AnsiStyle.BOLD, title()));
    if (jvm.isCurrent()) {
      if (bean.isPaused()) {
        rows.addAll(ActivityRows.rows(bean, Terminal.bars(), width));
      }
      rows.addAll(SummaryRows.status(bean, width));
    }
    rows.addAll(SummaryRows.trouble(bean, width));
    rows.addAll(SummaryRows.pauses(jvm.isCurrent() ? "Recent" : "Pauses", bean));
    for (CollectionSummary longest :
        jvm.timeline().longestCollections().stream().limit(1).toList()) {
      rows.add(new Row());
      rows.add(new Row().add(AnsiStyle.BOLD, longestHeading(longest)));
      rows.addAll(PhaseBars.rows(longest, Terminal.bars(), width, TREE_ROWS));
    }
    if (!jvm.samples().isEmpty()) {
      // Not wrapped, since stack frames must stay fit to search for.
      ("\n" + jvm.samples()).lines().forEach(line -> rows.add(new Row().add(line)));
    }
    return rows;
  }

  /** Returns the JVM's name, its collector and the time that the figures cover. */
  String title() {
    String collector = jvm.bean().getCollector();
    return jvm.name()
        + ": "
        + (collector.isEmpty() ? "an unnamed collector" : collector)
        + (jvm.spanMillis() < 0 ? "" : ", " + Text.brief(jvm.spanMillis()));
  }

  String longestHeading(CollectionSummary longest) {
    return "The collection with the longest pause"
        + (longest.endMillis() < 0 ? "" : ", which ended " + jvm.clock().at(longest.endMillis()));
  }

  /** Returns how this life or the one before it ended, and then the findings by rank. */
  List<Row> findings() {
    GcPhaseMXBean bean = jvm.bean();
    List<Row> rows = new ArrayList<>();
    Ending ending = jvm.ending();
    if (ending.kind() != Ending.Kind.RUNNING && ending.kind() != Ending.Kind.UNKNOWN) {
      rows.addAll(wrapped("The JVM " + ending.describe() + "."));
    } else if (!bean.getLastEnding().isEmpty()) {
      rows.addAll(wrapped(bean.getLastEnding()));
      rows.add(new Row());
    }
    List<Finding> findings = FindingText.ranked(bean.getFindings().values());
    findings.forEach(finding -> rows.addAll(FindingRows.whole(finding, jvm.clock()::at, width)));
    if (FindingText.alerts(findings).isEmpty()) {
      boolean gaps =
          !jvm.isCurrent() && Status.parse(bean.getStatus()).kind() == Status.Kind.DEGRADED;
      rows.addAll(
          wrapped(
              (findings.isEmpty() ? "No problem found" : "No WARNING or CRITICAL finding")
                  + (gaps ? " in what could be read: see the notes." : ".")));
    }
    // A running JVM's attributes hold only the findings that stand now.
    List<Finding> cleared =
        FindingText.alerts(jvm.findings()).stream()
            .filter(finding -> findings.stream().noneMatch(f -> f.code().equals(finding.code())))
            .toList();
    if (jvm.isCurrent() && !cleared.isEmpty()) {
      rows.add(new Row());
      rows.add(new Row().add(AnsiStyle.BOLD, "Earlier, and since cleared"));
      cleared.forEach(finding -> rows.addAll(FindingRows.whole(finding, jvm.clock()::at, width)));
    }
    return rows;
  }

  private List<Row> wrapped(String text) {
    return new Row().wrap(text, 2, width);
  }
}
