package io.github.gcphase.internal.core.event;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import org.jspecify.annotations.Nullable;

/**
 * Something that a JVM reported. Any duration or size may be {@link Units#UNKNOWN}, and any time
 * {@link Units#NO_TIME}. The events of one collection share its GC id; a source that has no GC ids
 * uses negative ones.
 */
public sealed interface Event {
  /**
   * A collection is running.
   *
   * @param whole true if this is its start; false if it began earlier, or if this corrects an
   *     earlier {@code Begin}
   */
  record Begin(long id, Kind kind, String name, String cause, long time, boolean whole)
      implements Event {}

  /**
   * A phase starts inside the innermost open one. A phase inside a pause is a pause, even if {@code
   * pause} is false.
   */
  record PhaseStart(long id, String name, boolean pause, long time) implements Event {}

  /** An open phase ends. Phases still open inside it are dropped, and their children kept. */
  record PhaseEnd(long id, String name, long time, long nanos) implements Event {}

  /**
   * A phase that the JVM logs only after it has ended, as G1 does for a young pause.
   *
   * @param depth 0 for a child of the innermost open phase, 1 for a child of the last report at
   *     depth 0, and so on
   */
  record PhaseReport(
      long id, String name, boolean pause, int depth, long time, long nanos, WorkerTimes workers)
      implements Event {}

  /**
   * A collection ends. If its duration is unknown and its start was reported, the model uses the
   * sum of its phases.
   */
  record End(
      long id,
      long time,
      long nanos,
      long heapBefore,
      long heapAfter,
      EvacuationStats evacuation,
      boolean aborted)
      implements Event {
    public End(long id, long time, long nanos, long heapBefore, long heapAfter) {
      this(id, time, nanos, heapBefore, heapAfter, EvacuationStats.NONE, false);
    }
  }

  /**
   * Pauses of which only the number and the sum are known.
   *
   * @param kind the kind of collection that each was, or null for pauses inside a cycle
   */
  record Pauses(@Nullable Kind kind, long count, long time, long nanos) implements Event {}

  /** There were pauses, but the JVM did not report how many. */
  record PausesUnreported() implements Event {}

  /** A concurrent marking completed. */
  record Mark(
      long nanos, String cause, long workers, long tracedBytes, long targetBytes, long cardsCleaned)
      implements Event {
    public static final Mark NONE = new Mark(UNKNOWN, "", UNKNOWN);

    public Mark(long nanos, String cause, long workers) {
      this(nanos, cause, workers, UNKNOWN, UNKNOWN, UNKNOWN);
    }
  }

  /** Adds to a total. Adding 0 changes the total from unknown to 0. */
  record Add(Stat stat, long amount) implements Event {}

  /**
   * The collector has freed this much, net, since the last such event, and left this much in use.
   */
  record Reclaimed(long bytes, long heapAfter) implements Event {}

  /** A sample of the heap in use. */
  record HeapInUse(long bytes) implements Event {}

  /**
   * The live data that marking found. ZGC logs it, and it is more exact than the heap in use
   * afterwards.
   */
  record LiveSet(long bytes) implements Event {}

  /**
   * From this time on, gcphase itself is, or is no longer, asking the JVM for work that stops it,
   * such as starting JFR. VM operations and diagnostic collections in between are gcphase's own.
   */
  record OwnOperations(boolean active, long time) implements Event {}

  /** The JVM begins to stop its threads. */
  record SafepointStart(String name, long time) implements Event {}

  /**
   * The safepoint has ended.
   *
   * @param reachNanos how long the threads took to stop
   * @param operation the VM operation that ran, such as {@code ThreadDump}; empty if not logged
   * @param totalNanos how long the application was stopped, {@code reachNanos} included
   */
  record SafepointEnd(long time, long reachNanos, String operation, long totalNanos)
      implements Event {
    public SafepointEnd(long time, long reachNanos) {
      this(time, reachNanos, "", UNKNOWN);
    }
  }

  /**
   * The CPU time of the pause that has just ended. HotSpot logs it to 10 ms, for the whole process.
   */
  record CpuTime(long id, long userNanos, long systemNanos, long realNanos) implements Event {}

  /** The container's CPU quota in processors, or -1 with none, and its cgroup's running totals. */
  record CpuQuota(long time, double cpus, long periods, long throttledPeriods, long throttledNanos)
      implements Event {}

  /** The committed heap and the old generation's use, for the collection that ends next. */
  record HeapDetail(long committedBytes, long oldBeforeBytes, long oldAfterBytes)
      implements Event {}

  /** The use and the limit of a memory area. Without a time, it belongs to the latest event. */
  record MemoryUse(MemoryArea area, long usedBytes, long committedBytes, long maxBytes, long time)
      implements Event {
    public MemoryUse(MemoryArea area, long usedBytes, long committedBytes, long maxBytes) {
      this(area, usedBytes, committedBytes, maxBytes, Units.NO_TIME);
    }
  }

  /**
   * The JVM reported that an allocation failed for good.
   *
   * @param gcLocker whether it gave up because native code kept it from collecting
   */
  record OutOfMemory(long time, MemoryArea area, boolean gcLocker) implements Event {
    public OutOfMemory(long time) {
      this(time, MemoryArea.OLD_GENERATION, false);
    }
  }

  /** Facts about the JVM, which add to those reported since its start. */
  record Jvm(JvmInfo info) implements Event {}

  /** Ties the model's clock to the JVM's uptime. */
  record Uptime(long time, long uptimeNanos) implements Event {}

  /** A string deduplication pass starts or ends. */
  record StringDeduplication(boolean active, long time) implements Event {}

  /** Identifies the collector. One that gcphase does not know has the name of its first bean. */
  record CollectorName(String name) implements Event {
    public CollectorName(Collector collector) {
      this(collector.displayName());
    }
  }

  /** Ties the model's clock to the wall clock. */
  record WallClock(long time, long epochMillis) implements Event {}

  /** The source has stopped reading, so the open collections and phases will get no end. */
  record Interrupted() implements Event {}

  /** A JVM starts with an empty heap, as after a restart within one log. Totals are not reset. */
  record JvmStart(long time) implements Event {}

  /** The source dropped this many events. */
  record Lost(long count) implements Event {}
}
