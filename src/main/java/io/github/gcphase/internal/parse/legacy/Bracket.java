package io.github.gcphase.internal.parse.legacy;

import io.github.gcphase.internal.core.event.Collector;
import java.util.List;

/**
 * What an opening bracket starts, by the words that follow it.
 *
 * @param name the name of the phase, or empty text if it is none
 * @param collector the collector that this bracket suggests
 */
record Bracket(Type type, String name, Collector collector) {
  enum Type {
    GC,
    FULL_GC,
    G1_EVACUATION,
    G1_REMARK,
    G1_CLEANUP,
    CMS_INITIAL_MARK,
    CMS_REMARK,
    /** The first output of CMS's remark. */
    YOUNG_OCCUPANCY,
    YOUNG_GENERATION,
    OLD_GENERATION,
    METASPACE,
    PERM_GEN,
    PHASE,
    CONCURRENT,
    TIMES,
    /** Not parsed. It may be an application's output, and may never be closed. */
    OTHER
  }

  static final Bracket OTHER = new Bracket(Type.OTHER, "", Collector.UNKNOWN);

  /** The young collection that -XX:+CMSScavengeBeforeRemark runs inside the remark pause. */
  static final Bracket SCAVENGE = new Bracket(Type.PHASE, "Scavenge", Collector.UNKNOWN);

  /**
   * The first match counts. Other output often follows a name with no space, so these are prefixes.
   */
  private static final List<Bracket> KNOWN =
      List.of(
          new Bracket(Type.CONCURRENT, "GC concurrent-", Collector.G1),
          new Bracket(Type.CONCURRENT, "CMS-concurrent-", Collector.CMS),
          new Bracket(Type.G1_EVACUATION, "GC pause", Collector.G1),
          new Bracket(Type.G1_REMARK, "GC remark", Collector.G1),
          new Bracket(Type.G1_CLEANUP, "GC cleanup", Collector.G1),
          of(Type.PHASE, "GC ref-proc"),
          of(Type.OTHER, "GC Work"),
          of(Type.GC, "GC"),
          of(Type.FULL_GC, "Full GC"),
          new Bracket(Type.CMS_INITIAL_MARK, "CMS-initial-mark", Collector.CMS),
          new Bracket(Type.CMS_REMARK, "CMS-remark", Collector.CMS),
          of(Type.YOUNG_OCCUPANCY, "YG occupancy"),
          of(Type.PERM_GEN, "CMS Perm"),
          of(Type.PERM_GEN, "PSPermGen"),
          of(Type.PERM_GEN, "Perm"),
          new Bracket(Type.YOUNG_GENERATION, "ParNew", Collector.CMS),
          new Bracket(Type.YOUNG_GENERATION, "DefNew", Collector.SERIAL),
          new Bracket(Type.YOUNG_GENERATION, "PSYoungGen", Collector.PARALLEL),
          new Bracket(Type.OLD_GENERATION, "CMS", Collector.CMS),
          new Bracket(Type.OLD_GENERATION, "Tenured", Collector.SERIAL),
          new Bracket(Type.OLD_GENERATION, "ParOldGen", Collector.PARALLEL),
          new Bracket(Type.OLD_GENERATION, "PSOldGen", Collector.PARALLEL),
          of(Type.METASPACE, "Metaspace"),
          of(Type.TIMES, "Times"),
          of(Type.OTHER, "Unloading class"));

  private static final List<String> PHASES =
      List.of(
          "SoftReference",
          "WeakReference",
          "FinalReference",
          "PhantomReference",
          "JNI Weak Reference",
          "Rescan",
          "grey object rescan",
          "root rescan",
          "weak refs processing",
          "class unloading",
          "scrub symbol table",
          "scrub string table",
          "scrub symbol",
          "Finalize Marking",
          "Unloading",
          "Class Histogram",
          "Heap Dump");

  static Bracket parse(String text) {
    // CMS numbers its generation, and with -XX:+UseAdaptiveSizePolicy logs ASParNew and ASCMS.
    String words = text.replaceFirst("^(1 )?(AS)?", "");
    for (Bracket known : KNOWN) {
      if (words.startsWith(known.name)) {
        return known.type == Type.CONCURRENT
            ? new Bracket(Type.CONCURRENT, words.substring(known.name.length()), known.collector)
            : known;
      }
    }
    return PHASES.stream()
        .filter(words::startsWith)
        .findFirst()
        .map(name -> of(Type.PHASE, name))
        .orElse(OTHER);
  }

  boolean startsPause() {
    return switch (type) {
      case GC, FULL_GC, G1_EVACUATION, G1_REMARK, G1_CLEANUP -> true;
      default -> false;
    };
  }

  boolean isCmsMark() {
    return type == Type.CMS_INITIAL_MARK || type == Type.CMS_REMARK;
  }

  boolean isPhase() {
    return type == Type.PHASE || type == Type.YOUNG_GENERATION || type == Type.OLD_GENERATION;
  }

  private static Bracket of(Type type, String name) {
    return new Bracket(type, name, Collector.UNKNOWN);
  }
}
