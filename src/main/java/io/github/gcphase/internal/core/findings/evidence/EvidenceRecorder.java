package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.CompletedPause;
import io.github.gcphase.internal.core.model.CompletedSafepoint;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Turns the model's events, pauses and collections into {@link Evidence}. */
public final class EvidenceRecorder {
  /** How long a pause waits for its CPU times, which the JVM logs on the next line. */
  private static final long CPU_LINE_DELAY = SECOND / 10;

  /** The weight of the latest young collection in the averages. */
  private static final double LATEST = 0.1;

  public final Evidence evidence;
  private final PauseAttribution pauses;
  private final StopAttribution stops;
  private final LiveSetReadings readings;
  private final MemoryLimits limits;
  private final OutOfMemoryDetector outOfMemory;
  private @Nullable CompletedCollection ended;
  private Event.@Nullable CpuQuota quota;
  private long collectionTime = NO_TIME;
  private long heapAfter = UNKNOWN;
  private long sinceHumongousFreed;

  /**
   * Makes a recorder for which a stop of this length is long.
   *
   * @param charges is told of all time that is charged to a cause
   */
  public EvidenceRecorder(
      long longNanos, Collector collector, BiConsumer<Cause, TimeLost> charges) {
    evidence = new Evidence(longNanos, collector, charges);
    stops = new StopAttribution(evidence);
    pauses = new PauseAttribution(evidence, stops);
    readings = new LiveSetReadings(evidence);
    limits = new MemoryLimits(evidence);
    outOfMemory = new OutOfMemoryDetector(evidence);
  }

  public void advance(long time) {
    if (time != NO_TIME) {
      evidence.now = evidence.isTimed() ? Math.max(evidence.now, time) : time;
      evidence.firstTime = evidence.isTimed() ? evidence.firstTime : time;
    }
  }

  /** Stops waiting for the CPU times of the latest pause. */
  public void settle() {
    pauses.settle(null);
  }

  /** Whether the CPU times of the latest pause may still be logged at this time. */
  public boolean isWaitingAt(long time) {
    return pauses.isPending() && time != NO_TIME && time - evidence.now < CPU_LINE_DELAY;
  }

  public void phaseEnded(String name, long nanos) {
    pauses.phaseEnded(name, nanos);
  }

  public void pauseEnded(CompletedPause pause) {
    advance(pause.time());
    pauses.pauseEnded(pause);
  }

  public void collectionEnded(CompletedCollection collection) {
    ended = collection;
    pauses.collectionEnded(collection);
  }

  public void safepointEnded(CompletedSafepoint safepoint) {
    advance(safepoint.time());
    stops.safepoint(safepoint);
  }

  public void event(Event event) {
    if (event instanceof Event.End end) {
      // A collection that was only counted has the time of that count, which may be far ahead of
      // log lines that have not been read yet.
      if (end.nanos() >= 0 || end.heapAfter() >= 0) {
        advance(end.time());
      }
      if (ended != null && !end.aborted()) {
        collected(ended);
      }
      ended = null;
    } else if (event instanceof Event.CpuTime cpu
        && cpu.userNanos() >= 0
        && cpu.systemNanos() >= 0) {
      evidence.reported.add(Cause.CPU_WAIT);
      evidence.reported.add(Cause.KERNEL);
      pauses.settle(cpu);
    } else if (event instanceof Event.Add add) {
      added(add);
    } else if (event instanceof Event.SafepointEnd) {
      outOfMemory.safepointEnded();
    } else if (event instanceof Event.HeapDetail heap) {
      limits.heapCommitted(heap.committedBytes());
    } else if (event instanceof Event.MemoryUse use) {
      limits.used(use);
    } else if (event instanceof Event.LiveSet live && evidence.jvm.is(Collector.ZGC)) {
      readings.marked(live.bytes());
    } else if (event instanceof Event.OutOfMemory failure) {
      failed(failure);
    } else if (event instanceof Event.Pauses summed && summed.count() > 1) {
      stops.summedPauses(summed);
    } else if (event instanceof Event.OwnOperations own) {
      stops.own = own.active();
    } else if (event instanceof Event.CpuQuota next) {
      quota(next);
    } else if (event instanceof Event.Jvm jvm) {
      settings(evidence.jvm.collector(), evidence.jvm.info().merge(jvm.info()));
    } else if (event instanceof Event.CollectorName collector) {
      settings(Collector.named(collector.name()), evidence.jvm.info());
    }
  }

  private void collected(CompletedCollection done) {
    evidence.generational |= done.kind() == Kind.MINOR_CYCLE || done.kind() == Kind.MAJOR_CYCLE;
    if (done.kind() == Kind.FULL && done.heapAfter() >= 0) {
      limits.fullCollectionLeft(done.heapAfter());
    }
    readings.collected(done, done.kind().isPause() && pauses.failed());
    if (GcCauses.isMetaspaceFull(done.cause())) {
      evidence.metaspace.failed();
    }
    if (done.heapAfter() < 0) {
      return;
    }
    if (done.kind() == Kind.YOUNG && heapAfter >= 0) {
      long allocated = Math.max(0, done.heapBefore() - heapAfter);
      evidence.edenBytes +=
          (evidence.edenBytes < 0 ? 1 : LATEST) * (allocated - evidence.edenBytes);
    }
    heapAfter = done.heapAfter();
    evidence.collectionGap = Math.max(0, Units.between(collectionTime, evidence.now));
    collectionTime = evidence.now;
    evidence.changed.add(Cause.FULL_HEAP);
    // Only the regions that a pause freed are churn. Other humongous objects may be long-lived.
    EvacuationStats stats = done.evacuation();
    sinceHumongousFreed =
        stats.regionsAfter() < stats.regionsBefore() ? 0 : sinceHumongousFreed + 1;
    if (stats.regionsBefore() > 0 && (sinceHumongousFreed == 0 || sinceHumongousFreed > 10)) {
      evidence.humongous = stats;
    }
    if (done.kind().isPause()) {
      outOfMemory.collected(done, pauses.failed());
    }
  }

  private void failed(Event.OutOfMemory failure) {
    switch (failure.area()) {
      case METASPACE, PERM_GEN -> failed(evidence.metaspace, Cause.METASPACE);
      case DIRECT -> failed(evidence.direct, Cause.DIRECT_MEMORY);
      case CODE_CACHE -> failed(evidence.codeCache, Cause.CODE_CACHE);
      default ->
          outOfMemory.failed(
              failure.gcLocker() ? OutOfMemoryDetector.GC_LOCKER : OutOfMemoryDetector.REPORTED);
    }
  }

  private void failed(AreaUsage area, Cause cause) {
    area.failed();
    evidence.changed.add(cause);
  }

  private void settings(Collector collector, JvmInfo info) {
    evidence.jvm = new JvmSettings(collector, info);
    limits.settingsChanged();
  }

  private void added(Event.Add add) {
    switch (add.stat()) {
      case EVACUATION_FAILURES -> {
        evidence.reported.add(Cause.EVACUATION_FAILURE);
        pauses.failureReported |= add.amount() > 0;
      }
      case STALL_NANOS -> {
        evidence.reported.add(Cause.STALL);
        stops.stalled(add.amount());
      }
      case DEGENERATED -> evidence.reported.add(Cause.STALL);
      case PROMOTED_BYTES ->
          evidence.promotedBytes += LATEST * (Math.max(0, add.amount()) - evidence.promotedBytes);
      default -> {}
    }
  }

  private void quota(Event.CpuQuota next) {
    evidence.quotaCpus = next.cpus();
    // A period is 100 ms by default, and fewer than ten give no useful share.
    if (quota == null || next.periods() < quota.periods()) {
      quota = next;
    } else if (next.periods() - quota.periods() >= 10) {
      evidence.throttledShare =
          (double) (next.throttledPeriods() - quota.throttledPeriods())
              / (next.periods() - quota.periods());
      quota = next;
    }
  }
}
