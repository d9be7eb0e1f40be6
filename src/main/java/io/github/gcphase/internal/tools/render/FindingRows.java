package io.github.gcphase.internal.tools.render;

import static java.util.stream.Collectors.joining;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.text.FindingText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** The findings, most important first, as rows for a terminal. */
public final class FindingRows {
  private FindingRows() {}

  /** For a view of the present, which needs no dates. */
  public static List<Row> whole(Finding finding, int width) {
    return whole(finding, null, width);
  }

  /** Returns one finding with its evidence, dates and advice. */
  public static List<Row> whole(
      Finding finding, @Nullable DoubleFunction<String> clock, int width) {
    List<Row> rows = headline(finding, width);
    for (String line : FindingText.details(finding, clock)) {
      rows.addAll(new Row().add("  ").wrap(line, 2, width));
    }
    return rows;
  }

  /**
   * Returns at most this many rows. The first finding is whole, with its advice, if it fits. The
   * last row names the findings that were cut or left out.
   */
  public static List<Row> fitted(List<Finding> findings, int width, int height) {
    List<Row> rows = new ArrayList<>();
    int shown = 0;
    for (Finding finding : findings) {
      int room = height - rows.size() - (shown + 1 < findings.size() ? 1 : 0);
      List<Row> next = whole(finding, width);
      if (next.size() > room) {
        List<Row> headline = headline(finding, width);
        if (shown == 0 && headline.size() < height) {
          rows.addAll(headline);
        }
        String codes = findings.stream().skip(shown).map(Finding::code).collect(joining(", "));
        rows.add(new Row().left(AnsiStyle.FAINT, "Run diagnose for more: " + codes, width));
        break;
      }
      rows.addAll(next);
      shown++;
    }
    return rows;
  }

  private static List<Row> headline(Finding finding, int width) {
    AnsiStyle style =
        List.of(AnsiStyle.BOLD, AnsiStyle.PAUSE, AnsiStyle.ALARM).get(FindingText.level(finding));
    return new Row()
        .add(style, FindingText.label(finding) + ":")
        .add(" ")
        .wrap(FindingText.evidence(finding), 2, width);
  }
}
