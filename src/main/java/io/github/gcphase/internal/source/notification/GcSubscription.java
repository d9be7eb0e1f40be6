package io.github.gcphase.internal.source.notification;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.engine.HeapGuard;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;

/**
 * Subscribes to GC notifications only while the GC log cannot replace them. The JVM allocates about
 * 20 KB to build each one. In a full heap that fails after full collections, each of which queues
 * another notification, without end. Unsubscribing also allocates, so it must be done before the
 * heap is full.
 *
 * <p>A heap can fill before the JVM has delivered its first notification. So a thread waits for a
 * weak reference, which the JVM enqueues as soon as a collection ends.
 */
final class GcSubscription {
  private static final long RETRY_NANOS = MILLISECONDS.toNanos(750);
  private static final String UNSUBSCRIBING = "unsubscribing from GC notifications";

  private final Runnable subscribe;
  private final Runnable unsubscribe;
  private final BiConsumer<String, Throwable> onFailure;
  private final HeapGuard heap = HeapGuard.ofThisJvm();
  private final ReferenceQueue<Object> cleared = new ReferenceQueue<>();
  private final Thread thread = Daemons.thread("gcphase-heap", this::run);
  private volatile boolean active;
  private volatile boolean closed;

  /** {@code unsubscribe} must be harmless when repeated. */
  GcSubscription(
      Runnable subscribe, Runnable unsubscribe, BiConsumer<String, Throwable> onFailure) {
    this.subscribe = subscribe;
    this.unsubscribe = unsubscribe;
    this.onFailure = onFailure;
  }

  synchronized void start() {
    begin();
    thread.start();
  }

  boolean isActive() {
    return active;
  }

  /** Ends or begins the subscription, and returns whether it has begun. */
  synchronized boolean renew(boolean logHealthy) {
    if (logHealthy) {
      end();
    } else if (!active && !closed && heap.measuresRoom()) {
      begin();
      return true;
    }
    return false;
  }

  synchronized void afterCollection() {
    if (active && !heap.measuresRoom()) {
      end();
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

  private void begin() {
    // An OutOfMemoryError may have left some of the beans subscribed.
    unsubscribe.run();
    active = true;
    LockSupport.unpark(thread);
    subscribe.run();
  }

  private void end() {
    if (active) {
      unsubscribe.run();
      active = false;
    }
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
        LockSupport.parkNanos(RETRY_NANOS);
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
