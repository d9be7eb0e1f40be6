package io.github.gcphase.internal.source.notification;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.event.MemoryArea;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;

/**
 * Decides when to be subscribed to GC notifications. The JVM allocates about 20 KB to build each
 * one. In a full heap that fails after full collections, each of which queues another notification,
 * without end. Unsubscribing also allocates, so it must be done before the heap is full.
 *
 * <p>A heap can fill before the JVM has delivered its first notification. So a thread waits for a
 * weak reference, which the JVM enqueues as soon as a collection ends.
 */
final class GcSubscription {
  /** Closer collections are frequent, and building their notifications is most of our cost. */
  private static final long FREQUENT_NANOS = MILLISECONDS.toNanos(750);

  /** The subscription is renewed after this long with at most one collection a second. */
  private static final int QUIET_SECONDS = 3;

  /** It ends if this many more collections like the last would bring the heap to the limit. */
  private static final int COLLECTIONS_AHEAD = 4;

  private static final double HEAP_LIMIT = 0.9;
  private static final double RENEWAL_LIMIT = 0.8;
  private static final long RENEWAL_DELAY_NANOS = MILLISECONDS.toNanos(500);

  private static final String UNSUBSCRIBING = "unsubscribing from GC notifications";

  private final Runnable subscribe;
  private final Runnable unsubscribe;
  private final LongSupplier collections;
  private final Runnable wake;
  private final BiConsumer<String, Throwable> onFailure;
  private final long maxHeapBytes = Runtime.getRuntime().maxMemory();
  private final List<MemoryPoolMXBean> heapPools =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP)
          .toList();
  private final ReferenceQueue<Object> cleared = new ReferenceQueue<>();
  private final Thread thread = Daemons.thread("gcphase-heap", this::run);
  private volatile boolean active;
  private volatile boolean closed;

  /** Whether the GC log has every pause, so that notifications only wake the reader. */
  private boolean logHealthy;

  private long heapBytes;
  private long count;
  private long countedAt;
  private long heapFillingAt;

  /** {@code unsubscribe} must be harmless when repeated. */
  GcSubscription(
      Runnable subscribe,
      Runnable unsubscribe,
      LongSupplier collections,
      Runnable wake,
      BiConsumer<String, Throwable> onFailure) {
    this.subscribe = subscribe;
    this.unsubscribe = unsubscribe;
    this.collections = collections;
    this.wake = wake;
    this.onFailure = onFailure;
  }

  synchronized void start() {
    long now = System.nanoTime();
    heapFillingAt = now - RENEWAL_DELAY_NANOS;
    begin(now);
    thread.start();
  }

  boolean isActive() {
    return active;
  }

  /** Subscribes again if the reason to stay unsubscribed is gone, and returns whether it did. */
  synchronized boolean renew(boolean isLogHealthy, long now) {
    logHealthy = isLogHealthy;
    if (active || closed) {
      return false;
    }
    if (logHealthy) {
      long seconds = (now - countedAt) / SECONDS.toNanos(1);
      if (seconds < QUIET_SECONDS) {
        return false;
      }
      long recent = collections.getAsLong() - count;
      count += recent;
      countedAt = now;
      if (recent > seconds) {
        return false;
      }
    }
    if (now - heapFillingAt < RENEWAL_DELAY_NANOS
        || heapAfterCollection() > maxHeapBytes * RENEWAL_LIMIT) {
      return false;
    }
    begin(now);
    return true;
  }

  /** Ends the subscription if collections are frequent or the heap is filling. */
  synchronized void afterCollection() {
    if (!active) {
      return;
    }
    long now = System.nanoTime();
    long used = heapAfterCollection();
    long more = collections.getAsLong() - count;
    long growth = more == 0 ? 0 : Math.max(0, used - heapBytes) / more;
    boolean frequent = more > 0 && (now - countedAt) / more < FREQUENT_NANOS;
    if (more > 0) {
      heapBytes = used;
      count += more;
      countedAt = now;
    }
    boolean filling = used + COLLECTIONS_AHEAD * growth > maxHeapBytes * HEAP_LIMIT;
    if (filling || (frequent && logHealthy)) {
      heapFillingAt = filling ? now : heapFillingAt;
      unsubscribe.run();
      active = false;
      wake.run();
    }
  }

  void close() {
    synchronized (this) {
      closed = true;
      active = false;
      thread.interrupt();
      unsubscribe.run();
    }
    Uninterruptibles.joinUninterruptibly(thread, 1, SECONDS);
  }

  /** Leaves out what has been allocated since the collection, which is mostly garbage. */
  private long heapAfterCollection() {
    long sum = 0;
    for (MemoryPoolMXBean pool : heapPools) {
      // A young collection does not update the old generation's collection usage.
      MemoryUsage usage =
          MemoryPools.area(pool.getName()) == MemoryArea.OLD_GENERATION
              ? pool.getUsage()
              : pool.getCollectionUsage();
      sum += usage == null ? 0 : usage.getUsed();
    }
    return sum;
  }

  private void begin(long now) {
    // An OutOfMemoryError may have left some of the beans subscribed.
    unsubscribe.run();
    heapBytes = heapAfterCollection();
    count = collections.getAsLong();
    countedAt = now - FREQUENT_NANOS;
    active = true;
    LockSupport.unpark(thread);
    subscribe.run();
  }

  private void run() {
    while (!closed) {
      try {
        if (active) {
          awaitCollection();
        } else if (!Thread.interrupted()) {
          LockSupport.park();
        }
      } catch (InterruptedException e) {
        // Closed, or the host interrupts every thread.
      } catch (RuntimeException | Error e) {
        onFailure.accept(UNSUBSCRIBING, e);
        // The heap is full. Try again: the JVM allocates notifications until the listener is gone.
        LockSupport.parkNanos(FREQUENT_NANOS);
      }
    }
  }

  private void awaitCollection() throws InterruptedException {
    afterCollection();
    if (active) {
      Reference<Object> garbage = new WeakReference<>(new Object(), cleared);
      try {
        cleared.remove();
      } finally {
        Reference.reachabilityFence(garbage);
      }
    }
  }
}
