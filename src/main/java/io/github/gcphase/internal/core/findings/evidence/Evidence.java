package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.util.Objects.requireNonNull;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.Units;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** All that the rules may look at, for one life of a JVM. Only this package changes it. */
public final class Evidence {
  /** From this share of the time lost, users notice, whatever the cause. */
  public static final double NOTICEABLE = 0.1;

  /** The share of the old generation from which the live set makes collections frequent. */
  static final double CROWDED = 0.75;

  /** The share of scheduling periods from which a container counts as throttled. */
  static final double THROTTLED = 0.25;

  /** A share is taken of at least this time, so that one busy moment does not count as a rate. */
  private static final long MIN_WINDOW = 10 * SECOND;

  /** The length from which one stop counts as long. */
  public final long longNanos;

  public final AreaUsage liveSet = new AreaUsage();
  public final AreaUsage metaspace = new AreaUsage();
  public final AreaUsage direct = new AreaUsage();
  public final AreaUsage codeCache = new AreaUsage();

  /** The causes with evidence that has not been assessed yet. */
  public final Set<Cause> changed = EnumSet.noneOf(Cause.class);

  private final Map<Cause, TimeLostWindow> windows = new EnumMap<>(Cause.class);
  private final BiConsumer<Cause, TimeLost> charges;

  /** The causes that the JVM reports enough to tell. */
  final Set<Cause> reported = EnumSet.noneOf(Cause.class);

  JvmSettings jvm;
  long now;
  long firstTime = NO_TIME;
  long collectionGap;
  long heapBytes = UNKNOWN;
  long nonHeapBytes = UNKNOWN;
  double edenBytes = UNKNOWN;
  double promotedBytes;
  EvacuationStats humongous = EvacuationStats.NONE;
  double quotaCpus = UNKNOWN;
  double throttledShare;
  boolean hasPermGen;
  boolean generational;

  Evidence(long longNanos, Collector collector, BiConsumer<Cause, TimeLost> charges) {
    this.longNanos = longNanos;
    this.charges = charges;
    jvm = new JvmSettings(collector, JvmInfo.NONE);
    for (Cause cause : Cause.values()) {
      windows.put(cause, new TimeLostWindow());
    }
  }

  /** Charges this part of a stop that has just ended to a cause. */
  void charge(Cause cause, Stop stop, long lostNanos, boolean isLong) {
    long nanos = Math.max(0, stop.nanos());
    charge(cause, new TimeLost(1, isLong ? 1 : 0, nanos, lostNanos, now - nanos, now, stop));
  }

  void charge(Cause cause, TimeLost lost) {
    window(cause).add(lost);
    changed.add(cause);
    charges.accept(cause, lost);
  }

  public TimeLostWindow window(Cause cause) {
    return requireNonNull(windows.get(cause));
  }

  /** The share of the latest time that was lost to this cause; 0 without timestamps. */
  public double share(Cause cause) {
    TimeLost lost = window(cause).recent();
    // A span that starts and ends with a stop lacks one of the gaps between them.
    double gap =
        Math.max(0, lost.spanNanos() - lost.wholeNanos()) / Math.max(1.0, lost.count() - 1.0);
    return isTimed()
        ? lost.lostNanos() / Math.max((double) windowNanos(), lost.spanNanos() + gap)
        : 0;
  }

  /** A minute, or less while the JVM has not been monitored for that long. */
  public long windowNanos() {
    return Math.min(TimeLostWindow.LENGTH, Math.max(MIN_WINDOW, Units.between(firstTime, now)));
  }

  /** The latest time reported. It stays 0 in a log without timestamps. */
  public long now() {
    return now;
  }

  public boolean isTimed() {
    return firstTime != NO_TIME;
  }

  /** When the next collection is expected. */
  public long nextCollection() {
    return now + collectionGap;
  }

  public JvmSettings jvm() {
    return jvm;
  }

  public boolean isReported(Cause cause) {
    return reported.contains(cause);
  }

  /** Returns what is needed to judge the live set and has not been reported, or empty. */
  public String missingForLiveSet() {
    if (!isTimed()) {
      return "timestamps";
    }
    if (liveSet.reading() < 0) {
      return "a collection of the old generation";
    }
    return liveSet.limit <= 0 ? "the heap's maximum (gc+init in the log)" : "";
  }

  /** Whether the live set leaves the old generation little room. */
  public boolean isCrowded() {
    return liveSet.limit > 0 && (liveSet.isFull() || liveSet.level() >= CROWDED * liveSet.limit);
  }

  public Measurements measurements() {
    return new Measurements(
        jvm,
        heapBytes,
        liveSet.level() > 0
            ? liveSet.level()
            : Math.max(liveSet.reading(), liveSet.reading() < 0 ? liveSet.bytes : 0),
        (long) edenBytes,
        edenBytes > 0 ? Math.min(1, promotedBytes / edenBytes) : 0,
        humongous,
        area(hasPermGen ? "PermGen" : "Metaspace", metaspace),
        area("Direct memory", direct),
        area("The code cache", codeCache),
        nonHeapBytes,
        quotaCpus,
        throttledShare,
        window(Cause.EXPLICIT).gapNanos(),
        generational);
  }

  private static Measurements.Area area(String name, AreaUsage usage) {
    return new Measurements.Area(name, usage.bytes, usage.limit, usage.rise() != null);
  }
}
