package io.github.gcphase.internal.source.dedup;

import com.google.common.base.Ticker;
import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.engine.Source;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.source.notification.GcNotification;
import io.github.gcphase.internal.source.notification.GcNotificationQueue;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * The GC events of this JVM: from its GC log while that works, and otherwise from notifications. An
 * OutOfMemoryError may be thrown anywhere in a drain, and the next drain continues from there.
 */
public final class LocalSource implements Source {
  /**
   * An attempt takes about a millisecond, and is repeated only if a pause or cycle ends inside it.
   */
  private static final int START_ATTEMPTS = 20;

  private final GcNotificationQueue notifications;
  private final GcLog log;
  private final Consumer<Event> sink;
  private final Ticker clock;
  private final PauseDeduplicator deduplicator;
  private final LogWatchdog watchdog;
  private final String fallback;
  private Detail detail;

  /** Whether the log is on and is being read. */
  private boolean logging;

  /** Why the log has failed or is missing; empty if all is well. */
  private String failure = "";

  /** The last time that the log had every pause that the JVM had counted. */
  private long logCompleteAt;

  private volatile long drainedCollections;
  private volatile boolean pendingWork;
  private LongConsumer beforeEvents = now -> {};
  private LongConsumer afterEvents = now -> {};

  /**
   * Subscribes to the notifications, and starts the log unless detail is OFF.
   *
   * @param sink must not throw once it has recorded a pause, or that pause is counted twice
   */
  public LocalSource(
      GcNotificationQueue notifications,
      GcLog log,
      Options options,
      Consumer<Event> sink,
      Ticker clock) {
    this.notifications = notifications;
    this.log = log;
    this.sink = sink;
    this.clock = clock;
    detail = options.detail();
    deduplicator = new PauseDeduplicator(notifications, sink);
    watchdog = new LogWatchdog(clock.read());
    fallback =
        notifications.isSupported()
            ? "notifications"
            : "the JVM's counters (it sends no GC notifications)";
    try {
      sink.accept(new Event.CollectorName(notifications.collectorName()));
      // Subscribing is quicker than starting the log, but notifications have whole milliseconds.
      // So it comes first only if no collection may be left out.
      if (options.sinceJvmStart()) {
        notifications.start(true);
      }
      if (detail != Detail.OFF) {
        startLog(clock.read());
      }
      if (!options.sinceJvmStart()) {
        notifications.start(false);
      }
      notifications.renewSubscription(logging);
      sink.accept(new Event.HeapInUse(HeapGuard.heapInUse()));
      if (!logging && !notifications.countsPauses()) {
        sink.accept(new Event.PausesUnreported());
      }
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  /** Runs two samplers with the time: now, and before and after the GC events of each drain. */
  public void sampleWithEachDrain(LongConsumer before, LongConsumer after) {
    beforeEvents = before;
    afterEvents = after;
    before.accept(clock.read());
    after.accept(clock.read());
  }

  @Override
  public void drain(long now) {
    drainedCollections = notifications.jvmCollections();
    sink.accept(new Event.WallClock(now, System.currentTimeMillis()));
    beforeEvents.accept(now);
    // Taken before the log is read, so that the log already has these pauses.
    deduplicator.takeNotifications(now);
    if (logging && failure.isEmpty()) {
      try {
        readLog(now);
      } catch (IOException e) {
        fail(e);
      }
    }
    if (logging && (!failure.isEmpty() || detail == Detail.OFF)) {
      endLog(now);
    }
    if (!logging) {
      discardLog();
      deduplicator.flush(false);
      if (detail != Detail.OFF && watchdog.nanosUntilRetry(now) == 0) {
        startLog(now);
      }
    }
    notifications.renewSubscription(logging && now - logCompleteAt < LogWatchdog.GRACE_NANOS);
    pendingWork = deduplicator.oldestPending() != null || (!logging && detail != Detail.OFF);
    afterEvents.accept(clock.read());
  }

  @Override
  public boolean isInHost() {
    return true;
  }

  @Override
  public long newCollections() {
    return notifications.jvmCollections() - drainedCollections;
  }

  @Override
  public boolean hasPendingWork() {
    return pendingWork;
  }

  @Override
  public boolean isReadOnDemand() {
    return notifications.collector() == Collector.EPSILON;
  }

  @Override
  public void onFailure(BiConsumer<String, Throwable> handler) {
    notifications.onFailure(handler);
  }

  @Override
  public Detail detail() {
    return detail;
  }

  @Override
  public void setDetail(Detail wanted) {
    drain(clock.read());
    // Subscribed before the log ends, so that no pause falls between the two.
    notifications.renewSubscription(logging && wanted != Detail.OFF);
    try {
      if (!logging) {
        watchdog.reset(clock.read());
      } else if (wanted != Detail.OFF) {
        log.setDetail(wanted);
      }
    } catch (IOException e) {
      fail(e);
    }
    detail = wanted;
    drain(clock.read());
  }

  @Override
  public Status currentStatus() {
    if (logging && failure.isEmpty()) {
      return Status.ok(fallback + " and the " + log.description());
    }

    String limits =
        !notifications.countsPauses()
            ? "; this collector's beans do not report pauses"
            : notifications.collector() == Collector.ZGC
                ? "; ZGC's pauses are counted but not timed"
                : notifications.collector() == Collector.G1 && !notifications.countsMarkPauses()
                    ? "; G1's Remark and Cleanup are not seen"
                    : "";
    return detail == Detail.OFF
        ? Status.ok(fallback + " only, as detail is OFF" + limits)
        : Status.degraded(fallback + " only; no " + log.name() + ": " + failure + limits);
  }

  @Override
  public void close() {
    logging = false;
    failure = "the monitor is closed";
    notifications.close();
    discardLog();
    sink.accept(new Event.Interrupted());
  }

  private void startLog(long now) {
    watchdog.attempting(now);
    try {
      failure = "it failed to start, as when memory runs out";
      long jvmPauses = -1;
      long jvmCycles = 0;
      for (int i = 0; i < START_ATTEMPTS && jvmPauses < 0; i++) {
        jvmCycles = notifications.jvmCycles();
        jvmPauses = log.start(detail, notifications::jvmPauses);
        // A cycle ends outside a pause, and one that ended meanwhile may or may not be in the log.
        jvmPauses = notifications.jvmCycles() == jvmCycles ? jvmPauses : -1;
      }
      if (jvmPauses < 0) {
        throw new IOException("collections left no time to start it");
      }
      deduplicator.logStarted(jvmPauses, jvmCycles);
      log.started(now);
      failure = "";
      logging = true;
      logCompleteAt = now;
    } catch (IOException | SecurityException e) {
      fail(e);
      discardLog();
    }
  }

  private void readLog(long now) throws IOException {
    // Pauses from before the log's start must be recorded before those in it.
    deduplicator.logParsed(log.pauses());
    deduplicator.flush(true);
    log.drain(now, detail == Detail.OFF);
    deduplicator.logParsed(log.pauses());
    deduplicator.flush(true);
    GcNotification missing = deduplicator.oldestPending();
    if (missing == null || detail == Detail.OFF) {
      logCompleteAt = now;
      return;
    }
    // A notification arrives after its pause, so that pause's lines precede any later line.
    if (!missing.isFromCounters() && log.hasLineAfter(missing.time())) {
      throw new IOException("pauses are missing from it (no space for a while)");
    }
    LogWatchdog.checkNotOverdue(missing.time(), now);
  }

  private void endLog(long now) {
    long missing = deduplicator.logEnded(log.pauses());
    if (!failure.isEmpty()) {
      sink.accept(new Event.Lost(Math.max(1, missing)));
      watchdog.failed(now);
    }
    logging = false;
  }

  private void fail(Exception cause) {
    failure = String.valueOf(cause.getMessage());
    DebugLog.print("following the GC log", cause);
  }

  private void discardLog() {
    try {
      log.discard();
    } catch (IOException e) {
      // The next drain tries again, and the next start removes a folder that is left.
    }
  }
}
