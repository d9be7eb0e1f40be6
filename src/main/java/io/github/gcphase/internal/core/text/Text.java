package io.github.gcphase.internal.core.text;

import java.util.Formatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Formats values the same way in every locale. */
public final class Text {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Text() {}

  /** Returns outside text as one line with no terminal control codes. */
  public static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll(" ");
  }

  /** Formats with no locale. Even {@code Locale.ROOT} would keep 200 KB of locale data. */
  @SuppressWarnings("AnnotateFormatMethod") // That would forbid a pattern that is computed.
  public static String format(String pattern, Object... values) {
    return new Formatter((Locale) null).format(pattern, values).toString();
  }

  /** Returns a time such as {@code 9.241 ms}, or {@code unknown} for -1. */
  public static String millis(double millis) {
    return millis < 0 ? "unknown" : format("%.3f ms", millis);
  }

  /**
   * Returns a time to read at a glance, such as {@code 0.42 ms}, {@code 18.2 s} or {@code 2 min 5
   * s}, or {@code unknown} for -1.
   */
  public static String brief(double millis) {
    if (millis < 0) {
      return "unknown";
    }
    long seconds = Math.round(millis / 1000);
    if (seconds >= 3600) {
      return seconds / 3600 + " h " + seconds / 60 % 60 + " min";
    }
    if (seconds >= 100) {
      return seconds / 60 + " min " + seconds % 60 + " s";
    }
    return millis < 999.5 ? threeDigits(millis) + " ms" : threeDigits(millis / 1000) + " s";
  }

  /** Returns a number with about three digits, and with at most three decimals. */
  public static String threeDigits(double value) {
    // ZGC's pauses are a few microseconds, and must not read as 0.
    int decimals = value >= 99.95 || value == 0 ? 0 : value >= 9.995 ? 1 : value >= 0.1 ? 2 : 3;
    return format("%." + decimals + "f", value);
  }

  /** Returns a size such as {@code 12 MiB}, or {@code unknown} for -1. */
  public static String bytes(long bytes) {
    if (bytes < 0) {
      return "unknown";
    }
    return bytes > 0 && bytes < 1 << 20 ? (bytes >> 10) + " KiB" : (bytes >> 20) + " MiB";
  }

  /** Returns a share such as {@code 7.4%}, or {@code unknown} for -1. */
  public static String percent(double percent) {
    return percent < 0 ? "unknown" : format("%.1f%%", percent);
  }

  /** Returns a count with its noun, such as {@code 1 pause} or {@code 2 pauses}. */
  public static String counted(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Returns outside text in brackets after a space, or nothing if it is empty. */
  public static String bracketed(String text) {
    return text.isEmpty() ? "" : " (" + printable(text) + ")";
  }

  /** Returns a count, or {@code unknown} for -1. */
  public static String count(long count) {
    return count < 0 ? "unknown" : Long.toString(count);
  }
}
