package io.github.gcphase.internal.core.event;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.base.Ascii;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JVM's identity, limits and flags. What is unknown is -1 or empty.
 *
 * @param version such as {@code 17.0.15+6} or {@code 1.8.0_412}
 * @param regionBytes G1's region size
 * @param cpus the processors that the JVM may use
 * @param memoryBytes the container's memory limit, or else the machine's memory
 * @param flags those that are not at their default, from {@link #gcFlags}
 */
public record JvmInfo(
    long pid,
    String version,
    long maxHeapBytes,
    long regionBytes,
    long cpus,
    long memoryBytes,
    List<String> flags) {
  public static final JvmInfo NONE =
      new JvmInfo(UNKNOWN, "", UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, List.of());

  private static final int MAX_FLAGS = 100;

  /** Only switches, numbers and single words: a flag's free text may be a path or a secret. */
  private static final Pattern FLAG =
      Pattern.compile(
          "(?<!\\S)(-Xm[a-z]{1,2}\\d{1,19}[a-zA-Z]?|-Xgcpolicy:\\w{1,20}|-Xdisableexplicitgc|-XX:[+-]\\w{1,64}"
              + "|-XX:\\w{1,64}=-?\\d[\\d.,]{0,24}[kKmMgGtT]?"
              + "|-XX:ShenandoahGC(Mode|Heuristics)=[a-z]{1,20})(?!\\S)");

  private static final Pattern ABOUT_GC =
      Pattern.compile(
          "^-X[mgd]|GC|G1|CMS|Shenandoah|:[+-]?Z|Heap|New(Size|Ratio)|Old|Survivor|Tenur|Metaspace"
              + "|Perm|RAM|Memory|[TP]LAB|Page|PreTouch|NUMA|Compressed|Compact|Ref[A-Z]|Dedup"
              + "|Scavenge|Safepoint|StripMining|Container|ActiveProcessor|Adaptive|ClassUnloading|CodeCache");

  private static final Pattern NAME = Pattern.compile("-XX:[+-]?(\\w+)|-(X[a-z]+)");
  private static final Pattern SIZE = Pattern.compile("(?i)[a-z=](\\d{1,18})([kmgt]?)$");
  private static final Pattern FEATURE = Pattern.compile("(?:1\\.)?(\\d{1,3})");

  public JvmInfo {
    flags = List.copyOf(flags);
  }

  /**
   * Picks the GC and memory flags out of a command line or the output of {@code VM.flags}. Of a
   * flag that is given twice it keeps the last, which is the one in force.
   */
  public static List<String> gcFlags(String text) {
    Map<String, String> byName = new LinkedHashMap<>();
    FLAG.matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(flag -> ABOUT_GC.matcher(flag).find())
        .forEach(flag -> byName.put(flagName(flag), flag));
    return byName.values().stream().limit(MAX_FLAGS).toList();
  }

  /** Returns {@code Xmx} for {@code -Xmx1g}, and {@code UseG1GC} for {@code -XX:+UseG1GC}. */
  private static String flagName(String flag) {
    Matcher name = NAME.matcher(flag);
    return name.lookingAt() ? name.group(name.group(1) == null ? 2 : 1) : "";
  }

  /**
   * Returns the flag with a name such as {@code Xmx} or {@code NewRatio} as it was given, or empty.
   */
  public String flag(String name) {
    String found = "";
    for (String flag : flags) {
      found = flag.contains(name) && flagName(flag).equals(name) ? flag : found;
    }
    return found;
  }

  /** Returns the number or the size that this flag sets. */
  public long value(String name, long otherwise) {
    Matcher size = SIZE.matcher(flag(name));
    return size.find()
        ? Long.parseLong(size.group(1)) << (10 * " kmgt".indexOf(Ascii.toLowerCase(size.group(2))))
        : otherwise;
  }

  /** The feature release, such as 8 or 17, or -1. */
  public int feature() {
    Matcher number = FEATURE.matcher(version);
    return number.lookingAt() ? Integer.parseInt(number.group(1)) : -1;
  }

  /** Returns this with whatever a later report knows. A log spreads these facts over many lines. */
  public JvmInfo merge(JvmInfo later) {
    return new JvmInfo(
        later.pid < 0 ? pid : later.pid,
        later.version.isEmpty() ? version : later.version,
        later.maxHeapBytes < 0 ? maxHeapBytes : later.maxHeapBytes,
        later.regionBytes < 0 ? regionBytes : later.regionBytes,
        later.cpus < 0 ? cpus : later.cpus,
        later.memoryBytes < 0 ? memoryBytes : later.memoryBytes,
        later.flags.isEmpty() ? flags : later.flags);
  }
}
