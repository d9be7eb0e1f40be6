package io.github.gcphase.internal.text;

import java.util.Locale;
import java.util.regex.Pattern;

/** Formats values the same way in every locale. */
public final class Text {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Text() {}

  /** Returns outside text as one line that cannot steer a terminal. */
  public static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll(" ");
  }

  /** Returns a time such as {@code 9.241 ms}, or {@code unknown} for -1. */
  public static String millis(double millis) {
    return millis < 0 ? "unknown" : String.format(Locale.ROOT, "%.3f ms", millis);
  }

  /** Returns a size such as {@code 12 MiB}, or {@code unknown} for -1. */
  public static String bytes(long bytes) {
    if (bytes < 0) {
      return "unknown";
    }
    return bytes > 0 && bytes < 1 << 20 ? (bytes >> 10) + " KiB" : (bytes >> 20) + " MiB";
  }

  /** Returns a count, or {@code unknown} for -1. */
  public static String count(long count) {
    return count < 0 ? "unknown" : Long.toString(count);
  }
}
