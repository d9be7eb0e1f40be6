package io.github.gcphase.internal.parse.hotspot;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.core.event.Stat;
import org.jspecify.annotations.Nullable;

/** Parses the lines of Serial, Parallel and CMS, which have a young and an old generation. */
final class GenerationalLogParser extends CollectorLogParser {

  private long cmsCycleId = UNKNOWN;

  private long markNanos = UNKNOWN;
  private boolean remarked;

  GenerationalLogParser(GcEventEmitter out) {
    super(out);
    out.markReported(Stat.CONCURRENT_NANOS);
  }

  @Override
  boolean parseNonPhase(Line line) {
    if (line.startsWith("ParOldGen: ")
        || line.startsWith("PSOldGen: ")
        || line.startsWith("Tenured: ")
        || line.startsWith("CMS: ")) {
      oldBefore = line.sizeAt(line.after(":", line.from));
      oldAfter = line.sizeAt(line.after("->", line.from));
      long committed = line.sizeAt(line.after("(", line.after("->", line.from)));
      out.emit(new Event.MemoryUse(MemoryArea.OLD_GENERATION, oldAfter, committed, UNKNOWN));
      // A gc* log has "Promotion failed" lines too, so their absence means no failure.
      out.markReported(Stat.EVACUATION_FAILURES);
      return true;
    }
    if (line.is("Promotion failed")) {
      out.add(Stat.EVACUATION_FAILURES, 1);
      return true;
    }
    return line.startsWith("Using ");
  }

  @Override
  @Nullable Kind kindOf(Line line, Label label) {
    return label.is("Pause Initial Mark") ? null : super.kindOf(line, label);
  }

  @Override
  void ensureCollection(Line line, Label label) {
    if (out.kind(line.id) == null && (label.isConcurrent() || label.isPause())) {
      out.markReported(Stat.MARKS, Stat.MARK_ABORTS);
      cmsCycleId = line.id;
      remarked = false;
      markNanos = UNKNOWN;
      boolean whole = label.is("Pause Initial Mark");
      out.begin(
          line.id,
          Kind.CONCURRENT_MARK,
          "Concurrent Cycle",
          "",
          whole ? line.time() : NO_TIME,
          whole);
    }
  }

  @Override
  void end(Line line, Label label, long nanos) {
    super.end(line, label, nanos);
    if (label.is("Concurrent Mark")) {
      markNanos = nanos;
    } else if (label.is("Pause Remark")) {
      remarked = true;
    } else if (label.is("Concurrent Reset")) {
      endCmsCycle(line, false);
    }
  }

  @Override
  void finish(Line line, Label label, Kind kind, long nanos) {
    if (kind == Kind.FULL) {
      // A full collection during a CMS cycle aborts it, and the cycle logs no end.
      endCmsCycle(line, true);
    }
    if (line.heapAfter < 0) {
      // The sizes are those of a full collection inside this young one.
      oldBefore = UNKNOWN;
      oldAfter = UNKNOWN;
    }
    if (kind == Kind.YOUNG && oldBefore >= 0 && oldAfter >= 0) {
      out.add(Stat.PROMOTED_BYTES, Math.max(0, oldAfter - oldBefore));
    }
    super.finish(line, label, kind, nanos);
  }

  private void endCmsCycle(Line line, boolean aborted) {
    if (cmsCycleId < 0) {
      return;
    }
    if (remarked) {
      out.emit(new Event.Mark(markNanos, "", UNKNOWN));
    } else if (aborted) {
      out.add(Stat.MARK_ABORTS, 1);
    }
    out.finish(
        new Event.End(
            cmsCycleId, line.time(), UNKNOWN, UNKNOWN, UNKNOWN, EvacuationStats.NONE, aborted));
    cmsCycleId = UNKNOWN;
  }
}
