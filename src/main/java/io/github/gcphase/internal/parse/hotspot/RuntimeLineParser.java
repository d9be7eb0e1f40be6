package io.github.gcphase.internal.parse.hotspot;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.parse.TextCache;
import org.jspecify.annotations.Nullable;

/** Parses safepoint and string deduplication lines, which are the same for every collector. */
final class RuntimeLineParser {
  private final TextCache<String> names = new TextCache<>(256, name -> name);

  /** Up to JDK 12 only a safepoint's first line names its VM operation. */
  private String operation = "";

  /** Returns the event for a line without a GC id, or null. */
  @Nullable Event read(Line line) {
    if (line.startsWith("Safepoint \"")) {
      int name = line.after("\"", line.from);
      int total = line.after("Total:", name);
      return new Event.SafepointEnd(
          line.time(),
          line.integer(line.after("Reaching safepoint:", name)),
          name(line, name, line.find("\"", name)),
          line.has(line.skipDigits(total), " ns") ? line.integer(total) : UNKNOWN);
    }
    if (line.startsWith("Safepoint synchronization initiated")) {
      return new Event.SafepointStart("Safepoint", line.time());
    }
    // The next two are the forms up to JDK 12.
    if (line.startsWith("Entering safepoint region: ")) {
      operation = name(line, line.after(":", line.from), line.to);
      return new Event.SafepointStart(operation, line.time());
    }
    if (line.startsWith("Total time for which application threads were stopped")) {
      String ended = operation;
      operation = "";
      return new Event.SafepointEnd(
          line.time(),
          line.secondsAt(line.after("threads took:", line.from)),
          ended,
          line.secondsAt(line.after(":", line.from)));
    }
    // These two are warnings, so every log that has their tags shows them.
    if (line.endsWith(" words") && line.contains(": Retried waiting for GCLocker too often")) {
      return new Event.OutOfMemory(line.time(), MemoryArea.OLD_GENERATION, true);
    }
    if (line.startsWith("Code") && line.endsWith(" is full. Compiler has been disabled.")) {
      return new Event.OutOfMemory(line.time(), MemoryArea.CODE_CACHE, false);
    }
    // A pass is "Concurrent" in JDK 17 and "Active" from 21.
    if (line.is("Active start") || line.is("Concurrent start")) {
      return new Event.StringDeduplication(true, line.time());
    }
    if (line.startsWith("Active end:") || line.startsWith("Concurrent end:")) {
      return new Event.StringDeduplication(false, line.time());
    }
    // Up to JDK 16.
    return line.startsWith("Concurrent String Deduplication ")
        ? new Event.StringDeduplication(!line.endsWith("ms"), line.time())
        : null;
  }

  /** Returns the event for a {@code Metaspace:} line. */
  static Event.MemoryUse metaspace(Line line) {
    int first = line.after(":", line.from);
    int after = line.after("->", first);
    // ZGC logs "3M used, 4M committed, 1088M reserved". Early JDK 11 logs
    // "3457K->3457K(1056768K)", with the reserved size in the brackets.
    long committed =
        after < 0
            ? line.sizeAt(line.numberBefore(line.find("M committed", first)))
            : line.at(after - 3) == ')' ? line.sizeAt(line.after("(", after)) : UNKNOWN;
    return new Event.MemoryUse(
        MemoryArea.METASPACE, line.sizeAt(after < 0 ? first : after), committed, UNKNOWN);
  }

  private String name(Line line, int from, int to) {
    return to < from ? "" : names.get(line.bytes, from, Math.min(to, from + Label.MAX_LENGTH));
  }
}
