package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import org.jspecify.annotations.Nullable;

/** The use, the limit and the trend of one memory area. */
public final class AreaUsage {
  /** From this share of the limit, a little more load or data starts to cost time. */
  public static final double LITTLE_ROOM = 0.85;

  /** The level is the least of this many readings, which ignores garbage that some missed. */
  private static final int LEVEL_READINGS = 3;

  private final UsageHistory history = new UsageHistory();
  private final long[] readings = new long[LEVEL_READINGS];
  private long readingCount;
  private long readingTime;
  private long searchTime;
  private long peak;
  private long fallenFrom;
  private boolean full;
  private boolean failed;
  private long fillNanos;
  private long refillsUntil = Long.MIN_VALUE;
  private @Nullable Rise rise;
  long fallTime;
  long bytes = UNKNOWN;
  long committed = UNKNOWN;
  long limit = UNKNOWN;

  /** Takes a use that may include any amount of garbage. */
  void sample(long time, long used) {
    // Falls of under a fifth come from the usual turnover.
    if (used < bytes - bytes / 5 && bytes >= 0.8 * fallenFrom) {
      fallenFrom = Math.max(fallenFrom, bytes);
      fallTime = time;
    }
    bytes = used;
    history.addSample(time, used);
    release(time, used);
  }

  /**
   * Takes what a collection of the old generation left.
   *
   * @param garbage the share of it that may be garbage still
   */
  void measure(long time, long used, double garbage) {
    release(time, used);
    history.addReading(time, used, size());
    Rise before = rise;
    // Most readings are no new peak, and those can change a verdict on a whole life only slowly.
    boolean due = time - searchTime >= (time - history.points.get(0).start()) / 100;
    if (!full && time > refillsUntil && (rise != null || used > peak || due)) {
      searchTime = time;
      rise = new RiseEstimator(history.points, size(), false).find(limit, garbage);
    } else if (full && !failed && rise != null && time - rise.time() > rise.nanos()) {
      // It has now been level for longer than it rose, and the application still runs.
      rise = null;
    }
    if (rise == null && reading() >= LITTLE_ROOM * size() && used < 0.9 * reading()) {
      freed(time, used < 0.8 * reading() ? before : null);
    }
    peak = Math.max(peak, used);
    readings[(int) (readingCount++ % LEVEL_READINGS)] = used;
    readingTime = time;
    fallenFrom = level() >= 0.9 * fallenFrom ? 0 : fallenFrom;
  }

  /** Collections find no more room. The use cannot rise further, so the rise up to here stands. */
  void filled() {
    if (!full && readingTime > refillsUntil) {
      findRiseToFull();
      rise = rise == null || rise.nanos() < RiseEstimator.MIN_NANOS ? null : rise;
    }
    full = true;
  }

  /** An allocation has failed in this area. */
  void failed() {
    if (!failed) {
      findRiseToFull();
    }
    full = true;
    failed = true;
  }

  private void findRiseToFull() {
    if (rise == null && readingCount > 0) {
      int end = history.points.size();
      while (end > 1 && history.points.get(end - 2).low() >= 0.97 * reading()) {
        end--;
      }
      rise = new RiseEstimator(history.points.subList(0, end), size(), true).find(limit, 0);
      rise = rise == null ? null : rise.fullAt(rise.time(), rise.bytes());
    } else if (rise != null && !full) {
      rise = rise.fullAt(readingTime, reading());
    }
  }

  /**
   * A cache of soft references fills the area again and again, and the JVM clears it each time. So
   * after a rise has ended that way, none counts while the area keeps being freed.
   */
  private void freed(long time, @Nullable Rise ended) {
    if (ended != null || time <= refillsUntil) {
      fillNanos = ended == null ? fillNanos : ended.nanos();
      refillsUntil = time + 2 * fillNanos;
    }
  }

  private void release(long time, long used) {
    if (full && used < 0.9 * (readingCount > 0 ? reading() : size())) {
      freed(time, failed ? null : rise);
      full = false;
      failed = false;
      rise = null;
    }
  }

  /** The limit, or else as much as is known to fit. */
  long size() {
    return Math.max(1, limit > 0 ? limit : Math.max(committed, Math.max(peak, bytes)));
  }

  /** The latest sample, or unknown. */
  public long bytes() {
    return bytes;
  }

  /** The maximum, or unknown. The committed size is no limit. */
  public long limit() {
    return limit;
  }

  /** What the latest collection of the old generation left, or unknown. */
  public long reading() {
    return readingCount == 0 ? UNKNOWN : readings[(int) ((readingCount - 1) % LEVEL_READINGS)];
  }

  /** The least of the latest readings, or 0 while there are too few. */
  public long level() {
    return Math.min(readings[0], Math.min(readings[1], readings[2]));
  }

  /** The latest reading, carried forward along the rise. */
  public long expectedAt(long time) {
    return rise == null ? reading() : reading() + rise.bytesAt(time) - rise.bytesAt(readingTime);
  }

  /**
   * The highest use from which much was freed, unless later collections have left about as much.
   */
  public long fallenFrom() {
    return fallenFrom;
  }

  public @Nullable Rise rise() {
    return rise;
  }

  public boolean isFull() {
    return full;
  }

  public boolean hasFailed() {
    return failed;
  }
}
