package io.github.gcphase.lives;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static io.github.gcphase.lives.Deployment.MIB;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.WorkerTimes;
import java.util.Collection;
import java.util.Set;

/** Sends the events of a monitored JVM that shows some symptoms for several minutes. */
final class ScriptedJvm {
  private static final int ROUNDS = 120;
  private static final long MILLI = 1_000_000;

  private final Analysis analysis = Observation.liveAnalysis();
  private final Deployment jvm;
  private final long room;
  private long now;
  private long id;
  private long live;

  private ScriptedJvm(Deployment jvm) {
    this.jvm = jvm;
    room = (long) (jvm.heap() * jvm.collector().room());
  }

  static Collection<Finding> findings(Deployment deployment, Set<Symptom> symptoms) {
    ScriptedJvm script = new ScriptedJvm(deployment);
    script.run(symptoms);
    return Observation.read(script.analysis, script.now).findings().byCode().values();
  }

  private void run(Set<Symptom> symptoms) {
    send(new Event.CollectorName(Collector.valueOf(jvm.collector().name().replace("GEN_", ""))));
    send(new Event.Jvm(jvm.info()));
    send(new Event.MemoryUse(MemoryArea.OLD_GENERATION, 0, room, room));
    for (int round = 1; round <= ROUNDS; round++) {
      double progress = (double) round / ROUNDS;
      boolean full =
          symptoms.contains(Symptom.LITTLE_ROOM) || symptoms.contains(Symptom.OUT_OF_MEMORY);
      double share = symptoms.contains(Symptom.LEAK) ? 0.2 + 0.7 * progress : full ? 0.92 : 0.06;
      live = (long) (room * share);
      send(new Event.MemoryUse(MemoryArea.NON_HEAP, jvm.nonHeap(), jvm.nonHeap(), UNKNOWN));
      collectOld("Allocation Failure", 2);
      for (Symptom symptom : symptoms) {
        now += 600 * MILLI;
        show(symptom, progress);
      }
      now += 100 * MILLI;
    }
  }

  private void show(Symptom symptom, double progress) {
    switch (symptom) {
      case LEAK -> {}
      case LITTLE_ROOM -> {
        collectOld("Allocation Failure", 400);
        stall();
      }
      case OUT_OF_MEMORY -> send(new Event.OutOfMemory(now));
      case FREQUENT_PAUSES -> {
        for (int i = 0; i < 10; i++) {
          young(40);
          cpu(40.0 * jvm.cpus(), 0, 40);
          now += 20 * MILLI;
        }
      }
      case LONG_PAUSES -> young(1500, phase("Object Copy", 1400));
      case EVACUATION_FAILURES -> {
        young(100, new Event.Add(Stat.EVACUATION_FAILURES, 1));
        collect(Kind.FULL, "Allocation Failure", 300, room, EvacuationStats.NONE);
      }
      case STALLS -> stall();
      case HUMONGOUS -> {
        long regions = jvm.heap() / jvm.region() / 3;
        EvacuationStats stats =
            new EvacuationStats(regions, regions, regions, MILLI, regions, 0, -1, -1, -1);
        collect(Kind.YOUNG, "G1 Humongous Allocation", 300, live + jvm.heap() / 3, stats);
      }
      case METASPACE -> {
        fill(MemoryArea.METASPACE, "MaxMetaspaceSize", Deployment.MAX_METASPACE, UNKNOWN, progress);
        collectOld("Metadata GC Threshold", 300);
      }
      case DIRECT ->
          fill(
              MemoryArea.DIRECT,
              "MaxDirectMemorySize",
              Deployment.MAX_DIRECT,
              jvm.heap(),
              progress);
      case CODE_CACHE ->
          fill(
              MemoryArea.CODE_CACHE,
              "ReservedCodeCacheSize",
              Deployment.CODE_CACHE,
              240 * MIB,
              progress);
      case EXPLICIT_GC -> collect(Kind.FULL, "System.gc()", 300, live, EvacuationStats.NONE);
      case THROTTLED -> {
        young(400);
        cpu(40, 0, 400);
        long periods = now / (100 * MILLI);
        send(new Event.CpuQuota(now, jvm.cpus() - 0.5, periods, periods / 2, now / 3));
      }
      case KERNEL_TIME -> {
        young(400);
        cpu(40, 360, 400);
      }
      case SLOW_SAFEPOINTS -> {
        now += 400 * MILLI;
        send(new Event.SafepointEnd(now, 400 * MILLI, "Cleanup", 400 * MILLI));
      }
      case REFERENCES -> young(400, phase("Reference Processing", 350));
    }
  }

  private void fill(MemoryArea area, String flag, long ifSet, long otherwise, double progress) {
    long max = jvm.has(flag) ? ifSet : otherwise;
    long used = (long) ((max < 0 ? ifSet : max) * Math.min(0.99, 0.5 + progress));
    send(new Event.MemoryUse(area, used, used, max));
  }

  private void stall() {
    if (jvm.isZgc()) {
      now += 300 * MILLI;
      send(new Event.Add(Stat.STALLS, 1));
      send(new Event.Add(Stat.STALL_NANOS, 300 * MILLI));
    } else if (Symptom.STALLS.canOccurUnder(jvm.collector())) {
      Event degenerated = new Event.Add(Stat.DEGENERATED, 1);
      collect(Kind.DEGENERATED, "Allocation Failure", 300, room, EvacuationStats.NONE, degenerated);
    }
  }

  private void collectOld(String cause, double millis) {
    Kind kind =
        switch (jvm.collector()) {
          case ZGC, SHENANDOAH, GEN_SHENANDOAH -> Kind.CYCLE;
          case GEN_ZGC -> Kind.MAJOR_CYCLE;
          default -> Kind.FULL;
        };
    collect(kind, cause, millis, room, EvacuationStats.NONE);
    if (jvm.isZgc()) {
      send(new Event.LiveSet(live));
    }
  }

  private void young(double millis, Event... inside) {
    String cause = jvm.collector() == Gc.G1 ? "G1 Evacuation Pause" : "Allocation Failure";
    long eden = jvm.heap() / (jvm.has("NewSize") ? 50 : 4);
    collect(
        Kind.YOUNG, cause, millis, Math.min(jvm.heap(), live + eden), EvacuationStats.NONE, inside);
  }

  private void collect(
      Kind kind, String cause, double millis, long before, EvacuationStats stats, Event... inside) {
    String name = kind == Kind.YOUNG ? "Pause Young" : kind.isPause() ? "Pause Full" : "Cycle";
    send(new Event.Begin(id, kind, name, cause, now, true));
    now += nanos(millis);
    for (Event event : inside) {
      send(event);
    }
    send(new Event.HeapDetail(jvm.heap(), kind == Kind.YOUNG ? live : before, live));
    send(new Event.End(id++, now, nanos(millis), before, live, stats, false));
  }

  private Event phase(String name, double millis) {
    return new Event.PhaseReport(id, name, true, 0, NO_TIME, nanos(millis), WorkerTimes.NONE);
  }

  private void cpu(double user, double system, double real) {
    send(new Event.CpuTime(id - 1, nanos(user), nanos(system), nanos(real)));
  }

  private void send(Event event) {
    analysis.model().accept(event);
  }

  private static long nanos(double millis) {
    return (long) (millis * MILLI);
  }
}
