package io.github.gcphase.internal.core.findings.advice;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.primitives.Longs;
import io.github.gcphase.internal.core.findings.episodes.Episode;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import io.github.gcphase.internal.core.findings.rules.Assessment;
import io.github.gcphase.internal.core.findings.rules.FindingCode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Advice on the memory areas outside the heap. */
final class AreaAdvice {
  /** The default of ReservedCodeCacheSize, and the most that HotSpot accepts. */
  private static final long DEFAULT_CODE_CACHE = 240 << 20;

  private static final long MAX_CODE_CACHE = 2L << 30;

  /** The limits that are raised. */
  private final Map<FindingCode, Long> limits = new EnumMap<>(FindingCode.class);

  AreaAdvice(MemoryPlan plan, List<Episode> findings) {
    for (Episode finding : findings) {
      Measurements measured = finding.assessment().measured();
      boolean failed = finding.assessment().basis() == Assessment.Basis.FAILURE;
      long limit =
          switch (finding.code()) {
            // A log does not show MaxMetaspaceSize, but a failure does.
            case METASPACE_PRESSURE ->
                measured.metaspace().limit() <= 0 && failed
                    ? measured.metaspace().bytes()
                    : measured.metaspace().limit();
            case DIRECT_MEMORY_PRESSURE -> measured.direct().limit();
            case CODE_CACHE_PRESSURE ->
                measured.codeCache().limit() > 0
                    ? measured.codeCache().limit()
                    : measured.jvm().value("ReservedCodeCacheSize", DEFAULT_CODE_CACHE);
            default -> UNKNOWN;
          };
      long raised =
          limit <= 0
              ? limit
              : plan.doubled(
                  limit,
                  finding.code() == FindingCode.CODE_CACHE_PRESSURE
                      ? MAX_CODE_CACHE
                      : Long.MAX_VALUE);
      if (raised > limit) {
        limits.put(finding.code(), raised);
      }
    }
  }

  String metaspace(Measurements measured, Commands commands) {
    JvmSettings jvm = measured.jvm();
    Measurements.Area area = measured.metaspace();
    boolean permGen = area.name().equals("PermGen");
    String find =
        "Look for code that keeps generating classes, or for a leak of class loaders. "
            + commands.jcmd(
                jvm.isAtLeast(11) ? "VM.classloader_stats" : "GC.class_histogram", "what is loaded")
            + raise(FindingCode.METASPACE_PRESSURE, permGen ? "MaxPermSize" : "MaxMetaspaceSize");
    long max =
        limits.getOrDefault(
            FindingCode.METASPACE_PRESSURE, area.limit() > 0 ? area.limit() : Long.MAX_VALUE);
    long now = jvm.value("MetaspaceSize", 0);
    long threshold =
        Math.min(max, MemoryPlan.roundUp(Longs.max(256 << 20, 2 * area.bytes(), 2 * now)));
    return permGen || threshold <= Math.max(now, area.bytes())
        ? find
        : find
            + " -XX:MetaspaceSize="
            + MemoryPlan.size(threshold)
            + " makes the collections for it rarer.";
  }

  String direct(Measurements measured, Commands commands) {
    return "A direct buffer is freed only when a collection finds it unreachable: pool and reuse them, and look for a leak. "
        + commands.heapDump("what holds them")
        + raise(FindingCode.DIRECT_MEMORY_PRESSURE, "MaxDirectMemorySize")
        + (measured.jvm().isOn("DisableExplicitGC")
            ? " To let the JDK free them at the limit, remove -XX:+DisableExplicitGC."
            : "");
  }

  String codeCache(Measurements measured) {
    return "Look for code that keeps generating classes."
        + raise(FindingCode.CODE_CACHE_PRESSURE, "ReservedCodeCacheSize")
        + (measured.jvm().isOff("UseCodeCacheFlushing")
            ? " To let the JVM drop unused code, remove -XX:-UseCodeCacheFlushing."
            : "");
  }

  private String raise(FindingCode code, String flag) {
    Long limit = limits.get(code);
    return limit == null
        ? ""
        : " If all of it is needed, raise its limit with -XX:"
            + flag
            + "="
            + MemoryPlan.size(limit)
            + ".";
  }
}
