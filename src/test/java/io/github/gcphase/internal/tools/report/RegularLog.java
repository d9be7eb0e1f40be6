package io.github.gcphase.internal.tools.report;

import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.IntUnaryOperator;

/** Makes a G1 log with known figures: a young pause of 4 ms every second, from 1 s of uptime. */
final class RegularLog {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT);

  private RegularLog() {}

  /**
   * Returns the log of one JVM.
   *
   * @param slow the second at which the pause takes 900 ms instead, with this cause
   */
  static String of(String start, int seconds, int slow, String cause) {
    return of(start, seconds, second -> second == slow ? 900 : 4)
        .replace("G1 Evacuation Pause) 60M->20M(256M) 900", cause + ") 60M->20M(256M) 900");
  }

  /** Takes the length in milliseconds of the pause that ends at each second. */
  static String of(String start, int seconds, IntUnaryOperator millis) {
    OffsetDateTime origin = OffsetDateTime.parse(start);
    StringBuilder log = new StringBuilder(decorations(origin, 0) + "Using G1\n");
    for (int second = 1; second <= seconds; second++) {
      log.append(decorations(origin, second))
          .append("GC(" + (second - 1) + ") Pause Young (Normal) (G1 Evacuation Pause)")
          .append(" 60M->20M(256M) " + millis.applyAsInt(second) + ".000ms\n");
    }
    return log.toString();
  }

  static String healthy(String start, int seconds) {
    return of(start, seconds, -1, "");
  }

  private static String decorations(OffsetDateTime origin, int second) {
    return "[" + STAMP.format(origin.plusSeconds(second)) + "][" + second + ".000s][info][gc] ";
  }
}
