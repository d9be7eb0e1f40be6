package io.github.gcphase.internal.core.findings.evidence;

import java.util.Set;

/** Classifies the causes that the JVM gives for its collections. */
public final class GcCauses {
  static final String HUMONGOUS = "G1 Humongous Allocation";

  /** OpenJ9's cause when a direct buffer does not fit. */
  static final String NATIVE_MEMORY = "native out of memory";

  /** HotSpot's, and then OpenJ9's. */
  private static final Set<String> BY_TOOL =
      Set.of(
          "Diagnostic Command",
          "Heap Inspection Initiated GC",
          "Heap Dump Initiated GC",
          "JvmtiEnv ForceGarbageCollection",
          "rasdump");

  /** JDK 7 logs no cause by default. */
  private static final Set<String> ALLOCATION =
      Set.of(
          "",
          "Allocation Failure",
          "Ergonomics",
          "G1 Compaction Pause",
          "G1 Evacuation Pause",
          "G1 Preventive Collection",
          HUMONGOUS,
          "allocation failure");

  private GcCauses() {}

  static boolean isTool(String cause) {
    return BY_TOOL.contains(cause);
  }

  public static boolean isSystemGc(String cause) {
    return cause.startsWith("System") || cause.startsWith("explicit");
  }

  static boolean isAllocation(String cause) {
    return ALLOCATION.contains(cause);
  }

  static boolean isCodeCache(String cause) {
    return cause.startsWith("CodeCache GC");
  }

  static boolean isMetaspace(String cause) {
    return cause.equals("Metadata GC Threshold")
        || cause.equals("Permanent Generation Full")
        || isMetaspaceFull(cause);
  }

  /** HotSpot's last attempt before it throws OutOfMemoryError: Metaspace. The second is JDK 8's. */
  static boolean isMetaspaceFull(String cause) {
    return cause.equals("Metadata GC Clear Soft References")
        || cause.equals("Last ditch collection");
  }
}
