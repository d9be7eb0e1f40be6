package io.github.gcphase.internal.tools.watch;

import static java.util.stream.Collectors.joining;

import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.PhaseTree;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.render.BeanPhrases;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** One line of text an update, for a pipe or a file. */
final class PlainLines implements Display {
  private final PrintStream out;
  private String lastFindings = "";

  PlainLines(PrintStream out) {
    this.out = out;
  }

  @Override
  public boolean show(WatchUpdate update) {
    GcPhaseMXBean now = update.bean();
    StringBuilder line = new StringBuilder();
    List<Finding> alerts = FindingText.alerts(now.getFindings().values());
    // The labels are on every line, the long text only when they or the suspects change.
    String labels = alerts.stream().map(FindingText::label).collect(joining(", "));
    String findings = labels + alerts.stream().map(Finding::suspects).collect(joining());
    if (!alerts.isEmpty()) {
      line.append(
          findings.equals(lastFindings)
              ? labels
              : alerts.stream().map(FindingText::line).collect(joining(" ")));
      line.append(" | ");
    }
    lastFindings = findings;
    line.append(now.getState());
    if (now.getState() != GcState.IDLE) {
      line.append(now.isPaused() ? " paused, " : ", ").append(BeanPhrases.activity(now));
      line.append(", ").append(BeanPhrases.progress(now));
    }
    line.append(" | ").append(Text.counted(now.getPauseCount(), "pause"));
    line.append(", recent longest ").append(Text.brief(now.getRecentPauseMaxMillis()));
    if (!update.recent().isEmpty()) {
      line.append(" | last ").append(PhaseTree.headline(update.recent().get(0)));
    }
    if (!BeanPhrases.degraded(now).isEmpty()) {
      line.append(" | ").append(now.getStatus());
    }
    return print(line.toString());
  }

  @Override
  public boolean noAnswer(Duration waited) {
    return print(BeanPhrases.noAnswer(waited));
  }

  private boolean print(String line) {
    out.println(Display.TIMESTAMP.format(Instant.now()) + " " + Text.printable(line));
    return !out.checkError();
  }
}
