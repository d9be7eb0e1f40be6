package io.github.gcphase.internal.tools.replay;

import io.github.gcphase.internal.tools.replay.input.Input;
import io.github.gcphase.internal.tools.replay.input.LogLine;
import io.github.gcphase.internal.tools.replay.input.Unwrapper;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads inputs into one result for each JVM. The first pass parses the lines as they come, and
 * surveys their order. Only if that proves wrong are the inputs read again.
 */
final class LogReader {
  /** Each has a model of up to a few megabytes. */
  private static final int MAX_SOURCES = 200;

  private final Duration window;
  private final Duration pauseThreshold;
  private final TimeRange range;
  private final LongConsumer progress;
  private final Notes notes;
  private final Map<String, Source> sources = new LinkedHashMap<>();

  /** The sources in which several pids log at the same time. */
  private final Set<String> splitByProcess = new HashSet<>();

  private final List<LogPiece.Span> misplaced = new ArrayList<>();

  private Unwrapper.Skipped skipped = new Unwrapper.Skipped(false, 0, true);
  private boolean rereadable;
  private long bytesRead;

  /** The lines that have one pod, host or pid in common. */
  private static final class Source {
    final List<LogSurvey> surveys = new ArrayList<>();
    @Nullable Input input;
    @Nullable JvmLog asRead;
  }

  LogReader(
      Duration window,
      Duration pauseThreshold,
      TimeRange range,
      LongConsumer progress,
      Notes notes) {
    this.window = window;
    this.pauseThreshold = pauseThreshold;
    this.range = range;
    this.progress = progress;
    this.notes = notes;
  }

  List<Replay> read(List<Input> files) throws IOException {
    List<Input> inputs = RotatedSet.order(files, notes);
    rereadable = inputs.stream().allMatch(Input::rereadable);
    survey(inputs);
    sources.forEach(
        (name, source) -> {
          for (LogSurvey survey : source.surveys) {
            if (survey.hasConcurrentProcesses()) {
              splitByProcess.add(name);
            }
            misplaced.addAll(survey.misplaced());
          }
        });
    if (!splitByProcess.isEmpty() && !rereadable) {
      throw new IOException(
          "the lines are from several pids, and too many to separate from a pipe; name the file");
    }
    if (rereadable && !(splitByProcess.isEmpty() && misplaced.isEmpty())) {
      survey(inputs);
    }
    List<Replay> replays = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (Source source : sources.values()) {
      replay(source, replays, refusals);
    }
    if (replays.isEmpty()) {
      throw new IOException(
          refusals.isEmpty()
              ? new UnsupportedLog().refusal(name(inputs), skipped)
              : refusals.get(0));
    }
    replays.forEach(replay -> replay.noteOthers(replays.size(), refusals));
    return replays;
  }

  private void survey(List<Input> inputs) throws IOException {
    sources.clear();
    long overlongLines = 0;
    for (Input input : inputs) {
      long before = bytesRead;
      skipped =
          Unwrapper.read(
              input,
              line -> survey(input, line),
              bytes -> {
                bytesRead = before + bytes;
                progress.accept(bytesRead);
                return true;
              });
      overlongLines += skipped.overlongLines();
      if (skipped.truncated()) {
        notes.gaps.add(input.name() + " is truncated or damaged, and was read up to there.");
      }
    }
    skipped = new Unwrapper.Skipped(skipped.truncated(), overlongLines, skipped.empty());
  }

  @SuppressWarnings("ReferenceEquality") // It runs for every line, and an input is never copied.
  private void survey(Input input, LogLine line) throws IOException {
    String name = sourceOf(line);
    Source source = sources.get(name);
    if (source == null) {
      if (!name.isEmpty() && !mayBeFromJvm(line)) {
        return;
      }
      if (sources.size() == MAX_SOURCES) {
        throw new IOException(
            "the input has GC lines of over " + MAX_SOURCES + " JVMs, which is the limit");
      }
      source = new Source();
      // A time of day can be placed only once the log's last date is known.
      source.asRead =
          range.isAll() || !rereadable
              ? new JvmLog(window, pauseThreshold, range, new LogPiece.Span())
              : null;
      sources.put(name, source);
    }
    if (source.input != input) {
      source.input = input;
      source.surveys.add(new LogSurvey(input, name, misplaced));
    }
    source.surveys.get(source.surveys.size() - 1).add(line);
    if (source.asRead != null) {
      source.asRead.add(line);
    }
  }

  private String sourceOf(LogLine line) {
    return line.process.isEmpty() || !splitByProcess.contains(line.source)
        ? line.source
        : (line.source + " pid " + line.process).strip();
  }

  private static boolean mayBeFromJvm(LogLine line) {
    String text = line.text();
    return line.format != null || RangeFilter.isHeader(text) || UnsupportedLog.isSign(text);
  }

  private void replay(Source source, List<Replay> replays, List<String> refusals)
      throws IOException {
    List<LogPiece> read = new ArrayList<>();
    source.surveys.forEach(survey -> read.addAll(survey.pieces()));
    Notes all = new Notes();
    all.addAll(notes);
    long copies = rereadable ? OverlappingCopies.trim(read, this::sourceOf) : 0;
    if (copies > 0) {
      source.asRead = null;
      all.remarks.add("Copies that overlap, whose common lines were read once: " + copies + ".");
    }
    for (List<LogPiece> pieces : jvms(read, all)) {
      String name = name(pieces.stream().map(piece -> piece.input).distinct().toList());
      name += pieces.get(0).source.isEmpty() ? "" : " (" + pieces.get(0).source + ")";
      JvmLog log = source.asRead;
      if (log == null || !pieces.equals(read) || pieces.stream().anyMatch(p -> p.newestFirst)) {
        LogPiece.Span dates = new LogPiece.Span();
        pieces.forEach(piece -> dates.add(piece.epochMillis.min));
        pieces.forEach(piece -> dates.add(piece.epochMillis.max));
        log = new JvmLog(window, pauseThreshold, range, dates);
        PieceReader.read(pieces, this::sourceOf, log::add);
        if (!read.stream().filter(pieces::contains).toList().equals(pieces)
            && pieces.stream().map(piece -> piece.input).distinct().count() < pieces.size()) {
          all.remarks.add("Parts of the log were out of order, and were sorted by time.");
        }
      }
      if (pieces.stream().anyMatch(piece -> piece.newestFirst)) {
        all.remarks.add("The lines were newest first, and were read in reverse.");
      }
      try {
        replays.add(log.finish(name, all, skipped));
      } catch (IOException e) {
        if (log.isGcLog()) {
          refusals.add(0, String.valueOf(e.getMessage()));
        } else if (sources.size() == 1 || log.hasSafepoints()) {
          refusals.add(String.valueOf(e.getMessage()));
        }
      }
    }
  }

  /** Returns the pieces of each JVM in the order in which to parse them. */
  private List<List<LogPiece>> jvms(List<LogPiece> read, Notes all) throws IOException {
    // After an upgrade from JDK 8 there are both formats, and each parser has a clock of its own.
    Map<Boolean, List<LogPiece>> byFormat = new LinkedHashMap<>();
    for (LogPiece piece : read) {
      boolean jdk8 = piece.format == LogLine.Format.JDK8;
      byFormat.computeIfAbsent(jdk8, key -> new ArrayList<>()).add(piece);
    }
    List<List<LogPiece>> jvms = new ArrayList<>();
    for (List<LogPiece> pieces : byFormat.values()) {
      jvms.addAll(LogOrder.of(pieces, all));
    }
    if (rereadable) {
      return jvms;
    }
    if (read.stream().anyMatch(piece -> piece.newestFirst)) {
      throw new IOException(
          "the lines are newest first, and too many to reverse from a pipe; name the file");
    }
    if (!jvms.equals(List.of(read))) {
      all.gaps.add(
          "Parts of the log are out of order, and too long to sort from a pipe, so the span and the"
              + " rates are wrong. Name the files instead.");
    }
    return List.of(read);
  }

  private static String name(List<Input> inputs) {
    Input first = inputs.get(0);
    return first.name() + (inputs.size() == 1 ? "" : " and " + (inputs.size() - 1) + " more");
  }
}
