package io.github.gcphase.internal.agent;

import io.github.gcphase.internal.core.engine.HeapGuard;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;

/**
 * The memory without which the agent does not start. Each minimum is what the agent keeps, plus
 * room for the garbage of its start and for a small application. {@link HeapGuard} says what is
 * free.
 */
final class MinimumMemory {
  private static final long MIB = 1 << 20;
  private static final long HEAP_BYTES = 10 * MIB;

  /** Without the application's share, for when it has taken that while the agent waited. */
  private static final long OWN_HEAP_BYTES = 5 * MIB;

  private static final long CLASS_SPACE_BYTES = 3 * MIB;
  private static final long METASPACE_BYTES = 12 * MIB;

  /** Without class data sharing, the JDK classes that the agent uses take metaspace too. */
  private static final long UNSHARED_METASPACE_BYTES = 16 * MIB;

  private MinimumMemory() {}

  /** The part of the check that loads no class, and so can run before {@code main}. */
  static void requireMaxHeap() {
    require("heap", "-Xmx", Runtime.getRuntime().maxMemory(), HEAP_BYTES);
  }

  /**
   * Throws {@link IllegalStateException}, whose message names the flag to raise.
   *
   * @param heapAtFirst the heap in use when the start began
   */
  static void require(long heapAtFirst) {
    boolean sharing = System.getProperty("java.vm.info", "").contains("sharing");
    long live = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      MemoryUsage usage = pool.getUsage();
      long free = usage.getMax() < 0 ? Long.MAX_VALUE : usage.getMax() - usage.getUsed();
      if (pool.getType() == MemoryType.HEAP) {
        // Current usage includes garbage, and the usage after the last collection may be old.
        MemoryUsage collected = pool.getCollectionUsage();
        live += collected == null ? 0 : Math.min(usage.getUsed(), collected.getUsed());
      } else if (pool.getName().equals("Metaspace")) {
        long needed = sharing ? METASPACE_BYTES : UNSHARED_METASPACE_BYTES;
        require("metaspace", "-XX:MaxMetaspaceSize", free, needed);
      } else if (pool.getName().equals("Compressed Class Space")) {
        require("class space", "-XX:CompressedClassSpaceSize", free, CLASS_SPACE_BYTES);
      }
    }
    require(
        "heap", "-Xmx", HeapGuard.ofThisJvm().freeBytes(Math.min(live, heapAtFirst)), HEAP_BYTES);
    require("heap", "-Xmx", HeapGuard.ofThisJvm().freeBytes(live), OWN_HEAP_BYTES);
  }

  /** Whether the heap's minimum is free, even if nothing in it is garbage. Allocates nothing. */
  static boolean hasFreeHeap() {
    return HeapGuard.ofThisJvm().freeBytes(Long.MAX_VALUE) >= HEAP_BYTES;
  }

  private static void require(String space, String flag, long free, long needed) {
    if (free < needed) {
      throw new IllegalStateException(
          "the agent needs "
              + needed / MIB
              + " MiB of free "
              + space
              + " and this JVM has "
              + Math.max(0, free) / MIB
              + "; raise "
              + flag
              + ", or use 'gcphase serve PID'");
    }
  }
}
