package io.github.gcphase.internal.tools.replay;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.tools.replay.order.Span;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import io.github.gcphase.internal.tools.replay.unwrap.LogLine;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Passes on the lines in a time range. A line with no time goes with the one before it. A JVM's
 * start-up lines name its collector and sizes, so they are kept and passed on first.
 */
final class RangeFilter {
  private static final int MAX_HEADER_LINES = 200;

  private final TimeRange range;
  private final Span dates;
  private final JvmLog log;
  private final List<byte[]> header = new ArrayList<>();
  private long[] ends = {};
  private long openJ9StartMillis = UNKNOWN;
  private boolean inHeader = true;
  private boolean inside;
  private long lastPauseUptime = UNKNOWN;

  /** Whether the uptime has started again since the last line in the range. */
  private boolean restarted;

  /** Takes the first and last date of the whole log. */
  RangeFilter(TimeRange range, Span dates, JvmLog log) {
    this.range = range;
    this.dates = dates;
    this.log = log;
  }

  /** Whether a line that is about no collection may be one that a JVM logs at start-up. */
  static boolean isHeader(String line) {
    return Stream.of(" VM (", "CommandLine flags:", "Memory: ", "egion size: ", "<verbosegc")
        .anyMatch(line::contains);
  }

  /** Returns whether the line is in the range. */
  boolean accept(LogLine line) throws IOException {
    if (line.timedByJvm) {
      boolean was = inside;
      inside = contains(line);
      if (line.pause && line.uptimeMillis() >= 0) {
        restarted |= line.uptimeMillis() < lastPauseUptime;
        lastPauseUptime = line.uptimeMillis();
      }
      if (inside && !was) {
        log.enterRange(header, restarted);
        header.clear();
      } else if (was && !inside) {
        log.leaveRange();
      }
      if (inside) {
        restarted = false;
        // The parser sees a restart inside the range for itself.
        lastPauseUptime = Math.min(lastPauseUptime, line.uptimeMillis());
      }
    }
    if (!inside) {
      keepIfHeader(line);
    }
    return inside;
  }

  /** Throws if no line had a time. */
  void checkTimed() throws IOException {
    range.require(ends.length > 0, ends.length > 0);
  }

  private boolean contains(LogLine line) throws IOException {
    long uptime = line.uptimeMillis();
    if (line.format == InputFormat.OPENJ9) {
      openJ9StartMillis = line.startsJvm ? line.stamps.epochMillis : openJ9StartMillis;
      uptime = openJ9StartMillis < 0 ? UNKNOWN : line.stamps.epochMillis - openJ9StartMillis;
    }
    if (uptime < 0 && line.stamps.epochMillis < 0) {
      return inside;
    }
    if (ends.length == 0) {
      range.require(line.stamps.epochMillis >= 0, uptime >= 0);
      ends = range.millis(dates.min, dates.max, ZoneOffset.ofTotalSeconds(line.stamps.zoneSeconds));
    }
    return range.contains(ends, uptime, line.stamps.epochMillis);
  }

  private void keepIfHeader(LogLine line) {
    boolean starts = line.startsJvm || (line.format == null && isHeader(line.text()));
    if (starts && !inHeader) {
      header.clear();
    }
    inHeader = starts || (inHeader && line.format == null);
    if (inHeader && header.size() < MAX_HEADER_LINES && (starts || isSetting(line.text()))) {
      header.add(Arrays.copyOfRange(line.bytes, line.from, line.to));
    }
  }

  private static boolean isSetting(String line) {
    return line.contains(": ")
        ? !line.contains("afepoint") && !line.contains("were stopped")
        : line.contains("<attribute ") || line.contains("</initialized");
  }
}
