package io.github.gcphase.internal.core.engine;

import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * Says how full this JVM's heap is, for every part of gcphase that allocates in it. In a full heap
 * each allocation costs the host full collections and then fails, so asking allocates nothing.
 *
 * <p>The heap in use includes garbage, so it is judged by what collections leave of it. And a JVM
 * clears all soft references before it throws OutOfMemoryError, but otherwise keeps one that is
 * read often.
 */
public final class HeapGuard {
  /** In rising order. */
  public enum State {
    ROOM,
    /** The last collection left little room. */
    HIGH,
    /** A few more collections like the last would leave little room. What can wait should. */
    FILLING,
    /** There is little room, and collections take much of the time. */
    NEARLY_FULL,
    /** An allocation would probably fail. */
    FULL;

    public boolean isAtLeast(State other) {
      return compareTo(other) >= 0;
    }
  }

  /** The JVM's totals, read without allocating, and its memory pools. */
  public interface Collections {
    long count();

    long millis();

    /** What the last collection left in the heap. The JVM allocates an object for each pool. */
    long leftBytes();

    /** Whether the application allocates during a collection, as under ZGC and Shenandoah. */
    boolean areConcurrent();
  }

  /** Parallel runs out at 87% of the maximum, with its survivor spaces unused. */
  private static final double HIGH_SHARE = 0.85;

  /** G1 can run out at half, when each large array leaves half of its region unused. */
  private static final double HIGH_SHARE_AFTER_FAILURE = 0.4;

  /** Parallel gives up with a few percent of the old generation free, at its overhead limit. */
  private static final double FULL_SHARE = 0.95;

  /** Several times what a healthy JVM spends on collections. */
  private static final double COSTLY_TIME_SHARE = 0.25;

  private static final int COLLECTIONS_AHEAD = 4;
  private static final long MILLI = 1_000_000;

  /** A trend ends when no collection has continued it for this long. */
  static final long RECENT_NANOS = 1000 * MILLI;

  /** Until collections can be counted, this much time stands for one. */
  private static final long UNCOUNTED_NANOS = 200 * MILLI;

  /** If the heap in use does not fall, yet shows some room, allocation is tried after this long. */
  static final long RETRY_NANOS = 60_000 * MILLI;

  private static final HeapGuard THIS_JVM =
      new HeapGuard(Runtime.getRuntime().maxMemory(), System.nanoTime(), heapInUse());

  private final long maxBytes;

  /** Enough for a drain, and at least one of G1's regions or ZGC's small pages. */
  private final long roomBytes;

  private @Nullable Collections collections;

  // As of the first look at the heap after the last collection.
  private long collectedAt;
  private long count = -1;
  private long millis;
  private boolean costly;

  /** At least what the last collection left, since a look also sees what was allocated later. */
  private long collectedBytes;

  /** What {@link #collectedBytes} was before the last collections. */
  private long earlierBytes;

  /** How many those were, or zero if that is not known. */
  private double collectionsBetween;

  // Since the soft reference was found cleared.
  private SoftReference<Object> softReference = new SoftReference<>(new Object());
  private boolean everCleared;
  private boolean exhausted;
  private long exhaustedAt;
  private long peakBytes;
  private boolean allocationFailed;

  HeapGuard(long maxBytes, long now, long usedBytes) {
    this.maxBytes = maxBytes;
    roomBytes = Math.max(2 << 20, Math.min(32 << 20, maxBytes / 50));
    collectedAt = now;
    collectedBytes = usedBytes;
    // The first call of a method may link classes, which allocates.
    boolean unused = judge(now, usedBytes, -1, 0).isAtLeast(State.FULL);
  }

  public static HeapGuard ofThisJvm() {
    return THIS_JVM;
  }

  /** Judges the logged or counted sizes of any JVM, of which either may be unknown. */
  public static boolean isFullAfterCollection(long usedBytes, long maxBytes) {
    return maxBytes > 0 && usedBytes >= FULL_SHARE * maxBytes;
  }

  /** Garbage included. */
  public static long heapInUse() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /**
   * Returns the heap that is free or known to be garbage. Allocates nothing.
   *
   * @param mostAlive an upper bound on the live set, such as what the last collection left
   */
  public long freeBytes(long mostAlive) {
    return maxBytes - Math.min(mostAlive, heapInUse());
  }

  /** The agent asks before it may load the collector beans, so they are given later. */
  public synchronized void follow(Collections totals) {
    collections = totals;
    State unused = state();
  }

  public synchronized State state() {
    // The count comes first, so that the heap in use is never from before a counted collection.
    long total = collections == null ? -1 : collections.count();
    long totalMillis = collections == null ? 0 : collections.millis();
    long used = heapInUse();
    return judge(System.nanoTime(), used, total, totalMillis);
  }

  /**
   * Whether the state is ROOM once garbage is left out, for which it asks the memory pools what the
   * last collection left. Unless the heap is full, that allocates a few objects.
   */
  public synchronized boolean measuresRoom() {
    State rough = state();
    if (rough == State.FULL || collections == null) {
      return rough == State.ROOM;
    }
    lowerCollectedBytes(collections.leftBytes());
    State measured = judge(System.nanoTime(), heapInUse(), count, millis);
    // A concurrent cycle leaves all that was allocated during it, so its growth is mostly garbage.
    return measured == State.ROOM
        || (measured == State.FILLING
            && collections.areConcurrent()
            && collectedBytes <= HIGH_SHARE * maxBytes);
  }

  /** One of gcphase's own allocations has failed. */
  public synchronized void allocationFailed() {
    allocationFailed = softReference.get() == null;
  }

  /** Whether soft references were cleared that recently, even if the heap has been freed since. */
  public synchronized boolean clearedSoftReferencesWithin(long nanos) {
    return everCleared && System.nanoTime() - exhaustedAt < nanos;
  }

  /** Does what the JVM does before it throws OutOfMemoryError. For tests. */
  synchronized void clearSoftReference() {
    softReference.clear();
  }

  synchronized void lowerCollectedBytes(long most) {
    collectedBytes = Math.min(collectedBytes, most);
  }

  /** {@code total} is -1 until collections can be counted. */
  synchronized State judge(long now, long used, long total, long totalMillis) {
    updateTrend(now, used, total, totalMillis);
    boolean recent = now - collectedAt < RECENT_NANOS;
    if (isExhausted(now, used)) {
      // An application that goes on collecting can still allocate, and so can gcphase.
      boolean runsOn = total >= 0 && recent && collectedAt - exhaustedAt > RECENT_NANOS;
      return runsOn && !allocationFailed ? State.NEARLY_FULL : State.FULL;
    }
    boolean filling = isFilling();
    boolean high = collectedBytes > HIGH_SHARE * maxBytes;
    if (recent && costly && (high || filling) && used > HIGH_SHARE * maxBytes) {
      return State.NEARLY_FULL;
    }
    return recent && filling ? State.FILLING : high ? State.HIGH : State.ROOM;
  }

  private void updateTrend(long now, long used, long total, long totalMillis) {
    long elapsed = now - collectedAt;
    if (total < 0 ? elapsed < UNCOUNTED_NANOS / 5 : total == count) {
      lowerCollectedBytes(total < 0 ? Long.MAX_VALUE : used);
      return;
    }
    boolean firstCount = total >= 0 && count < 0;
    collectionsBetween =
        total < 0 ? (double) elapsed / UNCOUNTED_NANOS : firstCount ? 0 : (double) (total - count);
    earlierBytes = collectedBytes;
    // No collection has shown yet how much of the heap is garbage.
    collectedBytes = firstCount ? Math.min(used, (long) (HIGH_SHARE * maxBytes)) : used;
    costly =
        total < 0 ? isFilling() : (totalMillis - millis) * MILLI >= COSTLY_TIME_SHARE * elapsed;
    collectedAt = now;
    count = total;
    millis = totalMillis;
  }

  private boolean isFilling() {
    double growth =
        collectionsBetween == 0 ? 0 : (double) (collectedBytes - earlierBytes) / collectionsBetween;
    return growth > 0 && collectedBytes + COLLECTIONS_AHEAD * growth > HIGH_SHARE * maxBytes;
  }

  private boolean isExhausted(long now, long used) {
    if (softReference.get() != null) {
      return false;
    }
    if (!exhausted) {
      everCleared = true;
      exhaustedAt = now;
      peakBytes = used;
    }
    peakBytes = Math.max(peakBytes, used);
    exhausted =
        used > maxBytes * (allocationFailed ? HIGH_SHARE_AFTER_FAILURE : HIGH_SHARE)
            && peakBytes - used < roomBytes
            && (now - exhaustedAt < RETRY_NANOS || maxBytes - used < 2 * roomBytes);
    if (!exhausted) {
      try {
        softReference = new SoftReference<>(new Object());
        allocationFailed = false;
      } catch (OutOfMemoryError e) {
        allocationFailed = true;
        return true;
      }
    }
    return exhausted;
  }
}
