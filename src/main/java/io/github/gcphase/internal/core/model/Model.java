package io.github.gcphase.internal.core.model;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.progress.ProgressEstimator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records events and gives snapshots. Its lock is never held during I/O, so application threads
 * that open a scope can safely wait for it.
 */
public final class Model implements Consumer<Event> {
  /** Collections kept in a live JVM. Each of G1's takes about 4 KB of the host's heap. */
  public static final int LIVE_HISTORY = 100;

  private final PhaseCatalog catalog = new PhaseCatalog();
  private final PhaseTreeBuilder trees = new PhaseTreeBuilder(catalog);
  private final PhaseTimer timer = new PhaseTimer(this::paused);
  private final Scopes scopes = new Scopes(catalog);
  private final ProgressEstimator progress = new ProgressEstimator();
  private final ActivityTracker activity = new ActivityTracker(timer, scopes, progress);
  private final UptimeCheck uptime = new UptimeCheck();
  private final Statistics statistics;
  private final List<ModelListener> listeners = new ArrayList<>();
  private @Nullable ModelListener stateListener;
  private Event.@Nullable WallClock wallClock;
  private CurrentActivity reportedState = CurrentActivity.IDLE;
  private long start;
  private long lost;

  /**
   * Makes an empty model.
   *
   * @param start when monitoring begins, or {@link Units#NO_TIME} to take it from the events
   */
  public Model(Duration window, int history, long start) {
    this.statistics = new Statistics(window, history);
    this.start = start;
  }

  /** Sets the listener that sends JMX notifications, or removes it. */
  public synchronized void observe(@Nullable ModelListener listener) {
    listeners.remove(stateListener);
    stateListener = listener;
    if (listener != null) {
      listeners.add(listener);
    }
    reportedState = activity.now(NO_TIME, false);
  }

  /** Adds a listener for the model's whole life. It is not called for changes of state. */
  public synchronized void addListener(ModelListener listener) {
    listeners.add(listener);
    if (start != NO_TIME) {
      listener.started(start);
    }
  }

  @Override
  public synchronized void accept(Event reported) {
    if (reported instanceof Event.Lost dropped) {
      // Sources count a loss when the heap has run out, and a listener may allocate.
      lost += dropped.count();
      return;
    }
    Event event = uptime.checked(reported);
    record(event);
    // Indexed, because an iterator would be allocated for every line of the log.
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).event(event);
    }
  }

  private void record(Event event) {
    if (event instanceof Event.PhaseReport report) {
      timer.report(report);
    } else if (event instanceof Event.PhaseStart phase) {
      timer.start(phase);
      reportState(phase.time());
    } else if (event instanceof Event.PhaseEnd phase) {
      timer.end(phase);
      reportState(phase.time());
    } else if (event instanceof Event.Begin begin) {
      begin(begin);
    } else if (event instanceof Event.End end) {
      end(end);
    } else if (event instanceof Event.Pauses pauses) {
      summed(pauses);
    } else if (event instanceof Event.SafepointStart safepoint) {
      activity.safepoint(safepoint);
    } else if (event instanceof Event.SafepointEnd safepoint) {
      safepointEnded(safepoint);
    } else if (event instanceof Event.StringDeduplication sharing) {
      activity.deduplication(sharing);
      reportState(sharing.time());
    } else if (event instanceof Event.WallClock clock) {
      wallClock = clock;
    } else if (event instanceof Event.Interrupted) {
      interrupt();
    } else if (event instanceof Event.JvmStart jvm) {
      interrupt();
      statistics.jvmStarted();
      progress.reset();
      startNoLaterThan(jvm.time(), 0);
    } else if (event instanceof Event.HeapInUse heap) {
      for (ActiveCollection running : timer.open()) {
        progress.heapSampled(running.progress, heap.bytes());
      }
      statistics.accept(event);
    } else if (event instanceof Event.HeapDetail heap) {
      progress.oldGenerationBeforeCollection(heap.oldBeforeBytes());
      statistics.accept(event);
    } else if (event instanceof Event.CollectorName collector) {
      progress.setCollector(Collector.named(collector.name()));
      statistics.accept(event);
    } else {
      statistics.accept(event);
    }
  }

  public synchronized Snapshot snapshot(long time) {
    return statistics.snapshot(
        now(time),
        start,
        time,
        lost + timer.lost() + trees.dropped() + scopes.lost() + uptime.rejected());
  }

  /** Returns the current activity. Call it after the source has been drained. */
  @CanIgnoreReturnValue
  public synchronized CurrentActivity now(long time) {
    CurrentActivity now = activity.now(time, true);
    reportState(now);
    return now;
  }

  /** Allocates nothing, unlike a snapshot, so it also works in a full heap. */
  public synchronized long pauseCount() {
    return statistics.pauses().count();
  }

  /** When monitoring began, or {@link Units#NO_TIME}. */
  public synchronized long start() {
    return start;
  }

  public synchronized long allocatedBytes() {
    return statistics.heap().allocated();
  }

  public synchronized long liveSetBytes() {
    return statistics.liveSet();
  }

  public synchronized PauseTotals pauses() {
    return statistics.pauses();
  }

  public synchronized JvmInfo jvm() {
    return statistics.jvm();
  }

  /** The lost events that are phases which found no room among the phase keys. */
  public synchronized long phasesWithoutKey() {
    return trees.dropped();
  }

  /** The number of phase keys, which only grows. */
  public synchronized int phaseCount() {
    return catalog.size();
  }

  public synchronized List<PhaseTotals> phaseTotals() {
    return catalog.totals();
  }

  public synchronized @Nullable PhaseTotals phaseTotals(String key) {
    return catalog.totals(key);
  }

  /** Opens a scope inside the latest one of the same owner. */
  public synchronized Scope beginScope(Object owner, String name, long time) {
    Scope scope = scopes.begin(owner, name, time);
    reportState(time);
    return scope;
  }

  public synchronized void setPercent(Scope scope, double percent) {
    if (percent > scope.percent) {
      scope.percent = Math.min(CurrentActivity.NEARLY_DONE, percent);
    }
  }

  public synchronized void endScope(Scope scope, long time) {
    scopes.end(scope, time);
    reportState(time);
  }

  private void begin(Event.Begin begin) {
    startNoLaterThan(begin.time(), 0);
    ActiveCollection running = timer.begin(begin);
    if (running.order == 0) {
      running.order = activity.nextOrder();
      progress.begin(running.progress, statistics.heap().inUse());
    }
    reportState(begin.time());
  }

  private void end(Event.End end) {
    ActiveCollection running = timer.close(end);
    if (running == null) {
      return;
    }
    Kind kind = requireNonNull(running.kind);
    long nanos = end.nanos() < 0 && running.fromStart ? running.sumOfPhases() : end.nanos();
    startNoLaterThan(end.time(), nanos);
    ImmutableList<Phase> phases = trees.build(running, kind, nanos);
    if (kind.isPause()) {
      timer.pause(running, running.name, end.time(), nanos);
    }
    // A cycle with no logged phases did have pauses: with plain -Xlog:gc, ZGC omits them.
    PauseTotals pauses =
        phases.size() == 1 && !kind.isPause() && kind != Kind.CONCURRENT_UNDO && !end.aborted()
            ? PauseTotals.UNREPORTED
            : running.pauses;
    CompletedCollection finished =
        new CompletedCollection(
            statistics.collections() + 1,
            Math.max(UNKNOWN, end.id()),
            kind,
            running.cause,
            Units.between(start, end.time()),
            epochMillis(end.time()),
            nanos,
            pauses,
            end.heapBefore(),
            end.heapAfter(),
            end.evacuation(),
            phases);
    statistics.finished(finished, end.time(), end.aborted());
    progress.learn(running.progress, end, nanos);
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).collectionEnded(finished);
    }
    reportState(end.time());
  }

  private void paused(ActiveCollection in, String name, long time, long nanos) {
    startNoLaterThan(time, nanos);
    // The safepoint around this pause is logged as ended later, and must not show as OTHER until
    // then.
    activity.safepoint(null);
    statistics.paused(time, 1, nanos);
    if (nanos >= 0) {
      reportPause(
          new CompletedPause(Math.max(UNKNOWN, in.id), in.kind, name, in.cause, time, nanos));
    }
  }

  private void reportPause(CompletedPause pause) {
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).pauseEnded(pause);
    }
  }

  private void safepointEnded(Event.SafepointEnd end) {
    activity.safepoint(null);
    CompletedSafepoint safepoint = statistics.safepointEnded(end);
    for (int i = 0; safepoint != null && i < listeners.size(); i++) {
      listeners.get(i).safepointEnded(safepoint);
    }
    reportState(end.time());
  }

  private void summed(Event.Pauses pauses) {
    startNoLaterThan(pauses.time(), pauses.nanos());
    statistics.paused(pauses.time(), pauses.count(), pauses.nanos());
    if (pauses.kind() != null) {
      statistics.collected(pauses.kind(), pauses.time(), pauses.count());
    }
    if (pauses.count() == 1 && pauses.nanos() >= 0) {
      reportPause(
          new CompletedPause(UNKNOWN, pauses.kind(), "Pause", "", pauses.time(), pauses.nanos()));
    }
  }

  private void interrupt() {
    timer.open().clear();
    activity.safepoint(null);
    activity.deduplication(null);
    statistics.window().safepointsUnreported();
    reportState(NO_TIME);
  }

  private void startNoLaterThan(long time, long nanosBefore) {
    if (start == NO_TIME && time != NO_TIME) {
      start = time - Math.max(0, nanosBefore);
      listeners.forEach(listener -> listener.started(start));
    }
  }

  /** Converts a time on the model's clock to the wall clock, or returns unknown. */
  public synchronized long epochMillis(long time) {
    return wallClock == null || time == NO_TIME
        ? UNKNOWN
        : wallClock.epochMillis() + (time - wallClock.time()) / 1_000_000;
  }

  private void reportState(long time) {
    if (stateListener != null) {
      reportState(activity.now(time, false));
    }
  }

  private void reportState(CurrentActivity now) {
    if (stateListener != null
        && (now.state() != reportedState.state() || now.paused() != reportedState.paused())) {
      CurrentActivity before = reportedState;
      reportedState = now;
      stateListener.stateChanged(before, now);
    }
  }
}
