package io.github.gcphase.internal.core.findings.evidence;

/** What time is lost to. A stop can count for a cause and for its symptom. */
public enum Cause {
  /** Collections while the live set leaves the old generation little room. */
  FULL_HEAP,
  OUT_OF_MEMORY,
  HUMONGOUS,
  METASPACE,
  DIRECT_MEMORY,
  CODE_CACHE,
  EXPLICIT,
  EVACUATION_FAILURE,
  STALL,
  CPU_WAIT,
  KERNEL,
  SAFEPOINT_WAIT,
  VM_OPERATION,
  REFERENCES,
  LONG_PAUSE,
  /** The pause time that has none of the other causes. */
  ALLOCATION,
  /** What gcphase itself asked the JVM for, which counts for no other cause. */
  OWN_OPERATION,
  /** Every stop but gcphase's own, once. */
  ALL
}
