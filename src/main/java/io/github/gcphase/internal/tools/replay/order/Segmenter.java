package io.github.gcphase.internal.tools.replay.order;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.tools.replay.open.Notes;
import io.github.gcphase.internal.tools.replay.open.Spool;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import io.github.gcphase.internal.tools.replay.unwrap.LogLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Cuts one JVM's lines in one input into segments, where time steps back or GC ids jump. */
public final class Segmenter {
  /** The JVM timestamps a line before it takes the log's lock, so time can step back slightly. */
  public static final long JITTER_MILLIS = 200;

  /** Bounds the passes over an input. One with more segments is read in the order it has. */
  private static final int MAX_SEGMENTS = 256;

  /** OpenJ9 numbers its stanzas, of which one pause and the work before the next have fewer. */
  private static final int MAX_OPENJ9_ID_STEP = 100;

  private final JvmLines lines;

  /** The spans of segments that belong between two pauses of another, from an earlier pass. */
  private final List<Span> misplaced;

  private final List<Segment> segments = new ArrayList<>();
  private Segment current;
  private long lastPosition = UNKNOWN;
  private long lastPauseUptime = UNKNOWN;
  private long longestStep;
  private long forwardSteps;
  private long backwardSteps;

  /** Only JDK 8's pauses are logged in order, but the lines before one may go with it from here. */
  private long jdk8Boundary = UNKNOWN;

  public Segmenter(JvmLines lines) {
    this(lines, List.of());
  }

  private Segmenter(JvmLines lines, List<Span> misplaced) {
    this.lines = lines;
    this.misplaced = misplaced;
    current = new Segment(lines, 0);
    segments.add(current);
  }

  public void add(LogLine line) {
    if (!line.timedByJvm) {
      if (jdk8Boundary < 0
          && current.format == InputFormat.JDK8
          && (line.isJdk8Header() || leavesSegment(line))) {
        jdk8Boundary = line.record;
      }
      current.format = current.format == null ? line.format : current.format;
      return;
    }
    long position = line.position();
    if (position >= 0 && lastPosition >= 0) {
      forwardSteps += position > lastPosition ? 1 : 0;
      backwardSteps += position < lastPosition ? 1 : 0;
      longestStep = Math.max(longestStep, position - lastPosition);
    }
    lastPosition = position;
    if (segments.size() <= MAX_SEGMENTS && leavesSegment(line)) {
      current.to = jdk8Boundary < 0 ? line.record : jdk8Boundary;
      current = new Segment(lines, current.to);
      segments.add(current);
      lastPauseUptime = UNKNOWN;
    }
    jdk8Boundary = UNKNOWN;
    lastPauseUptime = line.pause ? line.uptimeMillis() : lastPauseUptime;
    current.add(line);
  }

  /** Whether any line was about a collection, or the first of a JVM. */
  public boolean hasGcLines() {
    return segments.stream().anyMatch(segment -> segment.format != null);
  }

  /** Whether the lines are to be read in the order in which they were added. */
  public boolean isOldestFirst() {
    return backwardSteps < 2 || backwardSteps <= 2 * forwardSteps;
  }

  /** Returns the segments in the order in which they come. It may read the lines again. */
  public List<Segment> finish(Spool spool, Notes notes) throws IOException {
    if (isOldestFirst()) {
      return finish(notes);
    }
    notes.remarks.add("The lines were newest first, and were read in reverse.");
    return again(lines.reversed(spool), List.of()).finish(notes);
  }

  private List<Segment> finish(Notes notes) throws IOException {
    if (segments.size() > MAX_SEGMENTS) {
      notes.remarks.add(
          "Time steps back over "
              + MAX_SEGMENTS
              + " times in "
              + lines.input().name()
              + ", which is the limit for sorting it and for finding copies in it.");
      Segment whole = new Segment(lines, 0);
      segments.forEach(whole::cover);
      return List.of(whole);
    }
    // JDK 8 logs no GC ids, so the place where a file was left out shows only in a second pass.
    List<Span> inside =
        segments.stream()
            .filter(segment -> segment.format == InputFormat.JDK8)
            .map(segment -> segment.pauses)
            .filter(span -> span.max - span.min < longestStep)
            .filter(
                span -> segments.stream().anyMatch(s -> span.isBetween(s.pauses.min, s.pauses.max)))
            .toList();
    return inside.isEmpty() || !misplaced.isEmpty() ? segments : again(lines, inside).finish(notes);
  }

  private static Segmenter again(JvmLines lines, List<Span> misplaced) throws IOException {
    Segmenter segmenter = new Segmenter(lines, misplaced);
    lines.read(0, Long.MAX_VALUE, segmenter::add);
    return segmenter;
  }

  private boolean leavesSegment(LogLine line) {
    long step = line.format == InputFormat.OPENJ9 ? MAX_OPENJ9_ID_STEP : 1;
    if (current.gcIds.isKnown() && line.gcId > current.gcIds.max + step) {
      return true;
    }
    for (int i = 0; i < misplaced.size() && current.pauses.isKnown(); i++) {
      if (misplaced.get(i).isBetween(current.pauses.max, line.position())) {
        return true;
      }
    }
    long uptime = line.uptimeMillis();
    boolean dateFell = fell(current.epochMillis, line.stamps.epochMillis);
    if (uptime >= 0) {
      // If only the date steps back, the wall clock was set.
      return (line.pause && uptime < lastPauseUptime)
          || fell(current.uptimeMillis, uptime)
          || (dateFell && uptime > current.uptimeMillis.max + JITTER_MILLIS);
    }
    if (line.gcId < 0 || line.gcId >= current.gcIds.max) {
      return dateFell && line.gcId < 0;
    }
    // Up to JDK 12, a young collection may end after the full one that it led to.
    return dateFell
        || (line.pause && line.gcId < current.gcIds.max - 1 && line.contains("Pause Young"));
  }

  private static boolean fell(Span span, long millis) {
    return millis >= 0 && (millis < span.min || millis < span.max - JITTER_MILLIS);
  }
}
