package io.github.gcphase.internal.source;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.collect.Maps;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.source.cgroup.Cgroup;
import io.github.gcphase.internal.source.notification.MemoryPools;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Emits the use and the limit of each of this JVM's memory areas. */
final class MemoryUseSampler {
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** The process's resident size costs more to read than all the pools, and changes slowly. */
  private static final long NON_HEAP_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(15);

  private final Map<MemoryArea, List<MemoryPoolMXBean>> pools =
      Maps.toMap(
          List.of(MemoryArea.OLD_GENERATION, MemoryArea.METASPACE, MemoryArea.CODE_CACHE),
          MemoryPools::of);
  private final List<BufferPoolMXBean> direct =
      ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
          .filter(pool -> pool.getName().equals("direct"))
          .toList();
  private final long directLimit;
  private final Cgroup cgroup;
  private final Consumer<Event> sink;
  private long dueAt = System.nanoTime();
  private long nonHeapDueAt = dueAt;

  MemoryUseSampler(JvmInfo jvm, Cgroup cgroup, Consumer<Event> sink) {
    this.cgroup = cgroup;
    this.sink = sink;
    // Without the flag, the JDK allows as much as the maximum heap.
    directLimit = jvm.value("MaxDirectMemorySize", Runtime.getRuntime().maxMemory());
  }

  /** Does nothing within a second of the last sample. */
  void sample(long now) {
    if (now - dueAt < 0) {
      return;
    }
    dueAt = now + INTERVAL_NANOS;
    pools.forEach((area, parts) -> samplePools(area, parts, now));
    long directBytes = 0;
    for (BufferPoolMXBean pool : direct) {
      // The limit applies to the buffers' capacity, without the padding that aligns them.
      directBytes = pool.getTotalCapacity();
      sink.accept(
          new Event.MemoryUse(MemoryArea.DIRECT, directBytes, directBytes, directLimit, now));
    }
    if (now - nonHeapDueAt >= 0) {
      nonHeapDueAt = now + NON_HEAP_INTERVAL_NANOS;
      sampleNonHeap(directBytes, now);
    }
  }

  private void samplePools(MemoryArea area, List<MemoryPoolMXBean> parts, long now) {
    long used = 0;
    long committed = 0;
    long max = 0;
    for (MemoryPoolMXBean pool : parts) {
      MemoryUsage usage = pool.getUsage();
      used += usage.getUsed();
      committed += usage.getCommitted();
      max = max < 0 || usage.getMax() < 0 ? UNKNOWN : max + usage.getMax();
    }
    if (!parts.isEmpty()) {
      sink.accept(new Event.MemoryUse(area, used, committed, max, now));
    }
  }

  /** Both figures are too low, so the higher counts. The pools leave out stacks and malloc. */
  private void sampleNonHeap(long directBytes, long now) {
    long bytes =
        Math.max(
            ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed() + directBytes,
            cgroup.nonHeapBytes(Runtime.getRuntime().totalMemory()));
    sink.accept(new Event.MemoryUse(MemoryArea.NON_HEAP, bytes, bytes, UNKNOWN, now));
  }
}
