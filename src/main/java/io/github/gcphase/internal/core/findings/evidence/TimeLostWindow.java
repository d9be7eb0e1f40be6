package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import java.util.ArrayList;
import java.util.List;

/** The time lost to one cause in the last minute, or for longer where its stops are far apart. */
public final class TimeLostWindow {
  static final long LENGTH = 60 * SECOND;
  private static final long SLOT = LENGTH / 12;

  /** Fewer show no rate, so these are kept beyond the minute while they cost 1% of the time. */
  private static final int MIN_SLOTS = 3;

  private final List<TimeLost> slots = new ArrayList<>();
  private TimeLost earlierSlots = TimeLost.NONE;
  private TimeLost slot = TimeLost.NONE;
  private TimeLost latest = TimeLost.NONE;
  private TimeLost total = TimeLost.NONE;
  private long gapNanos = UNKNOWN;

  void add(TimeLost stop) {
    if (slot.count() > 0 && stop.end() - slot.start() >= SLOT) {
      slots.add(slot);
      slot = TimeLost.NONE;
      while (!slots.isEmpty() && hasExpired(slots.get(0), stop.start())) {
        slots.remove(0);
      }
      earlierSlots = slots.stream().reduce(TimeLost.NONE, TimeLost::plus);
    }
    gapNanos = latest.count() == 0 ? UNKNOWN : stop.start() - latest.start();
    slot = slot.plus(stop);
    total = total.plus(stop);
    latest = stop;
  }

  private boolean hasExpired(TimeLost oldest, long now) {
    long age = now - oldest.end();
    return age > LENGTH
        && (slots.size() >= MIN_SLOTS || age / 100 > oldest.lostNanos() * slots.size());
  }

  /** The sum up to the latest stop. */
  public TimeLost recent() {
    return earlierSlots.plus(slot);
  }

  /** The part of {@link #recent} that began after this time, and at least the latest stop. */
  public TimeLost recentAfter(long time) {
    return slots.stream()
        .filter(earlier -> earlier.start() >= time)
        .reduce(slot.start() >= time ? slot : latest, TimeLost::plus);
  }

  public TimeLost latest() {
    return latest;
  }

  /** The sum since the JVM started. */
  public TimeLost total() {
    return total;
  }

  /** The time between the last two stops, or unknown. */
  public long gapNanos() {
    return gapNanos;
  }
}
