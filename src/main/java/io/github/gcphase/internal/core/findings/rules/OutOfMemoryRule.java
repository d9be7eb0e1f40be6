package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.CRITICAL;

import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.OutOfMemoryDetector;

/** An allocation failed, or the JVM made its last attempt to satisfy one. */
final class OutOfMemoryRule implements FindingRule {
  @Override
  public Assessment assess(Evidence evidence) {
    String used = Phrases.of(evidence.liveSet.bytes(), evidence.jvm().info().maxHeapBytes());
    boolean known = evidence.liveSet.bytes() >= 0;
    return new Assessment(
        CRITICAL,
        Assessment.Basis.FAILURE,
        null,
        evidence.measurements(),
        lost ->
            failure(lost.longest().name())
                + (lost.count() > 1 ? " (" + lost.count() + " times)." : ".")
                + (known ? " The heap then held " + used + "." : ""));
  }

  private static String failure(String how) {
    return switch (how) {
      case OutOfMemoryDetector.REPORTED -> "The JVM reported that an allocation failed";
      case OutOfMemoryDetector.GC_LOCKER ->
          "An allocation has probably failed: the GCLocker kept the JVM from collecting until it gave up";
      case OutOfMemoryDetector.OVERHEAD_LIMIT ->
          "The heap is full: full collections follow each other and free next to nothing";
      default ->
          "An allocation has probably failed: the JVM made its last attempt before an OutOfMemoryError, a second collection in a row, and it freed next to nothing";
    };
  }
}
