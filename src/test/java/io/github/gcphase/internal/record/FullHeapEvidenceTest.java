package io.github.gcphase.internal.record;

import static io.github.gcphase.internal.record.Ending.Kind.EXIT;
import static io.github.gcphase.internal.record.Ending.Kind.FULL_HEAP;
import static io.github.gcphase.internal.record.Ending.Kind.MONITOR_STOPPED;
import static io.github.gcphase.internal.record.Ending.Kind.NO_WARNING;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.internal.core.engine.HeapGuard.State;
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
  void aFullHeapCountsUntilAWhileAfterItIsFreed() {
    evidence.heapCollected(98, 100);
    now += FullHeapEvidence.HOLD_NANOS;
    assertThat(evidence.refine(EXIT)).isEqualTo(FULL_HEAP);
    assertThat(evidence.refine(MONITOR_STOPPED)).isEqualTo(MONITOR_STOPPED);
    evidence.heapCollected(98, 100);
    evidence.heapCollected(5, 100);
    assertThat(evidence.refine(EXIT)).isEqualTo(FULL_HEAP);
    now += FullHeapEvidence.HOLD_NANOS;
    assertThat(evidence.refine(EXIT)).isEqualTo(EXIT);
  }
}
