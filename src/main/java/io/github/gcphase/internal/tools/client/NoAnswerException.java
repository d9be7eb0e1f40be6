package io.github.gcphase.internal.tools.client;

import java.io.IOException;
import java.time.Duration;

/** The target did not answer by the deadline. */
public final class NoAnswerException extends IOException {
  NoAnswerException(String target, Duration timeout) {
    super(
        "no answer from %s in %s s. The JVM may be in a pause: 'gcphase serve' answers during one"
            .formatted(target, timeout.toSeconds()));
  }
}
