package io.github.gcphase.internal.model;

import static io.github.gcphase.internal.model.Units.UNKNOWN;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableLongArray;
import java.time.Duration;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The totals and the history of what is over. */
final class Statistics {
  private final Window window;
  private final HeapAccount heap = new HeapAccount();
  private final Queue<Finished> history;
  private final long[] stats = new long[Stat.values().length];
  private @Nullable ImmutableList<Finished> historyCopy;
  private @Nullable Finished longest;
  private PauseSum pauses = PauseSum.EMPTY;
  private Evacuation evacuation = Evacuation.NONE;
  private Event.Mark mark = Event.Mark.NONE;
  private long collections;
  private long fullCollections;
  private long liveSet = UNKNOWN;
  private String collector = "";

  Statistics(Duration windowLength, int historyLength) {
    window = new Window(windowLength);
    history = EvictingQueue.create(historyLength);
    Arrays.fill(stats, UNKNOWN);
  }

  Window window() {
    return window;
  }

  HeapAccount heap() {
    return heap;
  }

  long collections() {
    return collections;
  }

  /** Takes the events that need no timer, and ignores the rest. */
  void accept(Event event) {
    if (event instanceof Event.Add add) {
      add(add.stat(), add.amount());
    } else if (event instanceof Event.Reclaimed reclaimed) {
      heap.reclaimed(reclaimed.bytes(), reclaimed.heapAfter());
    } else if (event instanceof Event.HeapInUse inUse) {
      heap.seen(inUse.bytes());
    } else if (event instanceof Event.LiveSet live) {
      liveSet = live.bytes();
    } else if (event instanceof Event.Mark done) {
      mark = done;
      add(Stat.MARKS, 1);
    } else if (event instanceof Event.CollectorName named) {
      collector = named.name();
    } else if (event instanceof Event.PausesUntold && pauses.count() == 0) {
      pauses = PauseSum.UNTOLD;
    }
  }

  void paused(long time, long count, long nanos) {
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

  void finished(Finished finished, long time, boolean aborted) {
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
    if (kind.collectsOld() && !aborted && finished.heapAfter() >= 0) {
      liveSet = finished.heapAfter();
    }
    if (!kind.isPause() && finished.nanos() >= 0) {
      add(
          Stat.CONCURRENT_NANOS,
          Math.max(0, finished.nanos() - Math.max(0, finished.pauses().nanos())));
    }
  }

  Snapshot snapshot(Now now, long start, long time, long lost) {
    if (historyCopy == null) {
      historyCopy = ImmutableList.copyOf(history);
    }
    Recent recent = pauses.count() < 0 ? Recent.UNTIMED : window.recent(start, time);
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
        lost);
  }

  @SuppressWarnings("EnumOrdinal")
  private void add(Stat stat, long amount) {
    stats[stat.ordinal()] = Units.plus(stats[stat.ordinal()], amount);
  }
}
