package io.github.gcphase.internal.core.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.core.engine.HeapGuard.State;
import java.util.concurrent.locks.LockSupport;

/**
 * The thread that drains an engine's source when nobody reads the bean. Its waits allocate nothing,
 * and each runs to a deadline, because a park can end early.
 */
final class ReaderThread {
  /** With no JMX listener, collections are read in batches, which costs less than one by one. */
  private static final long BATCH_NANOS = SECONDS.toNanos(1);

  /** A batch ends early at this many collections, long before the log could rotate away. */
  private static final int BATCH_SIZE = 64;

  /** The log holds 500 of G1's pauses, and logging one takes about a millisecond. */
  private static final long POLL_NANOS = MILLISECONDS.toNanos(500);

  /** For a listener, and while collections are frequent. */
  private static final long FAST_POLL_NANOS = MILLISECONDS.toNanos(200);

  /** Concurrent work starts and ends without a change in the JVM's counters. */
  private static final long BUSY_POLL_NANOS = MILLISECONDS.toNanos(20);

  private static final long HEAP_POLL_NANOS = MILLISECONDS.toNanos(50);

  /** The longest time between drains, unless the heap is full. */
  private static final long IDLE_NANOS = SECONDS.toNanos(10);

  /** The most collections that are left unread in a filling heap: half of what the log holds. */
  private static final int FILLING_COLLECTIONS = 256;

  private static final long SHORTEST_BACKOFF_NANOS = SECONDS.toNanos(2);
  private static final long LONGEST_BACKOFF_NANOS = MINUTES.toNanos(1);

  private final Engine engine;
  private final Thread thread = Daemons.thread("gcphase-reader", this::run);
  private volatile boolean hasListener;
  private volatile boolean stopped;

  ReaderThread(Engine engine) {
    this.engine = engine;
  }

  void start() {
    thread.start();
  }

  void wake() {
    if (hasListener) {
      LockSupport.unpark(thread);
    }
  }

  void setHasListener(boolean value) {
    hasListener = value;
    LockSupport.unpark(thread);
  }

  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
  }

  void join(long seconds) {
    if (Thread.currentThread() != thread) {
      Uninterruptibles.joinUninterruptibly(thread, seconds, SECONDS);
    }
  }

  private void run() {
    while (!stopped) {
      awaitRoom();
      long collections = engine.source().newCollections();
      long began = System.nanoTime();
      boolean busy = engine.drainInBackground();
      if (engine.hasFailed()) {
        backOff(System.nanoTime() - began);
      } else if (hasListener) {
        Daemons.park(collections > 0 || busy ? BUSY_POLL_NANOS : FAST_POLL_NANOS);
      } else {
        awaitBatch(busy, collections > BATCH_SIZE / 2 ? FAST_POLL_NANOS : POLL_NANOS);
      }
    }
    engine.closeSourceWhenFree();
  }

  /**
   * A filling heap may be about to run out. Shenandoah can take seconds to throw the
   * OutOfMemoryError that shows it, so the log is left to hold the events.
   */
  private void awaitRoom() {
    long latest = System.nanoTime() + IDLE_NANOS;
    while (!stopped) {
      boolean mayWait = isBefore(latest) && engine.source().newCollections() < FILLING_COLLECTIONS;
      if (!engine.heapState().isAtLeast(mayWait ? State.FILLING : State.FULL)) {
        return;
      }
      Daemons.park(HEAP_POLL_NANOS);
    }
  }

  /** Ends early in a full heap, where {@link #awaitRoom} does the waiting. */
  private void backOff(long failedNanos) {
    long nanos = Math.max(SHORTEST_BACKOFF_NANOS, 10 * failedNanos);
    long until = System.nanoTime() + Math.min(LONGEST_BACKOFF_NANOS, nanos);
    while (!stopped && isBefore(until) && engine.heapState() != State.FULL) {
      Daemons.park(FAST_POLL_NANOS);
    }
  }

  private void awaitBatch(boolean busy, long pollNanos) {
    Source source = engine.source();
    long batchEnd = System.nanoTime() + BATCH_NANOS;
    long until = busy || source.hasPendingWork() ? batchEnd : System.nanoTime() + IDLE_NANOS;
    while (mayWait(until)) {
      Daemons.park(pollNanos);
      long collections = source.newCollections();
      // The guard learns what a collection has left only if it is asked soon afterwards.
      if (collections > 0
          && (engine.heapState() == State.FULL
              || collections >= BATCH_SIZE
              || !isBefore(batchEnd))) {
        return;
      }
    }
  }

  private boolean mayWait(long until) {
    return !stopped && !hasListener && isBefore(until);
  }

  private static boolean isBefore(long time) {
    return System.nanoTime() - time < 0;
  }
}
