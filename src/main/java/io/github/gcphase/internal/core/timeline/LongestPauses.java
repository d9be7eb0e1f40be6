package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.TimelinePause;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CompletedPause;
import io.github.gcphase.internal.core.model.CompletedSafepoint;
import java.util.ArrayList;
import java.util.List;

/** The longest pauses and safepoints. Times are from the start of monitoring. */
final class LongestPauses {
  static final String SAFEPOINT = "SAFEPOINT";

  private final int capacity;

  /** The longest first, and of equals the earliest. */
  private final List<TimelinePause> pauses = new ArrayList<>();

  LongestPauses(int capacity) {
    this.capacity = capacity;
  }

  void add(CompletedPause pause, long end) {
    double millis = Units.millis(pause.nanos());
    if (hasRoomFor(millis)) {
      String kind = pause.kind() == null ? "" : pause.kind().name();
      insert(
          new TimelinePause(
              Units.millis(end),
              millis,
              kind,
              pause.name(),
              pause.cause(),
              pause.gcId(),
              millis,
              UNKNOWN));
    }
  }

  void add(CompletedSafepoint safepoint, long end) {
    double millis = Units.millis(safepoint.nanos());
    if (hasRoomFor(millis)) {
      insert(
          new TimelinePause(
              Units.millis(end),
              millis,
              SAFEPOINT,
              safepoint.operation(),
              "",
              UNKNOWN,
              Units.millis(safepoint.nanos() - safepoint.outsideNanos()),
              Units.millis(safepoint.reachNanos())));
    }
  }

  /** The longest first. The list is not a copy. */
  List<TimelinePause> list() {
    return pauses;
  }

  private boolean hasRoomFor(double millis) {
    return pauses.size() < capacity || pauses.get(capacity - 1).millis() < millis;
  }

  private void insert(TimelinePause pause) {
    int low = 0;
    for (int high = pauses.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (pauses.get(middle).millis() < pause.millis()) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    pauses.add(low, pause);
    if (pauses.size() > capacity) {
      pauses.remove(capacity);
    }
  }
}
