package io.github.gcphase.internal.tools.serve;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;

import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CurrentActivity;
import io.github.gcphase.internal.parse.perfdata.GcCounters;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.source.remote.CountersFile;
import io.github.gcphase.internal.source.remote.RemoteMonitor;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Infers how a JVM ended: only its parent gets the exit code. HotSpot's shutdown deletes the perf
 * counters' file and begins a safepoint that never ends. Neither is proof alone: a crash deletes
 * the file too, and a JVM can be killed during a heap dump.
 */
final class TargetEnding {
  private static final long SHUTDOWN_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Time for an application to log the OutOfMemoryError and run its shutdown hooks. */
  private static final Duration ERROR_TO_EXIT = Duration.ofSeconds(10);

  /** Two samples of the JVM's uptime. -XX:+ExitOnOutOfMemoryError ends a JVM within less. */
  private static final Duration AT_ONCE = Duration.ofMillis(100);

  private TargetEnding() {}

  static Ending of(RemoteMonitor.Exit exit, @Nullable GcCounters counters) {
    CurrentActivity last = exit.activity();
    if (last.phase().equals(RemoteMonitor.SIGNAL_STOP)) {
      return Ending.of(Ending.Kind.NO_WARNING, exit.epochMillis());
    }
    Ending.Kind manner = kind(exit);
    // With a GC log, the sizes after each collection and the findings decide this.
    boolean full = !exit.logging() && counters != null && wasHeapFull(counters, manner);
    Ending ending = Ending.of(manner, exit.epochMillis());
    if (last.paused() && manner != Ending.Kind.EXIT) {
      ending = ending.during(last.phase(), last.cause(), Units.millis(last.pauseNanos()));
    }
    return full ? ending.withFullHeap() : ending;
  }

  private static boolean wasHeapFull(GcCounters counters, Ending.Kind manner) {
    Event.MemoryUse old = counters.oldGeneration(NO_TIME);
    boolean oldIsFull =
        old != null && HeapGuard.isFullAfterCollection(old.usedBytes(), old.maxBytes());
    return oldIsFull
        ? counters.forcedFullCollectionWithin(ERROR_TO_EXIT)
        // One array can be too large for a heap that has room.
        : manner == Ending.Kind.NO_WARNING
            && !counters.snapshot().inPause()
            && counters.forcedFullCollectionWithin(AT_ONCE);
  }

  private static Ending.Kind kind(RemoteMonitor.Exit exit) {
    CurrentActivity last = exit.activity();
    if (exit.countersFile() == CountersFile.LEFT) {
      return Ending.Kind.NO_WARNING;
    }
    if (last.paused() && last.state() == GcState.OTHER) {
      return exit.countersFile() == CountersFile.DELETED || last.pauseNanos() < SHUTDOWN_NANOS
          ? Ending.Kind.EXIT
          : Ending.Kind.UNKNOWN;
    }
    // The counters alone can miss the last safepoint.
    return exit.logging() || last.paused() ? Ending.Kind.NO_WARNING : Ending.Kind.UNKNOWN;
  }
}
