package io.github.gcphase.internal.tools.compare;

import static java.util.stream.Collectors.joining;

import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.tools.compare.Difference.Change;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Two runs side by side. Its components, and theirs, are the fields of {@code compare --json}.
 *
 * @param summary one sentence on what got better and what got worse
 * @param phases empty unless the pauses differ
 */
public record Comparison(
    Outcome verdict,
    String summary,
    Side before,
    Side after,
    List<Difference> measures,
    List<Contrasts.PhaseChange> phases,
    List<Contrasts.Setting> settings,
    List<Contrasts.FindingChange> findings,
    List<String> notes) {
  /** The most changes of each direction in the summary. */
  private static final int NAMED = 3;

  /** CHANGED means that only figures differ which are neither good nor bad. */
  public enum Outcome {
    NO_DIFFERENCE,
    BETTER,
    WORSE,
    MIXED,
    CHANGED
  }

  record Side(String name, JvmHistory.Kind kind, String collector, double millis, long pauses) {
    static Side of(JvmHistory jvm) {
      return new Side(
          jvm.name(),
          jvm.kind(),
          jvm.bean().getCollector(),
          jvm.spanMillis(),
          jvm.bean().getPauseCount());
    }
  }

  /**
   * Compares the JVM that was monitored longest on each side.
   *
   * @throws IOException with a message for the user
   */
  public static Comparison of(List<JvmHistory> beforeJvms, List<JvmHistory> afterJvms)
      throws IOException {
    List<String> notes = new ArrayList<>();
    Run before = choose("BEFORE", beforeJvms, notes);
    Run after = choose("AFTER", afterJvms, notes);
    boolean sameLoad =
        !Difference.of(Measure.ALLOCATED_BYTES_PER_SECOND, before, after, true).differs();
    if (!sameLoad) {
      notes.add(0, "The allocation rates differ, so cost is judged per GiB, not per unit of time.");
    }
    if (!Contrasts.showFlagsAlike(before.history, after.history)) {
      notes.add("Flags are not compared: that takes two records, JFR recordings or JDK 8 logs.");
    }
    List<Difference> measures =
        Arrays.stream(Measure.values())
            .map(measure -> Difference.of(measure, before, after, sameLoad))
            .toList();
    List<Contrasts.FindingChange> findings =
        Contrasts.findings(
            before.history, after.history, measures.stream().anyMatch(Difference::differs));
    String better = changes(Set.of(Change.BETTER), findings, measures);
    String worse = changes(Set.of(Change.WORSE), findings, measures);
    String other = changes(Set.of(Change.LOWER, Change.HIGHER), findings, measures);
    Outcome verdict;
    String summary;
    if (!better.isEmpty() && !worse.isEmpty()) {
      verdict = Outcome.MIXED;
      summary = "Better: " + better + "; worse: " + worse + ".";
    } else if (!better.isEmpty()) {
      verdict = Outcome.BETTER;
      summary = "Better: " + better + "; nothing is clearly worse.";
    } else if (!worse.isEmpty()) {
      verdict = Outcome.WORSE;
      summary = "Worse: " + worse + "; nothing is clearly better.";
    } else if (!other.isEmpty()) {
      verdict = Outcome.CHANGED;
      summary = "Nothing is clearly better or worse, but " + other + ".";
    } else {
      verdict = Outcome.NO_DIFFERENCE;
      summary = "No difference: every figure is within the runs' own variation.";
    }
    return new Comparison(
        verdict,
        summary,
        Side.of(before.history),
        Side.of(after.history),
        measures,
        Contrasts.phases(before.history, after.history, measures),
        Contrasts.settings(before.history, after.history),
        findings,
        notes);
  }

  private static Run choose(String side, List<JvmHistory> jvms, List<String> notes)
      throws IOException {
    JvmHistory jvm =
        jvms.stream().max(Comparator.comparingDouble(JvmHistory::spanMillis)).orElseThrow();
    if (jvm.spanMillis() <= 0) {
      throw new IOException(
          jvm.name() + " covers no known time, so it has no rates; a log needs timestamps");
    }
    Run run = new Run(jvm);
    if (jvms.size() > 1) {
      notes.add(side + " has " + jvms.size() + " JVMs. This is the one that ran longest.");
    }
    if (run.isShort()) {
      notes.add(
          side
              + " has only "
              + Text.counted(jvm.bean().getCollectionCount(), "collection")
              + ", too few to measure its variation, so only large changes count.");
    }
    if (jvm.ending().kind() == Ending.Kind.FULL_HEAP) {
      notes.add(side + " " + jvm.ending().describe() + ".");
    }
    jvm.notes().forEach(note -> notes.add(side + ": " + note));
    return run;
  }

  private static String changes(
      Set<Change> kinds, List<Contrasts.FindingChange> findings, List<Difference> measures) {
    return Stream.concat(
            findings.stream()
                .filter(finding -> kinds.contains(finding.change()))
                .map(Contrasts.FindingChange::describe)
                .limit(NAMED - 1),
            measures.stream()
                .filter(measure -> kinds.contains(measure.change()))
                .map(Difference::describe))
        .limit(NAMED)
        .collect(joining(", "));
  }
}
