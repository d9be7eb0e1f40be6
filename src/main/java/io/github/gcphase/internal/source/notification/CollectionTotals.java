package io.github.gcphase.internal.source.notification;

import io.github.gcphase.internal.core.engine.HeapGuard;
import java.lang.management.GarbageCollectorMXBean;
import java.util.List;

/** Sums the collections of collector beans, without allocating. */
final class CollectionTotals implements HeapGuard.Collections {
  /** An array, because a list's iterator would be allocated. */
  private final GarbageCollectorMXBean[] beans;

  CollectionTotals(List<GarbageCollectorMXBean> beans) {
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
}
