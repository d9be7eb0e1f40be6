package io.github.gcphase.internal.source.notification;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.source.notification.GcNotification.Memory;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** Reads a notification's GcInfo as open data, which needs none of HotSpot's classes. */
final class GcInfoDecoder {
  /** OpenJ9 words a cause differently in a notification and in its log. The log's words count. */
  private static final Map<String, String> OPENJ9_CAUSES =
      Map.ofEntries(
          Map.entry("collect due to normal GC activity", "allocation failure"),
          Map.entry("Java code has requested a System.gc()", "explicit"),
          Map.entry("Java code has requested a non-compacting GC", "explicit not aggressive"),
          Map.entry("a dump agent has requested compaction", "rasdump"),
          Map.entry("a native out of memory has occurred", "native out of memory"),
          Map.entry("collect due to JVM becomes idle", "vm idle"),
          Map.entry("concurrent collection must be completed", "complete concurrent cycle"),
          Map.entry("second collect since first collect was insufficient", "allocation failure"),
          Map.entry("excessive", "allocation failure"),
          Map.entry("collect due to scavanger percolate", "allocation failure"),
          Map.entry("collect due to aggressive scavanger percolate", "allocation failure"));

  private final List<Object[]> heapPools = new ArrayList<>();
  private final List<Object[]> oldPools = new ArrayList<>();
  private final List<Object[]> metaspace = new ArrayList<>();

  GcInfoDecoder() {
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      String name = pool.getName();
      Object[] key = {name};
      if (pool.getType() == MemoryType.HEAP) {
        heapPools.add(key);
      }
      if (MemoryPools.area(name) == MemoryArea.OLD_GENERATION) {
        oldPools.add(key);
      } else if (MemoryPools.area(name) == MemoryArea.METASPACE) {
        metaspace.add(key);
      }
    }
  }

  static String cause(String gcCause) {
    return OPENJ9_CAUSES.getOrDefault(gcCause, gcCause);
  }

  Memory memory(CompositeData gcInfo) {
    TabularData before = (TabularData) gcInfo.get("memoryUsageBeforeGc");
    TabularData after = (TabularData) gcInfo.get("memoryUsageAfterGc");
    long heapBefore = sum(before, heapPools, "used");
    // The beans of ZGC's and Shenandoah's pauses carry zeros.
    if (heapBefore <= 0) {
      return Memory.NONE;
    }
    return new Memory(
        heapBefore,
        sum(after, heapPools, "used"),
        sum(after, heapPools, "committed"),
        sum(before, oldPools, "used"),
        sum(after, oldPools, "used"),
        sum(after, metaspace, "used"),
        sum(after, metaspace, "committed"));
  }

  private static long sum(TabularData usage, List<Object[]> pools, String item) {
    long sum = pools.isEmpty() ? UNKNOWN : 0;
    for (Object[] pool : pools) {
      CompositeData row = usage.get(pool);
      sum += row == null ? 0 : (Long) ((CompositeData) row.get("value")).get(item);
    }
    return sum;
  }
}
