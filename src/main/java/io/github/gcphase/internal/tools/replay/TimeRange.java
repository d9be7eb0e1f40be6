package io.github.gcphase.internal.tools.replay;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of {@code --from} and {@code --to}. Null leaves that end open. */
public record TimeRange(@Nullable Bound from, @Nullable Bound to) {
  public static final TimeRange ALL = new TimeRange(null, null);

  /**
   * An uptime, or a clock time.
   *
   * @param uptimeMillis -1 for a clock time
   * @param date null for a time of day
   * @param zone null for the zone of the log
   */
  public record Bound(
      String text,
      long uptimeMillis,
      @Nullable LocalDate date,
      LocalTime time,
      @Nullable ZoneId zone) {
    private static final Pattern UPTIME =
        Pattern.compile("\\G(\\d{1,10}(?:\\.\\d+)?) ?(MS|S|MIN|M|H|D|$) ?");
    private static final Pattern CLOCK =
        Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)?[T ]?(\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)? ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?");
    private static final DateTimeFormatter TIME =
        new DateTimeFormatterBuilder()
            .appendPattern("H:mm[:ss]")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter(Locale.ROOT);

    /** Throws {@link IllegalArgumentException} or {@link java.time.DateTimeException}. */
    public static Bound parse(String typed) {
      String text = Ascii.toUpperCase(typed.strip()).replace(',', '.');
      double millis = 0;
      for (Matcher part = UPTIME.matcher(text); part.find(); ) {
        boolean bareAfterUnit = part.start() > 0 && part.group(2).isEmpty();
        millis += Double.parseDouble(part.group(1)) * unit(part.group(2)).toMillis();
        if (part.end() == text.length() && !bareAfterUnit) {
          return new Bound(typed, Math.round(millis), null, LocalTime.MIDNIGHT, null);
        }
      }
      Matcher clock = CLOCK.matcher(text);
      if (!clock.matches() || (clock.group(1) == null && clock.group(2) == null)) {
        throw new IllegalArgumentException(typed);
      }
      return new Bound(
          typed,
          -1,
          clock.group(1) == null ? null : LocalDate.parse(clock.group(1)),
          clock.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(clock.group(2), TIME),
          clock.group(3) == null ? null : ZoneOffset.of(clock.group(3).replace("UTC", "Z")));
    }

    boolean isUptime() {
      return uptimeMillis >= 0;
    }

    /** A time of day is its first occurrence from start to end, or else the nearest outside. */
    private long millis(long start, long end, ZoneId logZone) {
      if (isUptime()) {
        return uptimeMillis;
      }
      ZoneId in = zone == null ? logZone : zone;
      if (date != null) {
        return on(date, in);
      }
      LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(start), in);
      day = on(day, in) < start ? day.plusDays(1) : day;
      long before = on(day.minusDays(1), in);
      return on(day, in) - end > start - before ? before : on(day, in);
    }

    private long on(LocalDate day, ZoneId in) {
      return day.atTime(time).atZone(in).toInstant().toEpochMilli();
    }

    private static Duration unit(String name) {
      return switch (name) {
        case "MS" -> Duration.ofMillis(1);
        case "M", "MIN" -> Duration.ofMinutes(1);
        case "H" -> Duration.ofHours(1);
        case "D" -> Duration.ofDays(1);
        default -> Duration.ofSeconds(1);
      };
    }
  }

  public boolean isAll() {
    return from == null && to == null;
  }

  /**
   * Returns both ends in milliseconds from the start of a timeline, infinite where they are open. A
   * clock time with no zone is in this machine's zone.
   */
  public double[] resolve(long startEpochMillis, double startUptimeMillis, double endMillis)
      throws IOException {
    require(startEpochMillis >= 0, startUptimeMillis >= 0);
    long[] ends =
        millis(startEpochMillis, startEpochMillis + (long) endMillis, ZoneId.systemDefault());
    double[] range = {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY};
    if (from != null) {
      range[0] = ends[0] - (from.isUptime() ? startUptimeMillis : startEpochMillis);
    }
    if (to != null) {
      range[1] = ends[1] - (to.isUptime() ? startUptimeMillis : startEpochMillis);
    }
    return range;
  }

  /** Returns each end as an uptime or as milliseconds since 1970, whichever it was given as. */
  long[] millis(long startEpochMillis, long endEpochMillis, ZoneId zone) throws IOException {
    long first = from == null ? 0 : from.millis(startEpochMillis, endEpochMillis, zone);
    // After "--from 23:50", "--to 00:10" is on the next day.
    boolean clockFrom = from != null && !from.isUptime();
    long last =
        to == null
            ? Long.MAX_VALUE
            : clockFrom
                ? to.millis(first, Long.MAX_VALUE, zone)
                : to.millis(startEpochMillis, endEpochMillis, zone);
    if (from != null && to != null && from.isUptime() == to.isUptime() && last < first) {
      throw new IOException("--to " + to.text + " is before --from " + from.text);
    }
    return new long[] {first, last};
  }

  /** Whether an instant is between the ends that {@link #millis} gave. */
  boolean contains(long[] ends, long uptimeMillis, long epochMillis) {
    return (from == null || (from.isUptime() ? uptimeMillis : epochMillis) >= ends[0])
        && (to == null || (to.isUptime() ? uptimeMillis : epochMillis) <= ends[1]);
  }

  /** Throws if an end is given on a clock that the source lacks. */
  void require(boolean hasDates, boolean hasUptime) throws IOException {
    for (Bound bound : new @Nullable Bound[] {from, to}) {
      if (bound != null && !(bound.isUptime() ? hasUptime : hasDates)) {
        throw new IOException(
            bound.isUptime()
                ? bound.text + " is an uptime, and the source has none; give a clock time"
                : bound.text
                    + " is a clock time, and the source has no dates; give an uptime such as 90s,"
                    + " or log with the time decorator (-XX:+PrintGCDateStamps on JDK 8)");
      }
    }
  }

  @Override
  public String toString() {
    return ((from == null ? "" : "from " + from.text) + (to == null ? "" : " to " + to.text))
        .strip();
  }
}
