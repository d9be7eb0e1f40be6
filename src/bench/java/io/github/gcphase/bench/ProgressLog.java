package io.github.gcphase.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * When each collection ran, by the target's own log. It shares no code with the product. The log's
 * clock is {@link System#nanoTime}, which all processes of one machine share.
 */
final class ProgressLog {
  private static final Pattern LINE = Pattern.compile("\\[(\\d+)ns *\\] GC\\((\\d+)\\) (.*)");

  /** A collection, from its first line to its last. */
  record Collection(String title, long start, long end) {
    boolean isFull() {
      return title.startsWith("Pause Full");
    }

    /** Whether it is a concurrent cycle over the old generation or the whole heap. */
    boolean isCycle() {
      return !title.startsWith("Pause") && !title.startsWith("Minor") && !title.contains("Undo");
    }

    boolean holds(long time) {
      return time >= start && time < end;
    }

    long nanos() {
      return end - start;
    }
  }

  private ProgressLog() {}

  static String flag(Path file) {
    return "-Xlog:gc,gc+start:file=" + file + ":timenanos:filecount=0";
  }

  /** Returns the collections in the order they began. */
  static List<Collection> read(Path file) throws IOException {
    Map<String, Collection> byId = new LinkedHashMap<>();
    for (String text : Files.readAllLines(file)) {
      Matcher line = LINE.matcher(text);
      if (line.matches()) {
        long time = Long.parseLong(line.group(1));
        byId.merge(
            line.group(2),
            new Collection(line.group(3), time, time),
            (first, last) -> new Collection(first.title(), first.start(), last.end()));
      }
    }
    return List.copyOf(byId.values());
  }
}
