package io.github.gcphase.internal.tools.replay.open;

import java.io.IOException;

/** A stated limit was passed, which ends the whole replay and not only one file's. */
public final class LimitException extends IOException {
  public LimitException(String message) {
    super(message);
  }
}
