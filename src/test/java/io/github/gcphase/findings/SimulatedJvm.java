package io.github.gcphase.findings;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.WorkerTimes;
import io.github.gcphase.internal.core.findings.Diagnosis;
import io.github.gcphase.internal.core.findings.FindingTracker;
import io.github.gcphase.internal.core.model.Model;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Gives a model the events of a JVM, in simulated time. Sizes are in MiB, of a 1000 MiB heap. */
final class SimulatedJvm {
  static final long MIB = 1 << 20;

  final Model model = new Model(Duration.ofMinutes(1), 5, 0);
  final FindingTracker tracker = new FindingTracker(Duration.ofMillis(500), true);

  /** Every start, change of severity and clearing. */
  final List<Finding> changes = new ArrayList<>();

  long now;
  private long id;

  SimulatedJvm(Collector collector, String version, String... flags) {
    model.addListener(tracker);
    tracker.addListener(changes::add);
    model.accept(new Event.CollectorName(collector));
    model.accept(
        new Event.Jvm(new JvmInfo(4467, version, 1000 * MIB, MIB, 8, 8000 * MIB, List.of(flags))));
    model.accept(new Event.SafepointEnd(0, 0, "Cleanup", 0));
  }

  SimulatedJvm(Collector collector) {
    this(collector, "17.0.15");
  }

  static long nanos(double millis) {
    return (long) (millis * 1e6);
  }

  @CanIgnoreReturnValue
  SimulatedJvm run(double millis) {
    now += nanos(millis);
    return this;
  }

  /** A collection, with events that the JVM reports before its end. */
  @CanIgnoreReturnValue
  SimulatedJvm collect(
      Kind kind, String cause, double millis, double before, double after, Event... inside) {
    String name =
        kind == Kind.YOUNG ? "Pause Young (Normal)" : kind == Kind.FULL ? "Pause Full" : "Cycle";
    model.accept(new Event.Begin(id, kind, name, cause, now, true));
    run(millis);
    for (Event event : inside) {
      model.accept(event);
    }
    model.accept(
        new Event.End(id++, now, nanos(millis), (long) (before * MIB), (long) (after * MIB)));
    return this;
  }

  @CanIgnoreReturnValue
  SimulatedJvm young(double millis, Event... inside) {
    return collect(Kind.YOUNG, "G1 Evacuation Pause", millis, 300, 100, inside);
  }

  @CanIgnoreReturnValue
  SimulatedJvm full(double millis, double after) {
    return collect(Kind.FULL, "Allocation Failure", millis, Math.min(1000, after + 100), after);
  }

  /** Collects the old generation in this collector's usual way. */
  void collectOld(Collector collector, double live) {
    switch (collector) {
      case G1, CMS -> {
        collect(Kind.CONCURRENT_MARK, "", 0.1, -1, -1);
        collect(Kind.YOUNG, "", 0.1, live + 10, live);
      }
      case ZGC -> {
        collect(Kind.CYCLE, "Allocation Rate", 0.1, 990, Math.min(990, live + 200));
        model.accept(new Event.LiveSet((long) (live * MIB)));
      }
      case SHENANDOAH, OPENJ9 -> collect(Kind.CYCLE, "", 0.1, live + 10, live);
      default -> full(0.1, live);
    }
  }

  void cpu(double userMillis, double systemMillis) {
    model.accept(new Event.CpuTime(id - 1, nanos(userMillis), nanos(systemMillis), UNKNOWN));
  }

  void safepoint(String operation, double reachMillis, double totalMillis) {
    run(totalMillis);
    model.accept(new Event.SafepointEnd(now, nanos(reachMillis), operation, nanos(totalMillis)));
  }

  /** A phase of the next collection. */
  Event phase(String name, int depth, double millis) {
    return new Event.PhaseReport(id, name, true, depth, NO_TIME, nanos(millis), WorkerTimes.NONE);
  }

  /** Reads the findings, late enough that the last pause's CPU times would have been logged. */
  Diagnosis diagnosis() {
    return tracker.diagnosis(now + nanos(100));
  }

  /** The findings that alert now. */
  List<Finding> alerts() {
    return diagnosis().active().stream().filter(SimulatedJvm::alerts).toList();
  }

  List<String> codes() {
    return alerts().stream().map(Finding::code).toList();
  }

  /** The findings that have ever alerted. */
  List<Finding> allAlerts() {
    return diagnosis().history().stream().filter(SimulatedJvm::alerts).toList();
  }

  static boolean alerts(Finding finding) {
    return !finding.severity().equals("INFO");
  }
}
