package io.github.gcphase.internal.tools.watch;

import com.google.common.primitives.Ints;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.PhaseTree;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.render.ActivityRows;
import io.github.gcphase.internal.tools.render.AnsiStyle;
import io.github.gcphase.internal.tools.render.Bars;
import io.github.gcphase.internal.tools.render.BeanPhrases;
import io.github.gcphase.internal.tools.render.FindingRows;
import io.github.gcphase.internal.tools.render.PhaseBars;
import io.github.gcphase.internal.tools.render.Row;
import io.github.gcphase.internal.tools.render.SummaryRows;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Lays out one screen. The most urgent comes first, so a small terminal loses the least. */
record Dashboard(String target, Bars bars, int width, int height) {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);

  /** On a wider screen, the bars would end too far from their labels. */
  private static final int WIDEST = 132;

  Dashboard {
    width = Math.min(width, WIDEST);
  }

  List<Row> answered(WatchUpdate update, LocalTime time) {
    GcPhaseMXBean bean = update.bean();
    List<Row> rows = top(bean, time);
    rows.addAll(ActivityRows.rows(bean, bars, width));
    return withHistory(rows, update);
  }

  /** The state is unknown, so only the figures of the last answer are shown. */
  List<Row> noAnswer(Duration waited, @Nullable WatchUpdate last, LocalTime time) {
    List<Row> rows = top(last == null ? null : last.bean(), time);
    rows.add(new Row().add(AnsiStyle.ALARM, BeanPhrases.noAnswer(waited)));
    rows.add(
        new Row()
            .add(AnsiStyle.FAINT, "Watch it by pid, or through serve, to see into its pauses."));
    if (last == null) {
      return fitted(rows);
    }
    rows.add(new Row().add(AnsiStyle.FAINT, "All else is from its last answer."));
    return withHistory(rows, last);
  }

  private List<Row> top(@Nullable GcPhaseMXBean bean, LocalTime time) {
    String collector = bean == null ? "" : bean.getCollector();
    Row title = new Row().add(AnsiStyle.BOLD, "gcphase  ");
    String clock = "  " + CLOCK.format(time);
    int room = Math.max(2, width - title.width() - clock.length());
    title.left(AnsiStyle.PLAIN, target + "  " + collector, room).add(AnsiStyle.FAINT, clock);
    List<Row> rows = new ArrayList<>(List.of(title));
    List<Finding> findings =
        bean == null ? List.of() : FindingText.ranked(bean.getFindings().values());
    if (!findings.isEmpty()) {
      rows.addAll(FindingRows.fitted(findings, width, Math.max(1, height * 3 / 8)));
      rows.add(new Row());
    }
    return rows;
  }

  private List<Row> withHistory(List<Row> rows, WatchUpdate update) {
    GcPhaseMXBean bean = update.bean();
    rows.add(new Row());
    rows.addAll(SummaryRows.status(bean, width));
    rows.addAll(SummaryRows.trouble(bean, width));
    rows.addAll(SummaryRows.pauses("Recent", bean));
    rows.addAll(SummaryRows.humongous(bean));
    rows.add(new Row());
    if (update.recent().isEmpty()) {
      if (bean.getCollectionCount() == 0) {
        rows.add(
            new Row().add(AnsiStyle.FAINT, "No collection has finished since monitoring began."));
      }
      return fitted(rows);
    }
    // The table's share is fixed, so that it does not jump with the size of each tree.
    int room = height - rows.size() - 2;
    rows.addAll(table(update.recent(), Ints.constrainToRange(room / 3, 1, Watcher.HISTORY_LIMIT)));
    rows.add(new Row());
    rows.addAll(PhaseBars.rows(update.recent().get(0), bars, width, height - rows.size()));
    return fitted(rows);
  }

  private List<Row> table(List<CollectionSummary> recent, int limit) {
    List<CollectionSummary> shown = recent.subList(0, Math.min(limit, recent.size()));
    double longest = shown.stream().mapToDouble(CollectionSummary::pauseMillis).max().orElse(0);
    int ids = Math.max(7, PhaseTree.id(shown.get(0)).length()) + 1;
    List<Row> rows = new ArrayList<>();
    rows.add(columns(AnsiStyle.FAINT, ids, "", "kind", "paused", "heap", "cause"));
    for (CollectionSummary c : shown) {
      String paused = Text.brief(c.pauseMillis());
      Row row =
          columns(
              AnsiStyle.PLAIN,
              ids,
              PhaseTree.id(c),
              c.kind(),
              paused,
              PhaseTree.heap(c),
              c.cause());
      rows.add(row.add(AnsiStyle.PAUSE, bars.of(c.pauseMillis(), longest, width - row.width())));
    }
    return rows;
  }

  private Row columns(
      AnsiStyle style, int ids, String id, String kind, String paused, String heap, String cause) {
    Row row = new Row().left(style, id, ids).left(style, kind, 17);
    if (width >= 110) {
      row.left(style, cause, 28);
    }
    if (width >= 70) {
      row.right(style, heap, 22);
    }
    return row.right(style, paused, 10).add(" ");
  }

  private List<Row> fitted(List<Row> rows) {
    return rows.subList(0, Math.min(height, rows.size()));
  }
}
