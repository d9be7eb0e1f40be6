package io.github.gcphase.internal.parse.jfr;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.WorkerTimes;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Emits JFR's collections with the kinds and names that they have in the log. */
final class JfrCollectionEmitter {
  private final Consumer<Event> sink;
  private final JfrSettings settings;

  JfrCollectionEmitter(Consumer<Event> sink, JfrSettings settings) {
    this.sink = sink;
    this.settings = settings;
  }

  /** Returns the kind of a collection that is this one pause, or null if it is part of a cycle. */
  static @Nullable Kind pauseKind(JfrCollection collection, JfrPhase pause) {
    if (pause.name().startsWith("Pause Degenerated")) {
      // A degenerated collection that fails becomes a full one in the same pause.
      return pause.parts().stream().anyMatch(part -> part.name().startsWith("Phase 1"))
          ? Kind.FULL
          : pause.name().contains("(Young)") ? Kind.DEGENERATED_MINOR : Kind.DEGENERATED;
    }
    return switch (collection.name()) {
      case "G1New" -> collection.g1Type.equals("Mixed") ? Kind.MIXED : Kind.YOUNG;
      case "DefNew", "ParNew", "ParallelScavenge" -> Kind.YOUNG;
      case "G1Full", "SerialOld", "ParallelOld" -> Kind.FULL;
      default -> pause.name().startsWith("Pause Full") ? Kind.FULL : null;
    };
  }

  /** The pause's own event gives its duration. JDK 17 and 25 may record a wrong sumOfPauses. */
  void pause(JfrCollection collection, JfrPhase pause, Kind kind) {
    String type = collection.g1Type.isEmpty() ? "" : " (" + collection.g1Type + ")";
    String name =
        pause.name().startsWith("Pause ")
            ? pause.name()
            : kind == Kind.FULL ? "Pause Full" : "Pause Young" + type;
    long id = collection.id;
    sink.accept(new Event.Begin(id, kind, name, collection.cause(), pause.start(), true));
    collection.workerNanos.forEach(
        (phase, byWorker) -> {
          LongSummaryStatistics nanos =
              byWorker.values().stream().mapToLong(n -> n).summaryStatistics();
          long average = Math.round(nanos.getAverage());
          WorkerTimes workers =
              new WorkerTimes(byWorker.size(), nanos.getMin(), average, nanos.getMax());
          sink.accept(new Event.PhaseReport(id, phase, false, 0, NO_TIME, average, workers));
        });
    pause.parts().forEach(part -> part.report(id, 0, sink));
    JfrCollection.Heap before = collection.before;
    JfrCollection.Heap after = collection.after;
    if (settings.collector == Collector.SHENANDOAH) {
      add(Stat.DEGENERATED, name.startsWith("Pause Degenerated"));
    } else {
      add(Stat.EVACUATION_FAILURES, collection.failed && !failedOnlyForPinning(collection));
      if (before.used >= 0 && after.used >= 0) {
        sink.accept(new Event.Reclaimed(before.used - after.used, after.used));
      }
    }
    if (settings.collector == Collector.G1) {
      add(Stat.HUMONGOUS_TRIGGERED, collection.cause().equals("G1 Humongous Allocation"));
    }
    if (kind == Kind.YOUNG && before.old() >= 0 && after.old() >= 0) {
      sink.accept(new Event.Add(Stat.PROMOTED_BYTES, Math.max(0, after.old() - before.old())));
    }
    end(collection, pause.start(), pause.end(), false);
    cpuTime(collection);
  }

  /** Emits a pause or a concurrent phase of a cycle, and takes all that this chunk has of it. */
  void phase(JfrCollection cycle, JfrPhase phase, List<JfrPhase> phases) {
    if (cycle.kind == null) {
      cycle.kind = cycleKind(cycle, phases);
      begin(cycle, cycle.kind, phase.start(), true);
    }
    cycle.emitted.merge(
        phase.name().replaceFirst(" \\(.*", ""), phase.end() - phase.start(), Long::sum);
    phase.report(cycle.id, 0, sink);
    if (phase.pause()) {
      cpuTime(cycle);
    }
  }

  void cycleEnded(JfrCollection cycle, long start, long end) {
    Kind kind = cycle.kind == null ? cycleKind(cycle, List.of()) : cycle.kind;
    begin(cycle, kind, NO_TIME, false);
    boolean marked =
        switch (settings.collector) {
          case G1 -> cycle.emitted.containsKey("Pause Cleanup");
          case SHENANDOAH -> cycle.emitted.containsKey("Pause Final Mark");
          default -> true;
        };
    boolean marks = kind != Kind.CONCURRENT_UNDO && kind != Kind.MINOR_CYCLE;
    if (marks && marked) {
      sink.accept(new Event.Mark(markNanos(cycle), cycle.cause(), UNKNOWN));
    }
    add(Stat.MARK_ABORTS, marks && !marked);
    // A Shenandoah cycle that is cancelled after marking has not freed what it evacuated.
    boolean cancelled =
        cycle.emitted.containsKey("Concurrent evacuation")
            && !cycle.emitted.containsKey("Pause Final Update Refs");
    end(cycle, start, end, (marks && !marked) || cancelled);
  }

  private Kind cycleKind(JfrCollection cycle, List<JfrPhase> phases) {
    String names = String.join(",", phases.stream().map(JfrPhase::name).toList());
    return switch (settings.collector) {
      case G1 ->
          cycle.summary != null && names.matches("(Concurrent Clea[rn][^,]*,?)+")
              ? Kind.CONCURRENT_UNDO
              : Kind.CONCURRENT_MARK;
      case ZGC ->
          !settings.generationalZgc
              ? Kind.CYCLE
              : cycle.name().endsWith("Major") || names.contains("(Major)")
                  ? Kind.MAJOR_CYCLE
                  : Kind.MINOR_CYCLE;
      case SHENANDOAH ->
          names.contains("(Young)")
              ? Kind.MINOR_CYCLE
              : names.contains("(Old)") ? Kind.MAJOR_CYCLE : Kind.CYCLE;
      default -> Kind.CONCURRENT_MARK;
    };
  }

  private static long markNanos(JfrCollection cycle) {
    long nanos = cycle.emitted.getOrDefault("Concurrent marking", UNKNOWN);
    return cycle.emitted.getOrDefault(
        "Concurrent Mark From Roots", cycle.emitted.getOrDefault("Concurrent Mark", nanos));
  }

  private void begin(JfrCollection cycle, Kind kind, long time, boolean whole) {
    String name = kind == Kind.CONCURRENT_MARK ? "Concurrent Mark Cycle" : "Concurrent Cycle";
    sink.accept(new Event.Begin(cycle.id, kind, name, cycle.cause(), time, whole));
  }

  private void end(JfrCollection collection, long start, long end, boolean aborted) {
    collection.memoryUse.forEach(sink);
    // Young pauses run during a marking cycle, so its sizes do not show what it freed.
    boolean sized =
        collection.kind != Kind.CONCURRENT_MARK && collection.kind != Kind.CONCURRENT_UNDO;
    JfrCollection.Heap before = sized ? collection.before : new JfrCollection.Heap();
    JfrCollection.Heap after = sized ? collection.after : before;
    if (sized) {
      sink.accept(new Event.HeapDetail(after.committed, before.old(), after.old()));
    }
    sink.accept(
        new Event.End(
            collection.id,
            end,
            end - start,
            before.used,
            after.used,
            EvacuationStats.NONE,
            aborted));
  }

  /**
   * From JDK 22, G1 records the same event for an array that native code has pinned. That was the
   * cause if regions were free, even if each humongous object wasted as much as its own size.
   */
  private boolean failedOnlyForPinning(JfrCollection collection) {
    long mostUsed = collection.before.used + collection.before.old() + collection.copiedBytes;
    return settings.collector == Collector.G1
        && settings.info().feature() >= 22
        && mostUsed < 0.9 * settings.info().maxHeapBytes();
  }

  private void cpuTime(JfrCollection collection) {
    if (!collection.cpuTimes.isEmpty()) {
      sink.accept(collection.cpuTimes.remove());
    }
  }

  private void add(Stat stat, boolean one) {
    sink.accept(new Event.Add(stat, one ? 1 : 0));
  }
}
