package io.github.gcphase.internal.model;

import static io.github.gcphase.internal.model.Units.UNKNOWN;
import static java.util.Objects.requireNonNull;

import io.github.gcphase.GcState;
import org.jspecify.annotations.Nullable;

/** Decides which of all the open work is shown: a pause, or else the latest to begin. */
final class Activity {
  private final Timer timer;
  private final Scopes scopes;
  private final Progress progress;
  private Event.@Nullable SafepointStart safepoint;
  private Event.@Nullable Sharing sharing;
  private long sharingOrder;
  private long begun;

  Activity(Timer timer, Scopes scopes, Progress progress) {
    this.timer = timer;
    this.scopes = scopes;
    this.progress = progress;
  }

  long nextOrder() {
    return ++begun;
  }

  void safepoint(Event.@Nullable SafepointStart start) {
    safepoint = start;
  }

  void sharing(Event.@Nullable Sharing event) {
    sharing = event != null && event.active() ? event : null;
    sharingOrder = nextOrder();
  }

  /**
   * Returns what is going on.
   *
   * @param settled false between two events of a source, when no estimate is wanted and an open
   *     safepoint may yet turn out to be a collection
   */
  Now now(long time, boolean settled) {
    Running latest = null;
    for (Running running : timer.open()) {
      if (running.kind != null && (latest == null || outranks(running, latest))) {
        latest = running;
      }
    }
    if (latest != null && latest.paused()) {
      return of(latest, time, settled);
    }
    if (safepoint != null && settled) {
      long stopped = Units.between(safepoint.time(), time);
      return new Now(GcState.OTHER, true, safepoint.name(), "", stopped, stopped, 0, UNKNOWN);
    }
    Scope scope = scopes.latest();
    long collectionOrder = latest == null ? 0 : latest.order;
    long scopeOrder = scope == null ? 0 : scope.order;
    if (sharing != null && sharingOrder > Math.max(collectionOrder, scopeOrder)) {
      return new Now(
          GcState.SHARING,
          false,
          "String Deduplication",
          "",
          Units.between(sharing.time(), time),
          0,
          0,
          UNKNOWN);
    }
    if (scope != null && scopeOrder > collectionOrder) {
      return scope.now(time);
    }
    return latest == null ? Now.IDLE : of(latest, time, settled);
  }

  private static boolean outranks(Running a, Running b) {
    return a.paused() == b.paused() ? a.order > b.order : a.paused();
  }

  private Now of(Running running, long time, boolean estimate) {
    long elapsed = Units.between(running.start, time);
    long remaining = estimate && elapsed >= 0 ? progress.remainingNanos(running, time) : UNKNOWN;
    if (remaining >= 0 && elapsed > 0) {
      double percent = Math.floor(1000.0 * elapsed / (elapsed + remaining)) / 10;
      running.percent = Math.max(running.percent, Math.min(Now.NEARLY_DONE, percent));
    }
    return new Now(
        requireNonNull(running.kind).state(),
        running.paused(),
        running.currentPhase(),
        running.cause,
        elapsed,
        running.paused() ? Units.between(running.pauseStart(), time) : 0,
        running.percent,
        remaining);
  }
}
