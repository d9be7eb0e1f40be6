package io.github.gcphase.internal.tools.replay.open;

import java.io.IOException;

/** An input has no collections, so nothing is missing if it is left out beside others. */
public final class NotALogException extends IOException {
  public NotALogException(String message) {
    super(message);
  }
}
