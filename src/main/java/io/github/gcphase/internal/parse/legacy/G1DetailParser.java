package io.github.gcphase.internal.parse.legacy;

import io.github.gcphase.internal.core.event.WorkerTimes;
import io.github.gcphase.internal.parse.Slice;
import io.github.gcphase.internal.parse.TextCache;
import java.util.regex.Pattern;

/** Parses the indented lines that follow a G1 pause with -XX:+PrintGCDetails. */
final class G1DetailParser {
  private static final int INDENT = 3;
  private static final int MAX_NAME = 48;
  private static final Pattern NAME = Pattern.compile("[A-Z][\\w -]*");

  /** The parts of "Ext Root Scanning". */
  private static final Pattern ROOTS =
      Pattern.compile(".* Roots|Wait For Strong CLD|SATB Filtering");

  private final TextCache<String> names = new TextCache<>(256, G1DetailParser::phaseName);
  private int workers = -1;

  /** At -XX:G1LogLevel=finest a line has each worker's figure, and the next their summary. */
  private String name = "";

  private int depth;
  private boolean isTime;

  void parse(Slice line, int start, LoggedPause pause) {
    if (line.at(start) != '[') {
      summary(line, start, pause);
      return;
    }
    int colon = line.indexOf(':', start);
    if (colon < 0 || (colon == start + 5 && line.has(start, "[Eden:"))) {
      sizes(line, start, pause);
      return;
    }
    isTime = line.at(colon - 1) == ')' && line.has(colon - 5, " (ms)");
    name = names.get(line.bytes, start + 1, Math.min(isTime ? colon - 5 : colon, start + MAX_NAME));
    depth = start - line.from < INDENT ? depthByName(pause) : (start - line.from) / INDENT - 1;
    int value = line.skipSpaces(colon + 1);
    int end = line.skipNumber(value);
    if (end == value) {
      summary(line, value, pause);
    } else if (line.has(end, " ms")) {
      time(line, value, pause);
    } else if (line.at(end) == ']') {
      count(line.integer(value), pause);
    }
  }

  /** Log viewers may strip the indentation, but G1 logs its phases in a fixed order. */
  private int depthByName(LoggedPause pause) {
    if (pause.hasPhase("Other")) {
      return name.equals("Parallel Redirty") || name.endsWith("Young Free CSet") ? 2 : 1;
    }
    // Before "Other", only the parts of a parallel phase are logged for each worker.
    return !isTime ? 0 : ROOTS.matcher(name).matches() ? 2 : 1;
  }

  private void time(Slice line, int value, LoggedPause pause) {
    long nanos = line.millisAt(value);
    if (name.equals("Parallel Time")) {
      workers = (int) Math.min(Short.MAX_VALUE, line.integer(line.after("GC Workers:", value)));
      // These are the times of -XX:+PrintReferenceGC, which "Ref Proc" repeats.
      pause.phases.removeIf(phase -> phase.name.endsWith("Reference"));
    } else if (name.equals("Humongous Reclaim")) {
      pause.humongousReclaimNanos = nanos;
    }
    if (!name.isEmpty()) {
      pause.addPhase(name, depth).nanos = nanos;
    }
    name = "";
  }

  private void summary(Slice line, int start, LoggedPause pause) {
    if (name.isEmpty() || !(line.has(start, "Min:") || line.has(start, "Avg:"))) {
      return;
    }
    if (isTime) {
      int avg = line.after("Avg:", start);
      long min = line.millisAt(line.after("Min:", start));
      long max = line.millisAt(line.after("Max:", avg));
      LoggedPause.SubPhase phase = pause.addPhase(name, depth);
      phase.nanos = line.millisAt(avg);
      phase.workers =
          workers > 0 ? WorkerTimes.of(workers, min, phase.nanos, max) : WorkerTimes.NONE;
    } else if (name.equals("Redirtied Cards")) {
      pause.redirtiedCards = line.integer(line.after("Sum:", start));
    }
    name = "";
  }

  private void count(long count, LoggedPause pause) {
    switch (name) {
      case "Humongous Total" -> pause.humongousTotal = count;
      case "Humongous Candidate" -> pause.humongousCandidates = count;
      case "Humongous Reclaimed" -> pause.humongousReclaimed = count;
      default -> {}
    }
  }

  /** Parses {@code [Eden: a->b Survivors: c->d Heap: e->f]}, or early JDK 7's {@code [ e->f]}. */
  private static void sizes(Slice line, int start, LoggedPause pause) {
    LoggedPause.Sizes first = LoggedPause.Sizes.around(line, line.find("->", start));
    int survivors = line.find("Survivors:", start);
    int heap = line.find("Heap:", start);
    if (survivors >= 0 && heap >= 0) {
      pause.heap = LoggedPause.Sizes.around(line, line.find("->", heap));
      pause.old =
          pause.heap.minus(first).minus(LoggedPause.Sizes.around(line, line.find("->", survivors)));
    } else if (first.isKnown() && line.isDigit(line.skipSpaces(start + 1))) {
      pause.heap = first;
    }
  }

  /** The workers' start and end are uptimes, not durations. */
  private static String phaseName(String text) {
    boolean uptime = text.startsWith("GC Worker Start") || text.startsWith("GC Worker End");
    return uptime || !NAME.matcher(text).matches() ? "" : text;
  }
}
