package io.github.gcphase.internal.tools.replay.unwrap;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import io.github.gcphase.internal.parse.Slice;
import io.github.gcphase.internal.parse.Timestamps;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds what another program put before a JVM's lines. A prefix of unknown form ends where a line
 * has a start that only a JVM logs, and has the same width on the lines that follow that one.
 */
final class PrefixFinder {
  /** The source and the pid are empty if the prefix names none. */
  record Prefix(int length, String source, String pid) {}

  private static final int MAX_LENGTH = 400;
  private static final String TIME =
      "\\d{4}-\\d\\d-\\d\\d[T ][\\d:.,]{8,18}(?:Z|[+-]\\d\\d:?\\d\\d)?";

  /** kubectl --prefix, Docker Compose, and syslog or journalctl; then a container's timestamp. */
  private static final Pattern KNOWN =
      Pattern.compile(
          "(?:\\[(?<pod>pod/[^\\] ]+)\\] "
              + "|(?<service>[a-z][\\w.-]*) +\\| "
              + ("|(?:[A-Z][a-z]{2} [ \\d]\\d [\\d:.]{8,15}|" + TIME + ") ")
              + "(?<unit>(?:[\\w.-]+ )?[a-zA-Z/][\\w./@-]*)(?:\\[(?<pid>\\d+)\\])?: )?"
              + ("(?:" + TIME + "[ \\t](?:std(?:out|err) [FP] )?)?"));

  /** stern prints the pod and the container, and may print the namespace first. */
  private static final Pattern STERN =
      Pattern.compile("(?:[a-z][a-z\\d-]* )?[a-z][a-z\\d.]*-[a-z\\d.-]+ [a-z][a-z\\d-]* ");

  /** A line of the unified log, a pause or the header of JDK 8, and a stanza of OpenJ9. */
  private static final Pattern JVM_LINE =
      Pattern.compile(
          "\\[(?:\\d[\\d.,]*[mn]?s *|\\d{4}-[\\d.:T+-]{23})\\](?:\\[| GC\\(| Using )"
              + "|(?<!\\S)(?:\\[[\\w, ]+\\]){1,3} GC\\(\\d"
              + "|(?<jdk8>\\[(?:Full )?GC)(?: [(\\[\\d]| pause|\\d)"
              + "|(?:OpenJDK|Java HotSpot\\(TM\\)) [\\w -]+ VM \\("
              + "|\\d{4}-\\d\\d-\\d\\d [\\d:]{8} GC log file created "
              + "|<(?:verbosegc|initialized|exclusive-start) ");

  /** The number of names in stern's prefix, or 0. */
  private int names;

  private int width;

  /** Once a JVM's line has had no unknown prefix, text before another is the application's. */
  private boolean onlyKnown;

  Prefix find(String line, Slice bytes) {
    int end = Math.min(line.length(), MAX_LENGTH);
    Matcher known = KNOWN.matcher(line).region(0, end);
    int length = known.lookingAt() ? known.end() : 0;
    int start = onlyKnown ? -1 : startOfJvmLine(line, bytes, length, end);
    if (start >= 0) {
      Matcher stern = STERN.matcher(line).region(length, start);
      names = stern.lookingAt() ? CharMatcher.is(' ').countIn(stern.group()) : 0;
      width = start - (names > 0 ? stern.end() : length);
      onlyKnown = start == length;
    }
    int afterNames = length;
    for (int i = 0; i < names; i++) {
      afterNames = Math.max(afterNames, line.indexOf(' ', afterNames) + 1);
    }
    String source = requireNonNullElse(known.group("pod"), line.substring(length, afterNames));
    source = requireNonNullElse(known.group("unit"), source);
    source = requireNonNullElse(known.group("service"), source);
    return new Prefix(
        Math.min(line.length(), afterNames + width),
        source.strip(),
        requireNonNullElse(known.group("pid"), ""));
  }

  /** Returns -1 if there is none. Matcher.find would be many times slower. */
  private static int startOfJvmLine(String line, Slice bytes, int from, int to) {
    Matcher start = JVM_LINE.matcher(line).useTransparentBounds(true);
    for (int i = from; i < to; i++) {
      if ("[<OJ2".indexOf(line.charAt(i)) >= 0 && start.region(i, to).lookingAt()) {
        return start.group("jdk8") == null ? i : Math.max(from, Timestamps.jdk8Start(bytes, i));
      }
    }
    return -1;
  }
}
