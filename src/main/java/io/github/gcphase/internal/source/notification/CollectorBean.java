package io.github.gcphase.internal.source.notification;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Kind;

/**
 * What one of the JVM's collector beans counts.
 *
 * @param name the bean's name
 * @param kind the kind of collection that it counts, or whose pauses it counts
 */
public record CollectorBean(String name, Collector collector, Kind kind, Role role) {
  public enum Role {
    /** Collections that are one pause. */
    COLLECTIONS,
    /** Concurrent cycles, whose time is no pause. */
    CYCLES,
    /** The pauses inside cycles. */
    PAUSES,
    /** Collections of an unknown collector. Their time may be pause time or concurrent time. */
    UNCLASSIFIED
  }

  /** Classifies a bean by its name. */
  public static CollectorBean named(String name) {
    if (name.startsWith("GPGC ")) {
      // Azul's C4. Older releases have only "GPGC New" and "GPGC Old", which time whole cycles.
      return new CollectorBean(
          name,
          Collector.UNKNOWN,
          name.contains("New") ? Kind.MINOR_CYCLE : Kind.MAJOR_CYCLE,
          name.endsWith("Pauses") ? Role.PAUSES : Role.CYCLES);
    }
    if (name.startsWith("ZGC") || name.startsWith("Shenandoah")) {
      Kind kind =
          name.contains("Minor")
              ? Kind.MINOR_CYCLE
              : name.contains("Major") ? Kind.MAJOR_CYCLE : Kind.CYCLE;
      return new CollectorBean(
          name,
          name.startsWith("ZGC") ? Collector.ZGC : Collector.SHENANDOAH,
          kind,
          name.endsWith("Pauses") ? Role.PAUSES : Role.CYCLES);
    }
    return switch (name) {
      case "G1 Young Generation" -> collections(name, Collector.G1, Kind.YOUNG);
      case "G1 Old Generation" -> collections(name, Collector.G1, Kind.FULL);
      // From JDK 20. Despite its name it counts pauses: Remark and Cleanup.
      case "G1 Concurrent GC" ->
          new CollectorBean(name, Collector.G1, Kind.CONCURRENT_MARK, Role.PAUSES);
      case "PS Scavenge" -> collections(name, Collector.PARALLEL, Kind.YOUNG);
      case "PS MarkSweep" -> collections(name, Collector.PARALLEL, Kind.FULL);
      // The second name of each pair is that of a GraalVM native image.
      case "Copy", "young generation scavenger" -> collections(name, Collector.SERIAL, Kind.YOUNG);
      case "MarkSweepCompact", "complete scavenger" ->
          collections(name, Collector.SERIAL, Kind.FULL);
      case "Epsilon Heap", "epsilon scavenger" -> collections(name, Collector.EPSILON, Kind.PAUSE);
      default -> new CollectorBean(name, Collector.UNKNOWN, Kind.CYCLE, Role.UNCLASSIFIED);
    };
  }

  /** The same in OpenJ9, which -XX:+HeapManagementMXBeanCompatibility gives Serial's names. */
  public static CollectorBean ofOpenJ9(String name) {
    return switch (name) {
      case "scavenge", "partial gc", "Copy" -> collections(name, Collector.OPENJ9, Kind.YOUNG);
      case "global", "global garbage collect", "MarkSweepCompact" ->
          collections(name, Collector.OPENJ9, Kind.FULL);
      case "Epsilon" -> collections(name, Collector.EPSILON, Kind.PAUSE);
      default -> named(name);
    };
  }

  /** OpenJ9's metronome policy collects in many short pauses, yet its bean is named "global". */
  public static CollectorBean ofMetronome(String name) {
    return new CollectorBean(name, Collector.OPENJ9, Kind.CYCLE, Role.UNCLASSIFIED);
  }

  private static CollectorBean collections(String name, Collector collector, Kind kind) {
    return new CollectorBean(name, collector, kind, Role.COLLECTIONS);
  }

  public boolean countsPauses() {
    return role == Role.COLLECTIONS || role == Role.PAUSES;
  }

  /** ZGC's pauses are under a millisecond, so its beans report 0 ms for all of them. */
  public boolean timesPauses() {
    return collector != Collector.ZGC;
  }
}
