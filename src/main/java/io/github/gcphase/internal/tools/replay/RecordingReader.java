package io.github.gcphase.internal.tools.replay;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.util.Comparator.comparingLong;

import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.Snapshot;
import io.github.gcphase.internal.jmx.sampling.RecordedSites;
import io.github.gcphase.internal.parse.jfr.JfrParser;
import io.github.gcphase.internal.tools.replay.open.Input;
import io.github.gcphase.internal.tools.replay.open.Inputs;
import io.github.gcphase.internal.tools.replay.open.JfrChunk;
import io.github.gcphase.internal.tools.replay.open.NotALogException;
import io.github.gcphase.internal.tools.replay.open.Notes;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Reads JFR recordings into one result for each JVM, with one chunk in memory at a time. */
final class RecordingReader {
  private static final long MILLI = 1_000_000;

  /** Each chunk starts when the one before it ends, if none was lost. */
  private static final long GAP_NANOS = 1000 * MILLI;

  private record Jvm(long pid, long start) {}

  private final Inputs inputs;
  private final Supplier<Analysis> analyses;
  private final TimeRange range;

  /** The JDK's reader takes only a file. */
  private final Path chunkFile;

  private RecordingReader(
      Inputs inputs, Supplier<Analysis> analyses, TimeRange range, Path chunkFile) {
    this.inputs = inputs;
    this.analyses = analyses;
    this.range = range;
    this.chunkFile = chunkFile;
  }

  static List<Replay> read(Inputs inputs, Supplier<Analysis> analyses, TimeRange range)
      throws IOException {
    Path chunkFile = Files.createTempFile("gcphase", ".jfr");
    chunkFile.toFile().deleteOnExit();
    try {
      RecordingReader reader = new RecordingReader(inputs, analyses, range, chunkFile);
      List<Replay> replays = new ArrayList<>();
      for (Map.Entry<Jvm, List<JfrChunk>> jvm : reader.chunksByJvm().entrySet()) {
        try {
          replays.add(reader.replay(jvm.getKey(), jvm.getValue()));
        } catch (NotALogException e) {
          inputs.refuse(e);
        }
      }
      return replays;
    } finally {
      Files.delete(chunkFile);
    }
  }

  private Map<Jvm, List<JfrChunk>> chunksByJvm() throws IOException {
    // Two dumps of one recording share chunks, which have the same start to the nanosecond.
    Map<Long, JfrChunk> byStart = new TreeMap<>();
    for (Input recording : inputs.recordings) {
      List<JfrChunk> chunks = JfrChunk.list(recording, inputs.notes);
      if (chunks.isEmpty()) {
        inputs.refuse(
            new NotALogException(
                recording.name() + " is a JFR recording that is cut off in its first chunk"));
      }
      chunks.forEach(
          chunk ->
              byStart.merge(
                  chunk.start(), chunk, BinaryOperator.maxBy(comparingLong(JfrChunk::size))));
    }
    Map<Jvm, List<JfrChunk>> jvms = new LinkedHashMap<>();
    Map<Long, Jvm> byEnd = new HashMap<>();
    for (JfrChunk chunk : byStart.values()) {
      Jvm jvm = byEnd.remove(chunk.start());
      jvm = jvm == null ? identify(chunk) : jvm;
      if (!jvms.containsKey(jvm)) {
        Replay.checkRoomForJvm(jvms.size());
      }
      jvms.computeIfAbsent(jvm, key -> new ArrayList<>()).add(chunk);
      byEnd.put(chunk.end(), jvm);
    }
    return jvms;
  }

  private Jvm identify(JfrChunk chunk) throws IOException {
    Jvm[] jvm = {new Jvm(UNKNOWN, NO_TIME)};
    read(
        chunk,
        event -> {
          if (!event.getEventType().getName().equals("jdk.JVMInformation")) {
            return true;
          }
          jvm[0] =
              new Jvm(
                  event.hasField("pid") ? event.getLong("pid") : UNKNOWN,
                  event.getLong("jvmStartTime") * MILLI);
          return false;
        });
    return jvm[0];
  }

  private Replay replay(Jvm jvm, List<JfrChunk> chunks) throws IOException {
    String name = Input.names(chunks.stream().map(JfrChunk::input).toList());
    long first = chunks.get(0).start();
    // A recording's zone is not in the JDK's API.
    ZoneOffset zone =
        ZoneId.systemDefault().getRules().getOffset(Instant.ofEpochMilli(first / MILLI));
    range.require(true, jvm.start != NO_TIME);
    long[] ends = range.millis(first / MILLI, chunks.get(chunks.size() - 1).end() / MILLI, zone);
    LongPredicate inRange = time -> range.contains(ends, (time - jvm.start) / MILLI, time / MILLI);
    Analysis analysis = analyses.get();
    Model model = analysis.model();
    JfrParser parser = new JfrParser(model, jvm.start, inRange);
    RecordedSites sites = new RecordedSites();
    long end = first;
    int gaps = 0;
    for (JfrChunk chunk : chunks) {
      gaps += chunk.start() - end > GAP_NANOS && inRange.test(chunk.start()) ? 1 : 0;
      end = chunk.end();
      read(
          chunk,
          event -> {
            parser.accept(event);
            if (range.isAll() || inRange.test(JfrParser.nanos(event.getEndTime()))) {
              sites.accept(event);
            }
            return true;
          });
      parser.endChunk(chunk.start(), end);
    }
    Snapshot snapshot = model.snapshot(parser.time());
    if (snapshot.pauses().count() <= 0 && sites.text().isEmpty()) {
      throw new NotALogException(
          ("no collection or pause ends in " + name + " " + range).strip()
              + ": none ran, or the recording lacks the event jdk.GCPhasePause");
    }
    synchronized (model) {
      sites.suspects().forEach(analysis.findings()::setSuspects);
    }
    Notes notes = new Notes();
    notes.gap("Times when JFR was not recording, or whose chunks are missing", gaps);
    notes.gap(
        "Collections that JFR recorded only in part, and places where it lost events",
        snapshot.lostEvents());
    if (!range.isAll()) {
      notes.remarks.add("Only the events " + range + " were read.");
    }
    notes.remarks.add("With the JDK's settings, JFR records only safepoints of 10 ms or more.");
    return new Replay(name, InputFormat.JFR, analysis, parser.time(), notes, zone, 0, sites.text());
  }

  /** Passes on a chunk's events until the reader returns false. */
  private void read(JfrChunk chunk, Predicate<RecordedEvent> reader) throws IOException {
    chunk.copyTo(chunkFile);
    try (RecordingFile file = new RecordingFile(chunkFile)) {
      boolean more = true;
      while (more && file.hasMoreEvents()) {
        more = reader.test(file.readEvent());
      }
    } catch (IOException | RuntimeException | InternalError e) {
      // The JDK's reader throws all of these for damaged bytes.
      inputs.notes.gaps.add(
          "A chunk of " + chunk.input().name() + " is damaged, and was read up to there: " + e);
    }
  }
}
