package io.github.gcphase.internal.tools.replay;

import static java.util.Objects.requireNonNullElse;

import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.Snapshot;
import io.github.gcphase.internal.parse.LogParser;
import io.github.gcphase.internal.parse.UnparsedPauses;
import io.github.gcphase.internal.parse.hotspot.UnifiedLogParser;
import io.github.gcphase.internal.parse.legacy.LegacyLogParser;
import io.github.gcphase.internal.parse.openj9.VerboseLogParser;
import io.github.gcphase.internal.tools.replay.open.NotALogException;
import io.github.gcphase.internal.tools.replay.open.Notes;
import io.github.gcphase.internal.tools.replay.order.Span;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import io.github.gcphase.internal.tools.replay.unwrap.LogLine;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses the lines of one JVM and its restarts into a model. Application output may come first, so
 * every parser gets the lines until one line shows the format.
 */
final class JvmLog {
  private final Analysis analysis;
  private final Model model;
  private final EventBatcher events;
  private final TimeRange range;
  private final @Nullable RangeFilter filter;
  private final UnifiedLogParser unified = new UnifiedLogParser(this::record);
  private final LegacyLogParser jdk8 = new LegacyLogParser(this::record);
  private final VerboseLogParser openJ9 = new VerboseLogParser(this::record);
  private final Map<InputFormat, LogParser> parsers = new EnumMap<>(InputFormat.class);
  private final InterleavingCheck interleaving = new InterleavingCheck();
  private final RepeatedPauses repeats = new RepeatedPauses();
  private @Nullable InputFormat format;
  private @Nullable LogParser parser;
  private @Nullable ZoneOffset zone;
  private long otherFormatLines;
  private long restarts;
  private boolean hasEvents;
  private boolean readingHeader;
  private boolean leftRange;

  JvmLog(Analysis analysis, TimeRange range, Span dates) {
    this.analysis = analysis;
    model = analysis.model();
    model.addListener(interleaving);
    events = new EventBatcher(model);
    this.range = range;
    filter = range.isAll() ? null : new RangeFilter(range, dates, this);
    parsers.put(InputFormat.UNIFIED, unified);
    parsers.put(InputFormat.OPENJ9, openJ9);
    parsers.put(InputFormat.JDK8, jdk8);
  }

  void add(LogLine line) throws IOException {
    if (line.format != null) {
      noteFormat(line);
    }
    if ((filter == null || filter.accept(line)) && !repeats.isRepeat(line)) {
      if (line.format == InputFormat.JDK8) {
        interleaving.jdk8Pause(line.uptimeMillis(), events);
      }
      parse(line.bytes, line.from, line.to);
    }
  }

  /** Called before the first line in the range, with the start-up lines that came before it. */
  void enterRange(List<byte[]> header, boolean restarted) {
    if (restarted && leftRange) {
      parsers.values().forEach(LogParser::skipRestart);
    }
    readingHeader = true;
    header.forEach(line -> parse(line, 0, line.length));
    openJ9.endFile();
    readingHeader = false;
    leftRange = false;
    parsers.values().forEach(LogParser::skip);
  }

  void leaveRange() {
    leftRange = true;
  }

  /** Ends the log. The exception's message says why it gives no result. */
  Replay finish(String name, Notes inputNotes, long overlongLines) throws IOException {
    LogParser used = requireNonNullElse(parser, unified);
    used.finish();
    events.flush();
    long end = used.time();
    if (filter == null && used == unified) {
      // Every collection has a pause, so a log that shows none was written without their tags.
      model.accept(new Event.PausesUnreported());
    }
    Snapshot snapshot = model.snapshot(end);
    if (snapshot.collections() == 0 && snapshot.pauses().count() <= 0) {
      throw noCollection(name, used);
    }
    Notes notes = new Notes();
    addGaps(notes, used, snapshot, overlongLines);
    notes.addAll(inputNotes);
    addRemarks(notes, snapshot);
    return new Replay(
        name,
        requireNonNullElse(format, InputFormat.UNIFIED),
        analysis,
        end,
        notes,
        zone,
        openJ9.halts(),
        "");
  }

  private void noteFormat(LogLine line) {
    if (format == null) {
      format = line.format;
      parser = parsers.get(format);
    }
    otherFormatLines += line.format == format ? 0 : 1;
    if (zone == null && line.stamps.epochMillis >= 0 && format != InputFormat.OPENJ9) {
      zone = ZoneOffset.ofTotalSeconds(line.stamps.zoneSeconds);
    }
  }

  private void parse(byte[] bytes, int from, int to) {
    if (parser != null) {
      parser.line(bytes, from, to);
    } else {
      parsers.values().forEach(candidate -> candidate.line(bytes, from, to));
    }
  }

  private void record(Event event) {
    if (event instanceof Event.JvmStart) {
      // A JDK 8 header has no time, so it takes effect only at the first line in the range.
      boolean leftOut = readingHeader || (format == InputFormat.JDK8 && range.from() != null);
      if (leftOut && !hasEvents) {
        // Monitoring begins with the range, and not with the JVM.
        return;
      }
      restarts += hasEvents ? 1 : 0;
      hasEvents = true;
    }
    hasEvents |= event instanceof Event.Begin;
    events.add(event);
  }

  private IOException noCollection(String name, LogParser used) throws IOException {
    if (filter != null) {
      filter.checkTimed();
      return new NotALogException("no collection or pause ends in " + name + " " + range);
    }
    if (used.unparsedPauses().count() > 0) {
      return new NotALogException("no pause could be read in " + name + ". " + unparsed(used));
    }
    return new NotALogException(
        "no collection or pause ends in "
            + name
            + (format == InputFormat.UNIFIED
                ? ": none ran, or the log lacks the lines of the tag gc, which -Xlog:gc* gives"
                : ""));
  }

  private void addGaps(Notes notes, LogParser used, Snapshot snapshot, long overlongLines) {
    long unparsed = used.unparsedPauses().count();
    long missingIds = unified.gcIdGaps().count();
    long withoutKey = model.phasesWithoutKey();
    if (interleaving.isInterleaved()) {
      notes.gaps.add(
          "The lines seem to be from several JVMs, and nothing in them shows which is which, so the"
              + " figures are their sum. Log with the pid decorator, or use kubectl logs --prefix.");
    } else if (missingIds > 0) {
      notes.gaps.add(
          "GC ids that are missing, as when a rotated file is lost: "
              + missingIds
              + ". The first is GC("
              + unified.gcIdGaps().first()
              + ").");
    }
    if (unparsed > 0) {
      notes.gaps.add(unparsed(used));
    }
    notes.gap("Rotated files that are missing", jdk8.missingFiles());
    notes.gap("Lines that repeat the pause before them, and were skipped", repeats.count());
    notes.gap("Lines over 64 KB that were skipped", overlongLines);
    notes.gap("Damaged XML tags that were skipped", openJ9.damagedTags());
    notes.gap("GC lines in another JVM's format that were skipped", otherFormatLines);
    notes.gap("Places where -Xlog:async dropped lines", unified.drops());
    notes.gap(
        "Phases left out of the trees and phase totals, because gcphase's limit on distinct phases"
            + " was reached (pause totals are complete)",
        withoutKey);
    notes.gap(
        "Phases whose start or end is missing from the log",
        snapshot.lostEvents() - unified.drops() - withoutKey);
    if (snapshot.pauses().count() < 0) {
      notes.gaps.add(
          "The log has no pauses: ZGC, and Shenandoah from JDK 28, log them only with"
              + " -Xlog:gc,gc+phases or gc*.");
    }
    model.accept(new Event.Lost(overlongLines + openJ9.damagedTags() + unparsed + missingIds));
  }

  private void addRemarks(Notes notes, Snapshot snapshot) {
    if (filter != null) {
      notes.remarks.add("Only the lines " + range + " were read.");
    }
    if (restarts > 0 && !interleaving.isInterleaved()) {
      notes.remarks.add("JVM restarts: " + restarts + ". The figures cover all the runs.");
    }
    GcState state = snapshot.now().state();
    // OTHER is ignored, because a JVM always exits inside a safepoint.
    if (state == GcState.MINOR || state == GcState.MAJOR || openJ9.isInPause()) {
      String phase = openJ9.isInPause() ? "a pause" : snapshot.now().phase();
      notes.remarks.add(
          (leftRange ? "The range" : "The log")
              + " ends during "
              + phase
              + ", which is not counted.");
    }
  }

  private static String unparsed(LogParser parser) {
    UnparsedPauses lines = parser.unparsedPauses();
    return "Lines that look like a pause and could not be parsed, as when they are broken or"
        + " wrapped: "
        + lines.count()
        + ". The first is: "
        + lines.first();
  }
}
