package io.github.gcphase.internal.parse;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Event;
import java.util.function.Consumer;

/** Turns a log's timestamps into one clock that does not go back when the JVM restarts. */
public final class LogClock {
  /** Threads take a line's timestamp before the log's lock, so time can step back a little. */
  private static final long JITTER_NANOS = 5_000_000_000L;

  /** Those of the line last read. */
  public final Timestamps stamps = new Timestamps();

  private long offset;
  private long latest = NO_TIME;
  private long latestStamp = NO_TIME;
  private boolean restarted;
  private long latestUptime = UNKNOWN;
  private long emittedJvmStart = NO_TIME;

  /** Returns the time of the unified log's decorations. */
  public long read(Slice decorations) {
    stamps.clear();
    for (int i = decorations.indexOf('[', 0); i >= 0; i = decorations.indexOf('[', i + 1)) {
      boolean unused = stamps.readDecoration(decorations, i + 1);
    }
    return advance();
  }

  /** Returns the time of {@link #stamps}, preferring nanoseconds, then uptime, then the date. */
  public long advance() {
    latestUptime = Math.max(latestUptime, stamps.uptimeNanos);
    if (stamps.nanos >= 0 || stamps.uptimeNanos >= 0) {
      return advance(stamps.nanos >= 0 ? stamps.nanos : stamps.uptimeNanos);
    }
    boolean plausible = stamps.epochMillis >= 0 && stamps.epochMillis < Long.MAX_VALUE / 2_000_000;
    return plausible ? advance(stamps.epochMillis * 1_000_000) : NO_TIME;
  }

  /** Returns the time of a reading of the log's own clock. */
  public long advance(long raw) {
    if (latest != NO_TIME && raw + offset < (restarted ? latest : latestStamp - JITTER_NANOS)) {
      offset = latest - raw;
    }
    restarted = false;
    latestStamp = Math.max(latestStamp, raw + offset);
    latest = Math.max(latest, latestStamp);
    return raw + offset;
  }

  /** Relates the time last read to the wall clock and the uptime, where its line had them. */
  public void emitReferences(long time, Consumer<Event> sink) {
    if (time == NO_TIME) {
      return;
    }
    if (stamps.epochMillis >= 0) {
      sink.accept(new Event.WallClock(time, stamps.epochMillis));
    }
    long uptime = stamps.uptimeNanos;
    // Uptime is rounded to milliseconds, so beside a finer clock the difference varies a little.
    if (uptime >= 0
        && (emittedJvmStart == NO_TIME || Math.abs(time - uptime - emittedJvmStart) > 10_000_000)) {
      emittedJvmStart = time - uptime;
      sink.accept(new Event.Uptime(time, uptime));
    }
  }

  /** Whether the line last read has a lower uptime than an earlier line of the same JVM. */
  public boolean uptimeFell() {
    return stamps.uptimeNanos >= 0 && stamps.uptimeNanos < latestUptime;
  }

  /** Moves the latest time on to the end of a pause, which has no timestamp of its own in JDK 8. */
  public void reach(long time) {
    latest = Math.max(latest, time);
  }

  /** The next timestamp belongs to a new JVM. */
  public void restart() {
    restarted = true;
    latestUptime = UNKNOWN;
    emittedJvmStart = NO_TIME;
  }

  public long epochMillis() {
    return stamps.epochMillis;
  }

  public long latest() {
    return latest;
  }
}
