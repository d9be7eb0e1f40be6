package io.github.gcphase.internal.tools.replay;

import io.github.gcphase.internal.tools.replay.unwrap.LogLine;

/**
 * Finds a pause's line that repeats the one before, as when a log collector sent it twice or two
 * -Xlog options write to standard output.
 */
final class RepeatedPauses {
  /** A pause may have a line for its start and one for its end. */
  private String last = "";

  private String beforeLast = "";
  private long count;

  boolean isRepeat(LogLine line) {
    // Without a time or an id, two pauses can have the same line.
    if (!line.pause || line.position() < 0) {
      return false;
    }
    String text = line.text();
    if (text.equals(last) || text.equals(beforeLast)) {
      count++;
      return true;
    }
    beforeLast = last;
    last = text;
    return false;
  }

  long count() {
    return count;
  }
}
