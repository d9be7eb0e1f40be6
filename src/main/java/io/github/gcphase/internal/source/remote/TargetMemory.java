package io.github.gcphase.internal.source.remote;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.parse.perfdata.GcCounters;
import io.github.gcphase.internal.source.cgroup.Cgroup;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Emits the use of the memory areas that can be read without stopping the target. Direct buffers
 * cannot: only the target's own JMX beans count them.
 */
final class TargetMemory {
  private static final long SAMPLE_NANOS = SECONDS.toNanos(1);

  /** The bounds of a code heap are its start, and the ends of its committed and reserved parts. */
  private static final Pattern CODE_HEAP =
      Pattern.compile(
          "size=(\\d{1,12})Kb used=(\\d{1,12})Kb.*\\s+bounds \\[0x(\\p{XDigit}+), 0x(\\p{XDigit}+)");

  private final Cgroup cgroup;
  private final @Nullable GcCounters counters;
  private final Consumer<Event> sink;
  private volatile Event.@Nullable MemoryUse codeCache;
  private long sampled = NO_TIME;

  TargetMemory(Cgroup cgroup, @Nullable GcCounters counters, Consumer<Event> sink) {
    this.cgroup = cgroup;
    this.counters = counters;
    this.sink = sink;
  }

  /** Does nothing if it did so a moment ago. */
  void sample(long now, long maxMetaspaceBytes) {
    if (sampled != NO_TIME && now - sampled < SAMPLE_NANOS) {
      return;
    }
    sampled = now;
    Event.MemoryUse code = codeCache;
    if (code != null) {
      sink.accept(
          new Event.MemoryUse(
              code.area(), code.usedBytes(), code.committedBytes(), code.maxBytes(), now));
    }
    if (counters != null) {
      Stream.of(
              counters.oldGeneration(now),
              counters.metaspace(maxMetaspaceBytes, now),
              nonHeap(counters, now))
          .filter(Objects::nonNull)
          .forEach(sink);
    }
  }

  /**
   * Reads the figures for the next samples. The command needs no safepoint, but waits for one to
   * end.
   */
  void readCodeCache(Jcmd jcmd) throws IOException {
    long max = 0;
    long used = 0;
    long committed = 0;
    for (Matcher heap = CODE_HEAP.matcher(jcmd.run("Compiler.codecache")); heap.find(); ) {
      max += Long.parseLong(heap.group(1)) * 1024;
      used += Long.parseLong(heap.group(2)) * 1024;
      committed +=
          Long.parseUnsignedLong(heap.group(4), 16) - Long.parseUnsignedLong(heap.group(3), 16);
    }
    if (max > 0) {
      codeCache = new Event.MemoryUse(MemoryArea.CODE_CACHE, used, committed, max);
    }
  }

  private Event.@Nullable MemoryUse nonHeap(GcCounters gc, long now) {
    // ZGC's heap is shared memory, which is not counted in the first place.
    long bytes = cgroup.nonHeapBytes(gc.collector() == Collector.ZGC ? 0 : gc.committedHeapBytes());
    return bytes < 0 ? null : new Event.MemoryUse(MemoryArea.NON_HEAP, bytes, bytes, UNKNOWN, now);
  }
}
