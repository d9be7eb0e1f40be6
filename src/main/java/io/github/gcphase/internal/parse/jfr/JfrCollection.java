package io.github.gcphase.internal.parse.jfr;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.MemoryArea;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** What JFR's events with one GC id say. They come in any order. */
final class JfrCollection {
  /** A worker copies objects while it scans. The log splits that time, and JFR does not. */
  private static final String SCAN_AND_COPY = "Root Scanning and Object Copy";

  /** The phases of G1's workers that do not overlap, with the log's names where it has the same. */
  private static final Map<String, String> WORKER_PHASES =
      Map.of(
          "ExtRootScan", SCAN_AND_COPY,
          "MergeRS", "Remembered Sets",
          "MergeLB", "Log Buffers",
          "UpdateRS", SCAN_AND_COPY,
          "ScanRS", SCAN_AND_COPY,
          "ScanHR", SCAN_AND_COPY,
          "CodeRoots", SCAN_AND_COPY,
          "ObjCopy", SCAN_AND_COPY,
          "Termination", "Termination",
          "RedirtyCards", "Redirty Logged Cards");

  /** The use of the heap before or after the collection. */
  static final class Heap {
    long used = UNKNOWN;
    long committed = UNKNOWN;
    private long young = UNKNOWN;
    private long old = UNKNOWN;

    long old() {
      return young >= 0 && used >= young ? used - young : old;
    }
  }

  final long id;
  final Heap before = new Heap();
  final Heap after = new Heap();
  final List<Event> memoryUse = new ArrayList<>();
  final Deque<Event> cpuTimes = new ArrayDeque<>();

  /** For each phase, the time of each worker. */
  final Map<String, Map<Integer, Long>> workerNanos = new LinkedHashMap<>();

  /** The event {@code jdk.GarbageCollection}, which a cycle has only in the chunk where it ends. */
  @Nullable RecordedEvent summary;

  String g1Type = "";
  boolean failed;
  long copiedBytes;

  /** Null unless it is a cycle whose start has been emitted. */
  @Nullable Kind kind;

  /** The names of the outermost phases that have been emitted, and their durations. */
  final Map<String, Long> emitted = new HashMap<>();

  private final List<JfrPhase> phases = new ArrayList<>();
  private long referencesStart = Long.MAX_VALUE;
  private long referencesEnd;

  JfrCollection(long id) {
    this.id = id;
  }

  void add(String type, RecordedEvent event) {
    switch (type) {
      case "jdk.GarbageCollection" -> summary = event;
      case "jdk.G1GarbageCollection" -> g1Type = event.getString("type");
      case "jdk.EvacuationFailed", "jdk.PromotionFailed", "jdk.ConcurrentModeFailure" ->
          failed = true;
      case "jdk.EvacuationInformation" -> copiedBytes = event.getLong("bytesCopied");
      case "jdk.GCCPUTime" ->
          cpuTimes.add(
              new Event.CpuTime(
                  id,
                  nanos(event, "userTime"),
                  nanos(event, "systemTime"),
                  nanos(event, "realTime")));
      case "jdk.GCHeapSummary" -> {
        heap(event).used = event.getLong("heapUsed");
        heap(event).committed = event.getLong("heapSpace.committedSize");
      }
      case "jdk.G1HeapSummary" ->
          heap(event).young = event.getLong("edenUsedSize") + event.getLong("survivorUsedSize");
      case "jdk.PSHeapSummary" -> {
        heap(event).old = event.getLong("oldObjectSpace.used");
        use(
            event,
            MemoryArea.OLD_GENERATION,
            heap(event).old,
            event.getLong("oldSpace.committedSize"),
            event.getLong("oldSpace.reservedSize"));
      }
      case "jdk.MetaspaceSummary" ->
          use(
              event,
              MemoryArea.METASPACE,
              event.getLong("metaspace.used"),
              event.getLong("metaspace.committed"),
              UNKNOWN);
      case "jdk.GCPhaseParallel" -> {
        String name = WORKER_PHASES.get(event.getString("name"));
        if (name != null) {
          workerNanos
              .computeIfAbsent(name, key -> new HashMap<>())
              .merge(event.getInt("gcWorkerId"), event.getDuration().toNanos(), Long::sum);
        }
      }
      default -> {
        if (type.startsWith("jdk.GCPhase")) {
          phase(type, event);
        }
      }
    }
  }

  /** Returns the outermost phases that were added since the last call. */
  List<JfrPhase> takePhases() {
    if (referencesStart <= referencesEnd) {
      phases.add(
          new JfrPhase(
              "Reference Processing", true, 1, referencesStart, referencesEnd, new ArrayList<>()));
      referencesStart = Long.MAX_VALUE;
    }
    List<JfrPhase> outermost = JfrPhase.nest(phases);
    phases.clear();
    return outermost;
  }

  /** The name of the collector's part that ran, such as G1New, or empty. */
  String name() {
    return summary == null ? "" : summary.getString("name");
  }

  String cause() {
    return summary == null ? "" : summary.getString("cause");
  }

  private void phase(String type, RecordedEvent event) {
    String name = event.getString("name").strip();
    int level = Math.max(0, Character.digit(type.charAt(type.length() - 1), 10));
    long start = JfrParser.nanos(event.getStartTime());
    long end = JfrParser.nanos(event.getEndTime());
    // In the young pauses of G1 and Serial, JFR has only the parts of reference processing.
    if (level == 1 && (name.startsWith("Notify ") || name.startsWith("Reconsider "))) {
      referencesStart = Math.min(referencesStart, start);
      referencesEnd = Math.max(referencesEnd, end);
    }
    phases.add(new JfrPhase(name, type.contains("Pause"), level, start, end, new ArrayList<>()));
  }

  private void use(RecordedEvent event, MemoryArea area, long used, long committed, long max) {
    if (isAfter(event)) {
      memoryUse.add(new Event.MemoryUse(area, used, committed, max));
    }
  }

  private Heap heap(RecordedEvent event) {
    return isAfter(event) ? after : before;
  }

  private static boolean isAfter(RecordedEvent event) {
    return event.getString("when").startsWith("After");
  }

  private static long nanos(RecordedEvent event, String field) {
    return event.getDuration(field).toNanos();
  }
}
