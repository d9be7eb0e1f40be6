package io.github.gcphase.internal.core.engine;

import io.github.gcphase.internal.core.text.Text;

/**
 * How well monitoring works. Code asks for the kind; only this class words or reads the text.
 *
 * @param text the value of the {@code Status} attribute. It is made in advance, because its getter
 *     must answer in a full heap
 */
public record Status(Kind kind, String text) {
  /** The text of every kind but OK starts with DEGRADED. */
  public enum Kind {
    OK,
    /** Figures are missing, coarse or old. */
    DEGRADED,
    /** {@code serve} has found no JVM. */
    DOWN,
    /** The JVM has ended. Its last figures remain. */
    ENDED
  }

  public static final Status DOWN = new Status(Kind.DOWN, "DEGRADED: the JVM is down");
  public static final Status ENDED = new Status(Kind.ENDED, "DEGRADED: the JVM has ended");

  public Status {
    text = Text.printable(text);
  }

  public static Status ok(String reason) {
    return new Status(Kind.OK, "OK: " + reason);
  }

  public static Status degraded(String reason) {
    return new Status(Kind.DEGRADED, "DEGRADED: " + reason);
  }

  /** For a client, which receives only the attribute. */
  public static Status parse(String text) {
    if (text.startsWith(DOWN.text)) {
      return new Status(Kind.DOWN, text);
    }
    if (text.startsWith(ENDED.text)) {
      return new Status(Kind.ENDED, text);
    }
    return new Status(text.startsWith("OK") ? Kind.OK : Kind.DEGRADED, text);
  }

  public boolean isOk() {
    return kind == Kind.OK;
  }

  /** The text after OK or DEGRADED. */
  public String reason() {
    return text.substring(text.indexOf(':') + 1).strip();
  }

  /** Adds a further reason, and keeps the kind. */
  public Status and(String reason) {
    return new Status(kind, text + "; " + reason);
  }

  /** The status once the JVM has ended, which still says what its figures lack. */
  public Status ended() {
    return isOk() ? ENDED : ENDED.and(reason());
  }
}
