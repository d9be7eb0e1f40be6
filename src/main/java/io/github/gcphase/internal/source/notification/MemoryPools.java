package io.github.gcphase.internal.source.notification;

import io.github.gcphase.internal.core.event.MemoryArea;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Classifies the memory pools of HotSpot and OpenJ9 by name. */
public final class MemoryPools {
  private MemoryPools() {}

  /** This JVM's pools that together make up an area. */
  public static List<MemoryPoolMXBean> of(MemoryArea area) {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> area(pool.getName()) == area)
        .toList();
  }

  static @Nullable MemoryArea area(String name) {
    // OpenJ9's are tenured, or tenured-SOA with tenured-LOA, or balanced-old.
    if (name.contains("Old Gen")
        || name.equals("Tenured Gen")
        || name.startsWith("tenured")
        || name.equals("balanced-old")) {
      return MemoryArea.OLD_GENERATION;
    }
    if (name.equals("Metaspace") || name.equals("class storage")) {
      return MemoryArea.METASPACE;
    }
    return name.startsWith("CodeHeap") || name.equals("CodeCache") || name.equals("JIT code cache")
        ? MemoryArea.CODE_CACHE
        : null;
  }
}
