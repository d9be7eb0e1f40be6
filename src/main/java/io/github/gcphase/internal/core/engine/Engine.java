package io.github.gcphase.internal.core.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Ticker;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.Detail;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.engine.HeapGuard.State;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CurrentActivity;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.ModelListener;
import io.github.gcphase.internal.core.options.DebugLog;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Drains a source into a model: before each read, and on the reader thread in between. */
public final class Engine implements AutoCloseable {
  /** A getter waits a second for the lock, in steps, so that a GC pause uses up only one step. */
  private static final int LOCK_WAIT_STEPS = 20;

  private static final long LOCK_STEP_MILLIS = 50;
  private static final long STALL_WAIT_NANOS = SECONDS.toNanos(1);
  private static final long STALL_POLL_NANOS = MILLISECONDS.toNanos(2);
  private static final long CLOSE_WAIT_SECONDS = 5;
  private static final long READING_INTERVAL_NANOS = SECONDS.toNanos(1);

  /** Wording the findings costs as much as ten collections, so it is rarely done for no client. */
  private static final long FINDING_AGE_NANOS = SECONDS.toNanos(10);

  private static final String DRAINING = "reading GC events";
  private static final String SNAPSHOT = "taking a snapshot";
  private static final Status STALE = Status.degraded("the figures may be old");
  private static final Status FAILED = STALE.and("reading new ones failed");
  private static final Status HEAP_FULL =
      STALE.and("the heap is nearly full, so reading waits until there is room");
  private static final Status BUSY = STALE.and("reading the GC log is taking long");
  private static final Status CLOSED = Status.degraded("the monitor is closed");

  /** Copies of the last reading for each DEGRADED status, made in advance for a full heap. */
  private record Last(long time, Reading fresh, Reading failed, Reading heapFull, Reading busy) {}

  private final Analysis analysis;
  private final Model model;
  private final Ticker clock;
  private final ReaderThread reader = new ReaderThread(this);
  private final ReentrantLock lock = new ReentrantLock();
  private final Source source;
  private final @Nullable HeapGuard heap;
  private volatile Last last;
  private volatile boolean stuck;
  private volatile boolean drainFailed;
  private volatile @Nullable Throwable lastError;
  private volatile String lastErrorDoing = "";
  private volatile Runnable afterDrain = () -> {};
  private volatile boolean closed;
  private volatile Endings endings = Endings.UNKNOWN;
  private final Map<String, String> samples = new ConcurrentSkipListMap<>();

  /** Used only while the lock is held. */
  private boolean sourceClosed;

  /**
   * Makes an engine, whose thread waits for {@link #start}.
   *
   * @param source makes the source, given what to call when it has new events
   */
  public Engine(Analysis analysis, Ticker clock, Function<Runnable, Source> source) {
    this.analysis = analysis;
    model = analysis.model();
    this.clock = clock;
    this.source = source.apply(reader::wake);
    heap = this.source.isInHost() ? HeapGuard.ofThisJvm() : null;
    this.source.onFailure(this::recordFailure);
    last = snapshot(Units.NO_TIME, 0);
    // A class whose initialiser runs out of memory is unusable for good.
    try {
      MethodHandles.lookup().ensureInitialized(DebugLog.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("DebugLog is not public", e);
    }
  }

  public void start() {
    reader.start();
  }

  public Analysis analysis() {
    return analysis;
  }

  public Model model() {
    return model;
  }

  /** The time on the model's clock. */
  public long now() {
    return clock.read();
  }

  /** Returns a fresh reading, or else the last one with a status that says so. Never throws. */
  public Reading read() {
    return read(0);
  }

  /**
   * Like {@link #read}, but gives a heap that has only just become full a second to make room. ZGC
   * clears soft references at an allocation stall too, which ends with its cycle.
   */
  public Reading readForClient() {
    long began = System.nanoTime();
    while (heap != null
        && heap.state() == State.FULL
        && heap.clearedSoftReferencesWithin(STALL_WAIT_NANOS)
        && System.nanoTime() - began < STALL_WAIT_NANOS) {
      LockSupport.parkNanos(STALL_POLL_NANOS);
    }
    return read();
  }

  private Reading read(long maxFindingAgeNanos) {
    try {
      if (heapState() == State.FULL) {
        return last.heapFull;
      }
      long called = clock.read();
      if (!lockBriefly()) {
        // Other getters may have kept the lock, and taken readings meanwhile.
        return last.time != Units.NO_TIME && last.time - called > 0 ? last.fresh : last.busy;
      }
      try {
        last = snapshot(drain(), maxFindingAgeNanos);
        return last.fresh;
      } finally {
        lock.unlock();
      }
    } catch (RuntimeException | Error e) {
      recordFailure(SNAPSHOT, e);
      return last.failed;
    }
  }

  /** Brings the model up to date if that is possible now, and returns the current activity. */
  @CanIgnoreReturnValue
  public CurrentActivity refresh() {
    if (heapState() == State.FULL || !lockBriefly()) {
      return last.fresh.snapshot().now();
    }
    try {
      return model.now(drain());
    } finally {
      lock.unlock();
    }
  }

  /** Records an event that is not the source's, after those that the source has by now. */
  public void send(Event event) {
    refresh();
    model.accept(event);
  }

  /** Names the code that a sample found for a finding. */
  public void setSuspects(String code, String suspects) {
    synchronized (model) {
      analysis.findings().setSuspects(code, suspects);
    }
  }

  /** Keeps the latest result of a kind of sample, such as {@code leakSuspects}, for the record. */
  public void setSample(String name, String text) {
    samples.put(name, text);
  }

  public Map<String, String> samples() {
    return Map.copyOf(samples);
  }

  /** Shows in the next reading. */
  public void setEndings(Endings earlier) {
    endings = earlier;
  }

  public void setDetail(Detail detail) {
    requireNonNull(detail, "detail");
    lock.lock();
    try {
      if (!closed) {
        source.setDetail(detail);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Whether work that takes much heap must not begin. Allocates nothing; for any thread. */
  public boolean isHeapNearlyFull() {
    return heapState().isAtLeast(State.NEARLY_FULL);
  }

  /** See {@link Source#isReadOnDemand}. */
  public boolean isReadOnDemand() {
    return source.isReadOnDemand();
  }

  /**
   * Keeps a caught exception for {@code Status}. Allocates nothing.
   *
   * @param doing such as "reading GC events"
   */
  public void recordFailure(String doing, Throwable caught) {
    // HotSpot reuses one OutOfMemoryError, and try-with-resources wraps one that it meets twice.
    Throwable failure = caught.getCause() instanceof OutOfMemoryError cause ? cause : caught;
    lastErrorDoing = doing;
    lastError = failure;
    DebugLog.print(doing, failure);
    if (heap != null && failure instanceof OutOfMemoryError) {
      heap.allocationFailed();
    }
  }

  /** Sets what the reader thread does after each drain, outside the lock. */
  public void afterDrain(Runnable work) {
    afterDrain = work;
  }

  /** Sets the model's listener. While there is one, events are drained without batching. */
  public void observe(@Nullable ModelListener listener) {
    // A new listener must not receive earlier events.
    refresh();
    model.observe(listener);
    reader.setHasListener(listener != null);
  }

  @Override
  public void close() {
    closed = true;
    reader.stop();
    // Bounded, so that a stuck disk cannot keep the host from exiting.
    if (Uninterruptibles.tryLockUninterruptibly(lock, CLOSE_WAIT_SECONDS, SECONDS)) {
      closeSourceAndUnlock();
      reader.join(CLOSE_WAIT_SECONDS);
    }
  }

  Source source() {
    return source;
  }

  boolean hasFailed() {
    return drainFailed;
  }

  State heapState() {
    return heap == null ? State.ROOM : heap.state();
  }

  /** One step of the reader thread. Returns whether a collection is running. */
  boolean drainInBackground() {
    try {
      boolean busy = false;
      if (!source.isReadOnDemand() && !closed) {
        // The last reading is kept recent, since it is all that a getter has in a full heap.
        boolean due =
            last.time == Units.NO_TIME || clock.read() - last.time > READING_INTERVAL_NANOS;
        busy = (due ? read(FINDING_AGE_NANOS).snapshot().now() : refresh()).state() != GcState.IDLE;
      }
      // The phase beans take 250 KB, so with little room they wait for a client to read the bean.
      if (!closed && heapState() == State.ROOM) {
        afterDrain.run();
      }
      return busy;
    } catch (RuntimeException | Error e) {
      drainFailed(e);
      return false;
    }
  }

  /** For a close that could not wait for the lock. */
  void closeSourceWhenFree() {
    lock.lock();
    closeSourceAndUnlock();
  }

  private void closeSourceAndUnlock() {
    try {
      if (!sourceClosed) {
        source.close();
        sourceClosed = true;
      }
    } finally {
      lock.unlock();
    }
  }

  private boolean lockBriefly() {
    long readAt = last.time;
    // A client that reads attributes one by one must not wait a second for each.
    for (int i = stuck ? 1 : LOCK_WAIT_STEPS; i > 0; i--) {
      if (Uninterruptibles.tryLockUninterruptibly(lock, LOCK_STEP_MILLIS, MILLISECONDS)) {
        stuck = false;
        return true;
      }
    }
    // If others took readings meanwhile, the lock is only contended.
    stuck = last.time == readAt;
    return false;
  }

  /** Returns a time that is after every event drained. */
  private long drain() {
    try {
      if (!closed) {
        source.drain(clock.read());
      }
      drainFailed = false;
    } catch (RuntimeException | Error e) {
      drainFailed(e);
    }
    return clock.read();
  }

  /** Allocates nothing. Consecutive failures count as one lost event. */
  private void drainFailed(Throwable failure) {
    recordFailure(DRAINING, failure);
    if (!drainFailed) {
      drainFailed = true;
      model.accept(ModelSink.LOST);
    }
  }

  private Last snapshot(long time, long maxFindingAgeNanos) {
    Reading reading = analysis.read(time, source.detail(), FAILED, maxFindingAgeNanos);
    Reading failed = reading.with(withError(FAILED), endings);
    return new Last(
        time,
        drainFailed ? failed : reading.with(withError(status()), endings),
        failed,
        reading.with(HEAP_FULL, endings),
        reading.with(BUSY, endings));
  }

  private Status status() {
    Status status = source.currentStatus();
    return closed && status.isOk() ? CLOSED : status;
  }

  private Status withError(Status status) {
    Throwable error = lastError;
    return error == null ? status : status.and("last error: " + lastErrorDoing + ": " + error);
  }
}
