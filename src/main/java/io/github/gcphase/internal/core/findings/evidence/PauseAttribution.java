package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.CompletedPause;
import io.github.gcphase.internal.core.model.Phase;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Charges each pause to its causes: to what made it slow, and to what started it. A pause's CPU
 * times are logged after its end, so it stays pending until they have come.
 */
final class PauseAttribution {
  /** HotSpot logs CPU times in ticks of this length. */
  private static final long TICK = 10_000_000;

  /** Below this, the ticks are too coarse to compare with a pause. */
  private static final long MEASURABLE = 4 * TICK;

  /** From this share of a long pause, a part of it explains its length. */
  private static final double EXPLAINS = 1 / 3.0;

  private final Evidence evidence;
  private final StopAttribution stops;
  private final PauseTriggers triggers;
  private @Nullable CompletedPause pause;
  private @Nullable CompletedCollection collection;
  private boolean failed;
  private long referencesReported;
  private long references;

  /** Whether the pause that is about to end failed to evacuate. */
  boolean failureReported;

  PauseAttribution(Evidence evidence, StopAttribution stops) {
    this.evidence = evidence;
    this.stops = stops;
    triggers = new PauseTriggers(evidence);
  }

  boolean isPending() {
    return pause != null;
  }

  /** Whether the latest pause failed to evacuate. */
  boolean failed() {
    return failed;
  }

  /** Takes a phase of the pause that is about to end. */
  void phaseEnded(String name, long nanos) {
    // G1's full collection calls it "Phase 1: Reference Processing", and JDK 8 has the short name.
    if (name.endsWith("Reference Processing") || name.equals("Ref Proc")) {
      evidence.reported.add(Cause.REFERENCES);
      referencesReported = Math.max(referencesReported, nanos);
    }
  }

  void pauseEnded(CompletedPause ended) {
    pause = ended;
    collection = null;
    failed = failureReported;
    failureReported = false;
    references = Math.min(referencesReported, ended.nanos());
    referencesReported = 0;
    if (stops.own && GcCauses.isTool(ended.cause())) {
      evidence.charge(Cause.OWN_OPERATION, stop(ended), ended.nanos(), false);
      pause = null;
    }
  }

  void collectionEnded(CompletedCollection ended) {
    if (pause != null && ended.kind().isPause() && ended.gcId() == pause.gcId()) {
      collection = ended;
    }
  }

  /** Charges the pending pause, if there is one. */
  void settle(Event.@Nullable CpuTime cpu) {
    if (pause == null) {
      return;
    }
    Stop stop = stop(pause);
    long nanos = stop.nanos();
    long waited = cpu == null ? 0 : waited(cpu, nanos);
    long work = nanos - waited;
    long kernel = 0;
    if (cpu != null && cpu.systemNanos() >= 2 * TICK && cpu.systemNanos() > cpu.userNanos()) {
      kernel = (long) ((double) work * cpu.systemNanos() / (cpu.systemNanos() + cpu.userNanos()));
    }
    // The collector also copies the Reference objects, and that time is in another phase.
    long processing =
        references > nanos / 4 ? (long) ((double) references / nanos * (work - kernel)) : 0;
    evidence.charge(Cause.ALL, stop, nanos, false);
    boolean explained = chargePart(Cause.CPU_WAIT, stop, waited);
    explained |= chargePart(Cause.KERNEL, stop, kernel);
    explained |= chargePart(Cause.REFERENCES, stop, processing);

    boolean isLong = nanos >= evidence.longNanos;
    Set<Cause> causes = triggers.of(pause, collection, failed);
    for (Cause cause : causes) {
      // These two make collections frequent, but not long.
      boolean explains =
          isLong
              && work >= EXPLAINS * nanos
              && cause != Cause.FULL_HEAP
              && cause != Cause.HUMONGOUS;
      evidence.charge(cause, stop, work, explains);
      explained |= explains;
    }
    // A pause that other causes account for four fifths of needs no further one.
    long rest = work - kernel - processing;
    if (isLong && !explained) {
      evidence.charge(Cause.LONG_PAUSE, stop, nanos, true);
    } else if (causes.isEmpty() && !isLong && rest > nanos / 5) {
      evidence.charge(Cause.ALLOCATION, stop, rest, false);
    } else if (causes.isEmpty() && rest >= evidence.longNanos) {
      evidence.charge(Cause.LONG_PAUSE, stop, rest, true);
    }
    pause = null;
    collection = null;
  }

  /** Estimates the time for which the collector had no CPU, if that was much of the pause. */
  private long waited(Event.CpuTime cpu, long nanos) {
    long threads = 1;
    if (evidence.throttledShare >= Evidence.THROTTLED && !evidence.jvm.is(Collector.SERIAL)) {
      // Many workers use up the quota early in each period, and then all of them wait.
      threads =
          Math.max(
              1, evidence.jvm.value("ParallelGCThreads", Math.min(8, evidence.jvm.info().cpus())));
    }
    long waited = nanos - (cpu.userNanos() + cpu.systemNanos()) / threads - TICK;
    return nanos >= MEASURABLE && waited >= (waited >= evidence.longNanos ? EXPLAINS : 0.5) * nanos
        ? waited
        : 0;
  }

  /** Returns true if the pause is long, and that part explains why. */
  private boolean chargePart(Cause cause, Stop stop, long part) {
    boolean explains = stop.nanos() >= evidence.longNanos && part >= EXPLAINS * stop.nanos();
    if (part > 0) {
      evidence.charge(cause, stop, part, explains);
    }
    return explains;
  }

  /** Follows the longest child down the tree of phases, as long as it explains the pause. */
  private Stop stop(CompletedPause ended) {
    Phase main = null;
    List<Phase> phases = collection == null ? List.of() : collection.phases();
    int level = phases.isEmpty() ? 0 : phases.get(0).key().level();
    for (int i = 1; i < phases.size(); i++) {
      Phase phase = phases.get(i);
      // What a diagnostic flag adds is avoidable, so a smaller part is worth naming.
      if (Stop.isDiagnostic(phase.name()) && phase.nanos() >= ended.nanos() / 5) {
        main = phase;
        break;
      }
      // G1's "GC Worker Total" is the sum of its siblings.
      if (phase.nanos() >= EXPLAINS * ended.nanos()
          && !phase.name().equals("GC Worker Total")
          && (main == null || phase.key().level() > level || phase.nanos() > main.nanos())) {
        main = phase;
        level = phase.key().level();
      }
    }
    return new Stop(
        ended.name(),
        ended.cause(),
        ended.kind(),
        ended.nanos(),
        main == null ? "" : main.name(),
        main == null ? UNKNOWN : main.nanos());
  }
}
