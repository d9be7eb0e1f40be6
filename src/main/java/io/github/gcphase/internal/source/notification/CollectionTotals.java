package io.github.gcphase.internal.source.notification;

import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.event.MemoryArea;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

/** Sums the collections of collector beans, and what they left in the memory pools. */
final class CollectionTotals implements HeapGuard.Collections {
  /** An array, because a list's iterator would be allocated. */
  private final GarbageCollectorMXBean[] beans;

  private final boolean concurrent;
  private final List<MemoryPoolMXBean> heapPools =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP)
          .toList();

  CollectionTotals(List<GarbageCollectorMXBean> beans, boolean concurrent) {
    this.concurrent = concurrent;
    this.beans = beans.toArray(new GarbageCollectorMXBean[0]);
  }

  @Override
  public long count() {
    long sum = 0;
    for (GarbageCollectorMXBean bean : beans) {
      sum += Math.max(0, bean.getCollectionCount());
    }
    return sum;
  }

  @Override
  public long millis() {
    long sum = 0;
    for (GarbageCollectorMXBean bean : beans) {
      sum += Math.max(0, bean.getCollectionTime());
    }
    return sum;
  }

  @Override
  public boolean areConcurrent() {
    return concurrent;
  }

  @Override
  public long leftBytes() {
    long sum = 0;
    for (MemoryPoolMXBean pool : heapPools) {
      // A young collection does not update the old generation's collection usage.
      boolean old = MemoryPools.area(pool.getName()) == MemoryArea.OLD_GENERATION;
      MemoryUsage usage = old ? pool.getUsage() : pool.getCollectionUsage();
      sum += usage == null ? 0 : usage.getUsed();
    }
    return sum;
  }
}
