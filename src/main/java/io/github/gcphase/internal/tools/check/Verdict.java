package io.github.gcphase.internal.tools.check;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A plugin's result: its state, its text, and its performance data, which may be empty. */
public record Verdict(Severity severity, List<Part> parts, String data) {
  /** NRPE 2 cuts a line at 1,024 bytes, with the data at its end, and a pager shows less. */
  static final int LONGEST_LINE = 700;

  private static final Splitter SENTENCES = Splitter.onPattern("(?<=\\.) (?=[A-Z])");

  /** A sentence or a clause of the text. */
  record Part(String text, Role role) {}

  enum Role {
    REQUIRED,
    /** Left out of a line that is too long, the last first. */
    OPTIONAL,
    /** Comes last, so that no punctuation becomes part of the address. */
    LINK
  }

  public Verdict(Severity severity, String text) {
    this(severity, text, "");
  }

  Verdict(Severity severity, String text, String data) {
    this(severity, List.of(new Part(text, Role.REQUIRED)), data);
  }

  /** Makes a verdict that needs only the first sentence of its text, and a suspect. */
  static Verdict ofSentences(Severity severity, String text, String data) {
    List<Part> parts = new ArrayList<>();
    for (String sentence : SENTENCES.split(text)) {
      boolean needed = parts.isEmpty() || sentence.startsWith(FindingText.SUSPECT);
      parts.add(new Part(sentence, needed ? Role.REQUIRED : Role.OPTIONAL));
    }
    return new Verdict(severity, parts, data);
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
    Severity worst = worstFirst(all).get(0).severity;
    List<Part> parts = new ArrayList<>();
    for (Verdict one : texts) {
      // Beside an alert, a figure that is fine only repeats the data.
      boolean repeats = worst != Severity.OK && one.severity == Severity.OK && !one.data.isEmpty();
      one.parts.forEach(part -> parts.add(repeats ? new Part(part.text, Role.OPTIONAL) : part));
    }
    return new Verdict(
        worst,
        parts,
        all.stream().map(Verdict::data).filter(part -> !part.isEmpty()).collect(joining(" ")));
  }

  Verdict and(String text, Role role) {
    return new Verdict(
        severity, Stream.concat(parts.stream(), Stream.of(new Part(text, role))).toList(), data);
  }

  Verdict after(String prefix) {
    List<Part> all = new ArrayList<>(parts);
    all.set(0, new Part(prefix + all.get(0).text, Role.REQUIRED));
    return new Verdict(severity, all, data);
  }

  private static List<Verdict> worstFirst(List<Verdict> parts) {
    return parts.stream().sorted(Comparator.comparing(Verdict::severity).reversed()).toList();
  }

  /** Returns the plugin's output. It passes {@link #LONGEST_LINE} only by what is required. */
  public String line() {
    List<Part> shown = new ArrayList<>(parts);
    shown.sort(Comparator.comparing(part -> part.role == Role.LINK));
    for (int i = shown.size() - 1; i > 0 && line(shown).length() > LONGEST_LINE; i--) {
      if (shown.get(i).role == Role.OPTIONAL) {
        shown.remove(i);
      }
    }
    return line(shown);
  }

  /** Nagios ends the text at a vertical bar, and changes semicolons to colons. */
  private String line(List<Part> shown) {
    String text = "";
    for (Part part : shown) {
      String separator = part.role == Role.LINK ? ". " : ", ";
      text += (text.isEmpty() ? "" : text.endsWith(".") ? " " : separator) + part.text;
    }
    return "GCPHASE "
        + severity
        + " - "
        + Text.printable(text).replace('|', '/').replace(';', ',')
        + (data.isEmpty() ? "" : " | " + data);
  }
}
