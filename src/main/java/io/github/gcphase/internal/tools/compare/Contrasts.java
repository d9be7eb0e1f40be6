package io.github.gcphase.internal.tools.compare;

import com.google.common.collect.Sets;
import io.github.gcphase.Finding;
import io.github.gcphase.TimelineJvm;
import io.github.gcphase.TimelineTotal;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.PhaseTree;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.compare.Difference.Change;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The lists that explain a difference between two runs: phases, settings and findings. */
final class Contrasts {
  private static final int PHASES = 5;

  /** These warn of a failure, which no figure of the pauses need show. */
  private static final Pattern NEAR_FAILURE =
      Pattern.compile("LIVE_SET_GROWING|OUT_OF_MEMORY|.*_PRESSURE");

  private static final Pattern FLAG_VALUE = Pattern.compile("=.*|(?<=^-XX:)[+-]|(?<=^-Xm..?)\\d.*");

  /** A phase's part of a measure, in that measure's unit. */
  record PhaseChange(String phase, Measure measure, double before, double after) {}

  /** A flag's value is all of the flag, or empty where it is not set. */
  record Setting(String name, String before, String after) {}

  /**
   * @param before its severity, or empty
   * @param summary what was measured in AFTER, or else in BEFORE
   */
  record FindingChange(String code, String before, String after, Change change, String summary) {}

  private Contrasts() {}

  /** Returns the phases that changed most, of those that changed more than pause time varies. */
  static List<PhaseChange> phases(JvmHistory before, JvmHistory after, List<Difference> measures) {
    Difference paused = find(measures, Measure.PAUSE_MILLIS_PER_GIB);
    Difference total =
        paused.change() == Change.UNKNOWN ? find(measures, Measure.PAUSED_PERCENT) : paused;
    Map<String, Double> first = parts(before, total.before());
    Map<String, Double> second = parts(after, total.after());
    List<PhaseChange> changes = new ArrayList<>();
    for (String phase : Sets.union(first.keySet(), second.keySet())) {
      double from = part(first, phase);
      double to = part(second, phase);
      double least = Math.min(from, to);
      if (least >= 0 && Math.max(from, to) > least * total.variationFactor()) {
        changes.add(new PhaseChange(phase, total.measure(), from, to));
      }
    }
    changes.sort(Comparator.comparingDouble(change -> -Math.abs(change.after - change.before)));
    boolean differs = measures.stream().anyMatch(Difference::differs);
    return changes.stream().limit(differs ? PHASES : 0).toList();
  }

  private static Difference find(List<Difference> measures, Measure measure) {
    return measures.stream().filter(each -> each.measure() == measure).findFirst().orElseThrow();
  }

  /** Splits a figure of all pauses among their phases. */
  private static Map<String, Double> parts(JvmHistory jvm, double total) {
    List<TimelineTotal> phases = jvm.timeline().pausePhases();
    double sum = phases.stream().mapToDouble(TimelineTotal::millis).sum();
    Map<String, Double> parts = new LinkedHashMap<>();
    phases.forEach(p -> parts.merge(PhaseTree.name(p), total * p.millis() / sum, Double::sum));
    return parts;
  }

  /** A missing phase is 0 if its kind of collection did not run, and otherwise was not logged. */
  private static double part(Map<String, Double> parts, String phase) {
    String kind = phase.substring(0, phase.indexOf(':') + 1);
    boolean ran = parts.keySet().stream().anyMatch(other -> other.startsWith(kind));
    return parts.getOrDefault(phase, ran || parts.isEmpty() ? -1.0 : 0.0);
  }

  /** Returns the settings that are known on both sides and differ. */
  static List<Setting> settings(JvmHistory before, JvmHistory after) {
    Map<String, String> first = settings(before);
    Map<String, String> second = settings(after);
    boolean flagsKnown =
        !before.timeline().jvm().flags().isEmpty() && !after.timeline().jvm().flags().isEmpty();
    List<Setting> changed = new ArrayList<>();
    for (String name : Sets.union(first.keySet(), second.keySet())) {
      String from = first.getOrDefault(name, "");
      String to = second.getOrDefault(name, "");
      if (!from.equals(to)
          && (name.startsWith("-") ? flagsKnown : !from.isEmpty() && !to.isEmpty())) {
        changed.add(new Setting(name, from, to));
      }
    }
    return changed;
  }

  private static Map<String, String> settings(JvmHistory history) {
    TimelineJvm jvm = history.timeline().jvm();
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("collector", history.bean().getCollector());
    settings.put("Java version", jvm.version());
    settings.put("maximum heap", Text.bytes(jvm.maxHeapBytes()));
    settings.put("region size", Text.bytes(jvm.regionBytes()));
    settings.put("processors", Text.count(jvm.cpus()));
    settings.put("memory", Text.bytes(jvm.memoryBytes()));
    settings.values().removeIf("unknown"::equals);
    jvm.flags().forEach(flag -> settings.put(FLAG_VALUE.matcher(flag).replaceAll(""), flag));
    return settings;
  }

  /**
   * Returns the codes that alert on either side.
   *
   * @param figuresDiffer if not, a finding about lost time that alerts on one side only lies at its
   *     threshold, and is no difference
   */
  static List<FindingChange> findings(JvmHistory before, JvmHistory after, boolean figuresDiffer) {
    Map<String, Finding> first = alerts(before);
    Map<String, Finding> second = alerts(after);
    List<FindingChange> changes = new ArrayList<>();
    for (String code : Sets.union(first.keySet(), second.keySet())) {
      Finding from = first.get(code);
      Finding to = second.get(code);
      Change change = Change.NO_DIFFERENCE;
      if ((from == null || to == null) && (figuresDiffer || NEAR_FAILURE.matcher(code).matches())) {
        change = to == null ? Change.BETTER : Change.WORSE;
      }
      changes.add(
          new FindingChange(
              code,
              from == null ? "" : from.severity(),
              to == null ? "" : to.severity(),
              change,
              FindingText.evidence(Objects.requireNonNullElse(to, from))));
    }
    return changes;
  }

  private static Map<String, Finding> alerts(JvmHistory jvm) {
    Map<String, Finding> alerts = new LinkedHashMap<>();
    for (Finding finding : FindingText.alerts(jvm.findings())) {
      alerts.put(finding.code(), finding);
    }
    return alerts;
  }
}
