package io.github.gcphase.internal.tools.replay;

import com.google.common.base.Ticker;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.internal.tools.replay.input.Input;
import io.github.gcphase.internal.tools.replay.input.Inputs;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The model of one JVM after it has recorded whole logs. Its clock is stopped at the last line. */
public final class Replay {
  final long spanNanos;
  final long haltedMarkings;
  private final String name;
  private final Notes notes;
  private final @Nullable ZoneOffset zone;
  private final Engine engine;

  Replay(
      String name,
      Analysis analysis,
      long end,
      long spanNanos,
      Notes notes,
      @Nullable ZoneOffset zone,
      long haltedMarkings) {
    this.name = name;
    this.spanNanos = spanNanos;
    this.notes = notes;
    this.zone = zone;
    this.haltedMarkings = haltedMarkings;
    Ticker stopped =
        new Ticker() {
          @Override
          public long read() {
            return end;
          }
        };
    engine = new Engine(analysis, stopped, wake -> new EndedSource(this::status));
  }

  /**
   * Returns a result for each JVM in the sources. The exception's message is one line for the user.
   *
   * @param sources files, folders, archives, or "-" for standard input
   * @param window the time before the end of the log that the {@code Recent} attributes cover
   * @param err shows the progress of a long read, if it is a terminal
   */
  public static List<Replay> read(
      List<String> sources, Duration window, TimeRange range, PrintWriter err) throws IOException {
    return read(sources, window, Options.DEFAULTS.pauseThreshold(), range, err);
  }

  public static List<Replay> read(
      List<String> sources,
      Duration window,
      Duration pauseThreshold,
      TimeRange range,
      PrintWriter err)
      throws IOException {
    try (Inputs inputs = new Inputs()) {
      for (String source : sources) {
        if (source.equals("-")) {
          inputs.add(Input.of("standard input", System.in));
        } else {
          inputs.add(Path.of(source));
        }
      }
      long total = inputs.files().stream().mapToLong(Input::size).sum();
      try (ProgressLine progress = new ProgressLine(err, total, Ticker.systemTicker())) {
        return read(
            inputs,
            window,
            pauseThreshold,
            range,
            ProgressLine.isWanted() ? progress : bytes -> {});
      }
    }
  }

  static List<Replay> read(
      Inputs inputs,
      Duration window,
      Duration pauseThreshold,
      TimeRange range,
      LongConsumer progress)
      throws IOException {
    if (inputs.files().isEmpty()) {
      throw new IOException(
          ("there is no file to read in " + String.join(", ", inputs.names()))
              + inputs.gaps().stream().findFirst().map(gap -> ". " + gap).orElse(""));
    }
    Notes notes = new Notes();
    notes.gaps.addAll(inputs.gaps());
    return new LogReader(window, pauseThreshold, range, progress, notes).read(inputs.files());
  }

  /** The files, and the pod, host or pid where the lines name one. */
  public String name() {
    return name;
  }

  /** What is missing from the figures, then other facts about the input. */
  public List<String> notes() {
    return notes.all();
  }

  /** Whether no figure is missing or doubtful. */
  public boolean isComplete() {
    return notes.gaps.isEmpty();
  }

  /** The time from the first event to the last, or -1. */
  public long spanNanos() {
    return spanNanos;
  }

  /** How often OpenJ9 halted a concurrent marking. */
  public long haltedMarkings() {
    return haltedMarkings;
  }

  /** The leak suspects and allocation sites of a JFR recording as text, or empty text. */
  public String samples() {
    return "";
  }

  /** The zone of the log's first date, or null if it has none. */
  public @Nullable ZoneOffset zone() {
    return zone;
  }

  /** An engine whose thread need not be started. */
  public Engine engine() {
    return engine;
  }

  public GcPhaseMXBean bean() {
    return GcPhaseMXBeanImpl.of(engine.read());
  }

  /** Returns the summary as text. */
  public String summary() {
    return new ReplaySummary(this).toString();
  }

  /** Adds notes on the other JVMs in the same input. */
  void noteOthers(int results, List<String> refusals) {
    if (results > 1) {
      notes.remarks.add("The input has " + results + " JVMs, which are reported separately.");
    }
    refusals.stream().limit(3).forEach(why -> notes.remarks.add("Left out: " + why + "."));
  }

  private String status() {
    String state = isComplete() ? "OK" : "DEGRADED";
    String status = state + ": a replay of " + name + ", not a live JVM. ";
    return Text.printable(status + String.join(" ", notes())).strip();
  }
}
