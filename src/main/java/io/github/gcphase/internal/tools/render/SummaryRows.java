package io.github.gcphase.internal.tools.render;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.text.Text;
import java.util.ArrayList;
import java.util.List;

/** The labelled rows of figures. A row for which the JVM reported nothing is left out. */
public final class SummaryRows {
  private static final int LABEL_WIDTH = 11;

  private SummaryRows() {}

  /** The label is that of the {@code Recent} attributes. */
  public static List<Row> pauses(String label, GcPhaseMXBean bean) {
    Row recent = labelled(AnsiStyle.BOLD, label);
    recent.add("longest pause " + Text.brief(bean.getRecentPauseMaxMillis()));
    if (bean.getRecentPausePercent() >= 0) {
      recent.add(", " + Text.percent(bean.getRecentPausePercent()) + " paused");
    }
    recent.add(", p99 " + Text.brief(bean.getRecentPauseP99Millis()));
    recent.add(", median " + Text.brief(bean.getRecentPauseP50Millis()));
    Row total = labelled(AnsiStyle.BOLD, "In all");
    total.add(Text.counted(bean.getPauseCount(), "pause"));
    total.add(" took " + Text.brief(bean.getTotalPauseMillis()));
    total.add(", longest " + Text.brief(bean.getLongestPauseMillis()));
    total.add(", " + Text.counted(bean.getFullCollectionCount(), "full collection"));
    return List.of(recent, total);
  }

  /** Returns G1's figures of its last young or mixed pause, and their totals. */
  public static List<Row> humongous(GcPhaseMXBean bean) {
    if (bean.getLastHumongousRegionsBefore() < 0 && bean.getLastHumongousReclaimed() < 0) {
      return List.of();
    }
    Row last = labelled(AnsiStyle.BOLD, "Humongous");
    last.add("last young pause: ")
        .add(
            BeanPhrases.humongous(
                bean.getLastHumongousTotal(),
                bean.getLastHumongousCandidates(),
                bean.getLastHumongousReclaimed()));
    Row more = labelled(AnsiStyle.BOLD, "");
    more.add(
        BeanPhrases.regions(
            bean.getLastHumongousRegionsBefore(), bean.getLastHumongousRegionsAfter()));
    String total = BeanPhrases.totalReclaimed(bean);
    return List.of(last, more.add(total.isEmpty() ? "" : "; " + total));
  }

  /** Returns the status, unless it is OK. */
  public static List<Row> status(GcPhaseMXBean bean, int width) {
    return wrapped("Status", BeanPhrases.degraded(bean), width);
  }

  /** Returns the counts of failures, stalls and lost events. */
  public static List<Row> trouble(GcPhaseMXBean bean, int width) {
    List<String> trouble = new ArrayList<>();
    addIfAny(trouble, bean.getEvacuationFailureCount(), "evacuation failure");
    addIfAny(trouble, bean.getDegeneratedCollectionCount(), "degenerated collection");
    addIfAny(trouble, bean.getAllocationStallCount(), "allocation stall");
    addIfAny(trouble, bean.getLostEventCount(), "lost event");
    return wrapped("Trouble", String.join(", ", trouble), width);
  }

  private static void addIfAny(List<String> trouble, long count, String noun) {
    if (count > 0) {
      trouble.add(Text.counted(count, noun));
    }
  }

  private static List<Row> wrapped(String label, String text, int width) {
    return text.isEmpty()
        ? List.of()
        : labelled(AnsiStyle.ALARM, label).wrap(text, LABEL_WIDTH, width);
  }

  private static Row labelled(AnsiStyle style, String label) {
    return new Row().left(style, label, LABEL_WIDTH);
  }
}
