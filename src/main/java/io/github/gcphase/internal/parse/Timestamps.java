package io.github.gcphase.internal.parse;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import java.time.DateTimeException;
import java.time.LocalDate;

/** Parses the times on one line of a GC log. Each is unknown if the line lacks it. */
public final class Timestamps {
  private static final int LOCAL_DATE_LENGTH = "2000-01-01T00:00:00.000".length();
  private static final int DATE_LENGTH = LOCAL_DATE_LENGTH + "+0000".length();

  /** Larger counts of milliseconds are from 1970, not from the JVM's start. */
  private static final long EPOCH_MILLIS_FROM = 900_000_000_000L;

  private static final int MAX_ZONE_SECONDS = 18 * 3600;

  /** A date with no zone, as OpenJ9 logs it, is taken as UTC. */
  public long epochMillis = UNKNOWN;

  public long uptimeNanos = UNKNOWN;

  /** The decorator timenanos or uptimenanos, which look the same. */
  public long nanos = UNKNOWN;

  /** The offset from UTC of the latest date. */
  public int zoneSeconds;

  private int cachedDate = -1;
  private long cachedEpochDay;

  public void clear() {
    epochMillis = UNKNOWN;
    uptimeNanos = UNKNOWN;
    nanos = UNKNOWN;
  }

  /** Reads the unified log's decoration that starts here. Returns false if it is no time. */
  public boolean readDecoration(Slice line, int start) {
    int end = line.skipNumber(start);
    if (end == start) {
      return false;
    }
    if (isUnit(line, end, "s")) {
      uptimeNanos = line.secondsAt(start);
    } else if (isUnit(line, end, "ns")) {
      nanos = line.integer(start);
    } else if (!isUnit(line, end, "ms")) {
      return readDate(line, start);
    } else if (line.integer(start) >= EPOCH_MILLIS_FROM) {
      epochMillis = line.integer(start);
    } else {
      uptimeNanos = line.millisAt(start);
    }
    return true;
  }

  /** Reads JDK 8's {@code date: uptime: #id: }, each part optional, and returns where it ends. */
  public int readJdk8(Slice line, int start) {
    clear();
    int i = start;
    if (isJdk8Date(line, i)) {
      boolean unused = readDate(line, i);
      i += DATE_LENGTH + 2;
    }
    int end = line.skipNumber(i);
    if (isJdk8Uptime(line, i, end)) {
      uptimeNanos = line.secondsAt(i);
      i = end + 2;
    }
    return line.at(i) == '#' ? line.skipDigits(i + 1) + 2 : i;
  }

  /** Returns the start of JDK 8's timestamps that end at this position. */
  public static int jdk8Start(Slice line, int position) {
    int start = position;
    int number = line.numberBefore(start - 2);
    if (line.at(number - 1) == '#' && line.has(start - 2, ": ")) {
      start = number - 1;
      number = line.numberBefore(start - 2);
    }
    // Two threads' timestamps can run together, as in "12.34512.346: ".
    boolean joined = line.isPoint(number - 1) && line.isDigit(number - 2);
    start = isJdk8Uptime(line, number, start - 2) && !joined ? number : start;
    return isJdk8Date(line, start - DATE_LENGTH - 2) ? start - DATE_LENGTH - 2 : start;
  }

  /** Reads {@code 2000-01-01T00:00:00.000} and any zone. DateTimeFormatter is many times slower. */
  public boolean readDate(Slice line, int start) {
    int century = twoDigits(line, start);
    int year = twoDigits(line, start + 2);
    int month = twoDigits(line, start + 5);
    int day = twoDigits(line, start + 8);
    int hour = twoDigits(line, start + 11);
    int minute = twoDigits(line, start + 14);
    int second = twoDigits(line, start + 17);
    int millis = (int) line.integer(start + 20);
    if ((century | year | month | day | hour | minute | second | millis) < 0
        || line.at(start + 10) != 'T'
        || !setDay(century * 100 + year, month, day)) {
      return false;
    }
    int zone = start + LOCAL_DATE_LENGTH;
    int sign = line.at(zone) == '+' ? 1 : line.at(zone) == '-' ? -1 : 0;
    int offset = sign * (twoDigits(line, zone + 1) * 3600 + twoDigits(line, zone + 3) * 60);
    // With both the time and utctime decorators, the first has the local zone.
    if (epochMillis < 0 && Math.abs(offset) <= MAX_ZONE_SECONDS) {
      zoneSeconds = offset;
    }
    long seconds = ((cachedEpochDay * 24 + hour) * 60 + minute) * 60 + second - offset;
    epochMillis = Math.max(UNKNOWN, seconds * 1000 + millis);
    return true;
  }

  /** Returns false if there is no such day. */
  private boolean setDay(int year, int month, int day) {
    int date = (year * 100 + month) * 100 + day;
    if (date != cachedDate) {
      try {
        cachedEpochDay = LocalDate.of(year, month, day).toEpochDay();
      } catch (DateTimeException e) {
        return false;
      }
      cachedDate = date;
    }
    return true;
  }

  private static boolean isJdk8Date(Slice line, int start) {
    return line.at(start + 10) == 'T' && line.isDigit(start) && line.has(start + DATE_LENGTH, ": ");
  }

  private static boolean isJdk8Uptime(Slice line, int start, int end) {
    return start < end - 4 && line.isPoint(end - 4) && line.has(end, ": ");
  }

  /** A host's name may start like a number with a unit. */
  private static boolean isUnit(Slice line, int start, String unit) {
    return line.has(start, unit) && line.at(line.skipSpaces(start + unit.length())) == ']';
  }

  private static int twoDigits(Slice line, int start) {
    return line.isDigit(start) && line.isDigit(start + 1)
        ? (line.bytes[start] - '0') * 10 + line.bytes[start + 1] - '0'
        : -1;
  }
}
