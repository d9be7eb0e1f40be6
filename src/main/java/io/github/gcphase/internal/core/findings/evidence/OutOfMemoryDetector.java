package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.model.CompletedCollection;

/** Infers failed allocations, for which most collectors log no line, from full collections. */
public final class OutOfMemoryDetector {
  /** The names of the stops for {@link Cause#OUT_OF_MEMORY}. */
  public static final String REPORTED = "reported";

  public static final String GC_LOCKER = "GCLocker";
  public static final String LAST_ATTEMPT = "last attempt";
  public static final String OVERHEAD_LIMIT = "overhead limit";

  /**
   * HotSpot's own limit (GCHeapFreeLimit, GCTimeLimit): five full collections in a row that each
   * free under 2% of the heap, and leave the application under 2% of the time.
   */
  private static final double NEXT_TO_NOTHING = 0.02;

  private static final int IN_A_ROW = 5;

  /** A JVM that gets going again within this time has cleared soft references, and not failed. */
  private static final long STUCK = SECOND;

  /** Two collections for one allocation are never further apart. */
  private static final long AT_ONCE = SECOND / 10;

  private final Evidence evidence;
  private long firstAttemptLeft = UNKNOWN;
  private long previousEnd;
  private int fruitless;
  private long fruitlessSince;

  OutOfMemoryDetector(Evidence evidence) {
    this.evidence = evidence;
  }

  /** The attempts for one allocation share a safepoint, except under Shenandoah. */
  void safepointEnded() {
    firstAttemptLeft = evidence.jvm.is(Collector.SHENANDOAH) ? firstAttemptLeft : UNKNOWN;
  }

  /**
   * Takes a pause with heap sizes. Before it throws OutOfMemoryError, the JVM follows a full
   * collection at once with another that clears soft references.
   */
  void collected(CompletedCollection done, boolean evacuationFailed) {
    boolean crowded = done.heapAfter() >= 0.9 * evidence.liveSet.size();
    // A full collection with no logged cause may be for System.gc().
    boolean forced =
        done.kind() == Kind.FULL
            && GcCauses.isAllocation(done.cause())
            && (crowded || !done.cause().isEmpty());
    // Sizes are logged in whole MiB.
    boolean freedNothing =
        forced && done.heapAfter() >= done.heapBefore() * (1 - NEXT_TO_NOTHING) - (1 << 20);
    long gap = evidence.now - done.nanos() - previousEnd;
    boolean atOnce = done.heapBefore() <= firstAttemptLeft * 1.001 && gap < AT_ONCE;
    if (done.kind() == Kind.FULL) {
      fruitless =
          freedNothing && crowded && gap < NEXT_TO_NOTHING * done.nanos() ? fruitless + 1 : 0;
      fruitlessSince = fruitless == 0 ? evidence.now : fruitlessSince;
    }
    if (freedNothing && crowded) {
      evidence.liveSet.filled();
    }
    if (freedNothing
        && (atOnce || (fruitless >= IN_A_ROW && evidence.now - fruitlessSince >= STUCK))) {
      failed(atOnce ? LAST_ATTEMPT : OVERHEAD_LIMIT);
    }
    // Parallel runs a young collection between the two. Shenandoah's first attempt is a
    // degenerated collection, and from JDK 25 Serial's is a young one that did not fail.
    boolean first =
        forced
            || atOnce
            || (done.kind() == Kind.DEGENERATED && crowded)
            || (evidence.jvm.is(Collector.SERIAL)
                && !evacuationFailed
                && evidence.jvm.isAtLeast(25));
    firstAttemptLeft = first ? done.heapAfter() : UNKNOWN;
    previousEnd = evidence.now;
  }

  void failed(String how) {
    // In a heap with room, only one very large object did not fit.
    if (evidence.liveSet.reading() >= Evidence.CROWDED * evidence.liveSet.size()
        && !how.equals(GC_LOCKER)) {
      evidence.liveSet.failed();
      evidence.changed.add(Cause.FULL_HEAP);
    }
    evidence.charge(Cause.OUT_OF_MEMORY, new Stop(how, UNKNOWN), 0, false);
  }
}
