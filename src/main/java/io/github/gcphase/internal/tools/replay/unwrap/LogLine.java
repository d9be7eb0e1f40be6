package io.github.gcphase.internal.tools.replay.unwrap;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.parse.Slice;
import io.github.gcphase.internal.parse.TextCache;
import io.github.gcphase.internal.parse.Timestamps;
import io.github.gcphase.internal.parse.hotspot.HotSpotCollectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An unwrapped line, with what its start shows about which JVM logged it and when. One instance is
 * reused for every line.
 */
public final class LogLine extends Slice {
  public final Timestamps stamps = new Timestamps();

  /** The number of the line, JSON object or CSV row in its input. */
  public long record;

  /** The pod, container or host named by the line's prefix or JSON record, or empty. */
  public String source = "";

  /** The pid and host name, which can change at a restart. Empty if there is neither. */
  public String process = "";

  /** Null unless the line is about a collection, or is the first that a JVM logs. */
  public @Nullable InputFormat format;

  public boolean startsJvm;

  /** Whether it starts or ends a pause. Unlike other lines, these are logged strictly in order. */
  public boolean pause;

  /** Whether its times are certainly a JVM's, and not from an application's own line. */
  public boolean timedByJvm;

  /** Whether {@link #process} is certainly no thread id. HotSpot prints both as a bare number. */
  public boolean identifiesProcess;

  /** The GC id, or the id of OpenJ9's stanza. */
  public long gcId;

  private final TextCache<String> processes =
      new TextCache<>(64, decorations -> decorations.replaceFirst(" *\\]\\[", " "));

  /** The last line's decorations and GC id, which most lines of a detailed log repeat. */
  private final byte[] head = new byte[256];

  private int headLength;

  public String text() {
    return text(from, to);
  }

  public long uptimeMillis() {
    return Math.floorDiv(stamps.uptimeNanos >= 0 ? stamps.uptimeNanos : stamps.nanos, 1_000_000);
  }

  /** The line's date, or else its uptime, or else its GC id, or else unknown. */
  public long position() {
    long millis = stamps.epochMillis >= 0 ? stamps.epochMillis : uptimeMillis();
    return millis >= 0 ? millis : gcId;
  }

  /** Whether it is among the first lines of a file of JDK 8's -Xloggc, which have no timestamp. */
  public boolean isJdk8Header() {
    return switch (at(from)) {
      case 'O', 'J' -> (startsWith("OpenJDK ") || startsWith("Java HotSpot")) && contains(" VM (");
      default -> has(from + "2000-01-01 00:00:00".length(), " GC log file created ");
    };
  }

  /** Sets the line. A process that the wrapping names outranks the JVM's own decorations. */
  void read(byte[] text, int start, int end, String wrappingProcess) {
    set(text, start, end);
    if (headLength > 0
        && wrappingProcess.isEmpty()
        && Arrays.equals(head, 0, headLength, bytes, from, Math.min(to, from + headLength))) {
      readMessage(from + headLength);
      return;
    }
    headLength = 0;
    process = wrappingProcess;
    format = null;
    startsJvm = pause = timedByJvm = identifiesProcess = false;
    gcId = UNKNOWN;
    stamps.clear();
    int first = skipSpaces(from);
    if (at(first) == '<') {
      readOpenJ9(first);
    } else if (startsJdk8Pause(
        isDigit(from) || at(from) == '#' ? stamps.readJdk8(this, from) : from)) {
      format = InputFormat.JDK8;
      pause = timedByJvm = true;
    } else if (at(from) == '[' || at(first) == 'G' || at(first) == 'U') {
      readUnified();
    }
    identifiesProcess |= format != null && !wrappingProcess.isEmpty();
  }

  private void readUnified() {
    boolean wrapped = !process.isEmpty();
    int i = from;
    // The order is times, host name, pid, thread id, level, tags.
    int afterTimes = from;
    int last = -1;
    for (int close; at(i) == '[' && (close = indexOf(']', i)) >= 0; i = close + 1) {
      last = i + 1;
      if (stamps.readDecoration(this, last)) {
        afterTimes = close + 1;
      } else if (process.isEmpty() && isDigit(last) && skipSpaces(skipDigits(last)) == close) {
        process = processes.get(bytes, afterTimes + 1, skipDigits(last));
      } else if (process.isEmpty() && i > afterTimes && (has(last, "info") || has(last, "debug"))) {
        process = processes.get(bytes, afterTimes + 1, i - 1);
      }
    }
    i = skipSpaces(i);
    if (has(i, "GC(") && isDigit(i + 3)) {
      gcId = integer(i + 3);
      i = skipDigits(i + 3) + 2;
      readMessage(i);
      headLength = wrapped || i > to || i - from > head.length ? 0 : i - from;
      System.arraycopy(bytes, from, head, 0, headLength);
    } else if (has(i, "Using ")) {
      Slice message = new Slice();
      message.set(bytes, i, to);
      startsJvm = HotSpotCollectors.ofBanner(message) != Collector.UNKNOWN;
      identifiesProcess = startsJvm && !process.isEmpty();
    }
    format = gcId >= 0 || startsJvm ? InputFormat.UNIFIED : null;
    timedByJvm = format != null || has(last, "gc,") || has(last, "safepoint");
  }

  private void readMessage(int start) {
    // Generational ZGC puts the generation first.
    pause = has(at(start + 1) == ':' ? start + 3 : start, "Pause ");
    // In each JVM, only one thread logs these lines.
    identifiesProcess = !process.isEmpty() && (has(start, "Pause ") || has(start, "Minor C"));
  }

  /** A "[GC" may also be a concurrent phase of G1, or an application's own word. */
  private boolean startsJdk8Pause(int start) {
    if (!has(start, "[GC")) {
      return has(start, "[Full GC");
    }
    int i = skipSpaces(start + 3);
    return switch (at(i)) {
      case '(', '[', '-', '#' -> true;
      case 'p' -> has(i, "pause");
      case 'r' -> has(i, "remark");
      case 'c' -> has(i, "cleanup");
      default -> at(i) < ' ' || isDigit(i);
    };
  }

  private void readOpenJ9(int start) {
    startsJvm = has(start, "<initialized ");
    pause = has(start, "<exclusive-start ") || has(start, "<exclusive-end ");
    if (startsJvm || pause) {
      gcId = integer(after(" id=\"", start));
      timedByJvm =
          !has(start, "<exclusive-end ") && stamps.readDate(this, after("timestamp=\"", start));
    }
    format = startsJvm || pause || has(start, "<gc-op ") ? InputFormat.OPENJ9 : null;
  }
}
