package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CompletedSafepoint;
import java.util.regex.Pattern;

/** Charges the stops that are no single GC pause to their causes. */
final class StopAttribution {
  /** Shorter waits and VM operations are routine. */
  private static final long NEGLIGIBLE = 2_000_000;

  /** The VM operations that collect garbage, whose pauses a log may lack, and the JVM's exit. */
  private static final Pattern NOT_CHARGED =
      Pattern.compile("G1|[XZ][A-Z]|Shenandoah|CGC_|CMS_|Parallel|Serial|(Gen)?Collect|Exit|Halt");

  private final Evidence evidence;
  private long stallTime;
  private long longestStall;

  /** Whether gcphase is asking the JVM for work that stops it. */
  boolean own;

  StopAttribution(Evidence evidence) {
    this.evidence = evidence;
  }

  void safepoint(CompletedSafepoint safepoint) {
    String operation = safepoint.operation();
    long reach = Math.max(0, safepoint.reachNanos());
    if (safepoint.reachNanos() >= 0) {
      evidence.reported.add(Cause.SAFEPOINT_WAIT);
    }
    if (!operation.isEmpty()) {
      evidence.reported.add(Cause.VM_OPERATION);
    }
    if (safepoint.outsideNanos() < NEGLIGIBLE) {
      return;
    }
    boolean other = !safepoint.forGc() && !NOT_CHARGED.matcher(operation).lookingAt();
    // JDK 8 logs no operation's name, and a rotated file may begin with the end of a pause.
    other &= !operation.isEmpty() || evidence.window(Cause.ALL).total().count() > 0;
    if (other && own) {
      evidence.charge(
          Cause.OWN_OPERATION,
          new Stop(operation, safepoint.outsideNanos()),
          safepoint.outsideNanos(),
          false);
    } else {
      charge(Cause.SAFEPOINT_WAIT, operation, safepoint.time() == NO_TIME ? 0 : reach);
      charge(Cause.VM_OPERATION, operation, other ? safepoint.outsideNanos() - reach : 0);
    }
  }

  private void charge(Cause cause, String operation, long nanos) {
    if (nanos >= NEGLIGIBLE) {
      Stop stop = new Stop(operation, nanos);
      evidence.charge(Cause.ALL, stop, nanos, false);
      evidence.charge(cause, stop, nanos, nanos >= evidence.longNanos);
    }
  }

  /** Takes one of ZGC's stalls. Threads that stall together cost the application that time once. */
  void stalled(long nanos) {
    if (nanos > 0) {
      long charged = stallTime == evidence.now ? longestStall : 0;
      long lost = Math.max(0, nanos - charged);
      stallTime = evidence.now;
      longestStall = Math.max(charged, nanos);
      Stop stop = new Stop("", nanos);
      evidence.charge(Cause.ALL, stop, lost, false);
      evidence.charge(Cause.STALL, stop, lost, nanos >= evidence.longNanos);
      if (evidence.isCrowded()) {
        evidence.charge(Cause.FULL_HEAP, stop, lost, false);
      }
    }
  }

  /** Takes pauses that only the JVM's counters reported. */
  void summedPauses(Event.Pauses pauses) {
    long nanos = pauses.nanos();
    // The first sum covers the time before monitoring began.
    if (nanos > 0 && Units.between(evidence.firstTime, pauses.time()) >= nanos) {
      evidence.now = Math.max(evidence.now, pauses.time());
      TimeLost lost =
          new TimeLost(
              pauses.count(), 0, nanos, nanos, evidence.now - nanos, evidence.now, Stop.NONE);
      evidence.charge(Cause.ALL, lost);
      evidence.charge(evidence.isCrowded() ? Cause.FULL_HEAP : Cause.ALLOCATION, lost);
    }
  }
}
