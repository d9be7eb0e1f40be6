package io.github.gcphase.internal.source.notification;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.source.notification.GcNotification.Memory;
import java.lang.management.GarbageCollectorMXBean;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/**
 * Queues the notifications of the collector beans. Where some are missing, it queues the difference
 * in the bean's counters instead.
 */
public class GcNotificationQueue {
  private static final String TYPE = "com.sun.management.gc.notification";

  private static final String DECODING = "decoding a GC notification";

  /** About 400 KB at most. Collections past it are taken from the counters. */
  private static final int CAPACITY = 2048;

  /** How long to wait for a notification. Pauses do not count, since none is sent during them. */
  private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(3);

  private static final class BeanState {
    final GarbageCollectorMXBean mxBean;
    final CollectorBean bean;
    boolean subscribed;

    /** The bean's count and total time as of the last entry queued. The time may be unknown. */
    long count;

    long millis;

    /** A count whose notification has not arrived, and since when, not counting pause time. */
    long awaited;

    long awaitedSince;

    BeanState(GarbageCollectorMXBean mxBean, CollectorBean bean) {
      this.mxBean = mxBean;
      this.bean = bean;
    }

    boolean notifies() {
      return mxBean instanceof NotificationEmitter emitter
          && Arrays.stream(emitter.getNotificationInfo())
              .anyMatch(info -> List.of(info.getNotifTypes()).contains(TYPE));
    }
  }

  /** An array, because counting must not allocate an iterator. */
  private final BeanState[] beans;

  private final GcInfoDecoder decoder = new GcInfoDecoder();
  private final NotificationListener listener = this::handleNotification;
  private final GcSubscription subscription;
  private final CollectionTotals totals;
  private final Runnable wake;
  private final boolean supported;
  private volatile BiConsumer<String, Throwable> onFailure = DebugLog::print;

  /** Not an ArrayDeque, which loses its elements if memory runs out as it grows. */
  @GuardedBy("this")
  @SuppressWarnings("JdkObsolete")
  private final Queue<GcNotification> queue = new LinkedList<>();

  @GuardedBy("this")
  private long ordinal;

  @GuardedBy("this")
  private long cycleOrdinal;

  /** {@code classifier} is given each bean's name. */
  public GcNotificationQueue(
      List<GarbageCollectorMXBean> mxBeans,
      Function<String, CollectorBean> classifier,
      Runnable wake) {
    this.wake = wake;
    beans =
        mxBeans.stream()
            .map(mxBean -> new BeanState(mxBean, classifier.apply(mxBean.getName())))
            .toArray(BeanState[]::new);
    supported = Arrays.stream(beans).allMatch(BeanState::notifies);
    subscription = new GcSubscription(this::subscribe, this::unsubscribe, this::failed);
    totals =
        new CollectionTotals(
            Arrays.stream(beans)
                .filter(state -> state.bean.role() != CollectorBean.Role.PAUSES)
                .map(state -> state.mxBean)
                .toList(),
            Arrays.stream(beans).anyMatch(state -> state.bean.role() == CollectorBean.Role.CYCLES));
  }

  /** Sets where to report what was being done, and the exception. It must not allocate. */
  public void onFailure(BiConsumer<String, Throwable> handler) {
    onFailure = handler;
  }

  /** Subscribes, and optionally queues the collections that the beans have counted so far. */
  public synchronized void start(boolean withEarlier) {
    if (supported) {
      subscription.start();
    }
    for (BeanState state : beans) {
      long count;
      long millis;
      do {
        count = state.mxBean.getCollectionCount();
        millis = state.mxBean.getCollectionTime();
      } while (count != state.mxBean.getCollectionCount());
      if (count > 0) {
        add(state, count, millis * 1_000_000, GcNotification.EARLIER, "", Memory.NONE);
      }
      state.millis = millis;
    }
    if (!withEarlier) {
      queue.clear();
    }
  }

  /** Without the jdk.management module, the beans have counters but send no notifications. */
  public boolean isSupported() {
    return supported;
  }

  /** Subscribes only while the GC log may miss pauses, and the heap has room. */
  public void renewSubscription(boolean logHealthy) {
    if (supported && subscription.renew(logHealthy)) {
      catchUpFromCounters();
    }
  }

  public Collector collector() {
    return beans.length == 0 ? Collector.UNKNOWN : beans[0].bean.collector();
  }

  /** An unknown collector goes by the name of its first bean. */
  public String collectorName() {
    return collector() == Collector.UNKNOWN && beans.length > 0
        ? beans[0].bean.name()
        : collector().displayName();
  }

  /** Whether any bean is known to count pauses. */
  public boolean countsPauses() {
    return Arrays.stream(beans).anyMatch(state -> state.bean.countsPauses());
  }

  /** Whether G1's Remark and Cleanup are counted by a bean. */
  public boolean countsMarkPauses() {
    return Arrays.stream(beans).anyMatch(state -> state.bean.kind() == Kind.CONCURRENT_MARK);
  }

  /** The pauses that the JVM has counted by now. */
  public long jvmPauses() {
    return sum(true);
  }

  /** The same for concurrent cycles. */
  public long jvmCycles() {
    return sum(false);
  }

  /** The same for collections of any kind. Allocates nothing. */
  public long jvmCollections() {
    return totals.count();
  }

  public HeapGuard.Collections totals() {
    return totals;
  }

  /** Moves the notifications to the end of another queue, as far as it has room. */
  public synchronized void drainTo(Queue<GcNotification> target, long now) {
    if (subscription.isActive()) {
      for (BeanState state : beans) {
        checkForMissing(state, now);
      }
    } else {
      catchUpFromCounters();
    }
    while (!queue.isEmpty() && target.size() < CAPACITY) {
      target.add(queue.peek());
      queue.remove();
    }
  }

  public void close() {
    subscription.close();
  }

  private long sum(boolean pauses) {
    long sum = 0;
    for (BeanState state : beans) {
      sum +=
          state.bean.countsPauses() == pauses ? Math.max(0, state.mxBean.getCollectionCount()) : 0;
    }
    return sum;
  }

  private void subscribe() {
    for (BeanState state : beans) {
      ((NotificationEmitter) state.mxBean).addNotificationListener(listener, null, state);
      state.subscribed = true;
    }
  }

  private void unsubscribe() {
    for (BeanState state : beans) {
      try {
        if (state.subscribed) {
          ((NotificationEmitter) state.mxBean).removeNotificationListener(listener);
        }
      } catch (ListenerNotFoundException e) {
        // An OutOfMemoryError was thrown just after it was removed.
      }
      state.subscribed = false;
    }
  }

  /** Runs on a thread that every listener in the JVM shares, so it only queues. */
  private void handleNotification(Notification notification, Object handback) {
    try {
      subscription.afterCollection();
      if (notification.getType().equals(TYPE)) {
        enqueue((BeanState) handback, (CompositeData) notification.getUserData());
      }
      wake.run();
    } catch (RuntimeException | Error e) {
      // The JVM would print it. The collection is taken from the counters later.
      failed(DECODING, e);
    }
  }

  private void failed(String doing, Throwable failure) {
    onFailure.accept(doing, failure);
  }

  private synchronized void enqueue(BeanState state, CompositeData data) {
    CompositeData gcInfo = (CompositeData) data.get("gcInfo");
    long id = (Long) gcInfo.get("id");
    if (id <= state.count || queue.size() >= CAPACITY) {
      return;
    }
    long own = (Long) gcInfo.get("duration");
    long millis = state.mxBean.getCollectionTime();
    // When notifications lag, the bean's time already holds later collections.
    boolean latest = state.mxBean.getCollectionCount() == id;
    if (id > state.count + 1) {
      addFromCounters(state, id - 1, latest ? millis - own : UNKNOWN, "");
    }
    add(
        state,
        id,
        own * 1_000_000,
        (String) data.get("gcAction"),
        GcInfoDecoder.cause((String) data.get("gcCause")),
        decoder.memory(gcInfo));
    state.millis = latest ? millis : state.millis < 0 ? UNKNOWN : state.millis + own;
  }

  @GuardedBy("this")
  private void checkForMissing(BeanState state, long now) {
    long count = state.mxBean.getCollectionCount();
    if (count <= state.count) {
      return;
    }
    long running = now;
    for (BeanState other : beans) {
      running -= other.bean.countsPauses() ? other.mxBean.getCollectionTime() * 1_000_000 : 0;
    }
    if (state.awaited <= state.count) {
      state.awaited = count;
      state.awaitedSince = running;
    }
    if (running - state.awaitedSince > TIMEOUT_NANOS) {
      catchUpFromCounters(state, "");
    }
  }

  private synchronized void catchUpFromCounters() {
    for (BeanState state : beans) {
      catchUpFromCounters(state, GcNotification.UNSUBSCRIBED);
    }
  }

  @GuardedBy("this")
  private void catchUpFromCounters(BeanState state, String action) {
    long count = state.mxBean.getCollectionCount();
    long millis = state.mxBean.getCollectionTime();
    if (count > state.count && state.mxBean.getCollectionCount() == count) {
      addFromCounters(state, count, millis, action);
    }
  }

  @GuardedBy("this")
  private void addFromCounters(BeanState state, long count, long millis, String action) {
    boolean timed = state.millis >= 0 && millis >= state.millis;
    add(
        state,
        count,
        timed ? (millis - state.millis) * 1_000_000 : UNKNOWN,
        action,
        "",
        Memory.NONE);
    state.millis = millis;
  }

  /** The time is ours, because GcInfo's clock is tens of milliseconds off the log's. */
  @GuardedBy("this")
  private void add(
      BeanState state, long count, long nanos, String action, String cause, Memory memory) {
    long more = count - state.count;
    long pauses = ordinal + (state.bean.countsPauses() ? more : 0);
    long cycles = cycleOrdinal + (state.bean.countsPauses() ? 0 : more);
    queue.add(
        new GcNotification(
            state.bean, pauses, cycles, more, System.nanoTime(), nanos, action, cause, memory));
    ordinal = pauses;
    cycleOrdinal = cycles;
    state.count = count;
  }
}
