package io.github.gcphase.internal.tools.client;

import java.io.IOException;

/** The target is down, out of reach or silent, as opposed to answering but misconfigured. */
public final class UnreachableException extends IOException {
  UnreachableException(String message, Throwable cause) {
    super(message, cause);
  }

  UnreachableException(String message) {
    super(message);
  }
}
