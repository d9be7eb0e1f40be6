package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Event;

/** Keeps the size and the limit of each memory area. */
final class MemoryLimits {
  /**
   * After a full collection HotSpot expands an area that is over 60% full. One that stayed fuller
   * than this for several of them is at its maximum, even if the log does not show that.
   */
  private static final double WOULD_EXPAND = 0.7;

  /** Parallel expands PermGen only just beyond its use. */
  private static final double PERM_GEN_WOULD_EXPAND = 0.99;

  private static final int COLLECTIONS = 3;

  private final Evidence evidence;
  private long oldMax = UNKNOWN;
  private long oldCommitted = UNKNOWN;
  private long oldByFlags = UNKNOWN;
  private long heapCommitted = UNKNOWN;
  private long heapMax = UNKNOWN;
  private int heapNotExpanded;
  private int permGenNotExpanded;

  MemoryLimits(Evidence evidence) {
    this.evidence = evidence;
  }

  void settingsChanged() {
    JvmSettings jvm = evidence.jvm;
    setHeapMax(jvm.info().maxHeapBytes());
    evidence.metaspace.limit =
        jvm.value("MaxMetaspaceSize", jvm.value("MaxPermSize", evidence.metaspace.limit));
  }

  void heapCommitted(long bytes) {
    if (bytes > evidence.heapBytes && evidence.jvm.info().maxHeapBytes() <= 0) {
      heapNotExpanded = 0;
      evidence.heapBytes = bytes;
      setHeapMax(UNKNOWN);
    }
    heapCommitted = bytes < 0 ? heapCommitted : bytes;
    updateOldGeneration();
  }

  void used(Event.MemoryUse use) {
    switch (use.area()) {
      case OLD_GENERATION -> {
        oldMax = Math.max(oldMax, use.maxBytes());
        oldCommitted = use.committedBytes();
      }
      // MaxMetaspaceSize limits what is committed, which can be well above what is used.
      case METASPACE ->
          sample(
              evidence.metaspace,
              Cause.METASPACE,
              Math.max(use.usedBytes(), use.committedBytes()),
              use);
      case PERM_GEN -> {
        evidence.hasPermGen = true;
        permGenNotExpanded =
            use.committedBytes() > evidence.metaspace.committed ? 0 : permGenNotExpanded;
        sample(evidence.metaspace, Cause.METASPACE, use.usedBytes(), use);
      }
      case DIRECT -> sample(evidence.direct, Cause.DIRECT_MEMORY, use.usedBytes(), use);
      case CODE_CACHE -> sample(evidence.codeCache, Cause.CODE_CACHE, use.usedBytes(), use);
      case NON_HEAP -> evidence.nonHeapBytes = use.committedBytes();
    }
  }

  private void sample(AreaUsage area, Cause cause, long bytes, Event.MemoryUse use) {
    area.committed = Math.max(area.committed, use.committedBytes());
    area.limit =
        use.maxBytes() > 0 ? use.maxBytes() : area.limit < area.committed ? UNKNOWN : area.limit;
    if (bytes >= 0 && bytes != area.bytes) {
      area.sample(evidence.now, bytes);
    }
    evidence.changed.add(cause);
  }

  void fullCollectionLeft(long bytes) {
    heapNotExpanded = bytes > WOULD_EXPAND * heapCommitted ? heapNotExpanded + 1 : 0;
    if (heapNotExpanded >= COLLECTIONS && heapMax < 0) {
      setHeapMax(evidence.heapBytes);
    }
    AreaUsage permGen = evidence.metaspace;
    boolean full = evidence.hasPermGen && permGen.bytes > PERM_GEN_WOULD_EXPAND * permGen.committed;
    permGenNotExpanded = full ? permGenNotExpanded + 1 : 0;
    if (permGenNotExpanded >= COLLECTIONS && permGen.limit < 0) {
      permGen.limit = permGen.committed;
    }
  }

  private void setHeapMax(long bytes) {
    heapMax = bytes > 0 ? bytes : UNKNOWN;
    evidence.heapBytes = bytes > 0 ? bytes : evidence.heapBytes;
    oldByFlags = evidence.jvm.oldGenerationOf(evidence.heapBytes);
    updateOldGeneration();
  }

  private void updateOldGeneration() {
    long old = oldByFlags;
    if (evidence.jvm.hasFixedGenerations() && oldCommitted > 0 && heapCommitted > oldCommitted) {
      // A log shows few flags, but both generations can be at least as large as they are now.
      old =
          Math.max(
              oldCommitted, Math.min(old, evidence.heapBytes - (heapCommitted - oldCommitted)));
    }
    evidence.liveSet.committed = old;
    evidence.liveSet.limit =
        oldMax > 0 && evidence.jvm.hasFixedGenerations() ? oldMax : heapMax > 0 ? old : UNKNOWN;
  }
}
