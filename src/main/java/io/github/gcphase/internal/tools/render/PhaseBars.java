package io.github.gcphase.internal.tools.render;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.PhaseTiming;
import io.github.gcphase.internal.core.text.PhaseTree;
import io.github.gcphase.internal.core.text.Text;
import java.util.ArrayList;
import java.util.List;

/** A collection's phase tree, with a bar for each phase's share of the whole. */
public final class PhaseBars {
  /** A phase under this share of its collection is left out, unless it stopped the application. */
  private static final double TINY = 0.005;

  private static final int TIME_WIDTH = 10;

  private PhaseBars() {}

  /** Returns a headline and the longest phases, in at most this many rows. */
  public static List<Row> rows(CollectionSummary collection, Bars bars, int width, int height) {
    List<Row> rows = new ArrayList<>(List.of(headline(collection)));
    double whole = collection.durationMillis();
    // The headline replaces the root phase.
    List<PhaseTiming> shown =
        PhaseTree.longest(collection, whole * TINY, height).stream().skip(1).toList();
    int labels = shown.stream().mapToInt(p -> PhaseTree.label(p).length()).max().orElse(0);
    int labelWidth = Math.min(Math.max(labels, 36), width * 3 / 5);
    for (PhaseTiming phase : shown) {
      rows.add(
          new Row()
              .left(AnsiStyle.PLAIN, PhaseTree.label(phase), labelWidth)
              .right(AnsiStyle.PLAIN, Text.brief(phase.millis()), TIME_WIDTH)
              .add(" ")
              .add(
                  PhaseTree.isPause(phase) ? AnsiStyle.PAUSE : AnsiStyle.CONCURRENT,
                  bars.of(phase.millis(), whole, width - labelWidth - TIME_WIDTH - 1)));
    }
    return rows;
  }

  private static Row headline(CollectionSummary collection) {
    Row row = new Row().add(AnsiStyle.BOLD, PhaseTree.name(collection));
    row.add(" took " + Text.brief(collection.durationMillis()));
    if (collection.pauseMillis() != collection.durationMillis()) {
      row.add(", paused " + Text.brief(collection.pauseMillis()));
    }
    if (collection.heapBeforeBytes() >= 0) {
      row.add(", heap " + PhaseTree.heap(collection));
    }
    return row.add(AnsiStyle.FAINT, Text.bracketed(collection.cause()));
  }
}
