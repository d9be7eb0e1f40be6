package io.github.gcphase.internal.tools.cli;

import io.github.gcphase.internal.source.remote.JavaProcesses;
import io.github.gcphase.internal.tools.client.CombinedReader;
import io.github.gcphase.internal.tools.client.PidReader;
import io.github.gcphase.internal.tools.client.Target;
import io.github.gcphase.internal.tools.client.TargetReader;
import io.github.gcphase.internal.tools.watch.Watcher;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "watch",
    description = {
      "Shows a JVM's collections live, in the terminal.",
      "Given a pid, it needs no agent and sees into pauses. Into a pipe, each update is one line."
          + " NO_COLOR switches colour off, and Ctrl-C ends it."
    },
    mixinStandardHelpOptions = true)
final class WatchCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "TARGET",
      converter = TargetConverter.class,
      description = "A pid, HOST:PORT, [IPV6]:PORT or a JMX URL.")
  private Target target;

  @Mixin private AccessOptions access;

  @Option(
      names = "--json",
      description =
          "Prints one object a line: time, and each attribute by name. While there is no answer,"
              + " only time and noAnswerMillis.")
  private boolean json;

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      converter = Interval.class,
      description = "Between updates, from 10ms to 3600s. Default: 0.5s on screen, 1s for lines.")
  private @Nullable Duration interval;

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Ends after N answers, and leaves the last screen.")
  private long count = Long.MAX_VALUE;

  @Override
  public Integer call() throws IOException {
    if (count < 1) {
      throw new ParameterException(spec.commandLine(), "--count must be 1 or more");
    }
    TargetReader reader = access.open(target);
    if (target instanceof Target.Pid local) {
      TargetReader outside = new PidReader(local.pid());
      reader =
          JavaProcesses.mayHaveAgent(local.pid())
              ? new CombinedReader(outside, reader, Watcher.HISTORY_LIMIT)
              : outside;
    }
    try {
      Watcher.watch(reader, target.toString(), json, interval, count);
    } catch (PidReader.EndedException e) {
      spec.commandLine().getErr().println("gcphase: " + e.getMessage());
    }
    return 0;
  }

  static final class TargetConverter implements ITypeConverter<Target> {
    @Override
    public Target convert(String text) {
      try {
        return Target.parse(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  /** A bare number is seconds, as for top and vmstat. */
  static final class Interval implements ITypeConverter<Duration> {
    private static final Pattern TIME =
        Pattern.compile("(?i)\\s*(\\d*[.,]?\\d+)\\s*(?:(ms)|s)?\\s*");

    @Override
    public Duration convert(String text) {
      Matcher time = TIME.matcher(text);
      if (time.matches()) {
        double number = Double.parseDouble(time.group(1).replace(',', '.'));
        double millis = time.group(2) == null ? number * 1000 : number;
        if (millis >= 10 && millis <= 3_600_000) {
          return Duration.ofMillis(Math.round(millis));
        }
      }
      throw new TypeConversionException("'" + text + "' is not a time from 10ms to 3600s");
    }
  }
}
