package io.github.gcphase.internal.source.notification;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.WorkerTimes;
import io.github.gcphase.internal.source.notification.GcNotification.Memory;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Turns GC notifications into events. The event that records a pause is always emitted last. */
public final class NotificationTranslator {
  /** Not a switch, whose hidden class would be initialised when memory may have run out. */
  private static final Map<Kind, String> NAMES =
      Map.of(
          Kind.YOUNG,
          "Pause Young",
          Kind.FULL,
          "Pause Full",
          Kind.DEGENERATED,
          "Pause Degenerated GC");

  private final Consumer<Event> sink;

  /** The cycles that have had a pause and have not ended. */
  private final Set<Kind> open = EnumSet.noneOf(Kind.class);

  /** Shenandoah counts a degenerated or full collection once as a pause and once as a cycle. */
  private boolean cycleWasPause;

  public NotificationTranslator(Consumer<Event> sink) {
    this.sink = sink;
  }

  /** Emits a notification, or only this many of the collections that it sums up. */
  public void emit(GcNotification notification, long count) {
    CollectorBean bean = notification.bean();
    long nanos =
        count == notification.count()
                && (bean.countsPauses()
                    ? bean.timesPauses()
                    : bean.role() == CollectorBean.Role.CYCLES)
            ? notification.nanos()
            : UNKNOWN;
    if (!bean.countsPauses()) {
      cycles(notification, count, nanos);
    } else if (count > 1 || notification.isFromCounters() || bean.kind() == Kind.CONCURRENT_MARK) {
      reclaimed(notification);
      sink.accept(
          new Event.Pauses(
              bean.role() == CollectorBean.Role.COLLECTIONS ? bean.kind() : null,
              count,
              notification.time(),
              nanos));
    } else if (bean.role() == CollectorBean.Role.COLLECTIONS) {
      collection(notification, bean.kind(), nanos);
    } else {
      pauseInCycle(notification, nanos);
    }
  }

  /** Forgets the open cycles, when the source switches between the log and notifications. */
  public void reset() {
    open.clear();
    cycleWasPause = false;
  }

  private void collection(GcNotification notification, Kind kind, long nanos) {
    String name = NAMES.getOrDefault(kind, "Pause");
    if (notification.bean().collector() == Collector.G1) {
      sink.accept(
          new Event.Add(
              Stat.HUMONGOUS_TRIGGERED,
              notification.cause().equals("G1 Humongous Allocation") ? 1 : 0));
    }
    Memory memory = notification.memory();
    if (kind == Kind.YOUNG && memory.oldAfter() >= 0) {
      sink.accept(
          new Event.Add(Stat.PROMOTED_BYTES, Math.max(0, memory.oldAfter() - memory.oldBefore())));
    }
    reclaimed(notification);
    sink.accept(new Event.Begin(id(kind), kind, name, notification.cause(), NO_TIME, false));
    memoryDetail(memory);
    sink.accept(
        new Event.End(
            id(kind),
            notification.time(),
            nanos,
            notification.memory().heapBefore(),
            notification.memory().heapAfter()));
  }

  private void pauseInCycle(GcNotification notification, long nanos) {
    boolean degenerated = notification.action().equals("Degenerated GC");
    if (notification.bean().collector() == Collector.SHENANDOAH) {
      sink.accept(new Event.Add(Stat.DEGENERATED, degenerated ? 1 : 0));
    }
    if (degenerated || notification.action().equals("Full GC")) {
      cycleWasPause = true;
      collection(notification, degenerated ? Kind.DEGENERATED : Kind.FULL, nanos);
      return;
    }
    Kind kind = begin(notification);
    String name =
        notification.action().startsWith("end of") ? "Pause" : "Pause " + notification.action();
    sink.accept(
        new Event.PhaseReport(
            id(kind), name, true, 0, notification.time(), nanos, WorkerTimes.NONE));
  }

  private void cycles(GcNotification notification, long count, long nanos) {
    for (long i = cycleWasPause ? 1 : 0; i < count; i++) {
      Kind kind = begin(notification);
      open.remove(kind);
      memoryDetail(notification.memory());
      sink.accept(
          new Event.End(
              id(kind),
              notification.time(),
              notification.count() == 1 ? nanos : UNKNOWN,
              notification.memory().heapBefore(),
              notification.memory().heapAfter()));
    }
    cycleWasPause = false;
  }

  private Kind begin(GcNotification notification) {
    Kind kind = notification.bean().kind();
    if (open.add(kind)) {
      sink.accept(
          new Event.Begin(
              id(kind), kind, "Concurrent Cycle", notification.cause(), NO_TIME, false));
    }
    return kind;
  }

  private void memoryDetail(Memory memory) {
    if (memory.committed() > 0) {
      sink.accept(new Event.HeapDetail(memory.committed(), memory.oldBefore(), memory.oldAfter()));
    }
    if (memory.metaspace() > 0) {
      sink.accept(
          new Event.MemoryUse(
              MemoryArea.METASPACE, memory.metaspace(), memory.metaspaceCommitted(), UNKNOWN));
    }
  }

  private void reclaimed(GcNotification notification) {
    if (notification.memory().heapBefore() >= 0) {
      sink.accept(
          new Event.Reclaimed(
              notification.memory().heapBefore() - notification.memory().heapAfter(),
              notification.memory().heapAfter()));
    }
  }

  /** Notifications carry no GC id, and one collection of a kind is open at a time. */
  @SuppressWarnings("EnumOrdinal")
  private static long id(Kind kind) {
    return -2L - kind.ordinal();
  }
}
