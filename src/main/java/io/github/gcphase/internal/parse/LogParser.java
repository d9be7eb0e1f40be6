package io.github.gcphase.internal.parse;

import org.jspecify.annotations.Nullable;

/** Parses a GC log incrementally, from chunks of any size or from lines. */
public interface LogParser {
  void feed(byte[] bytes, int offset, int length);

  /** Parses one line without its line feed, for a caller that splits lines itself. */
  void line(byte[] bytes, int from, int to);

  /** The caller has left lines out on purpose, so what is missing here is not counted as lost. */
  void skip();

  /** The JVM restarted in the lines that the caller left out. */
  default void skipRestart() {}

  /** Ends a file, whose last line may lack its line feed. More files may follow. */
  void endFile();

  /** Ends the log. */
  void finish();

  /** Where the log begins, or null until the input is recognised as this format. */
  default @Nullable LogStart origin() {
    return null;
  }

  /** The latest timestamp, or {@code NO_TIME}. */
  long time();

  /** The number of JVM starts after the first GC line. */
  default long restarts() {
    return 0;
  }

  /** The number of lines that were skipped for being over 64 KB. */
  default long overlongLines() {
    return 0;
  }

  UnparsedPauses unparsedPauses();
}
