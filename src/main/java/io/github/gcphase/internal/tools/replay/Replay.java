package io.github.gcphase.internal.tools.replay;

import com.google.common.base.Ticker;
import io.github.gcphase.Detail;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.EndedSource;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.internal.tools.replay.open.Input;
import io.github.gcphase.internal.tools.replay.open.Inputs;
import io.github.gcphase.internal.tools.replay.open.LimitException;
import io.github.gcphase.internal.tools.replay.open.NotALogException;
import io.github.gcphase.internal.tools.replay.open.Notes;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The model of one JVM after it has recorded whole logs or recordings. Its clock is stopped at
 * their end.
 */
public final class Replay {
  /** Each has a model of up to a few megabytes. */
  private static final int MAX_JVMS = 200;

  private final long spanNanos;
  private final long haltedMarkings;
  private final String name;
  private final String samples;
  private final InputFormat format;
  private final Notes notes;
  private final @Nullable ZoneOffset zone;
  private final Engine engine;

  Replay(
      String name,
      InputFormat format,
      Analysis analysis,
      long end,
      Notes notes,
      @Nullable ZoneOffset zone,
      long haltedMarkings,
      String samples) {
    this.name = name;
    this.format = format;
    this.notes = notes;
    this.zone = zone;
    this.haltedMarkings = haltedMarkings;
    this.samples = samples;
    Model model = analysis.model();
    spanNanos = Units.between(model.start(), end);
    long safepointMaxNanos = model.snapshot(end).recent().safepointMaxNanos();
    // A phase that was open at the end must not be reported as still running.
    model.accept(new Event.Interrupted());
    // Interrupted also resets RecentTimeToSafepointMaxMillis, so restore it.
    model.accept(new Event.SafepointEnd(Units.NO_TIME, safepointMaxNanos));
    Ticker stopped =
        new Ticker() {
          @Override
          public long read() {
            return end;
          }
        };
    engine = new Engine(analysis, stopped, wake -> new EndedSource(Detail.FULL, this::status));
  }

  /**
   * Returns a result for each JVM in the sources. The exception's message is one line for the user.
   *
   * @param sources files, folders, archives, or "-" for standard input
   * @param window the time before the end of the log that the {@code Recent} attributes cover
   * @param err shows the progress of a long read, if it is a terminal
   */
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
          inputs.add("standard input", System.in);
        } else {
          inputs.add(Path.of(source));
        }
      }
      long total = inputs.logs.stream().mapToLong(log -> log.stored().sizeIfKnown().or(0L)).sum();
      try (ProgressLine progress = new ProgressLine(err, total, Ticker.systemTicker())) {
        return read(
            inputs,
            String.join(", ", sources),
            () -> Analysis.ofLogs(window, pauseThreshold),
            range,
            ProgressLine.isWanted() ? progress : bytes -> {});
      }
    }
  }

  static List<Replay> read(
      Inputs inputs,
      String name,
      Supplier<Analysis> analyses,
      TimeRange range,
      LongConsumer progress)
      throws IOException {
    List<Replay> replays = new LogReader(inputs, analyses, range, progress).read();
    if (!replays.isEmpty()) {
      // A log and a recording in one folder are most likely of one JVM, and the log has more.
      for (Input recording : inputs.recordings.stream().filter(r -> !r.named()).toList()) {
        inputs.recordings.remove(recording);
        inputs.refuse(
            new NotALogException(
                recording.name() + " is a JFR recording; name it to read it beside a log"));
      }
    }
    if (!inputs.recordings.isEmpty()) {
      replays.addAll(RecordingReader.read(inputs, analyses, range));
    }
    List<IOException> refusals = inputs.refusals();
    if (replays.isEmpty()) {
      throw refusals.isEmpty()
          ? new NotALogException("there is no file to read in " + name)
          : refusals.get(0);
    }
    inputs.notes.leftOut(refusals);
    if (replays.size() > 1) {
      inputs.notes.remarks.add(
          "The input has " + replays.size() + " JVMs, which are reported separately.");
    }
    replays.forEach(replay -> replay.notes.addAll(inputs.notes));
    return replays;
  }

  static void checkRoomForJvm(int jvmsSoFar) throws LimitException {
    if (jvmsSoFar == MAX_JVMS) {
      throw new LimitException("the input has over " + MAX_JVMS + " JVMs, which is the limit");
    }
  }

  /** The files, and the pod, host or pid where the lines name one. */
  public String name() {
    return name;
  }

  public InputFormat format() {
    return format;
  }

  /** What is missing from the figures, then other facts about the input. */
  public List<String> notes() {
    return notes.all();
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
    return samples;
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

  private Status status() {
    String reason =
        ("a replay of " + name + ", not a live JVM. " + String.join(" ", notes())).strip();
    return notes.gaps.isEmpty() ? Status.ok(reason) : Status.degraded(reason);
  }
}
