package io.github.gcphase.internal.tools.sources;

import java.io.IOException;

/** A SOURCE is no file, and has the form of no target. */
public final class NoSuchSourceException extends IOException {
  NoSuchSourceException(String source) {
    super(
        "there is no file '"
            + source
            + "', and it is not a pid, HOST:PORT, [IPV6]:PORT or service:jmx: URL");
  }
}
