package io.github.gcphase.internal.tools.render;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.text.Text;
import java.util.List;

/** What the collector is doing now, and how far along it is. */
public final class ActivityRows {
  /** Room for the percent, the time left and the time so far. */
  private static final int CAPTION_WIDTH = 44;

  private static final int SHORT_GAUGE = 16;

  private ActivityRows() {}

  /** Returns two rows, even when idle, so that the rows below do not move. */
  public static List<Row> rows(GcPhaseMXBean now, Bars bars, int width) {
    Row state = state(now);
    if (now.getState() == GcState.IDLE) {
      return List.of(state.add(AnsiStyle.FAINT, "  only the application runs"), new Row());
    }
    state.add("  ").add(AnsiStyle.BOLD, now.getCurrentPhase());
    state.add(AnsiStyle.FAINT, Text.bracketed(now.getCurrentCause()));
    Row progress = new Row();
    if (BeanPhrases.hasEstimate(now)) {
      bars.gauge(
          progress, style(now), now.getPercentComplete(), Math.max(8, width - CAPTION_WIDTH));
      progress.right(AnsiStyle.BOLD, BeanPhrases.percentComplete(now), 4).add("  ");
    }
    progress.add(BeanPhrases.timeLeft(now)).add(BeanPhrases.elapsed(now));
    return List.of(state, progress);
  }

  /** Returns the state, and whether it stops the application. */
  public static Row state(GcPhaseMXBean now) {
    Row row = new Row().add(style(now), now.getState().name());
    return now.getState() == GcState.IDLE
        ? row
        : row.add(style(now), now.isPaused() ? " paused" : " concurrent");
  }

  /** Returns a short gauge and the phase in one row, for output that scrolls. */
  public static Row progress(GcPhaseMXBean now, Bars bars) {
    Row row = new Row();
    bars.gauge(row, style(now), now.getPercentComplete(), SHORT_GAUGE);
    row.right(
            AnsiStyle.BOLD, BeanPhrases.hasEstimate(now) ? BeanPhrases.percentComplete(now) : "", 4)
        .add("  ");
    return row.left(AnsiStyle.PLAIN, BeanPhrases.timeLeft(now), 18).add(now.getCurrentPhase());
  }

  private static AnsiStyle style(GcPhaseMXBean now) {
    if (now.isPaused()) {
      return now.getState() == GcState.MINOR ? AnsiStyle.PAUSE : AnsiStyle.ALARM;
    }
    return now.getState() == GcState.IDLE ? AnsiStyle.GOOD : AnsiStyle.CONCURRENT;
  }
}
