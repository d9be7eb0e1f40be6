package io.github.gcphase.internal.tools.check;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one command line, in its order. Each method throws {@link IllegalArgumentException}
 * with a message for the user.
 */
public final class Rules {
  static final String LONGEST_PAUSE = "RecentPauseMaxMillis";

  private static final List<Rule> DEFAULTS =
      List.of(
          new Rule(LONGEST_PAUSE, Threshold.parse("500"), Threshold.parse("2000")),
          new Rule("RecentPausePercent", Threshold.parse("10"), Threshold.parse("25")),
          // Only for graphs: full collections are routine for Serial and Parallel, and often cheap.
          withoutRanges("RecentFullCollectionCount"));

  private final List<Rule> rules = new ArrayList<>();
  private boolean findings;
  private @Nullable Duration pauseThreshold;

  public void requireFindings() {
    findings = true;
  }

  public void attribute(String typed) {
    String name = typed.strip();
    if (has(name)) {
      throw new IllegalArgumentException("-A " + name + " is given twice");
    }
    rules.add(withoutRanges(name));
  }

  public void warning(String range) {
    Rule rule = takeLast("-w");
    rules.add(new Rule(rule.attribute(), once("-w", rule.warning(), range), rule.critical()));
  }

  public void critical(String range) {
    Rule rule = takeLast("-c");
    rules.add(new Rule(rule.attribute(), rule.warning(), once("-c", rule.critical(), range)));
  }

  /** Makes a longer pause a WARNING, unless the longest pause has a rule of its own. */
  public void pauseThreshold(@Nullable Duration threshold) {
    pauseThreshold = threshold;
  }

  /**
   * @param current whether the figures are those of the last minutes. Over a whole file the default
   *     ranges would let one pause in days alert, so there the findings decide alone
   */
  List<Rule> list(boolean current) {
    List<Rule> list = new ArrayList<>(rules);
    boolean isDefault = rules.isEmpty() && !findings;
    if (isDefault) {
      DEFAULTS.forEach(rule -> list.add(current ? rule : withoutRanges(rule.attribute())));
    }
    if (pauseThreshold != null && !has(LONGEST_PAUSE)) {
      BigDecimal millis = BigDecimal.valueOf(pauseThreshold.toNanos(), 6).stripTrailingZeros();
      // The default limit for CRITICAL stays, unless the user allows longer pauses.
      Threshold critical = isDefault && current ? DEFAULTS.get(0).critical() : Threshold.NONE;
      list.removeIf(rule -> rule.attribute().equals(LONGEST_PAUSE));
      list.add(
          0,
          new Rule(
              LONGEST_PAUSE,
              Threshold.parse(millis.toPlainString()),
              critical.alerts(millis) ? Threshold.NONE : critical));
    }
    return list;
  }

  boolean judgesFindings() {
    return findings || rules.isEmpty();
  }

  private boolean has(String attribute) {
    return rules.stream().anyMatch(rule -> rule.attribute().equalsIgnoreCase(attribute));
  }

  private static Rule withoutRanges(String attribute) {
    return new Rule(attribute, Threshold.NONE, Threshold.NONE);
  }

  private Rule takeLast(String option) {
    if (rules.isEmpty()) {
      throw new IllegalArgumentException(option + " must follow the -A ATTRIBUTE that it is for");
    }
    return rules.remove(rules.size() - 1);
  }

  private static Threshold once(String option, Threshold before, String range) {
    if (!before.equals(Threshold.NONE)) {
      throw new IllegalArgumentException(option + " is given twice for one -A");
    }
    return Threshold.parse(range);
  }
}
