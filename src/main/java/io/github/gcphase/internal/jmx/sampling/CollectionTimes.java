package io.github.gcphase.internal.jmx.sampling;

/**
 * When collections began, in milliseconds since the epoch. JFR reports a sample only after a
 * collection, and reports promoted garbage until the old generation is collected.
 */
final class CollectionTimes {
  private long count;
  private long last;
  private long lastOld;

  synchronized void add(long start, boolean old) {
    count++;
    last = Math.max(last, start);
    lastOld = old ? Math.max(lastOld, start) : lastOld;
  }

  synchronized long count() {
    return count;
  }

  synchronized long last() {
    return last;
  }

  synchronized long lastOld() {
    return lastOld;
  }
}
