package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.findings.evidence.Cause;

/** The causes that a finding can name. */
public enum FindingCode {
  LIVE_SET_GROWING(Cause.FULL_HEAP, new LiveSetGrowingRule()),
  HEAP_TOO_SMALL(Cause.FULL_HEAP, new HeapTooSmallRule()),
  OUT_OF_MEMORY(Cause.OUT_OF_MEMORY, new OutOfMemoryRule()),
  GC_OVERHEAD(Cause.ALLOCATION, new GcOverheadRule()),
  HUMONGOUS_CHURN(Cause.HUMONGOUS, new HumongousChurnRule()),
  METASPACE_PRESSURE(Cause.METASPACE, new MetaspacePressureRule()),
  DIRECT_MEMORY_PRESSURE(Cause.DIRECT_MEMORY, new DirectMemoryPressureRule()),
  CODE_CACHE_PRESSURE(Cause.CODE_CACHE, new CodeCachePressureRule()),
  EXPLICIT_GC(Cause.EXPLICIT, new ExplicitGcRule()),
  EVACUATION_FAILURE(Cause.EVACUATION_FAILURE, new EvacuationFailureRule()),
  ALLOCATION_STALL(Cause.STALL, new AllocationStallRule()),
  CPU_STARVED(Cause.CPU_WAIT, new CpuStarvedRule()),
  KERNEL_TIME(Cause.KERNEL, new KernelTimeRule()),
  SLOW_SAFEPOINT(Cause.SAFEPOINT_WAIT, new SlowSafepointRule()),
  LONG_VM_OPERATION(Cause.VM_OPERATION, new LongVmOperationRule()),
  REFERENCE_PROCESSING(Cause.REFERENCES, new ReferenceProcessingRule()),
  LONG_PAUSE(Cause.LONG_PAUSE, new LongPauseRule());

  /** The time lost to it counts for this code, and new evidence of it has the rule run. */
  public final Cause cause;

  @SuppressWarnings("ImmutableEnumChecker") // Rules have no state.
  public final FindingRule rule;

  FindingCode(Cause cause, FindingRule rule) {
    this.cause = cause;
    this.rule = rule;
  }

  /** A lower tier ranks first, since a full heap causes most other findings. */
  public int tier() {
    return switch (this) {
      case LIVE_SET_GROWING -> 0;
      case HEAP_TOO_SMALL -> 1;
      case OUT_OF_MEMORY -> 2;
      default -> 3;
    };
  }
}
