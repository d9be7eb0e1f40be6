package io.github.gcphase.internal.tools.replay.order;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.tools.replay.open.Input;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import io.github.gcphase.internal.tools.replay.unwrap.LogLine;
import io.github.gcphase.internal.tools.replay.unwrap.Unwrapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consecutive records of one JVM in one input, in which time runs forwards. */
public final class Segment {
  final JvmLines lines;
  long from;
  long to = Long.MAX_VALUE;

  /** The part of a copy in which these lines go on. */
  @Nullable Segment continuation;

  @Nullable InputFormat format;
  boolean startsJvm;
  final Span epochMillis = new Span();
  final Span uptimeMillis = new Span();
  final Span gcIds = new Span();

  /** The positions of its pauses, which never overlap those of another segment of the same run. */
  final Span pauses = new Span();

  Segment(JvmLines lines, long from) {
    this.lines = lines;
    this.from = from;
  }

  public Input input() {
    return lines.input();
  }

  /** The first and the last date of all the segments. */
  public static Span dates(List<Segment> segments) {
    Span dates = new Span();
    segments.forEach(segment -> dates.add(segment.epochMillis));
    return dates;
  }

  /** Reads segments in the given order. Each step back in an input takes another pass over it. */
  public static void read(List<Segment> segments, Unwrapper.Sink sink) throws IOException {
    List<Segment> parts = new ArrayList<>();
    for (Segment segment : segments) {
      for (Segment part = segment; part != null; part = part.continuation) {
        parts.add(part);
      }
    }
    for (int i = 0; i < parts.size(); i++) {
      Segment first = parts.get(i);
      while (i + 1 < parts.size()
          && parts.get(i + 1).lines.equals(first.lines)
          && parts.get(i + 1).from == parts.get(i).to) {
        i++;
      }
      first.lines.read(first.from, parts.get(i).to, sink);
    }
  }

  void add(LogLine line) {
    format = format == null ? line.format : format;
    startsJvm |= line.startsJvm;
    epochMillis.add(line.stamps.epochMillis);
    uptimeMillis.add(line.uptimeMillis());
    gcIds.add(line.gcId);
    pauses.add(line.pause ? line.position() : UNKNOWN);
  }

  /** Extends the spans to those of another segment, whose lines this one now has. */
  void cover(Segment other) {
    format = format == null ? other.format : format;
    startsJvm |= other.startsJvm;
    epochMillis.add(other.epochMillis);
    uptimeMillis.add(other.uptimeMillis);
    gcIds.add(other.gcIds);
    pauses.add(other.pauses);
  }

  /** The wall clock at which the JVM started, or unknown. */
  long jvmStartMillis() {
    return epochMillis.isKnown() && uptimeMillis.isKnown()
        ? epochMillis.min - uptimeMillis.min
        : UNKNOWN;
  }
}
