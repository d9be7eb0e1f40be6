package io.github.gcphase.internal.core.findings.advice;

import static io.github.gcphase.internal.core.event.Units.SECOND;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.findings.episodes.Episode;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import io.github.gcphase.internal.core.findings.evidence.OutOfMemoryDetector;
import io.github.gcphase.internal.core.findings.evidence.Rise;
import io.github.gcphase.internal.core.findings.evidence.Stop;
import io.github.gcphase.internal.core.findings.rules.Phrases;
import io.github.gcphase.internal.core.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Advice on the heap, its generations and its regions. */
final class HeapAdvice {
  /** G1 sizes its generations and its reserve in whole regions, and with fewer it wastes much. */
  private static final int MIN_REGIONS = 64;

  private final MemoryPlan plan;

  HeapAdvice(MemoryPlan plan) {
    this.plan = plan;
  }

  /** The heap that this finding asks for, or 0. */
  static long wanted(Episode finding) {
    Measurements measured = finding.assessment().measured();
    long heap = measured.heapBytes();
    // A small heap is cheap to multiply.
    long larger = heap < 1L << 30 ? 4 * heap : heap < 8L << 30 ? 2 * heap : heap * 3 / 2;
    return switch (finding.code()) {
      case HEAP_TOO_SMALL -> Math.max(3 * measured.liveBytes(), heap * 3 / 2);
      case OUT_OF_MEMORY -> Math.min(larger, 2 * heap);
      case ALLOCATION_STALL -> larger;
      case EVACUATION_FAILURE -> isMostlyGarbage(measured) ? 0 : larger;
      case GC_OVERHEAD ->
          !measured.hasSmallYoungGeneration()
              ? larger
              : lacksRoomForYoung(measured) ? heap * 3 / 2 : 0;
      default -> 0;
    };
  }

  /** Where collections of the old generation leave so little, room is not what is missing. */
  private static boolean isMostlyGarbage(Measurements measured) {
    return measured.liveBytes() < measured.heapBytes() / 5;
  }

  /** The old generation keeps room for twice what may be alive. */
  private static boolean lacksRoomForYoung(Measurements measured) {
    return measured.jvm().hasFixedGenerations() && 3 * measured.liveBytes() > measured.heapBytes();
  }

  static String leak(@Nullable Rise rise, Commands commands) {
    // Samples must span enough of the rise to tell it from what is merely recent.
    long minutes = rise == null ? 1 : Math.min(360, rise.nanos() / (600 * SECOND));
    // And they must end before the heap is full.
    minutes =
        rise == null || rise.limit() <= 0
            ? minutes
            : Math.min(minutes, (rise.full() - rise.time()) / (120 * SECOND));
    String shows = "the code that allocates what grows, and the field that holds it";
    return (commands.jvm().isHotSpot()
            ? commands.sample("--leak-suspects " + (minutes < 1 ? "30s" : minutes + "m"), shows)
            : commands.heapDump("what grows"))
        + " More heap only delays the end of a leak. If it is a cache with a bound, more heap is the cure.";
  }

  String tooSmall(boolean leaking) {
    return (leaking ? "If the rise is no leak, " : "To give the collector room, ")
        + plan.raiseHeap()
        + ". Or keep less in memory; a cache of soft references needs a size limit too.";
  }

  String outOfMemory(Measurements measured, Stop failure, Commands commands) {
    JvmSettings jvm = measured.jvm();
    if (failure.name().equals(OutOfMemoryDetector.GC_LOCKER)) {
      return "Native code, such as that of compression, holds arrays in JNI critical regions. Let allocations wait for it with"
          + " -XX:+UnlockDiagnosticVMOptions -XX:GCLockerRetryAllocationCount="
          + Math.max(100, 10 * jvm.value("GCLockerRetryAllocationCount", 0))
          + ". From JDK 22, G1 has no GCLocker.";
    }
    return (measured.liveBytes() < measured.heapBytes() / 2
            ? "Much of the heap is free, so one very large array did not fit: find it in the OutOfMemoryError's stack trace, or "
            : commands.heapDump("what fills the heap") + " If all of it is needed, ")
        + plan.raiseHeap()
        + ".";
  }

  String overhead(Measurements measured, Commands commands) {
    JvmSettings jvm = measured.jvm();
    String sites = " " + commands.sample("--allocation-sites 10", "the code that allocates most");
    List<String> flags = measured.smallYoungFlags();
    if (!measured.hasSmallYoungGeneration()) {
      return (measured.promotesMuch()
              ? "To let more objects die young, "
              : "To make collections rarer, ")
          + plan.raiseHeap()
          + (flags.isEmpty() ? "." : ", and " + remove(flags) + ".")
          + sites;
    }
    if (jvm.hasFixedGenerations()) {
      boolean lacksRoom = lacksRoomForYoung(measured);
      if (lacksRoom && !plan.raisesHeap()) {
        return "To make room for a larger young generation, " + plan.raiseHeap() + "." + sites;
      }
      flags.remove(jvm.flag("Xmn"));
      return "Enlarge the young generation with -Xmn"
          + MemoryPlan.size(MemoryPlan.roundDown(measured.heapBytes() / (lacksRoom ? 5 : 3)))
          + (flags.isEmpty() ? "" : ", and " + remove(flags))
          + (lacksRoom ? ". To leave the old one its room, also " + plan.raiseHeap() + "." : ".")
          + sites;
    }
    if (jvm.value("MaxGCPauseMillis", 200) < 100) {
      flags.add(jvm.flag("MaxGCPauseMillis"));
    }
    return "To let the collector size the young generation, "
        + (flags.isEmpty()
            ? "take out any flag that fixes its size or sets a low pause goal"
            : remove(flags))
        + "."
        + sites;
  }

  String humongous(Measurements measured, Commands commands) {
    EvacuationStats stats = measured.humongous();
    String find =
        "To end the cause, reuse or split them. "
            + commands.sample("--humongous-sites 10", "who allocates them")
            + (stats.humongousCandidates() == 0
                ? " Young pauses do not reclaim these, as is usual for arrays of references."
                : "");
    long region = measured.jvm().info().regionBytes();
    if (region <= 0) {
      return "Objects over half a region are humongous. " + find;
    }
    // An object is at most as large as its regions, and is ordinary up to half a region.
    boolean freed = stats.humongousReclaimed() > 0 && stats.regionsAfter() < stats.regionsBefore();
    long objects = freed ? stats.humongousReclaimed() : stats.humongousTotal();
    long theirRegions = stats.regionsBefore() - (freed ? stats.regionsAfter() : 0);
    long regions = objects > 0 && theirRegions > 0 ? (theirRegions + objects - 1) / objects : 1;
    long needed = Long.highestOneBit(4 * regions * region - 1);
    boolean possible =
        needed <= (measured.jvm().isAtLeast(18) ? 512L : 32L) << 20
            && needed <= measured.heapBytes() / MIN_REGIONS;
    return "Objects over "
        + Text.bytes(region / 2)
        + " are humongous. "
        + (possible
            ? "-XX:G1HeapRegionSize="
                + MemoryPlan.size(needed)
                + " makes those up to "
                + Text.bytes(needed / 2)
                + " ordinary objects. "
            : "These are too large for any region size that suits this heap. ")
        + find;
  }

  String evacuationFailure(Measurements measured) {
    JvmSettings jvm = measured.jvm();
    List<String> steps = new ArrayList<>();
    if (!isMostlyGarbage(measured)) {
      steps.add(plan.raiseHeap());
    }
    long reserve = jvm.value("G1ReservePercent", 10);
    long occupancy = jvm.value("CMSInitiatingOccupancyFraction", 80);
    if (jvm.is(Collector.G1) && !fixedYoungFlags(jvm).isEmpty()) {
      steps.add("let G1 shrink the young generation: " + remove(fixedYoungFlags(jvm)));
    } else if (jvm.is(Collector.G1) && reserve < 30 && isMostlyGarbage(measured)) {
      steps.add("keep more of the heap free with -XX:G1ReservePercent=" + (reserve + 15));
    } else if (jvm.is(Collector.CMS)
        && occupancy > 50
        && measured.liveBytes() < (occupancy - 30) * measured.heapBytes() / 100) {
      // Below the live set, CMS would start one cycle after another.
      steps.add(
          "start cycles sooner with -XX:CMSInitiatingOccupancyFraction="
              + (occupancy - 15)
              + (jvm.isOn("UseCMSInitiatingOccupancyOnly")
                  ? ""
                  : " -XX:+UseCMSInitiatingOccupancyOnly"));
    }
    return (isMostlyGarbage(measured)
            ? "Little of the heap is alive, so the cause is bursts of survivors, or fragmentation. "
            : "")
        + (steps.isEmpty()
            ? "Build large structures in parts."
            : "To make room for the survivors, " + String.join(", and ", steps) + ".");
  }

  String stall(Measurements measured, Commands commands) {
    JvmSettings jvm = measured.jvm();
    // JDK 21 and 22 have generational ZGC, but not by default.
    boolean generational =
        jvm.is(Collector.ZGC)
            && jvm.isAtLeast(21)
            && !jvm.isAtLeast(23)
            && !measured.generational()
            && !jvm.isOn("ZGenerational");
    return "A cycle needs room for all that is allocated while it runs: "
        + plan.raiseHeap()
        + "."
        + (generational ? " -XX:+ZGenerational frees young objects sooner." : "")
        + (measured.isThrottled()
            ? " Raise the container's CPU quota too: it was throttled in "
                + Phrases.percent(measured.throttledShare())
                + " of its periods."
            : "")
        + " "
        + commands.sample("--allocation-sites 10", "the code that allocates most");
  }

  /** Not MaxNewSize, which JDK 8's log lists even when the JVM chose it. */
  static List<String> fixedYoungFlags(JvmSettings jvm) {
    return Stream.of("Xmn", "NewRatio", "NewSize")
        .map(jvm::flag)
        .filter(flag -> !flag.isEmpty())
        .toList();
  }

  static String remove(List<String> flags) {
    return "remove " + String.join(" and remove ", flags);
  }
}
