package io.github.gcphase.internal.source.dedup;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.source.notification.CollectorBean;
import io.github.gcphase.internal.source.notification.GcNotification;
import io.github.gcphase.internal.source.notification.GcNotificationQueue;
import io.github.gcphase.internal.source.notification.NotificationTranslator;
import java.util.LinkedList;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A pause can arrive twice: from the GC log and as a JMX notification. The log is more precise, so
 * the notification is used only if the log missed that pause.
 */
final class PauseDeduplicator {
  private final GcNotificationQueue notifications;
  private final Consumer<Event> sink;
  private final NotificationTranslator translator;
  private final LoggedPauseRanges logged = new LoggedPauseRanges();
  private final LoggedPauseRanges loggedCycles = new LoggedPauseRanges();

  /** Not an ArrayDeque, which loses its elements if memory runs out as it grows. */
  @SuppressWarnings("JdkObsolete")
  private final Queue<GcNotification> pending = new LinkedList<>();

  private long pausesInCurrentLog;

  /** The ordinal up to which pauses were counted as lost when a log failed. */
  private long countedAsLost;

  /** Stays true if an OutOfMemoryError is thrown while the oldest notification is emitted. */
  private boolean emitting;

  PauseDeduplicator(GcNotificationQueue notifications, Consumer<Event> sink) {
    this.notifications = notifications;
    this.sink = sink;
    translator = new NotificationTranslator(sink);
  }

  void takeNotifications(long now) {
    notifications.drainTo(pending, now);
  }

  @Nullable GcNotification oldestPending() {
    return pending.peek();
  }

  /** A log has started, when the JVM had counted this many pauses and cycles. */
  void logStarted(long jvmPauses, long jvmCycles) {
    logged.open(jvmPauses);
    loggedCycles.open(jvmCycles);
    pausesInCurrentLog = 0;
    interrupt();
  }

  /** This many pauses have been parsed from the current log by now. */
  void logParsed(long pauses) {
    if (pauses != pausesInCurrentLog) {
      logged.extend(pauses - pausesInCurrentLog, notifications.jvmPauses());
      pausesInCurrentLog = pauses;
    }
  }

  /** The current log is read no further. Returns how many pauses are missing from it. */
  long logEnded(long pauses) {
    logParsed(pauses);
    interrupt();
    long cycles = notifications.jvmCycles();
    countedAsLost = notifications.jvmPauses();
    long missing = countedAsLost - logged.lastLogged();
    if (missing <= 0) {
      loggedCycles.extendTo(cycles);
    }
    return missing;
  }

  /**
   * Drops the duplicates and emits the other notifications, in order. While a log is in use, it
   * stops at the first pause that may still appear there.
   */
  void flush(boolean logging) {
    for (GcNotification next = pending.peek();
        next != null && (!logging || next.ordinal() <= logged.lastLogged());
        next = pending.peek()) {
      if (next.bean().countsPauses()) {
        flushPauses(next, logging);
      } else {
        flushCycles(next, logging);
      }
    }
  }

  private void flushCycles(GcNotification notification, boolean logging) {
    if (logging) {
      // The log has the pauses before this entry, and so every cycle since the log began.
      loggedCycles.extendTo(notification.cycleOrdinal());
    }
    long unlogged = loggedCycles.unlogged(notification.cycleOrdinal(), notification.count());
    pending.remove();
    loggedCycles.dropUpTo(notification.cycleOrdinal());
    if (unlogged > 0) {
      translator.emit(notification, unlogged);
    }
  }

  private void flushPauses(GcNotification notification, boolean logging) {
    if (emitting) {
      // Some of its events were recorded, but not the pause, which comes last. Emit only that.
      interrupt();
      notification = notification.withoutDetail();
    }
    long unlogged = logged.unlogged(notification.ordinal(), notification.count());
    if (unlogged > 0) {
      emitting = true;
      if (logging && notification.bean().role() == CollectorBean.Role.PAUSES) {
        // The rest of its cycle is in the log.
        boolean timed = unlogged == notification.count() && notification.bean().timesPauses();
        sink.accept(
            new Event.Pauses(
                null, unlogged, notification.time(), timed ? notification.nanos() : UNKNOWN));
      } else {
        translator.emit(notification, unlogged);
      }
    }
    emitting = false;
    pending.remove();
    logged.dropUpTo(notification.ordinal());
    long lost = Math.min(unlogged, notification.ordinal() - countedAsLost);
    if (lost > 0 && notification.lacksDetail() && notifications.isSupported()) {
      sink.accept(new Event.Lost(lost));
    }
  }

  private void interrupt() {
    translator.reset();
    sink.accept(new Event.Interrupted());
  }
}
