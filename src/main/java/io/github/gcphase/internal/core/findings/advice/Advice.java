package io.github.gcphase.internal.core.findings.advice;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;

import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.findings.episodes.Episode;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import io.github.gcphase.internal.core.findings.evidence.Stop;
import io.github.gcphase.internal.core.findings.rules.FindingCode;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The advice for all findings of a JVM. Every flag in it is one to set, unless it follows the word
 * "remove", and all of them can be applied together.
 */
public final class Advice {
  /** Flags other than those that any log shows, by its heap, its regions or its causes. */
  private static final Pattern UNLOGGED_FLAG =
      Pattern.compile("-Xmn|-XX:(?!G1HeapRegionSize|\\+\\w*ExplicitGC|\\+ZGenerational)");

  private final boolean leaking;
  private final HeapAdvice heap;
  private final AreaAdvice areas;
  private final StopAdvice stops;

  /** Plans for these findings, of which the first is the most important. */
  public Advice(List<Episode> findings) {
    leaking =
        findings.stream().anyMatch(f -> f.code() == FindingCode.LIVE_SET_GROWING && f.alerts());
    Measurements measured = findings.get(0).assessment().measured();
    long wanted = 0;
    for (Episode finding : findings) {
      wanted = followsFromLeak(finding) ? wanted : Math.max(wanted, HeapAdvice.wanted(finding));
    }
    MemoryPlan plan = new MemoryPlan(measured, wanted);
    heap = new HeapAdvice(plan);
    areas = new AreaAdvice(plan, findings);
    stops = new StopAdvice(plan, findings);
  }

  /**
   * Returns the advice for one of the findings.
   *
   * @param running false where the JVM may have ended by the time that it is read
   * @param sampled whether the finding has the result of a sample already
   */
  public String of(Episode finding, boolean running, boolean sampled) {
    if (finding.onlyNearLimit() && finding.raised() != NO_TIME && !finding.alerts()) {
      return "Nothing needs to change.";
    }
    if (followsFromLeak(finding)) {
      return "This follows from LIVE_SET_GROWING, so find what grows first.";
    }
    Measurements measured = finding.assessment().measured();
    Commands commands = new Commands(measured.jvm(), running, sampled);
    Stop longest = finding.lost().longest();
    String text =
        switch (finding.code()) {
          case LIVE_SET_GROWING -> HeapAdvice.leak(finding.assessment().rise(), commands);
          case HEAP_TOO_SMALL -> heap.tooSmall(leaking);
          case OUT_OF_MEMORY -> heap.outOfMemory(measured, longest, commands);
          case GC_OVERHEAD ->
              StopAdvice.diagnostic(measured.jvm(), longest) + heap.overhead(measured, commands);
          case HUMONGOUS_CHURN -> heap.humongous(measured, commands);
          case EVACUATION_FAILURE -> heap.evacuationFailure(measured);
          case ALLOCATION_STALL -> heap.stall(measured, commands);
          case METASPACE_PRESSURE -> areas.metaspace(measured, commands);
          case DIRECT_MEMORY_PRESSURE -> areas.direct(measured, commands);
          case CODE_CACHE_PRESSURE -> areas.codeCache(measured);
          case EXPLICIT_GC ->
              StopAdvice.diagnostic(measured.jvm(), longest)
                  + StopAdvice.explicit(measured, longest, commands);
          case CPU_STARVED -> StopAdvice.starved(measured);
          case KERNEL_TIME -> stops.kernel(measured);
          case SLOW_SAFEPOINT -> StopAdvice.slowSafepoint(measured.jvm(), longest);
          case LONG_VM_OPERATION -> StopAdvice.vmOperation(longest.name());
          case REFERENCE_PROCESSING -> StopAdvice.references(measured.jvm(), commands);
          case LONG_PAUSE ->
              StopAdvice.diagnostic(measured.jvm(), longest)
                  + stops.longPause(measured.jvm(), longest);
        };
    return !measured.jvm().hasAllFlags() && UNLOGGED_FLAG.matcher(text).find()
        ? text + " The log shows few of the JVM's flags, so check what is set already."
        : text;
  }

  /** Where a leak is the cause, tuning only postpones running out of memory. */
  private boolean followsFromLeak(Episode finding) {
    Measurements measured = finding.assessment().measured();
    boolean crowded = measured.liveBytes() > measured.heapBytes() / 2;
    return leaking
        && switch (finding.code()) {
          case OUT_OF_MEMORY, EVACUATION_FAILURE, ALLOCATION_STALL, HUMONGOUS_CHURN -> crowded;
          case LONG_PAUSE -> crowded && finding.lost().longest().kind() == Kind.FULL;
          // What leaks is copied by each young collection that it survives.
          case GC_OVERHEAD -> !measured.hasSmallYoungGeneration();
          default -> false;
        };
  }
}
