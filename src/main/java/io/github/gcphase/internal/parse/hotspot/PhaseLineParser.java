package io.github.gcphase.internal.parse.hotspot;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.WorkerTimes;
import java.util.Set;

/** Classifies a line with a GC id as a phase's start, its end, a sub-phase or a counter. */
final class PhaseLineParser {
  /** Timed lines that are not phases. In a log without tags only their names identify them. */
  private static final Set<String> NOT_PHASES =
      Set.of(
          "GC Worker Start",
          "GC Worker End",
          "Reconsider SoftReferences",
          "Notify Soft/WeakReferences",
          "Notify and keep alive finalizable",
          "Notify PhantomReferences",
          "Balance queues",
          "SoftRef",
          "WeakRef",
          "FinalRef",
          "PhantomRef",
          "Total");

  private PhaseLineParser() {}

  /** Returns whether the line was the start or the end of a phase. */
  static boolean read(Line line, CollectorLogParser collectorParser, PauseLines pauses) {
    if (line.isDigit(line.to - 1)) {
      parseCounterOrWorkerTimes(line, collectorParser);
      return false;
    }
    if (line.endsWith(" skipped")) {
      return false;
    }
    boolean threeDecimals = line.endsWith("ms") && line.isPoint(line.to - ".000ms".length());
    long nanos = cutDuration(line);
    if (nanos >= 0 && line.at(line.to - 1) == ':') {
      report(line, collectorParser, line.label(line.to), nanos, WorkerTimes.NONE);
      return false;
    }
    line.cutUptimes();
    boolean ended = line.cutHeapChange() || nanos >= 0;
    Label label = line.indent > 0 || line.at(line.to - 1) == ':' ? Label.NONE : line.label(line.to);
    // HotSpot prints every pause as "%.3fms". A duration in another form has lost some bytes.
    if (label.isNone()
        || (ended
            && label.isPause()
            && (nanos < 0 || !threeDecimals || pauses.lacksHeapChange(line)))) {
      return false;
    }
    if (ended) {
      collectorParser.end(line, label, pauses.ended(line, label, nanos));
    } else if (line.tags != Tags.PHASE || collectorParser.isStart(label)) {
      collectorParser.start(line, label);
    } else {
      return false;
    }
    return true;
  }

  /** Reports a phase that only a diagnostic flag adds to a pause. These have tags of their own. */
  static void readDiagnostic(Line line, GcEventEmitter out, GcEventEmitter.Nesting nesting) {
    if (line.endsWith("ms")
        && (line.startsWith("Verifying ") || line.startsWith("Class Histogram ("))
        && out.kind(line.id) != null) {
      long nanos = cutDuration(line);
      out.end(line, line.label(line.to).text(), false, nanos, nesting);
    }
  }

  /** Cuts {@code 6.198ms} or ZGC's {@code 0.010s} off the end. */
  private static long cutDuration(Line line) {
    boolean millis = line.endsWith("ms");
    int end = line.to - (millis ? 2 : 1);
    int start = line.numberBefore(end);
    if (line.at(line.to - 1) != 's' || start == end || line.at(start - 1) != ' ') {
      return UNKNOWN;
    }
    long nanos = line.scaled(start, millis ? 1_000_000 : 1_000_000_000);
    if (nanos >= 0) {
      line.to = start;
      while (line.at(line.to - 1) == ' ') {
        line.to--;
      }
    }
    return nanos;
  }

  private static void parseCounterOrWorkerTimes(Line line, CollectorLogParser collectorParser) {
    int last = line.numberBefore(line.to);
    if (!line.has(last - 9, "Workers: ")) {
      if (line.has(last - 2, ": ")) {
        collectorParser.count(line.label(last), line.integer(last));
      }
      return;
    }
    int name = line.find("Min:", line.from);
    if (name < 0) {
      return;
    }
    Label label = line.label(name);
    int min = line.skipSpaces(name + 4);
    // Some times lack "(ms)", but only a time has decimals in its minimum.
    if (!line.isPoint(line.skipDigits(min))) {
      collectorParser.count(label, line.integer(line.numberBefore(last - 11)));
      return;
    }
    int avg = line.after("Avg:", min);
    long average = line.millisAt(avg);
    WorkerTimes workers =
        WorkerTimes.of(
            (int) line.integer(last),
            line.millisAt(min),
            average,
            line.millisAt(line.after("Max:", avg)));
    report(line, collectorParser, label, average, workers);
  }

  private static void report(
      Line line, CollectorLogParser collectorParser, Label label, long nanos, WorkerTimes workers) {
    if (line.indent > 0 && nanos >= 0 && !label.isNone() && !NOT_PHASES.contains(label.text())) {
      collectorParser.report(line, label, nanos, workers);
    }
  }
}
