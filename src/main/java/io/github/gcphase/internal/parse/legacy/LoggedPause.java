package io.github.gcphase.internal.parse.legacy;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.WorkerTimes;
import io.github.gcphase.internal.parse.Slice;
import java.util.ArrayList;
import java.util.List;

/** What has been parsed of one pause. */
final class LoggedPause {
  /** A bound for a damaged log. G1 logs about 50 phases at its finest level. */
  private static final int MAX_PHASES = 128;

  /** A sub-phase. Its duration stays unknown if its bracket closes without one. */
  static final class SubPhase {
    final String name;
    final int depth;
    long nanos = UNKNOWN;
    WorkerTimes workers = WorkerTimes.NONE;

    private SubPhase(String name, int depth) {
      this.name = name;
      this.depth = depth;
    }
  }

  /** The use of the heap or a generation, as in {@code 25145K->4077K(29696K)}. */
  record Sizes(long before, long after, long committed) {
    static final Sizes NONE = new Sizes(UNKNOWN, UNKNOWN, UNKNOWN);

    /** Parses the sizes around an arrow. G1 also logs a committed size before the arrow. */
    static Sizes around(Slice line, int arrow) {
      int unit = arrow - 1;
      if (line.at(unit) == ')') {
        unit = line.numberBefore(unit - 1) - 2;
      }
      long before = line.sizeAt(line.numberBefore(unit));
      long after = line.sizeAt(arrow + 2);
      int bracket = line.skipNumber(arrow + 2) + 1;
      return before < 0 || after < 0
          ? NONE
          : new Sizes(before, after, line.at(bracket) == '(' ? line.sizeAt(bracket + 1) : UNKNOWN);
    }

    /**
     * Parses a use that did not change, as in {@code 4077K(29696K)}, which ends at this position.
     */
    static Sizes endingAt(Slice line, int end) {
      int committed = line.numberBefore(end - 2);
      long used = line.sizeAt(line.numberBefore(committed - 2));
      return used < 0 || line.at(committed - 1) != '('
          ? NONE
          : new Sizes(used, used, line.sizeAt(committed));
    }

    boolean isKnown() {
      return after >= 0;
    }

    Sizes minus(Sizes part) {
      return isKnown() && part.isKnown()
          ? new Sizes(
              Math.max(0, before - part.before),
              Math.max(0, after - part.after),
              part.committed < 0 || committed < part.committed
                  ? UNKNOWN
                  : committed - part.committed)
          : NONE;
    }
  }

  final long start;
  final String cause;
  final List<SubPhase> phases = new ArrayList<>();

  /** That of the outermost bracket, until an inner one shows a CMS pause or a full collection. */
  Bracket.Type type;

  long nanos = UNKNOWN;
  Sizes heap = Sizes.NONE;
  Sizes young = Sizes.NONE;
  Sizes old = Sizes.NONE;
  Sizes permGen = Sizes.NONE;
  long metaspace = UNKNOWN;

  /** The committed heap at one of CMS's two pauses, which free nothing. */
  long committedAtMark = UNKNOWN;

  boolean mixed;
  boolean initialMark;
  boolean failed;
  long humongousTotal = UNKNOWN;
  long humongousCandidates = UNKNOWN;
  long humongousReclaimed = UNKNOWN;
  long humongousReclaimNanos = UNKNOWN;
  long redirtiedCards = UNKNOWN;

  LoggedPause(Bracket.Type type, String cause, long start) {
    this.type =
        switch (type == Bracket.Type.GC ? cause : "") {
          case "CMS Initial Mark" -> Bracket.Type.CMS_INITIAL_MARK;
          case "CMS Final Remark" -> Bracket.Type.CMS_REMARK;
          default -> type;
        };
    this.cause = cause;
    this.start = start;
  }

  SubPhase addPhase(String name, int depth) {
    SubPhase phase = new SubPhase(name, depth);
    if (phases.size() < MAX_PHASES) {
      phases.add(phase);
    }
    return phase;
  }

  boolean hasPhase(String name) {
    return phases.stream().anyMatch(phase -> phase.name.equals(name));
  }

  /** A pause's timestamp is that of its start. */
  long end() {
    return start == NO_TIME ? NO_TIME : start + nanos;
  }

  /** Whether G1 has still to log this pause's phases and sizes, which follow its last bracket. */
  boolean awaitsDetails() {
    return type == Bracket.Type.G1_EVACUATION && !heap.isKnown();
  }
}
