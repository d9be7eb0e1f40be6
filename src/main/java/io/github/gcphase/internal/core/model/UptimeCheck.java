package io.github.gcphase.internal.core.model;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Event;

/** Nothing can have lasted longer than the JVM has run, so such a duration is made unknown. */
final class UptimeCheck {
  /** The JVM's clocks start at slightly different instants. */
  private static final long TOLERANCE_NANOS = 1_000_000_000;

  private long jvmStart = NO_TIME;
  private long rejected;

  /** Returns the event, or a copy without its duration. */
  Event checked(Event event) {
    if (event instanceof Event.PhaseReport e && rejects(e.time(), e.nanos())) {
      return new Event.PhaseReport(
          e.id(), e.name(), e.pause(), e.depth(), e.time(), UNKNOWN, e.workers());
    } else if (event instanceof Event.PhaseEnd e && rejects(e.time(), e.nanos())) {
      return new Event.PhaseEnd(e.id(), e.name(), e.time(), UNKNOWN);
    } else if (event instanceof Event.End e && rejects(e.time(), e.nanos())) {
      return new Event.End(
          e.id(), e.time(), UNKNOWN, e.heapBefore(), e.heapAfter(), e.evacuation(), e.aborted());
    } else if (event instanceof Event.Pauses e && rejects(e.time(), e.nanos())) {
      return new Event.Pauses(e.kind(), e.count(), e.time(), UNKNOWN);
    } else if (event instanceof Event.SafepointEnd e
        && rejects(e.time(), Math.max(e.reachNanos(), e.totalNanos()))) {
      return new Event.SafepointEnd(e.time(), UNKNOWN, e.operation(), UNKNOWN);
    } else if (event instanceof Event.Begin e && rejects(e.time(), 0)) {
      return new Event.Begin(e.id(), e.kind(), e.name(), e.cause(), NO_TIME, e.whole());
    } else if (event instanceof Event.Uptime e && e.time() != NO_TIME && e.uptimeNanos() >= 0) {
      jvmStart = e.time() - e.uptimeNanos();
    } else if (event instanceof Event.JvmStart) {
      jvmStart = NO_TIME;
    }
    return event;
  }

  long rejected() {
    return rejected;
  }

  private boolean rejects(long end, long nanos) {
    boolean tooLong =
        jvmStart != NO_TIME && end != NO_TIME && nanos > end - jvmStart + TOLERANCE_NANOS;
    rejected += tooLong ? 1 : 0;
    return tooLong;
  }
}
