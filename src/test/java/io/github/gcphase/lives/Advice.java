package io.github.gcphase.lives;

import io.github.gcphase.Finding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The flags that an operator takes from the advice of some findings. */
public record Advice(List<String> set, List<String> removed) {
  /** A token that begins with -X, without the punctuation after it. */
  private static final Pattern FLAG =
      Pattern.compile("((?i:remove) )?(?<![\\w-])(-X\\S*[^\\s.,;:)])");

  private static final Map<String, String> SHORT_FORMS =
      Map.of("-Xmx", "MaxHeapSize", "-Xms", "InitialHeapSize", "-Xmn", "NewSize");

  public static Advice of(Collection<Finding> findings) {
    List<String> set = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    findings.stream()
        .flatMap(finding -> FLAG.matcher(finding.advice()).results())
        .forEach(flag -> (flag.group(1) == null ? set : removed).add(flag.group(2)));
    return new Advice(set.stream().distinct().toList(), removed.stream().distinct().toList());
  }

  /** The name that the JVM has for a flag, whatever its value and form. */
  static String name(String flag) {
    String shortForm = SHORT_FORMS.get(flag.substring(0, Math.min(4, flag.length())));
    return shortForm != null ? shortForm : flag.replaceAll("^-XX:[+-]?|=.*", "");
  }

  public boolean isEmpty() {
    return set.isEmpty() && removed.isEmpty();
  }

  /** The command line after the advice is pasted at its end. */
  public List<String> applyTo(List<String> flags) {
    List<String> applied = new ArrayList<>(flags);
    applied.removeIf(flag -> removed.stream().anyMatch(gone -> name(gone).equals(name(flag))));
    applied.addAll(set);
    return applied;
  }
}
