package io.github.gcphase.internal.core.engine;

/**
 * How the earlier lives of this service ended.
 *
 * @param last the value of {@code LastEnding}; empty if no earlier life is known
 * @param fullHeapCount how many ended with a full heap; -1 if earlier lives cannot be seen
 * @param fullHeapEpochMillis when the latest of those ended, or -1
 */
public record Endings(String last, long fullHeapCount, long fullHeapEpochMillis) {
  public static final Endings UNKNOWN = new Endings("", -1, -1);

  /** Those of a service's first life. */
  public static final Endings NONE = new Endings("", 0, -1);

  /** Returns -1 if no life is known to have ended with a full heap. */
  public long millisSinceFullHeap() {
    return fullHeapEpochMillis < 0
        ? -1
        : Math.max(0, System.currentTimeMillis() - fullHeapEpochMillis);
  }
}
