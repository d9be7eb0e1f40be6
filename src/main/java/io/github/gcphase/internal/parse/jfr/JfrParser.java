package io.github.gcphase.internal.parse.jfr;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.util.Comparator.comparingLong;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.core.event.Stat;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import jdk.jfr.consumer.RecordedEvent;

/**
 * Parses one JVM's recording, a chunk at a time. A chunk's events are in no order, so they are
 * emitted at its end, sorted by time. Times are nanoseconds from 1970.
 */
public final class JfrParser implements Consumer<RecordedEvent> {
  /** A collection that has not ended this many GC ids later has lost its last event. */
  private static final int MAX_OPEN_IDS = 100_000;

  private record Step(long time, Runnable emit) {}

  private final Consumer<Event> sink;
  private final long jvmStart;
  private final LongPredicate inRange;
  private final JfrSettings settings = new JfrSettings();
  private final JfrCollectionEmitter out;
  private final Map<Long, JfrCollection> collections = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();

  /** By safepoint id. JFR's own settings record only those of 10 ms or more. */
  private final Map<Long, RecordedEvent> synchronizations = new HashMap<>();

  private final List<RecordedEvent> operations = new ArrayList<>();
  private final Map<String, RecordedEvent> codeHeaps = new HashMap<>();
  private long operationEnd = NO_TIME;
  private long time = NO_TIME;

  /** Takes the JVM's start, or {@code NO_TIME}, and the times whose events to emit. */
  public JfrParser(Consumer<Event> sink, long jvmStart, LongPredicate inRange) {
    this.sink = sink;
    this.jvmStart = jvmStart;
    this.inRange = inRange;
    out = new JfrCollectionEmitter(sink, settings);
  }

  public static long nanos(Instant time) {
    return time.getEpochSecond() * 1_000_000_000 + time.getNano();
  }

  /** The time of the latest event that was emitted, or {@code NO_TIME}. */
  public long time() {
    return time;
  }

  @Override
  public void accept(RecordedEvent event) {
    String type = event.getEventType().getName();
    switch (type) {
      case "jdk.SafepointBegin" -> synchronizations.put(safepointId(event), event);
      case "jdk.ExecuteVMOperation" -> {
        if (event.getBoolean("safepoint")) {
          operations.add(event);
        }
      }
      case "jdk.ZAllocationStall" ->
          at(
              event,
              new Event.Add(Stat.STALLS, 1),
              new Event.Add(Stat.STALL_NANOS, event.getDuration().toNanos()));
      case "jdk.DirectBufferStatistics" ->
          at(
              event,
              new Event.MemoryUse(
                  MemoryArea.DIRECT,
                  event.getLong("totalCapacity"),
                  event.getLong("memoryUsed"),
                  event.getLong("maxCapacity")));
      case "jdk.CodeCacheStatistics" -> codeHeaps.put(event.getString("codeBlobType"), event);
      case "jdk.ContainerCPUThrottling" -> at(end(event), () -> throttling(event));
      case "jdk.DataLoss" -> at(event, new Event.Lost(1));
      default -> {
        if (type.startsWith("jdk.") && event.hasField("gcId")) {
          collections.computeIfAbsent(event.getLong("gcId"), JfrCollection::new).add(type, event);
        } else {
          settings.add(type, event);
        }
      }
    }
  }

  /** Emits what was parsed since the last call, of a chunk that covers these times. */
  public void endChunk(long start, long end) {
    collections.values().forEach(this::addSteps);
    long newest = collections.keySet().stream().max(Long::compare).orElse(0L);
    collections.values().removeIf(c -> c.summary != null || c.id < newest - MAX_OPEN_IDS);
    addSafepoints();
    at(start, this::codeCache);
    at(end, () -> {});
    if (settings.collector != Collector.UNKNOWN) {
      sink.accept(new Event.CollectorName(settings.collector));
    }
    if (settings.collector == Collector.ZGC) {
      sink.accept(new Event.Add(Stat.STALLS, 0));
      sink.accept(new Event.Add(Stat.STALL_NANOS, 0));
    }
    sink.accept(new Event.Jvm(settings.info()));
    steps.sort(comparingLong(Step::time));
    for (Step step : steps) {
      if (inRange.test(step.time)) {
        advance(step.time);
        step.emit.run();
      }
    }
    steps.clear();
  }

  private void advance(long now) {
    if (time == NO_TIME) {
      // Monitoring begins here, and not with the first pause.
      sink.accept(new Event.Pauses(null, 0, now, 0));
      sink.accept(new Event.WallClock(now, now / 1_000_000));
      if (jvmStart != NO_TIME) {
        sink.accept(new Event.Uptime(now, Math.max(0, now - jvmStart)));
      }
    }
    time = Math.max(time, now);
  }

  private void addSteps(JfrCollection collection) {
    settings.collector(collection.name());
    List<JfrPhase> phases = collection.takePhases();
    boolean isCycle = collection.kind != null;
    for (JfrPhase phase : phases) {
      Kind kind = phase.pause() ? JfrCollectionEmitter.pauseKind(collection, phase) : null;
      isCycle |= kind == null;
      at(
          phase.end(),
          kind == null
              ? () -> out.phase(collection, phase, phases)
              : () -> out.pause(collection, phase, kind));
      if (phase.pause()) {
        at(phase.end(), () -> endUnrecordedSafepoint(phase.end()));
      }
    }
    RecordedEvent summary = collection.summary;
    if (summary != null && isCycle) {
      at(
          end(summary),
          () -> out.cycleEnded(collection, nanos(summary.getStartTime()), end(summary)));
    } else if (summary != null && phases.isEmpty()) {
      // The recording's settings leave out GCPhasePause, or the collection began before it.
      at(summary, new Event.Lost(1));
    }
  }

  private void addSafepoints() {
    for (RecordedEvent operation : operations) {
      RecordedEvent before = synchronizations.remove(safepointId(operation));
      long reach = before == null ? UNKNOWN : before.getDuration().toNanos();
      long total = operation.getDuration().toNanos() + Math.max(0, reach);
      at(nanos(operation.getStartTime()), () -> operationEnd = end(operation));
      at(
          operation,
          new Event.SafepointEnd(end(operation), reach, operation.getString("operation"), total));
    }
    for (RecordedEvent alone : synchronizations.values()) {
      long reach = alone.getDuration().toNanos();
      at(alone, new Event.SafepointEnd(end(alone), reach, "", reach));
    }
    operations.clear();
    synchronizations.clear();
  }

  /**
   * Otherwise the model would take the pause for a part of the next safepoint that JFR recorded.
   */
  private void endUnrecordedSafepoint(long pauseEnd) {
    if (operationEnd < pauseEnd) {
      sink.accept(new Event.SafepointEnd(pauseEnd, UNKNOWN));
    }
  }

  private void codeCache() {
    long max = 0;
    long free = 0;
    for (RecordedEvent heap : codeHeaps.values()) {
      max += heap.getLong("reservedTopAddress") - heap.getLong("startAddress");
      free += heap.getLong("unallocatedCapacity");
    }
    if (max > 0) {
      sink.accept(new Event.MemoryUse(MemoryArea.CODE_CACHE, max - free, UNKNOWN, max));
    }
  }

  private void throttling(RecordedEvent event) {
    sink.accept(
        new Event.CpuQuota(
            end(event),
            settings.quotaCpus,
            event.getLong("cpuElapsedSlices"),
            event.getLong("cpuThrottledSlices"),
            event.getLong("cpuThrottledTime")));
  }

  private void at(RecordedEvent recorded, Event... events) {
    at(end(recorded), () -> List.of(events).forEach(sink));
  }

  private void at(long when, Runnable emit) {
    steps.add(new Step(when, emit));
  }

  private static long safepointId(RecordedEvent event) {
    return event.getLong("safepointId");
  }

  private static long end(RecordedEvent event) {
    return nanos(event.getEndTime());
  }
}
