package io.github.gcphase.internal.tools.replay;

import com.google.common.collect.ImmutableList;
import io.github.gcphase.internal.tools.replay.open.NotALogException;
import io.github.gcphase.internal.tools.replay.unwrap.LogLine;
import io.github.gcphase.internal.tools.replay.unwrap.Unwrapper;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises logs that cannot be replayed, to say what they are and how to get one that can. */
final class UnsupportedLog {
  /** Every kind shows itself within this many GC lines. */
  private static final int CHECKED_GC_LINES = 200;

  private enum Kind {
    GRAALVM(
        "is from the Serial GC of a GraalVM native image, which is not supported; run the program"
            + " on HotSpot with -Xlog:gc*",
        "[Incremental GC (",
        "Pause Incremental GC (",
        ") Incremental GC (",
        // Only with GraalVM's causes, since Shenandoah's statistics have "Pause Full GC (G)".
        "Full GC (Collect",
        "Full GC (java.lang.System"),
    METRONOME(
        "is from OpenJ9's metronome policy, which logs only summaries of its pauses; run with"
            + " -Xgcpolicy:gencon or -Xgcpolicy:balanced",
        "value=\"-Xgcpolicy:metronome",
        "type=\"heartbeat\""),
    OLD_J9(
        "is in the format of IBM J9 before 2.6 (Java 6 and earlier), which is not supported; run"
            + " Java 7 or later with -Xverbosegclog:gc.xml and without -Xgc:verboseFormat=deprecated",
        "<af type=\"",
        "<sys id=\"",
        "<con event=\"",
        "<AF[",
        "<GC("),
    JDK8_SHENANDOAH(
        "is from Shenandoah on JDK 8, whose format is not supported; run JDK 11 or later with"
            + " -XX:+UseShenandoahGC -Xlog:gc*",
        "[Pause Init Mark",
        "[Pause Final Mark",
        "[Pause Degenerated GC",
        "[Pause Full"),
    // A supported log may hold the lines of the last two kinds too.
    JDK8_FRAGMENTS("has parts of JDK 8's lines, but no pause could be read in it", " secs]"),
    SAFEPOINTS(
        "has only safepoint lines, and none with the tag gc; start the JVM with"
            + " -Xlog:gc*,safepoint, or on JDK 8 with -XX:+PrintGCDetails",
        "Safepoint \"",
        "Total time for which application threads were stopped");

    final String message;
    final ImmutableList<String> signs;

    Kind(String message, String... signs) {
      this.message = message;
      this.signs = ImmutableList.copyOf(signs);
    }
  }

  private static final List<Kind> KINDS = List.of(Kind.values());

  private @Nullable Kind found;
  private int gcLines;

  static boolean isSign(String line) {
    return kindOf(line) != null;
  }

  void check(LogLine line) {
    if (gcLines < CHECKED_GC_LINES && !isCertain()) {
      gcLines += line.format == null ? 0 : 1;
      Kind kind = kindOf(line.text());
      found = kind == null ? found : kind;
    }
  }

  boolean isFound() {
    return found != null;
  }

  /** Whether to refuse the log even if some of its lines can be parsed. */
  boolean isCertain() {
    return found != null && found.compareTo(Kind.JDK8_FRAGMENTS) < 0;
  }

  /** Explains why an input gave no result. */
  IOException refusal(String name, Unwrapper read) {
    if (found != null) {
      String message = name + " " + found.message;
      return isCertain() ? new IOException(message) : new NotALogException(message);
    }
    if (read.isEmpty()) {
      return new NotALogException(name + " is empty");
    }
    String message =
        name
            + " is not a GC log: it has no line of -Xlog:gc or -verbose:gc, and no stanza of OpenJ9's"
            + " verbose log"
            + (read.overlongLines() > 0 ? " (lines over 64 KB were skipped)" : "");
    // What is lost may have been a log.
    return read.isTruncated()
        ? new IOException(message + " (it is truncated or damaged)")
        : new NotALogException(message);
  }

  private static @Nullable Kind kindOf(String line) {
    for (Kind kind : KINDS) {
      for (String sign : kind.signs) {
        if (line.contains(sign)) {
          return kind;
        }
      }
    }
    return null;
  }
}
