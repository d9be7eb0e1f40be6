package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Finding;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.Timeline;
import io.github.gcphase.TimelineJvm;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.CompletedPause;
import io.github.gcphase.internal.core.model.CompletedSafepoint;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.ModelListener;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a model's timeline. Add it to the model before the first event. The model's lock guards it.
 */
public final class TimelineRecorder implements ModelListener {
  private static final int LONGEST_COLLECTIONS = 20;

  /** A JVM has many safepoints that stop it for less than this outside GC pauses. */
  private static final long ROUTINE_SAFEPOINT_NANOS = 1_000_000;

  /** The time around a GC pause is listed if it is longer than the pause, or than this. */
  private static final long LONG_AROUND_PAUSE_NANOS = 100_000_000;

  private final Model model;
  private final Lives lives = new Lives();
  private final LongestPauses longestPauses;
  private final MergePlan plan;
  private final BucketSeries buckets;
  private final Bucket open;
  private final PeriodSeries periods;
  private final PauseLengths lengths;
  private final PhaseSums phases;
  private final CauseSums causes;
  private final CauseSums safepoints;

  /** The longest pause first. */
  private final List<CompletedCollection> longest = new ArrayList<>();

  private long start = NO_TIME;
  private long pausesRecorded;
  private long allocatedRecorded;

  /**
   * A running JVM pays for the memory: a bucket takes about 220 bytes, and a period up to 2 KB.
   * From logs, more would take a report past 2 MB.
   */
  private TimelineRecorder(Model model, boolean live) {
    this.model = model;
    longestPauses = new LongestPauses(live ? 50 : 5000);
    plan = new MergePlan(live, lives, longestPauses);
    periods = new PeriodSeries(live ? 32 : 1024, plan);
    buckets = new BucketSeries(live ? 1024 : 8192, plan, periods);
    open = buckets.open;
    lengths = new PauseLengths(live ? 2 : 4, periods);
    phases = new PhaseSums(periods);
    causes = new CauseSums(Total.Table.PAUSE_CAUSES, periods);
    safepoints = new CauseSums(Total.Table.SAFEPOINTS, periods);
  }

  public static TimelineRecorder live(Model model) {
    return new TimelineRecorder(model, true);
  }

  public static TimelineRecorder forLogs(Model model) {
    return new TimelineRecorder(model, false);
  }

  /** Call it when a finding starts, changes or clears, so that its span keeps more detail. */
  public void findingChanged(Finding finding) {
    plan.findingChanged(finding);
  }

  @Override
  public void started(long time) {
    start = time;
  }

  @Override
  public void event(Event event) {
    if (event instanceof Event.PhaseReport
        || event instanceof Event.PhaseStart
        || event instanceof Event.Begin) {
      buckets.close();
    } else if (event instanceof Event.Add add) {
      add(add.stat(), add.amount());
    } else if (event instanceof Event.End || event instanceof Event.PhaseEnd) {
      addUntimedPauses(null, UNKNOWN);
    } else if (event instanceof Event.Pauses pauses) {
      advanceTo(pauses.time());
      addUntimedPauses(pauses.kind(), pauses.nanos());
      if (pauses.kind() != null) {
        count(pauses.kind(), pauses.count());
      }
    } else if (event instanceof Event.Reclaimed) {
      long allocated = model.allocatedBytes();
      open.add(Bucket.ALLOCATED, allocated - allocatedRecorded);
      allocatedRecorded = Math.max(0, allocated);
    } else if (event instanceof Event.LiveSet live) {
      open.set(Bucket.LIVE_SET, live.bytes());
    } else if (event instanceof Event.HeapDetail heap) {
      // The JVM logs this before its collection ends, so it belongs in the next bucket.
      buckets.close();
      open.add(Bucket.COMMITTED, heap.committedBytes());
    } else if (event instanceof Event.WallClock clock && clock.time() != NO_TIME) {
      lives.wallClock(clock);
    } else if (event instanceof Event.Uptime uptime && uptime.time() != NO_TIME) {
      lives.uptime(uptime);
    } else if (event instanceof Event.JvmStart jvm && Units.between(start, jvm.time()) > 0) {
      buckets.close();
      lives.restarted(Math.max(buckets.latestEnd(), jvm.time() - start));
    }
  }

  @Override
  public void pauseEnded(CompletedPause pause) {
    advanceTo(pause.time());
    addPauses(pause.kind(), pause.cause(), 1, pause.nanos());
    long end = Units.between(start, pause.time());
    open.addLongest(pause.nanos(), end < 0 ? buckets.latestEnd() : end);
    open.add(longestColumn(pause.kind()), pause.nanos());
    lengths.add(pause.nanos());
    phases.pauseEnded(pause);
    longestPauses.add(pause, end);
  }

  @Override
  public void safepointEnded(CompletedSafepoint safepoint) {
    long outside = safepoint.outsideNanos();
    long paused = safepoint.nanos() - outside;
    boolean listed =
        outside >= Math.max(ROUTINE_SAFEPOINT_NANOS, Math.min(paused, LONG_AROUND_PAUSE_NANOS));
    if (listed) {
      advanceTo(safepoint.time());
      open.add(Bucket.LONGEST_SAFEPOINT, safepoint.nanos());
      longestPauses.add(safepoint, Units.between(start, safepoint.time()));
    } else if (!safepoint.forGc()) {
      // It follows the open bucket's end, and so belongs in the next.
      buckets.close();
    }
    open.add(Bucket.SAFEPOINTS, outside);
    safepoints.add(
        LongestPauses.SAFEPOINT,
        safepoint.forGc() ? "Before and after GC pauses" : safepoint.operation(),
        1,
        outside);
  }

  @Override
  public void collectionEnded(CompletedCollection collection) {
    advanceTo(collection.endNanos() < 0 ? NO_TIME : start + collection.endNanos());
    count(collection.kind(), 1);
    open.add(Bucket.HEAP_BEFORE, collection.heapBefore());
    open.add(Bucket.HEAP_AFTER, collection.heapAfter());
    if (collection.heapAfter() == model.liveSetBytes()) {
      open.add(Bucket.LIVE_SET, collection.heapAfter());
    }
    open.add(Bucket.HUMONGOUS_OBJECTS, collection.evacuation().humongousTotal());
    open.add(Bucket.HUMONGOUS_BEFORE, collection.evacuation().regionsBefore());
    open.add(Bucket.HUMONGOUS_AFTER, collection.evacuation().regionsAfter());
    phases.add(collection, start);
    keepIfLong(collection);
  }

  /**
   * Returns the timeline so far.
   *
   * @param now on the model's clock, or {@link Units#NO_TIME}
   */
  public Timeline timeline(long now, List<Finding> findings, LiveSetTrend trend) {
    synchronized (model) {
      JvmInfo jvm = model.jvm();
      List<CollectionSummary> summaries = new ArrayList<>();
      for (CompletedCollection collection : longest) {
        summaries.add(collection.summary());
      }
      boolean timed = start != NO_TIME;
      Totals totals = periods.export(buckets.latestEnd());
      return new Timeline(
          new TimelineJvm(
              jvm.pid(),
              jvm.version(),
              jvm.maxHeapBytes(),
              jvm.regionBytes(),
              jvm.cpus(),
              jvm.memoryBytes(),
              jvm.flags()),
          timed ? lives.startEpochMillis(start) : UNKNOWN,
          timed ? lives.startUptimeMillis(start) : UNKNOWN,
          timed ? Units.millis(Math.max(buckets.latestEnd(), Units.between(start, now))) : UNKNOWN,
          buckets.export(model.pauses().count() >= 0),
          lives.restarts(start),
          summaries,
          findings,
          totals.list(Total.Table.PAUSE_PHASES),
          totals.list(Total.Table.CONCURRENT_PHASES),
          totals.list(Total.Table.PAUSE_CAUSES),
          totals.distribution(lengths.percentiles()),
          totals.list(Total.Table.SAFEPOINTS),
          totals.periods(),
          longestPauses.list(),
          lives.clockSteps(start),
          trend);
    }
  }

  /** A log with no time decoration has no start, and gets no buckets. */
  private void advanceTo(long time) {
    if (start != NO_TIME) {
      buckets.advanceTo(Units.between(start, time));
    }
  }

  private void add(Stat stat, long amount) {
    if (stat == Stat.PROMOTED_BYTES) {
      open.add(Bucket.PROMOTED, amount);
    } else if (stat == Stat.STALL_NANOS) {
      open.add(Bucket.STALLED, amount);
    } else if (stat == Stat.HUMONGOUS_RECLAIMED) {
      open.add(Bucket.HUMONGOUS_RECLAIMED, amount);
    }
  }

  private void count(Kind kind, long collections) {
    open.add(Bucket.COLLECTIONS, collections);
    open.add(Bucket.FULL_COLLECTIONS, kind == Kind.FULL ? collections : 0);
  }

  /** The model does not call {@link #pauseEnded} for an untimed pause, or for a sum of several. */
  private void addUntimedPauses(@Nullable Kind kind, long nanos) {
    long pauses = model.pauses().count() - pausesRecorded;
    if (pauses > 0) {
      addPauses(kind, "", pauses, nanos);
    }
  }

  private void addPauses(@Nullable Kind kind, String cause, long pauses, long nanos) {
    pausesRecorded += pauses;
    open.add(Bucket.PAUSES, pauses);
    open.add(Bucket.PAUSED, nanos);
    causes.add(kind == null ? "" : kind.name(), cause, pauses, nanos);
  }

  private static int longestColumn(@Nullable Kind kind) {
    if (kind == null || kind == Kind.PAUSE || !kind.isPause()) {
      return Bucket.LONGEST_OTHER;
    }
    return kind == Kind.YOUNG
        ? Bucket.LONGEST_YOUNG
        : kind == Kind.MIXED ? Bucket.LONGEST_MIXED : Bucket.LONGEST_FULL;
  }

  private void keepIfLong(CompletedCollection collection) {
    long nanos = collection.pauses().longestNanos();
    int place = longest.size();
    while (place > 0 && longest.get(place - 1).pauses().longestNanos() < nanos) {
      place--;
    }
    if (place < LONGEST_COLLECTIONS && collection.pauses().count() > 0 && nanos >= 0) {
      longest.add(place, collection);
      if (longest.size() > LONGEST_COLLECTIONS) {
        longest.remove(LONGEST_COLLECTIONS);
      }
    }
  }
}
