package io.github.gcphase.internal.core.findings.evidence;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.CompletedPause;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells what started a pause, other than a full young generation. */
final class PauseTriggers {
  /**
   * Each collection for class metadata raises its threshold by about two thirds, from 21 MiB. So
   * while an application only loads classes there are few, each at this many times the last use.
   */
  private static final double START_UP_GROWTH = 1.45;

  private static final int START_UP_COLLECTIONS = 6;

  /**
   * Direct memory is sampled once a second, so the last sample before its limit may be this low.
   */
  private static final double NEAR_DIRECT_LIMIT = 0.75;

  private final Evidence evidence;
  private final Set<Cause> causes = EnumSet.noneOf(Cause.class);

  /** A bit for each of the latest pauses, set if humongous allocations drove it. */
  private int humongousPauses;

  /** The cause of the pause that started G1's latest marking, which its other pauses share. */
  private String markingCause = "";

  private long metaspaceCollections;
  private long metaspacePeak;
  private boolean metaspaceRepeats;

  PauseTriggers(Evidence evidence) {
    this.evidence = evidence;
  }

  /** Returns the causes in a set that the next call reuses. */
  Set<Cause> of(CompletedPause pause, @Nullable CompletedCollection collection, boolean failed) {
    boolean startsMarking = pause.name().endsWith("(Concurrent Start)");
    markingCause = startsMarking ? pause.cause() : markingCause;
    Kind kind = pause.kind();
    String cause =
        kind == Kind.CONCURRENT_MARK && !markingCause.isEmpty() ? markingCause : pause.cause();
    boolean full = kind == Kind.FULL;
    AreaUsage metaspace = evidence.metaspace;
    causes.clear();
    if (GcCauses.isSystemGc(cause) || GcCauses.isTool(cause)) {
      // The JDK calls System.gc() itself when a direct buffer does not fit.
      AreaUsage direct = evidence.direct;
      long fallenFrom =
          evidence.now - direct.fallTime < TimeLostWindow.LENGTH ? direct.fallenFrom() : 0;
      boolean forBuffers =
          direct.limit > 0
              && Math.max(direct.bytes, fallenFrom) >= NEAR_DIRECT_LIMIT * direct.limit;
      causes.add(forBuffers && GcCauses.isSystemGc(cause) ? Cause.DIRECT_MEMORY : Cause.EXPLICIT);
    } else if (cause.equals(GcCauses.NATIVE_MEMORY)) {
      causes.add(Cause.DIRECT_MEMORY);
    } else if (GcCauses.isCodeCache(cause)) {
      causes.add(Cause.CODE_CACHE);
    } else if (GcCauses.isMetaspace(cause)) {
      if (isBeyondStartUp(full || startsMarking)
          || pause.nanos() >= evidence.longNanos
          || evidence.share(Cause.ALL) >= Evidence.NOTICEABLE
          || metaspace.isFull()) {
        causes.add(Cause.METASPACE);
      }
    } else if (full
        && cause.isEmpty()
        && evidence.hasPermGen
        && !evidence.isCrowded()
        && metaspace.bytes >= 0.99 * metaspace.committed) {
      // JDK 7 logs no cause.
      causes.add(Cause.METASPACE);
    } else {
      addHeapCauses(kind, cause, collection, failed);
    }
    return causes;
  }

  private boolean isBeyondStartUp(boolean startsCollection) {
    if (startsCollection) {
      long bytes = evidence.metaspace.bytes;
      metaspaceRepeats =
          ++metaspaceCollections > START_UP_COLLECTIONS
              || (bytes >= 0 && bytes < START_UP_GROWTH * metaspacePeak);
      metaspacePeak = Math.max(metaspacePeak, bytes);
    }
    return metaspaceRepeats;
  }

  private void addHeapCauses(
      @Nullable Kind kind, String cause, @Nullable CompletedCollection collection, boolean failed) {
    JvmSettings jvm = evidence.jvm;
    boolean full = kind == Kind.FULL;
    boolean whole = kind != null && kind.isPause();
    // With fixed generations, young collections come as often whatever the old generation holds.
    if (evidence.isCrowded() && (full || !jvm.hasFixedGenerations())) {
      causes.add(Cause.FULL_HEAP);
    }
    boolean humongous =
        cause.equals(GcCauses.HUMONGOUS) || (!full && freedMostlyHumongous(collection));
    // Once they have filled the heap, the pauses that fail have other causes. Any large allocation
    // may start a marking, so it takes one of the last five pauses and two of the last ten.
    boolean followsHumongous =
        (humongousPauses & 0x1f) != 0 && Integer.bitCount(humongousPauses & 0x3ff) >= 2;
    if (humongous || ((full || failed) && followsHumongous)) {
      causes.add(Cause.HUMONGOUS);
    }
    humongousPauses = whole ? (humongousPauses << 1) | (humongous ? 1 : 0) : humongousPauses;
    if (jvm.is(Collector.SHENANDOAH)) {
      if (whole && kind != Kind.PAUSE && !jvm.flag("ShenandoahGCMode").endsWith("passive")) {
        causes.add(Cause.STALL);
      }
    } else if (failed || (full && isFallback(cause))) {
      causes.add(Cause.EVACUATION_FAILURE);
    }
  }

  /**
   * G1 and CMS collect the old generation in a pause only when the concurrent cycle was too late.
   */
  private boolean isFallback(String cause) {
    return (evidence.jvm.is(Collector.G1) || evidence.jvm.is(Collector.CMS))
        && GcCauses.isAllocation(cause)
        // A full collection with no logged cause may be for System.gc().
        && (!cause.isEmpty() || evidence.isCrowded());
  }

  private boolean freedMostlyHumongous(@Nullable CompletedCollection collection) {
    if (collection == null || collection.evacuation().regionsAfter() < 0) {
      return false;
    }
    EvacuationStats stats = collection.evacuation();
    long freed = (stats.regionsBefore() - stats.regionsAfter()) * evidence.jvm.info().regionBytes();
    // In a full heap a pause frees next to nothing, and one stray object can be most of that.
    return freed > 0
        && freed >= collection.heapBefore() / 25
        && freed >= (collection.heapBefore() - collection.heapAfter()) / 2;
  }
}
