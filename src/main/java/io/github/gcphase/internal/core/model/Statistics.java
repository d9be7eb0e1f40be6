package io.github.gcphase.internal.core.model;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableLongArray;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.Units;
import java.time.Duration;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The totals, and the history of completed collections. */
final class Statistics {
  private final PauseWindow window;
  private final AllocationEstimator heap = new AllocationEstimator();
  private final Queue<CompletedCollection> history;
  private final long[] stats = new long[Stat.values().length];
  private @Nullable ImmutableList<CompletedCollection> historyCopy;
  private @Nullable CompletedCollection longest;
  private PauseTotals pauses = PauseTotals.EMPTY;
  private EvacuationStats evacuation = EvacuationStats.NONE;
  private Event.Mark mark = Event.Mark.NONE;
  private long collections;
  private long fullCollections;
  private long liveSet = UNKNOWN;
  private boolean oldCollected;
  private boolean marked;
  private String collector = "";
  private JvmInfo jvm = JvmInfo.NONE;
  private String gcFlags = "";
  private long heapCommitted = UNKNOWN;
  private long metaspaceUsed = UNKNOWN;
  private Event.@Nullable CpuQuota quota;

  /** The GC pauses since the last safepoint ended, or unknown if there were none. */
  private long pausedInSafepoint = UNKNOWN;

  Statistics(Duration windowLength, int historyLength) {
    window = new PauseWindow(windowLength);
    history = EvictingQueue.create(historyLength);
    Arrays.fill(stats, UNKNOWN);
  }

  PauseWindow window() {
    return window;
  }

  AllocationEstimator heap() {
    return heap;
  }

  long liveSet() {
    return liveSet;
  }

  PauseTotals pauses() {
    return pauses;
  }

  JvmInfo jvm() {
    return jvm;
  }

  long collections() {
    return collections;
  }

  /** Records the events that do not concern the phase timer, and ignores the others. */
  void accept(Event event) {
    if (event instanceof Event.Add add) {
      add(add.stat(), add.amount());
    } else if (event instanceof Event.Reclaimed reclaimed) {
      heap.reclaimed(reclaimed.bytes(), reclaimed.heapAfter());
    } else if (event instanceof Event.HeapInUse inUse) {
      heap.sampled(inUse.bytes());
    } else if (event instanceof Event.LiveSet live) {
      liveSet = live.bytes();
    } else if (event instanceof Event.CpuTime cpu) {
      add(Stat.PAUSE_USER_NANOS, cpu.userNanos());
      add(Stat.PAUSE_SYSTEM_NANOS, cpu.systemNanos());
    } else if (event instanceof Event.HeapDetail detail) {
      heapCommitted = detail.committedBytes() < 0 ? heapCommitted : detail.committedBytes();
    } else if (event instanceof Event.MemoryUse use && use.area() == MemoryArea.METASPACE) {
      metaspaceUsed = use.usedBytes() < 0 ? metaspaceUsed : use.usedBytes();
    } else if (event instanceof Event.Jvm reported) {
      jvm = jvm.merge(reported.info());
      gcFlags = String.join(" ", jvm.flags());
    } else if (event instanceof Event.CpuQuota latest) {
      quotaRead(latest);
    } else if (event instanceof Event.Mark done) {
      mark = done;
      add(Stat.MARKS, 1);
    } else if (event instanceof Event.CollectorName named) {
      collector = named.name();
    } else if (event instanceof Event.PausesUnreported && pauses.count() == 0) {
      pauses = PauseTotals.UNREPORTED;
    }
  }

  void jvmStarted() {
    heap.emptied();
    jvm = JvmInfo.NONE;
    gcFlags = "";
    quota = null;
    oldCollected = false;
  }

  /** Returns null if the safepoint's time outside GC pauses is unknown. */
  @Nullable CompletedSafepoint safepointEnded(Event.SafepointEnd end) {
    window.safepoint(end.time(), end.reachNanos());
    long paused = pausedInSafepoint;
    pausedInSafepoint = UNKNOWN;
    // Where the log lacks ZGC's pauses, their safepoints cannot be distinguished from the others.
    if (end.totalNanos() < 0 || pauses.count() < 0) {
      return null;
    }
    // A heap dump or a class histogram starts with a full collection in the same safepoint.
    boolean other = paused < 0 || end.operation().contains("Heap");
    long outside = Math.max(0, end.totalNanos() - Math.max(0, paused));
    add(Stat.OTHER_SAFEPOINTS, other ? 1 : 0);
    add(Stat.OTHER_SAFEPOINT_NANOS, other ? outside : 0);
    return new CompletedSafepoint(
        end.operation(), !other, end.time(), end.totalNanos(), end.reachNanos(), outside);
  }

  void paused(long time, long count, long nanos) {
    pausedInSafepoint = Units.plus(pausedInSafepoint, Math.max(0, nanos));
    pauses = pauses.plus(count, nanos);
    window.pauses(time, count, nanos);
  }

  void collected(Kind kind, long time, long count) {
    collections += count;
    if (kind == Kind.FULL) {
      fullCollections += count;
      window.fulls(time, count);
    }
  }

  void finished(CompletedCollection finished, long time, boolean aborted) {
    Kind kind = finished.kind();
    collected(kind, time, 1);
    history.add(finished);
    historyCopy = null;
    if (longest == null || finished.pauses().longestNanos() > longest.pauses().longestNanos()) {
      longest = finished;
    }
    if (kind == Kind.YOUNG || kind == Kind.MIXED) {
      evacuation = finished.evacuation();
    }
    if (!aborted) {
      updateLiveSet(kind, finished.heapAfter());
    }
    if (!kind.isPause() && finished.nanos() >= 0) {
      add(
          Stat.CONCURRENT_NANOS,
          Math.max(0, finished.nanos() - Math.max(0, finished.pauses().nanos())));
    }
  }

  Snapshot snapshot(CurrentActivity now, long start, long time, long lost) {
    if (historyCopy == null) {
      historyCopy = ImmutableList.copyOf(history);
    }
    RecentPauses recent = pauses.count() < 0 ? RecentPauses.UNTIMED : window.recent(start, time);
    return new Snapshot(
        now,
        collections,
        fullCollections,
        pauses,
        recent,
        historyCopy,
        longest,
        evacuation,
        mark,
        ImmutableLongArray.copyOf(stats),
        heap.allocated(),
        liveSet,
        collector,
        jvm,
        gcFlags,
        new ResourceUsage(heapCommitted, metaspaceUsed, quota == null ? UNKNOWN : quota.cpus()),
        lost);
  }

  /**
   * G1 may never run a mixed or full collection, and logs no heap size for a marking cycle. So its
   * young pauses give the upper bound too: each one until the first marking, and then the one that
   * follows a marking.
   */
  private void updateLiveSet(Kind kind, long heapAfter) {
    boolean g1Young = kind == Kind.YOUNG && Collector.named(collector) == Collector.G1;
    if (heapAfter >= 0 && (kind.collectsOld() || (g1Young && (!oldCollected || marked)))) {
      liveSet = heapAfter;
      marked = false;
    }
    marked |= kind == Kind.CONCURRENT_MARK;
    oldCollected |= marked || kind.collectsOld();
  }

  /** The cgroup's total may be older than this JVM, so only its growth is added. */
  private void quotaRead(Event.CpuQuota latest) {
    if (latest.throttledNanos() >= 0) {
      long before =
          quota == null || quota.throttledNanos() < 0
              ? latest.throttledNanos()
              : quota.throttledNanos();
      add(Stat.THROTTLED_NANOS, Math.max(0, latest.throttledNanos() - before));
    }
    quota = latest;
  }

  @SuppressWarnings("EnumOrdinal")
  private void add(Stat stat, long amount) {
    stats[stat.ordinal()] = Units.plus(stats[stat.ordinal()], amount);
  }
}
