package io.github.gcphase.internal.tools.demo;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.render.ActivityRows;
import io.github.gcphase.internal.tools.render.AnsiStyle;
import io.github.gcphase.internal.tools.render.FindingRows;
import io.github.gcphase.internal.tools.render.PhaseBars;
import io.github.gcphase.internal.tools.render.Row;
import io.github.gcphase.internal.tools.render.SummaryRows;
import io.github.gcphase.internal.tools.render.Terminal;
import java.io.PrintStream;
import java.util.List;

/** Prints the demo. It only appends, so it reads the same in a terminal and through Maven. */
final class DemoPrinter {
  private static final int WIDTH = 78;
  private static final int TREE_ROWS = 11;

  /** Progress gets a line at each new phase, and after this many points. */
  private static final int STRIDE = 10;

  private final PrintStream out = Terminal.out();
  private final boolean colour = Terminal.colour() && Terminal.size().isPresent();
  private String phase = "";
  private double percent;

  void heading(String text) {
    out.println();
    print(new Row().add(AnsiStyle.BOLD, text));
  }

  void print(String... lines) {
    for (String line : lines) {
      print(new Row().add(line));
    }
  }

  void tree(CollectionSummary collection) {
    indented(PhaseBars.rows(collection, Terminal.bars(), WIDTH, TREE_ROWS));
  }

  void finding(Finding finding) {
    indented(FindingRows.whole(finding, WIDTH));
  }

  /** Not wrapped, since stack frames must stay fit to search for. */
  void sample(String result) {
    out.println();
    result.lines().forEach(line -> print("  " + line));
  }

  void humongous(GcPhaseMXBean bean) {
    indented(SummaryRows.humongous(bean));
  }

  void progress(GcPhaseMXBean now) {
    if (phase.isEmpty()) {
      indented(List.of(ActivityRows.state(now).add(" (" + now.getCurrentCause() + ")")));
    }
    if (!now.getCurrentPhase().equals(phase) || now.getPercentComplete() >= percent + STRIDE) {
      phase = now.getCurrentPhase();
      percent = now.getPercentComplete();
      out.println(
          "  " + ActivityRows.progress(now, Terminal.bars()).render(Integer.MAX_VALUE, colour));
    }
  }

  private void indented(List<Row> rows) {
    out.println();
    rows.forEach(row -> out.println("  " + row.render(WIDTH, colour)));
  }

  private void print(Row row) {
    out.println(row.render(Integer.MAX_VALUE, colour));
  }
}
