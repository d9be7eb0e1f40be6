package io.github.gcphase.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JVM's own account of its pauses, from a second log. It shares no code with the product. */
public record Witness(Path file) {
  private static final Pattern PAUSE =
      Pattern.compile(
          "\\[info *\\]\\[gc(?:,phases)? *\\] GC\\((\\d+)\\) (?:[yYO]: )?(Pause .*) (\\d+[.,]\\d+)ms");

  /** One outermost pause. */
  public record Pause(long gcId, String text, double millis) {}

  /** The flag that makes a JVM write this log. */
  public String flag() {
    return "-Xlog:gc*,gc+phases=debug,gc+phases+start=debug,safepoint:file="
        + file
        + ":uptime,level,tags:filecount=0";
  }

  public List<String> lines() throws IOException {
    return Files.readAllLines(file);
  }

  public List<Pause> pauses() throws IOException {
    return lines().stream()
        .map(PAUSE::matcher)
        .filter(Matcher::find)
        .map(m -> new Pause(Long.parseLong(m.group(1)), m.group(2), number(m.group(3))))
        .toList();
  }

  public static double total(List<Pause> pauses) {
    return pauses.stream().mapToDouble(Pause::millis).sum();
  }

  public static double number(String text) {
    return Double.parseDouble(text.replace(',', '.'));
  }
}
