package io.github.gcphase.internal.tools.compare;

import com.google.common.collect.Sets;
import io.github.gcphase.Finding;
import io.github.gcphase.TimelineJvm;
import io.github.gcphase.TimelineTotal;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.PhaseTree;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.compare.Difference.Change;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The lists that explain a difference between two runs: phases, settings and findings. */
final class Contrasts {
  private static final int PHASES = 5;

  /** A phase that changed by less than this share of all pause time explains nothing. */
  private static final double LEAST_SHARE = 0.01;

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
  record FindingChange(String code, String before, String after, Change change, String summary) {
    String describe() {
      return code
          + (after.isEmpty()
              ? " no longer alerts"
              : before.isEmpty() ? " now alerts" : " is now " + after);
    }
  }

  private Contrasts() {}

  /** Returns the phases that changed most, of those that changed more than pause time varies. */
  static List<PhaseChange> phases(JvmHistory before, JvmHistory after, List<Difference> measures) {
    Difference paused = find(measures, Measure.PAUSE_MILLIS_PER_GIB);
    Difference total =
        paused.change() == Change.UNKNOWN ? find(measures, Measure.PAUSED_PERCENT) : paused;
    Map<String, String> names = new HashMap<>();
    for (JvmHistory jvm : List.of(before, after)) {
      jvm.timeline().pausePhases().forEach(p -> names.putIfAbsent(p.key(), PhaseTree.name(p)));
    }
    Map<String, Double> first = parts(before, after, total.before());
    Map<String, Double> second = parts(after, before, total.after());
    List<PhaseChange> changes = new ArrayList<>();
    for (String phase : Sets.union(first.keySet(), second.keySet())) {
      double from = part(first, phase);
      double to = part(second, phase);
      double least = Math.min(from, to);
      boolean matters =
          Math.abs(to - from) >= LEAST_SHARE * Math.max(total.before(), total.after());
      if (least >= 0 && matters && Math.max(from, to) > least * total.variationFactor()) {
        changes.add(new PhaseChange(names.getOrDefault(phase, phase), total.measure(), from, to));
      }
    }
    changes.sort(Comparator.comparingDouble(change -> -Math.abs(change.after - change.before)));
    boolean differs = measures.stream().anyMatch(Difference::differs);
    return changes.stream().limit(differs ? PHASES : 0).toList();
  }

  private static Difference find(List<Difference> measures, Measure measure) {
    return measures.stream().filter(each -> each.measure() == measure).findFirst().orElseThrow();
  }

  /**
   * Splits a figure of all pauses among their phases, by key. A phase that the other source does
   * not show goes to its parent, since it is part of the parent's own time there.
   */
  private static Map<String, Double> parts(JvmHistory jvm, JvmHistory other, double total) {
    List<TimelineTotal> phases = jvm.timeline().pausePhases();
    List<String> shown = other.timeline().pausePhases().stream().map(TimelineTotal::key).toList();
    double sum = phases.stream().mapToDouble(TimelineTotal::millis).sum();
    Map<String, Double> parts = new LinkedHashMap<>();
    for (TimelineTotal phase : phases) {
      String key = phase.key();
      while (has(shown, kind(key)) && !has(shown, key)) {
        key = key.substring(0, key.lastIndexOf('.'));
      }
      parts.merge(key, total * phase.millis() / sum, Double::sum);
    }
    return parts;
  }

  /** A missing phase is 0 if its kind of collection did not run, and otherwise was not logged. */
  private static double part(Map<String, Double> parts, String key) {
    return parts.getOrDefault(key, has(parts.keySet(), kind(key)) || parts.isEmpty() ? -1.0 : 0.0);
  }

  /** Whether the keys hold this phase, or one inside it. */
  private static boolean has(Collection<String> keys, String phase) {
    return keys.stream().anyMatch(key -> (key + ".").startsWith(phase + "."));
  }

  private static String kind(String key) {
    return key.replaceFirst("\\..*", "");
  }

  /**
   * A monitor and JFR show the flags as they were typed. JDK 8 logs them under other names, with
   * some that it chose itself, and other logs show one or two.
   */
  static boolean showFlagsAlike(JvmHistory before, JvmHistory after) {
    return flagSource(before) == flagSource(after)
        && !before.timeline().jvm().flags().isEmpty()
        && !after.timeline().jvm().flags().isEmpty();
  }

  private static InputFormat flagSource(JvmHistory jvm) {
    return Objects.requireNonNullElse(jvm.format(), InputFormat.JFR);
  }

  /** Returns the settings that are known on both sides and differ. */
  static List<Setting> settings(JvmHistory before, JvmHistory after) {
    boolean withFlags = showFlagsAlike(before, after);
    Map<String, String> first = settings(before, withFlags);
    Map<String, String> second = settings(after, withFlags);
    List<Setting> changed = new ArrayList<>();
    for (String name : Sets.union(first.keySet(), second.keySet())) {
      String from = first.getOrDefault(name, "");
      String to = second.getOrDefault(name, "");
      if (!from.equals(to) && (name.startsWith("-") || (!from.isEmpty() && !to.isEmpty()))) {
        changed.add(new Setting(name, from, to));
      }
    }
    return changed;
  }

  private static Map<String, String> settings(JvmHistory history, boolean withFlags) {
    TimelineJvm jvm = history.timeline().jvm();
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("collector", history.bean().getCollector());
    settings.put("Java version", jvm.version());
    settings.put("maximum heap", Text.bytes(jvm.maxHeapBytes()));
    settings.put("region size", Text.bytes(jvm.regionBytes()));
    settings.put("processors", Text.count(jvm.cpus()));
    settings.put("memory", Text.bytes(jvm.memoryBytes()));
    settings.values().removeIf("unknown"::equals);
    if (withFlags) {
      jvm.flags().forEach(flag -> settings.put(FLAG_VALUE.matcher(flag).replaceAll(""), flag));
      // The JVM chooses this one, by the collector and the heap's size.
      boolean compressed =
          "-XX:+UseCompressedOops".equals(settings.remove("-XX:UseCompressedOops"));
      settings.put("compressed oops", compressed ? "on" : "off");
    }
    return settings;
  }

  /**
   * Returns the codes that alert on either side.
   *
   * @param figuresDiffer if not, a finding about lost time whose severity differs lies at a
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
      int rise =
          (to == null ? 0 : FindingText.level(to)) - (from == null ? 0 : FindingText.level(from));
      double lostRatio =
          from == null || to == null || from.lostMillis() <= 0 || to.lostMillis() <= 0
              ? 1
              : to.lostMillis() / after.spanMillis() / (from.lostMillis() / before.spanMillis());
      boolean costDiffers = Math.pow(lostRatio, Math.signum(rise)) > Difference.MOST_BETWEEN_SUMS;
      if (rise != 0 && (costDiffers || figuresDiffer || NEAR_FAILURE.matcher(code).matches())) {
        change = rise < 0 ? Change.BETTER : Change.WORSE;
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
