package io.github.gcphase.internal.tools.diagnose;

import static io.github.gcphase.internal.core.text.Text.bytes;
import static io.github.gcphase.internal.core.text.Text.count;
import static io.github.gcphase.internal.core.text.Text.format;
import static io.github.gcphase.internal.core.text.Text.millis;
import static io.github.gcphase.internal.core.text.Text.printable;

import com.google.common.base.Strings;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.Timeline;
import io.github.gcphase.TimelineDistribution;
import io.github.gcphase.TimelineRestart;
import io.github.gcphase.TimelineTotal;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.text.PhaseTree;
import io.github.gcphase.internal.tools.replay.Replay;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import java.util.List;

/**
 * A JVM's findings and figures. Rows about features that the collector lacks or the log omits are
 * left out.
 */
public final class ReplayPrinter {
  private static final int PAUSE_PHASES = 8;
  private static final int CONCURRENT_PHASES = 4;
  private static final int RESTARTS = 10;

  /** Phases under this share of their collection are left out of its tree. */
  private static final double LEAST_SHARE = 0.005;

  private static final int WIDTH = 98;

  private final StringBuilder text = new StringBuilder();
  private final JvmHistory jvm;
  private final DiagnosisPrinter diagnosis;
  private final GcPhaseMXBean bean;
  private final Collector collector;
  private final Timeline timeline;

  /** Printed with the next row, so that an empty section has no heading. */
  private String heading = "";

  private ReplayPrinter(JvmHistory jvm) {
    this.jvm = jvm;
    diagnosis = new DiagnosisPrinter(jvm, WIDTH);
    bean = jvm.bean();
    timeline = jvm.timeline();
    collector = Collector.named(bean.getCollector());
  }

  public static String text(JvmHistory jvm) {
    return new ReplayPrinter(jvm).print();
  }

  private String print() {
    text.append(printable(diagnosis.title())).append('\n');
    heading = "Findings";
    diagnosis.findings().forEach(row -> line(row.render(Integer.MAX_VALUE, false)));
    totals();
    restarts();
    percentiles();
    costs("Phases that cost most in pauses", timeline.pausePhases(), PAUSE_PHASES);
    costs("Concurrent phases that cost most", timeline.concurrentPhases(), CONCURRENT_PHASES);
    longest();
    marking();
    humongous();
    trouble();
    heading = "Samples";
    jvm.samples().lines().forEach(this::line);
    heading = "Notes";
    jvm.notes().forEach(this::line);
    return text.toString();
  }

  private void totals() {
    heading = "Totals";
    row("Collections", count(bean.getCollectionCount()));
    row("Pauses", count(bean.getPauseCount()));
    double paused = bean.getTotalPauseMillis();
    double span = jvm.spanMillis();
    // A pause is logged at its end, so a short excerpt can span less time than its pauses.
    boolean share = paused >= 0 && span > paused;
    row(
        "Paused",
        millis(paused) + (share ? format(", %.2f%% of the time", 100 * paused / span) : ""));
    double safepoints = bean.getTotalOtherSafepointMillis();
    rowIf(safepoints > 0, "Other safepoints", millis(safepoints));
    rowIf(
        bean.getTotalConcurrentMillis() > 0, "Concurrent", millis(bean.getTotalConcurrentMillis()));
    long allocated = bean.getTotalAllocatedBytes();
    rowIf(allocated > 0, "Allocated (estimate)", bytes(allocated));
    size("Promoted (estimate)", bean.getTotalPromotedBytes());
    size("Live set (upper estimate)", bean.getLiveSetBytes());
  }

  private void restarts() {
    heading = "The JVM restarted";
    List<TimelineRestart> restarts = timeline.restarts();
    restarts.stream().limit(RESTARTS).forEach(restart -> line(jvm.clock().at(restart.atMillis())));
    if (restarts.size() > RESTARTS) {
      line("and later: see Notes.");
    }
  }

  private void percentiles() {
    heading = "Pauses";
    if (bean.getPauseCount() > 0) {
      TimelineDistribution pauses = timeline.pauseDistribution();
      row("p50", millis(pauses.p50Millis()));
      row("p90", millis(pauses.p90Millis()));
      row("p99", millis(pauses.p99Millis()));
      row("p99.9", millis(pauses.p999Millis()));
      row("Longest", millis(bean.getLongestPauseMillis()));
    }
  }

  private void costs(String title, List<TimelineTotal> costs, int limit) {
    heading = title;
    if (!costs.isEmpty()) {
      line(format("%14s %6s %8s %13s  %s", "total", "share", "runs", "longest", "phase"));
    }
    double sum = costs.stream().mapToDouble(TimelineTotal::millis).sum();
    for (TimelineTotal cost : costs.subList(0, Math.min(limit, costs.size()))) {
      line(
          format(
              "%14s %5.1f%% %8d %13s  %s",
              millis(cost.millis()),
              100 * cost.millis() / sum,
              cost.count(),
              millis(cost.longestMillis()),
              PhaseTree.name(cost)));
    }
  }

  private void longest() {
    if (!timeline.longestCollections().isEmpty()) {
      CollectionSummary longest = timeline.longestCollections().get(0);
      heading = diagnosis.longestHeading(longest);
      PhaseTree.describe(longest, longest.pauseMillis() * LEAST_SHARE).lines().forEach(this::line);
    }
  }

  private void marking() {
    heading = "Concurrent marking";
    if (bean.getConcurrentMarkCount() > 0) {
      number("Completed", bean.getConcurrentMarkCount());
      time("Last duration", bean.getLastConcurrentMarkMillis());
      String cause = bean.getLastConcurrentMarkCause();
      rowIf(!cause.isEmpty(), "Last cause", cause);
      size("Last traced", bean.getLastConcurrentMarkTracedBytes());
      size("Last trace target", bean.getLastConcurrentMarkTargetBytes());
      number("Last cards cleaned", bean.getLastConcurrentMarkCardsCleaned());
    }
  }

  private void humongous() {
    heading = "Humongous objects";
    if (collector == Collector.G1) {
      row("Collections triggered", count(bean.getHumongousTriggeredCollectionCount()));
      row("Reclaimed eagerly", count(bean.getTotalHumongousReclaimed()));
      row("Freed by eager reclaim", bytes(bean.getTotalHumongousReclaimedBytes()));
      row("Regions at the last pause", count(bean.getLastHumongousRegionsAfter()));
    }
  }

  private void trouble() {
    heading = "Full collections and failures";
    number("Full collections", bean.getFullCollectionCount());
    number("Evacuation failures", bean.getEvacuationFailureCount());
    number("Degenerated collections", bean.getDegeneratedCollectionCount());
    number("Markings aborted", bean.getConcurrentMarkAbortCount());
    Replay replay = jvm.replay();
    if (replay != null && collector == Collector.OPENJ9) {
      number("Markings halted", replay.haltedMarkings());
    }
    number("Allocation stalls", bean.getAllocationStallCount());
    time("Stalled", bean.getTotalAllocationStallMillis());
  }

  private void number(String label, long value) {
    rowIf(value >= 0, label, count(value));
  }

  private void size(String label, long value) {
    rowIf(value >= 0, label, bytes(value));
  }

  private void time(String label, double value) {
    rowIf(value >= 0, label, millis(value));
  }

  private void rowIf(boolean known, String label, String value) {
    if (known) {
      row(label, value);
    }
  }

  private void row(String label, String value) {
    line(Strings.padEnd(label, 28, ' ') + value);
  }

  private void line(String line) {
    if (!heading.isEmpty()) {
      text.append('\n').append(heading).append('\n');
      heading = "";
    }
    text.append("  ").append(printable(line)).append('\n');
  }
}
