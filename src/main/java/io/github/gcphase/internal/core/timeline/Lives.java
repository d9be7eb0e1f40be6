package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.TimelineClockStep;
import io.github.gcphase.TimelineRestart;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Units;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JVMs that follow one another in a log, each with its own offsets from the model's clock: a
 * log stamped with uptime starts again from 0, and omits the time between two JVMs. A step of the
 * wall clock changes the offset only from then on.
 */
final class Lives {
  /** Far below the limit on buckets, because buckets are not merged across a restart. */
  private static final int MAX_RESTARTS = 64;

  private static final int MAX_STEPS = 64;

  /** The two clocks are not read at the same instant, so a smaller difference is no step. */
  private static final long LEAST_STEP_MILLIS = 100;

  private static final class Life {
    /** From the start of monitoring. */
    final long start;

    /** The first reading. */
    Event.@Nullable WallClock wallClock;

    Life(long start) {
      this.start = start;
    }

    long epochMillis(long origin) {
      return wallClock == null ? UNKNOWN : epochMillisAt(wallClock, origin + start);
    }
  }

  /** The wall clock read {@code after}, which does not follow from {@code before}. */
  private record Step(Event.WallClock before, Event.WallClock after) {}

  private final Life first = new Life(0);
  private final List<Life> restarts = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private Life latest = first;
  private Event.@Nullable Uptime firstUptime;

  /** The reading from which the latest JVM's wall clock follows now. */
  private Event.@Nullable WallClock reference;

  /** The step that the previous reading made, if it made one. */
  private @Nullable Step unconfirmed;

  void restarted(long sinceStart) {
    if (restarts.size() == MAX_RESTARTS) {
      restarts.remove(0);
    }
    latest = new Life(sinceStart);
    restarts.add(latest);
    reference = null;
    unconfirmed = null;
  }

  void wallClock(Event.WallClock clock) {
    Step previous = unconfirmed;
    unconfirmed = null;
    if (reference == null) {
      latest.wallClock = clock;
      reference = clock;
    } else if (previous != null && difference(previous.before, clock) < LEAST_STEP_MILLIS) {
      // The previous reading was wrong: a pause fell between the reads of its two clocks.
      steps.remove(steps.size() - 1);
      reference = previous.before;
    } else if (difference(reference, clock) >= LEAST_STEP_MILLIS) {
      if (steps.size() == MAX_STEPS) {
        dropSmallestStep();
      }
      unconfirmed = new Step(reference, clock);
      steps.add(unconfirmed);
      reference = clock;
    }
  }

  void uptime(Event.Uptime uptime) {
    if (restarts.isEmpty()) {
      firstUptime = uptime;
    }
  }

  long[] restartTimes() {
    long[] times = new long[restarts.size()];
    for (int i = 0; i < times.length; i++) {
      times[i] = restarts.get(i).start;
    }
    return times;
  }

  // In the methods below, origin is the start of monitoring on the model's clock.

  long startEpochMillis(long origin) {
    return first.epochMillis(origin);
  }

  double startUptimeMillis(long origin) {
    return firstUptime == null
        ? UNKNOWN
        : Units.millis(Math.max(0, firstUptime.uptimeNanos() + origin - firstUptime.time()));
  }

  List<TimelineRestart> restarts(long origin) {
    List<TimelineRestart> list = new ArrayList<>();
    for (Life life : restarts) {
      list.add(new TimelineRestart(Units.millis(life.start), life.epochMillis(origin)));
    }
    return list;
  }

  List<TimelineClockStep> clockSteps(long origin) {
    List<TimelineClockStep> list = new ArrayList<>();
    for (Step step : steps) {
      long at = Units.between(origin, step.after.time());
      list.add(new TimelineClockStep(Units.millis(at), step.after.epochMillis()));
    }
    return list;
  }

  private void dropSmallestStep() {
    int smallest = 0;
    for (int i = 1; i < steps.size(); i++) {
      smallest = size(steps.get(i)) < size(steps.get(smallest)) ? i : smallest;
    }
    steps.remove(smallest);
  }

  private static long size(Step step) {
    return difference(step.before, step.after);
  }

  private static long difference(Event.WallClock earlier, Event.WallClock later) {
    return Math.abs(later.epochMillis() - epochMillisAt(earlier, later.time()));
  }

  private static long epochMillisAt(Event.WallClock clock, long time) {
    return clock.epochMillis() + Math.floorDiv(time - clock.time(), 1_000_000);
  }
}
