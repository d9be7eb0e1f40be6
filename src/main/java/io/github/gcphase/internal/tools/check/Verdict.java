package io.github.gcphase.internal.tools.check;

import static java.util.stream.Collectors.joining;

import io.github.gcphase.internal.core.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A plugin's result: its state, its text, and its performance data, which may be empty. */
public record Verdict(Severity severity, String text, String data) {
  public Verdict(Severity severity, String text) {
    this(severity, text, "");
  }

  /**
   * Puts the worst first in the text, where a pager shows it, but the causes that alert before any
   * figure. The data keeps its order, with that of the causes last, because graphing tools may
   * identify values by position.
   */
  static Verdict of(List<Verdict> causes, List<Verdict> figures) {
    List<Verdict> all = Stream.concat(figures.stream(), causes.stream()).toList();
    List<Verdict> texts = new ArrayList<>(worstFirst(all));
    texts.sort(
        Comparator.comparing(part -> part.severity == Severity.OK || !causes.contains(part)));
    return new Verdict(
        worstFirst(all).get(0).severity,
        texts.stream().map(Verdict::text).collect(joining(", ")),
        all.stream().map(Verdict::data).filter(part -> !part.isEmpty()).collect(joining(" ")));
  }

  Verdict after(String prefix) {
    return new Verdict(severity, prefix + text, data);
  }

  private static List<Verdict> worstFirst(List<Verdict> parts) {
    return parts.stream().sorted(Comparator.comparing(Verdict::severity).reversed()).toList();
  }

  /**
   * Returns the plugin's output. Nagios ends the text at a vertical bar, and changes semicolons to
   * colons.
   */
  public String line() {
    return "GCPHASE "
        + severity
        + " - "
        + Text.printable(text).replace('|', '/').replace(';', ',')
        + (data.isEmpty() ? "" : " | " + data);
  }
}
