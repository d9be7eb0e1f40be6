package io.github.gcphase.internal.parse;

/** Parses a GC log incrementally, from chunks of any size or from lines. */
public interface LogParser {
  void feed(byte[] bytes, int offset, int length);

  /** Parses one line without its line feed, for a caller that splits lines itself. */
  void line(byte[] bytes, int from, int to);

  /** The caller has left lines out on purpose, so what is missing here is not counted as lost. */
  void skip();

  /** The JVM restarted in the lines that the caller left out. */
  default void skipRestart() {}

  /** Ends the log, whose last line may lack its line feed. */
  void finish();

  /** The latest timestamp, or {@code NO_TIME}. */
  long time();

  UnparsedPauses unparsedPauses();
}
