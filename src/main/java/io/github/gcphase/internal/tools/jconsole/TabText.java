package io.github.gcphase.internal.tools.jconsole;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.Timeline;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.PhaseTree;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.render.BeanPhrases;
import io.github.gcphase.internal.tools.render.TimelineClock;
import java.time.ZoneId;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/** The tab's lines of text. */
final class TabText {
  static final String NO_BEAN =
      "This JVM has no gcphase bean. Start it with -javaagent:gcphase.jar, or add the bean now"
          + " with: java -jar gcphase.jar attach PID. The tab fills in as soon as the bean is"
          + " there.";
  static final String LOST =
      "The connection is lost, and the charts are as last seen. When the JVM is back, choose"
          + " Reconnect if JConsole offers it, or else Connection > New Connection.";
  static final String READ_ONLY =
      "This login is read-only, so the tab gets only the last collection at each poll, without"
          + " its time. Log in with a readwrite role to see them all.";

  private TabText() {}

  static String noAnswer(long seconds) {
    return "The JVM has not answered for "
        + seconds
        + " s. It may be in a pause, and no JVM answers JMX during its own. To watch pauses as they"
        + " run, connect to: java -jar gcphase.jar serve PID --port N";
  }

  static String verdict(TabState state) {
    GcPhaseMXBean now = state.bean();
    List<Finding> alerts = FindingText.alerts(state.findings());
    if (alerts.isEmpty()) {
      return now == null ? "" : "No problem found";
    }
    return String.join(", ", alerts.stream().map(FindingText::label).toList())
        + (now == null ? " (at the last answer)" : "");
  }

  static String findings(TabState state) {
    Timeline timeline = state.timeline();
    DoubleFunction<String> clock =
        timeline == null
            ? FindingText::sinceStart
            : new TimelineClock(timeline, ZoneId.systemDefault())::at;
    return state.findings().stream()
        .flatMap(finding -> FindingText.lines(finding, clock).stream())
        .collect(Collectors.joining("\n"));
  }

  static String state(GcPhaseMXBean now) {
    return now.getState() == GcState.IDLE
        ? "IDLE"
        : now.getState() + (now.isPaused() ? ", application stopped" : ", application running");
  }

  /** When idle, it names the sources, which distinguishes a replay from a live JVM. */
  static String activity(GcPhaseMXBean now) {
    if (now.getState() != GcState.IDLE) {
      return BeanPhrases.activity(now);
    }
    return BeanPhrases.degraded(now).isEmpty() ? now.getStatus() : "";
  }

  static String totals(GcPhaseMXBean now) {
    return "%s: collections %s, full %s, longest pause %s, recent time paused %s%s"
        .formatted(
            now.getCollector().isEmpty() ? "Unknown collector" : now.getCollector(),
            Text.count(now.getCollectionCount()),
            Text.count(now.getFullCollectionCount()),
            Text.millis(now.getLongestPauseMillis()),
            Text.percent(now.getRecentPausePercent()),
            now.getLostEventCount() > 0 ? ", lost events " + now.getLostEventCount() : "");
  }

  /** Returns what is wrong with the monitor and with the connection, or nothing. */
  static String warning(TabState state) {
    GcPhaseMXBean now = state.bean();
    String status = now == null ? "" : BeanPhrases.degraded(now);
    return (Text.printable(status) + "\n" + Text.printable(state.problem())).strip();
  }

  /** Says how many collections the charts show, and how many between them were never fetched. */
  static String extent(List<CollectionSummary> shown, int held) {
    long missed =
        shown.get(shown.size() - 1).sequence() - shown.get(0).sequence() + 1 - shown.size();
    return (shown.size() < held ? shown.size() + " of " : "")
        + Text.counted(held, "collection")
        + (missed > 0 ? " (" + missed + " more not seen)" : "");
  }

  static String facts(CollectionSummary c, ZoneId zone) {
    String facts = ended(c, zone);
    if (c.pauseCount() > 1) {
      facts += "; " + c.pauseCount() + " pauses, longest " + Text.millis(c.longestPauseMillis());
    }
    if (c.humongousRegionsBefore() > 0) {
      facts +=
          "; humongous "
              + BeanPhrases.humongous(
                  c.humongousTotal(), c.humongousCandidates(), c.humongousReclaimed());
      facts += ", " + BeanPhrases.regions(c.humongousRegionsBefore(), c.humongousRegionsAfter());
    }
    return facts;
  }

  /** Starts with text of our own, as Swing renders a tip that starts with an html tag. */
  static String tip(CollectionSummary collection) {
    return "#" + collection.sequence() + " " + Text.printable(PhaseTree.headline(collection));
  }

  private static String ended(CollectionSummary collection, ZoneId zone) {
    if (collection.endEpochMillis() >= 0) {
      return "Ended " + Axis.clock(collection.endEpochMillis(), "yyyy-MM-dd HH:mm:ss.SSS", zone);
    }
    return collection.endMillis() < 0
        ? "End time unknown"
        : Text.format("Ended %.3f s after the start", collection.endMillis() / 1000);
  }
}
