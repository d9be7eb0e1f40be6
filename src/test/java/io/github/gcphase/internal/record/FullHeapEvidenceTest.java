package io.github.gcphase.internal.record;

import static io.github.gcphase.internal.record.Ending.Kind.EXIT;
import static io.github.gcphase.internal.record.Ending.Kind.FULL_HEAP;
import static io.github.gcphase.internal.record.Ending.Kind.MONITOR_STOPPED;
import static io.github.gcphase.internal.record.Ending.Kind.NO_WARNING;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.engine.HeapGuard.State;
import io.github.gcphase.internal.core.event.Kind;
import org.junit.jupiter.api.Test;

/** The heap's maximum is 100, so that sizes are percentages. */
class FullHeapEvidenceTest {
  private long now;
  private final FullHeapEvidence evidence = new FullHeapEvidence(() -> now);

  @Test
  void aNearlyFullHeapCountsOnlyIfTheJvmVanishesMeanwhile() {
    evidence.heapIs(State.NEARLY_FULL);
    assertThat(evidence.refine(NO_WARNING)).isEqualTo(FULL_HEAP);
    assertThat(evidence.refine(EXIT)).isEqualTo(EXIT);
    evidence.heapIs(State.FILLING);
    assertThat(evidence.refine(NO_WARNING)).isEqualTo(NO_WARNING);
  }

  @Test
  void aHeapThatRanOutCountsAfterItIsFreed() {
    evidence.heapIs(State.FULL);
    evidence.heapIs(State.ROOM);
    assertThat(evidence.refine(EXIT)).isEqualTo(FULL_HEAP);
  }

  @Test
  void aHeapThatStaysFullCountsUntilAWhileAfterItIsFreed() {
    for (int i = 0; i < 3; i++) {
      evidence.heapCollected(Kind.FULL, 98, 100);
    }
    now += FullHeapEvidence.HOLD_NANOS;
    assertThat(evidence.refine(EXIT)).isEqualTo(FULL_HEAP);
    assertThat(evidence.refine(MONITOR_STOPPED)).isEqualTo(MONITOR_STOPPED);
    evidence.heapCollected(Kind.FULL, 98, 100);
    evidence.heapCollected(Kind.FULL, 5, 100);
    assertThat(evidence.refine(EXIT)).isEqualTo(FULL_HEAP);
    now += FullHeapEvidence.HOLD_NANOS;
    assertThat(evidence.refine(EXIT)).isEqualTo(EXIT);
  }

  @Test
  void softReferencesThatFillTheHeapAndAreClearedAreNoFailureAtAnOrderlyExit() {
    for (int fill = 0; fill < 3; fill++) {
      evidence.heapCollected(Kind.YOUNG, 96, 100);
      evidence.heapCollected(Kind.YOUNG, 98, 100);
      evidence.heapCollected(Kind.FULL, 98, 100);
      assertThat(evidence.refine(EXIT)).isEqualTo(EXIT);
      assertThat(evidence.refine(NO_WARNING)).isEqualTo(FULL_HEAP);
      evidence.heapCollected(Kind.FULL, 10, 100);
    }
  }

  @Test
  void aFailedAllocationCountsForAWhileAndNotForAsLongAsItsFinding() {
    evidence.findingChanged(
        new Finding(1, "OUT_OF_MEMORY", "CRITICAL", "", "", 0, -1, 0, 1, -1, -1, "", -1));
    assertThat(evidence.refine(EXIT)).isEqualTo(FULL_HEAP);
    now += FullHeapEvidence.HOLD_NANOS;
    evidence.heapCollected(Kind.YOUNG, 5, 100);
    assertThat(evidence.refine(EXIT)).isEqualTo(EXIT);
    evidence.heapCollected(Kind.FULL, 5, 100);
    assertThat(evidence.refine(EXIT)).isEqualTo(FULL_HEAP);
  }
}
