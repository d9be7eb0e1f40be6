package io.github.gcphase.internal.tools.render;

import io.github.gcphase.Timeline;
import io.github.gcphase.TimelineClockStep;
import io.github.gcphase.TimelineRestart;
import io.github.gcphase.internal.core.text.Text;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Words a time on a timeline in a form that {@code --from} and {@code --to} take, where the source
 * has one.
 *
 * @param zone null if the log's dates have none, as under OpenJ9
 */
public record TimelineClock(Timeline timeline, @Nullable ZoneId zone) {
  /** Returns such as {@code at uptime 12.000 s} for a time since the start of monitoring. */
  public String at(double millis) {
    TreeMap<Double, Long> readings = new TreeMap<>(Map.of(0.0, timeline.startEpochMillis()));
    for (TimelineClockStep step : timeline.clockSteps()) {
      readings.put(step.atMillis(), step.epochMillis());
    }
    boolean restarted = false;
    for (TimelineRestart restart : timeline.restarts()) {
      readings.put(restart.atMillis(), restart.epochMillis());
      restarted |= restart.atMillis() <= millis;
    }
    Map.Entry<Double, Long> reading = readings.floorEntry(millis);
    if (reading != null && reading.getValue() >= 0) {
      Instant instant =
          Instant.ofEpochMilli(reading.getValue() + Math.round(millis - reading.getKey()));
      return "at "
          + (zone == null
              ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
              : instant.atZone(zone).toOffsetDateTime());
    }
    return restarted || timeline.startUptimeMillis() < 0
        ? Text.format("%.3f s into the log", millis / 1000)
        : Text.format("at uptime %.3f s", (timeline.startUptimeMillis() + millis) / 1000);
  }
}
