package io.github.gcphase.internal.parse.legacy;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.event.WorkerTimes;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Emits pauses and concurrent phases as the collections that JDK 9 and later would log, under the
 * same names. This format has no GC ids, and no line for the start or end of a cycle.
 */
final class LegacyEventEmitter {
  private static final long PAUSE_ID = -2;
  private static final long CYCLE_ID = -3;
  private static final Map<String, String> CONCURRENT_PHASES =
      Map.of(
          "root-region-scan-end", "Concurrent Scan Root Regions",
          "mark-end", "Concurrent Mark",
          "mark", "Concurrent Mark",
          "preclean", "Concurrent Preclean",
          "abortable-preclean", "Concurrent Abortable Preclean",
          "sweep", "Concurrent Sweep",
          "reset", "Concurrent Reset");

  private final Consumer<Event> sink;
  private final HeapPrintoutParser printout;
  private Collector collector = Collector.UNKNOWN;
  private boolean collectorCertain;
  private boolean inCycle;

  /**
   * Whether a cycle has begun. Until then, a concurrent phase belongs to one that began earlier.
   */
  private boolean anyCycle;

  private long cycleStart = NO_TIME;
  private long markNanos = UNKNOWN;
  private boolean remarked;
  private String markCause = "";
  private long lastId = UNKNOWN;

  LegacyEventEmitter(Consumer<Event> sink, HeapPrintoutParser printout) {
    this.printout = printout;
    this.sink = sink;
  }

  /**
   * A young generation is not certain evidence: CMS can run with DefNew, and ParNew without CMS.
   */
  void collector(Collector found, boolean certain) {
    if (found == Collector.UNKNOWN || (collectorCertain && !certain)) {
      return;
    }
    collectorCertain = certain;
    if (found != collector) {
      collector = found;
      sink.accept(new Event.CollectorName(found));
      add(Stat.CONCURRENT_NANOS, 0);
      if (found == Collector.G1 || found == Collector.CMS) {
        add(Stat.MARKS, 0);
        add(Stat.MARK_ABORTS, 0);
      }
    }
  }

  /** Called when the model drops its open collections. */
  void reset() {
    inCycle = false;
    anyCycle = false;
    collectorCertain = false;
    markCause = "";
  }

  void pause(LoggedPause pause) {
    if (pause.metaspace >= 0) {
      // The size in brackets is the reserved one.
      sink.accept(new Event.MemoryUse(MemoryArea.METASPACE, pause.metaspace, UNKNOWN, UNKNOWN));
    }
    memoryUse(MemoryArea.PERM_GEN, pause.permGen);
    if (pause.heap.isKnown()) {
      sink.accept(
          new Event.Reclaimed(pause.heap.before() - pause.heap.after(), pause.heap.after()));
    }
    // Without details only Parallel and G1 mark a failure, so 0 would not be true of the others.
    if (pause.failed || pause.young.isKnown() || collector == Collector.G1) {
      add(Stat.EVACUATION_FAILURES, pause.failed ? 1 : 0);
    }
    lastId = CYCLE_ID;
    switch (pause.type) {
      case CMS_INITIAL_MARK -> {
        beginCycle(pause.start, true);
        pauseInCycle(pause, "Pause Initial Mark");
      }
      case CMS_REMARK, G1_REMARK -> {
        pauseInCycle(pause, "Pause Remark");
        remarked = true;
      }
      case G1_CLEANUP -> {
        pauseInCycle(pause, "Pause Cleanup");
        remarked = true;
        endCycle(pause.end(), false);
      }
      case FULL_GC -> {
        if (collector == Collector.CMS) {
          endCycle(pause.start, true);
        }
        collection(pause, Kind.FULL, "Pause Full");
      }
      case G1_EVACUATION -> evacuation(pause);
      default -> {
        if (pause.heap.isKnown() || pause.young.isKnown()) {
          collection(pause, Kind.YOUNG, "Pause Young");
        } else {
          // With neither details nor causes, CMS's two pauses look the same: [GC 9K(20K), 0.1 secs]
          collector(pause.cause.isEmpty() ? Collector.CMS : Collector.UNKNOWN, false);
          sink.accept(new Event.Pauses(null, 1, pause.end(), pause.nanos));
        }
      }
    }
  }

  void cpuTime(long userNanos, long systemNanos, long realNanos) {
    if (userNanos >= 0 && systemNanos >= 0 && realNanos >= 0) {
      sink.accept(new Event.CpuTime(lastId, userNanos, systemNanos, realNanos));
    }
  }

  /** Handles a line such as {@code [GC concurrent-mark-end, 0.1 secs]}, named {@code mark-end}. */
  void concurrent(String name, long time, long nanos) {
    String phase = CONCURRENT_PHASES.get(name);
    if (name.equals("mark-abort")) {
      endCycle(time, true);
    } else if (name.equals("root-region-scan-start")
        || (name.equals("mark-start") && !inCycle && collector == Collector.G1)) {
      beginCycle(time, true);
    } else if (phase != null && nanos >= 0 && (inCycle || !anyCycle)) {
      if (!inCycle) {
        beginCycle(NO_TIME, false);
      }
      markNanos = phase.equals("Concurrent Mark") ? Units.plus(markNanos, nanos) : markNanos;
      sink.accept(new Event.PhaseReport(CYCLE_ID, phase, false, 0, time, nanos, WorkerTimes.NONE));
      if (name.equals("reset")) {
        endCycle(time, false);
      }
    }
  }

  private void evacuation(LoggedPause pause) {
    if (!pause.cause.isEmpty()) {
      add(Stat.HUMONGOUS_TRIGGERED, pause.cause.equals("G1 Humongous Allocation") ? 1 : 0);
    }
    add(Stat.HUMONGOUS_RECLAIMED, pause.humongousReclaimed);
    markCause = pause.initialMark ? pause.cause : markCause;
    String type = pause.mixed ? "Mixed" : pause.initialMark ? "Concurrent Start" : "Normal";
    collection(pause, pause.mixed ? Kind.MIXED : Kind.YOUNG, "Pause Young (" + type + ")");
  }

  private void collection(LoggedPause pause, Kind kind, String name) {
    lastId = PAUSE_ID;
    sink.accept(new Event.Begin(PAUSE_ID, kind, name, pause.cause, pause.start, true));
    phases(pause, PAUSE_ID, 0);
    LoggedPause.Sizes old = pause.old.isKnown() ? pause.old : pause.heap.minus(pause.young);
    if (kind == Kind.YOUNG && pause.young.isKnown() && old.isKnown()) {
      add(Stat.PROMOTED_BYTES, Math.max(0, old.after() - old.before()));
    }
    heapDetail(pause.heap.committed(), old);
    EvacuationStats stats =
        pause.type != Bracket.Type.G1_EVACUATION
            ? EvacuationStats.NONE
            : new EvacuationStats(
                pause.humongousTotal,
                pause.humongousCandidates,
                pause.humongousReclaimed,
                pause.humongousReclaimNanos,
                UNKNOWN,
                UNKNOWN,
                UNKNOWN,
                UNKNOWN,
                pause.redirtiedCards);
    sink.accept(
        new Event.End(
            PAUSE_ID,
            pause.end(),
            pause.nanos,
            pause.heap.before(),
            pause.heap.after(),
            stats,
            false));
  }

  private void pauseInCycle(LoggedPause pause, String name) {
    if (!inCycle) {
      beginCycle(NO_TIME, false);
    }
    if (pause.old.isKnown()) {
      heapDetail(pause.committedAtMark, pause.old);
    }
    sink.accept(
        new Event.PhaseReport(CYCLE_ID, name, true, 0, pause.end(), pause.nanos, WorkerTimes.NONE));
    phases(pause, CYCLE_ID, 1);
  }

  private void heapDetail(long committedBytes, LoggedPause.Sizes old) {
    // G1's generations have no sizes of their own.
    if (collector != Collector.G1) {
      memoryUse(MemoryArea.OLD_GENERATION, old);
    }
    sink.accept(new Event.HeapDetail(committedBytes, old.before(), old.after()));
  }

  private void memoryUse(MemoryArea area, LoggedPause.Sizes sizes) {
    if (sizes.isKnown()) {
      sink.accept(
          new Event.MemoryUse(area, sizes.after(), sizes.committed(), printout.maxBytes(area)));
    }
  }

  private void phases(LoggedPause pause, long id, int depth) {
    int deepest = 0;
    for (LoggedPause.SubPhase phase : pause.phases) {
      if (phase.nanos >= 0) {
        // Parallel's generations have no time, so their children move up.
        int level = Math.min(phase.depth, deepest);
        deepest = level + 1;
        sink.accept(
            new Event.PhaseReport(
                id, phase.name, false, depth + level, NO_TIME, phase.nanos, phase.workers));
      } else {
        deepest = Math.min(deepest, phase.depth);
      }
    }
  }

  private void beginCycle(long time, boolean whole) {
    // Without details CMS logs no concurrent phases, so only the next cycle shows that one ended.
    endCycle(NO_TIME, !remarked);
    inCycle = true;
    anyCycle = true;
    cycleStart = time;
    markNanos = UNKNOWN;
    remarked = false;
    String name = collector == Collector.G1 ? "Concurrent Mark Cycle" : "Concurrent Cycle";
    // Not whole without a start time, or the sum of the pauses alone would be its duration.
    sink.accept(
        new Event.Begin(
            CYCLE_ID,
            Kind.CONCURRENT_MARK,
            name,
            markCause,
            time,
            whole && collector == Collector.G1));
  }

  private void endCycle(long time, boolean aborted) {
    if (!inCycle) {
      return;
    }
    inCycle = false;
    // CMS's marking is complete at Remark, and G1's at Cleanup.
    boolean marked = remarked && (collector != Collector.G1 || !aborted);
    sink.accept(
        marked
            ? new Event.Mark(markNanos, markCause, UNKNOWN)
            : new Event.Add(Stat.MARK_ABORTS, 1));
    sink.accept(
        new Event.End(
            CYCLE_ID,
            time,
            markNanos < 0 && !aborted && collector != Collector.G1
                ? UNKNOWN
                : Units.between(cycleStart, time),
            UNKNOWN,
            UNKNOWN,
            EvacuationStats.NONE,
            aborted));
  }

  private void add(Stat stat, long amount) {
    sink.accept(new Event.Add(stat, amount));
  }
}
