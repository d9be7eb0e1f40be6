package io.github.gcphase.internal.source;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import io.github.gcphase.internal.core.event.Event;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Emits the use and the limit of each of this JVM's memory areas. */
final class MemoryUseSampler {
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** The process's resident size costs more to read than all the pools, and changes slowly. */
  private static final long NON_HEAP_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(15);

  private static final Pattern DIRECT_LIMIT =
      Pattern.compile("(?i)-XX:MaxDirectMemorySize=(\\d{1,18})([kmgt]?)");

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

  MemoryUseSampler(List<String> jvmOptions, Cgroup cgroup, Consumer<Event> sink) {
    this.cgroup = cgroup;
    this.sink = sink;
    directLimit = directLimit(jvmOptions);
  }

  /** Does nothing within a second of the last sample. */
  void sample(long now) {
    if (now - dueAt < 0) {
      return;
    }
    dueAt = now + INTERVAL_NANOS;
    pools.forEach(this::samplePools);
    long directBytes = 0;
    for (BufferPoolMXBean pool : direct) {
      // The limit applies to the buffers' capacity, without the padding that aligns them.
      directBytes = pool.getTotalCapacity();
      sink.accept(new Event.MemoryUse(MemoryArea.DIRECT, directBytes, directBytes, directLimit));
    }
    if (now - nonHeapDueAt >= 0) {
      nonHeapDueAt = now + NON_HEAP_INTERVAL_NANOS;
      sampleNonHeap(directBytes);
    }
  }

  private void samplePools(MemoryArea area, List<MemoryPoolMXBean> parts) {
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
      sink.accept(new Event.MemoryUse(area, used, committed, max));
    }
  }

  /** Both figures are too low, so the higher counts. The pools leave out stacks and malloc. */
  private void sampleNonHeap(long directBytes) {
    long bytes =
        Math.max(
            ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed() + directBytes,
            cgroup.nonHeapBytes(Runtime.getRuntime().totalMemory()));
    sink.accept(new Event.MemoryUse(MemoryArea.NON_HEAP, bytes, bytes, UNKNOWN));
  }

  /** The last MaxDirectMemorySize counts. Without one, the JDK's limit is the maximum heap. */
  static long directLimit(List<String> jvmOptions) {
    long limit = Runtime.getRuntime().maxMemory();
    for (String option : jvmOptions) {
      Matcher size = DIRECT_LIMIT.matcher(option);
      if (size.matches()) {
        int power = " kmgt".indexOf(Ascii.toLowerCase(size.group(2)));
        limit = Long.parseLong(size.group(1)) << (10 * power);
      }
    }
    return limit;
  }
}
