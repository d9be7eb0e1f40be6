package io.github.gcphase.internal.tools.cli;

import io.github.gcphase.internal.agent.OptionsParser;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.client.Connection;
import io.github.gcphase.internal.tools.replay.TimeRange;
import io.github.gcphase.internal.tools.sources.LiveReader;
import io.github.gcphase.internal.tools.sources.SourceReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** A mixin: the options of every command that reads a SOURCE. */
final class SourceOptions {
  static final String SOURCE =
      "GC logs or JFR recordings (files, folders or archives in any order, or - for standard"
          + " input), a record's file or folder, a pid, HOST:PORT, [IPV6]:PORT or a JMX URL.";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = BoundConverter.class,
      description =
          "Leaves out what came before this uptime (90s, 1h30m) or clock time (03:00,"
              + " 2026-03-01T03:00:05+01:00). With no zone, it is in the log's, or else in this"
              + " machine's. After a restart in a log, an uptime selects from each run.")
  private TimeRange.@Nullable Bound from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      converter = BoundConverter.class,
      description = "Leaves out what came after this time. 23:50 to 00:10 spans midnight.")
  private TimeRange.@Nullable Bound to;

  @Option(
      names = "--pause-threshold",
      paramLabel = "TIME",
      converter = ThresholdConverter.class,
      description =
          "The shortest pause that is too long, as 200ms or 2s. Default: 500ms, or the monitor's own."
              + " For a record or a monitored JVM it changes only LONG_PAUSE.")
  private @Nullable Duration pauseThreshold;

  @Mixin private AccessOptions access;

  LiveReader live(Duration timeout, @Nullable Duration fallback) {
    return new LiveReader(access::open, timeout, fallback);
  }

  SourceReader reader(LiveReader live) {
    return new SourceReader(new TimeRange(from, to), pauseThreshold, live, err());
  }

  /** Reads the sources, and names each record that cannot be read on standard error. */
  SourceReader.Result read(List<String> sources, Duration window, LiveReader live)
      throws IOException {
    SourceReader.Result result = reader(live).read(sources, window);
    result.problems().forEach(problem -> err().println("gcphase: " + Text.printable(problem)));
    return result;
  }

  SourceReader.Result read(List<String> sources, Duration window) throws IOException {
    try (LiveReader live = live(Connection.DEFAULT_TIMEOUT, null)) {
      return read(sources, window, live);
    }
  }

  /** The range as it was typed, or empty. */
  String range() {
    return new TimeRange(from, to).toString();
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }

  static final class BoundConverter implements ITypeConverter<TimeRange.Bound> {
    @Override
    public TimeRange.Bound convert(String text) {
      try {
        return TimeRange.Bound.parse(text);
      } catch (IllegalArgumentException | DateTimeException e) {
        throw new TypeConversionException(
            "'"
                + text
                + "' is neither a clock time, such as 03:00 or 2026-03-01T03:00, nor an uptime,"
                + " such as 90s or 1h30m");
      }
    }
  }

  static final class ThresholdConverter implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        return OptionsParser.parse("pauseThreshold=" + text).pauseThreshold();
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("'" + text + "' is not a time up to 24h, such as 200ms");
      }
    }
  }
}
