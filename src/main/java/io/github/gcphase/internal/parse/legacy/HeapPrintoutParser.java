package io.github.gcphase.internal.parse.legacy;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.primitives.Longs;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.parse.Slice;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Parses the description of the heap that -XX:+PrintHeapAtGC and an exiting JVM print. Only its
 * reserved address ranges show how large a generation can become.
 */
final class HeapPrintoutParser {
  private final Consumer<Event> sink;
  private final Map<MemoryArea, Long> maxBytes = new EnumMap<>(MemoryArea.class);
  private long youngMaxBytes = UNKNOWN;
  private long heapMaxBytes = UNKNOWN;
  private boolean afterCollection;

  HeapPrintoutParser(Consumer<Event> sink) {
    this.sink = sink;
  }

  /** Returns false for any other line. */
  boolean parse(Slice line, int start) {
    if (line.has(start, "Heap") || line.has(start, "{Heap")) {
      afterCollection = line.has(start, "Heap after GC");
      return false;
    }
    if (line.has(start, "Metaspace  ") && afterCollection) {
      emit(MemoryArea.METASPACE, line, "committed");
      return true;
    }
    int total = line.at(line.to - 1) == ')' ? line.find(" total ", start) : -1;
    if (total < 0) {
      return false;
    }
    switch (line.text(start, total).strip()) {
      case "PSYoungGen", "par new generation", "def new generation" ->
          youngMaxBytes = reservedBytes(line);
      case "PSOldGen", "ParOldGen", "tenured generation", "concurrent mark-sweep generation" -> {
        generation(MemoryArea.OLD_GENERATION, line);
        long max = maxBytes(MemoryArea.OLD_GENERATION);
        heap(youngMaxBytes > 0 && max > 0 ? youngMaxBytes + max : UNKNOWN);
      }
      case "PSPermGen", "compacting perm gen", "concurrent-mark-sweep perm gen" ->
          generation(MemoryArea.PERM_GEN, line);
      case "garbage-first heap" -> heap(reservedBytes(line));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The most that an area can grow to, or unknown. */
  long maxBytes(MemoryArea area) {
    return maxBytes.getOrDefault(area, UNKNOWN);
  }

  void jvmStarted() {
    maxBytes.clear();
    youngMaxBytes = UNKNOWN;
    heapMaxBytes = UNKNOWN;
  }

  private void generation(MemoryArea area, Slice line) {
    long max = reservedBytes(line);
    boolean isNew = max != maxBytes(area);
    maxBytes.put(area, max);
    // A young collection's own line has the old generation, but not the permanent one.
    if (isNew || (afterCollection && area == MemoryArea.PERM_GEN)) {
      emit(area, line, "total");
    }
  }

  private void heap(long max) {
    if (max > 0 && max != heapMaxBytes) {
      heapMaxBytes = max;
      sink.accept(
          new Event.Jvm(new JvmInfo(UNKNOWN, "", max, UNKNOWN, UNKNOWN, UNKNOWN, List.of())));
    }
  }

  private void emit(MemoryArea area, Slice line, String committed) {
    sink.accept(
        new Event.MemoryUse(
            area,
            line.sizeAt(line.after(" used ", line.from)),
            line.sizeAt(line.after(committed, line.from)),
            maxBytes(area)));
  }

  /** Parses {@code [0xstart, 0xcommittedEnd, 0xreservedEnd)}. */
  private static long reservedBytes(Slice line) {
    int start = line.after("[0x", line.from);
    int middle = start < 0 ? -1 : line.find(", 0x", start);
    int end = middle < 0 ? -1 : line.after(", 0x", middle + 1);
    if (end < 0) {
      return UNKNOWN;
    }
    Long low = Longs.tryParse(line.text(start, middle), 16);
    Long high = Longs.tryParse(line.text(end, line.to - 1), 16);
    return low == null || high == null || high <= low ? UNKNOWN : high - low;
  }
}
