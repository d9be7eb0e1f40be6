package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.model.CompletedCollection;
import java.util.List;

/**
 * Reads the live set from collections. The heap in use after any of them is an upper bound, and it
 * is near the truth once the old generation has been collected.
 */
final class LiveSetReadings {
  /**
   * G1 and Shenandoah do not collect regions that are 85% and 75% live, and the other concurrent
   * collectors miss what died during the cycle.
   */
  private static final double GARBAGE_AFTER_CYCLE = 0.2;

  /**
   * A full collection may leave this much in place to avoid moving objects (MarkSweepDeadRatio).
   */
  private static final double GARBAGE_AFTER_FULL = 0.05;

  private final Evidence evidence;
  private long cycleEnd;
  private long heapAfterCycle = UNKNOWN;
  private boolean marked;
  private boolean logsMarkedBytes;

  /** The least heap in use from the end of a marking to its last mixed collection. */
  private long pending = UNKNOWN;

  LiveSetReadings(Evidence evidence) {
    this.evidence = evidence;
  }

  void collected(CompletedCollection done, boolean evacuationFailed) {
    Kind kind = done.kind();
    long after = done.heapAfter();
    if (kind == Kind.CONCURRENT_MARK && !evidence.jvm.is(Collector.OPENJ9)) {
      if (pending >= 0) {
        measure(pending, GARBAGE_AFTER_CYCLE);
      }
      marked = true;
    } else if (after >= 0) {
      evidence.liveSet.sample(evidence.now, after);
      if (kind.collectsOld() && kind != Kind.MIXED) {
        oldCollected(done);
      } else if (evacuationFailed) {
        // The regions that could not be evacuated stay in use, with all of their garbage.
        return;
      } else if (marked) {
        pending = pending < 0 ? after : Math.min(pending, after);
        if (!mayPrecedeMixed(done)) {
          measure(pending, GARBAGE_AFTER_CYCLE);
        }
      } else if (after < 0.95 * evidence.liveSet.expectedAt(evidence.now)) {
        // G1 frees humongous objects in young pauses, and generational Shenandoah old regions.
        measure(after, GARBAGE_AFTER_CYCLE);
      }
    }
  }

  /** Takes the bytes that ZGC marked. Its heap in use includes all that a cycle saw allocated. */
  void marked(long bytes) {
    logsMarkedBytes = true;
    measure(bytes, GARBAGE_AFTER_FULL);
  }

  private void oldCollected(CompletedCollection done) {
    if (done.kind() == Kind.FULL) {
      measure(done.heapAfter(), GARBAGE_AFTER_FULL);
    } else if (!logsMarkedBytes) {
      measure(Math.max(0, done.heapAfter() - allocatedDuring(done)), GARBAGE_AFTER_CYCLE);
    }
    heapAfterCycle = done.heapAfter();
    cycleEnd = evidence.now;
  }

  /**
   * G1 frees old regions in the mixed pauses that follow the first young pause after a marking. JDK
   * 8's log does not say whether any will follow.
   */
  private boolean mayPrecedeMixed(CompletedCollection done) {
    String name = done.phases().get(0).name();
    return done.kind() == Kind.MIXED
        || (evidence.jvm.is(Collector.G1)
            && !name.endsWith("(Normal)")
            && !name.endsWith("(Concurrent Start)")
            && pending == done.heapAfter());
  }

  /**
   * Estimates what was allocated during one of Shenandoah's cycles, which all counts as in use
   * after it. The heap before is logged at the end of marking.
   */
  private long allocatedDuring(CompletedCollection cycle) {
    if (!evidence.jvm.is(Collector.SHENANDOAH)
        || cycle.kind() != Kind.CYCLE
        || heapAfterCycle < 0) {
      return 0;
    }
    double share = Math.max(0, cycle.nanos()) / (double) Math.max(1, evidence.now - cycleEnd);
    return (long) (Math.max(0, cycle.heapBefore() - heapAfterCycle) * Math.min(1, share));
  }

  private void measure(long bytes, double garbage) {
    pending = UNKNOWN;
    marked = false;
    evidence.liveSet.measure(evidence.now, bytes, garbage);
    evidence.changed.add(Cause.FULL_HEAP);
    for (AreaUsage area : List.of(evidence.metaspace, evidence.direct)) {
      if (area.bytes >= 0) {
        area.measure(evidence.now, area.bytes, GARBAGE_AFTER_FULL);
      }
    }
  }
}
