package io.github.gcphase.internal.core.engine;

import static io.github.gcphase.internal.core.engine.HeapGuard.State.FILLING;
import static io.github.gcphase.internal.core.engine.HeapGuard.State.FULL;
import static io.github.gcphase.internal.core.engine.HeapGuard.State.HIGH;
import static io.github.gcphase.internal.core.engine.HeapGuard.State.NEARLY_FULL;
import static io.github.gcphase.internal.core.engine.HeapGuard.State.ROOM;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sun.management.ThreadMXBean;
import io.github.gcphase.internal.core.engine.HeapGuard.State;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

/** The heap's maximum is 1000 MB. */
class HeapGuardTest {
  private final HeapGuard guard = new HeapGuard(1000L << 20, 0, 10 << 20);
  private long now;
  private long collections;
  private long gcMillis;

  @Test
  void aHeapFullOfGarbageHasRoom() {
    assertThat(at(999)).isEqualTo(ROOM);
    assertThat(collect(300, 10, 5000)).isEqualTo(ROOM);
    assertThat(at(999)).isEqualTo(ROOM);
  }

  @Test
  void fastGrowthIsFillingUntilItStops() {
    at(50);
    assertThat(collect(100, 10, 100)).isEqualTo(ROOM);
    assertThat(collect(300, 10, 100)).isEqualTo(FILLING);
    now += HeapGuard.RECENT_NANOS;
    assertThat(at(500)).isEqualTo(ROOM);
  }

  @Test
  void garbageMadeSinceTheCollectionIsNoGrowthOnceThePoolsHaveBeenAsked() {
    at(50);
    collect(100, 10, 100);
    assertThat(collect(600, 10, 100)).isEqualTo(FILLING);
    guard.lowerCollectedBytes(110 << 20);
    assertThat(at(700)).isEqualTo(ROOM);
    assertThat(collect(600, 10, 100)).isEqualTo(FILLING);
    guard.lowerCollectedBytes(300 << 20);
    assertThat(at(700)).isEqualTo(FILLING);
  }

  @Test
  void aHighHeapIsNearlyFullOnlyWhileCollectionsTakeMuchOfTheTime() {
    at(800);
    collect(880, 5, 100);
    assertThat(collect(880, 5, 100)).isEqualTo(HIGH);
    assertThat(collect(880, 150, 160)).isEqualTo(NEARLY_FULL);
    assertThat(collect(880, 20_000, 21_000)).isEqualTo(NEARLY_FULL);
    now += HeapGuard.RECENT_NANOS;
    assertThat(at(880)).isEqualTo(HIGH);
    assertThat(collect(300, 150, 160)).isEqualTo(ROOM);
  }

  @Test
  void beforeCollectionsAreCountedAllGrowthCounts() {
    assertThat(uncounted(30)).isEqualTo(ROOM);
    assertThat(uncounted(200)).isEqualTo(FILLING);
    assertThat(uncounted(900)).isEqualTo(NEARLY_FULL);
    assertThat(uncounted(900)).isEqualTo(HIGH);
    assertThat(uncounted(50)).isEqualTo(ROOM);
  }

  @Test
  void softReferencesClearedInAHeapWithRoomMeanNothing() {
    guard.clearSoftReference();
    assertThat(at(700)).isEqualTo(ROOM);
    assertThat(at(999)).isEqualTo(ROOM);
  }

  @Test
  void itIsFullUntilACollectionMakesRoom() {
    guard.clearSoftReference();
    assertThat(at(950)).isEqualTo(FULL);
    assertThat(at(999)).isEqualTo(FULL);
    now += 10 * HeapGuard.RETRY_NANOS;
    assertThat(at(990)).isEqualTo(FULL);
    assertThat(at(970)).isNotEqualTo(FULL);
  }

  @Test
  void whileTheApplicationGoesOnCollectingAllocationIsTriedUntilItFails() {
    guard.clearSoftReference();
    assertThat(at(995)).isEqualTo(FULL);
    assertThat(collect(995, 590, 600)).isEqualTo(FULL);
    assertThat(collect(995, 590, 600)).isEqualTo(NEARLY_FULL);
    now += HeapGuard.RECENT_NANOS;
    assertThat(at(995)).isEqualTo(FULL);
    assertThat(collect(995, 590, 600)).isEqualTo(NEARLY_FULL);
    guard.allocationFailed();
    assertThat(collect(995, 590, 600)).isEqualTo(FULL);
  }

  @Test
  void aHeapThatRanOutAtHalfIsTriedAgainLater() {
    guard.clearSoftReference();
    guard.allocationFailed();
    assertThat(at(520)).isEqualTo(FULL);
    now += HeapGuard.RETRY_NANOS;
    assertThat(at(520)).isEqualTo(ROOM);
  }

  @Test
  void askingAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    State unused = guard.state();
    long unusedBytes = threads.getCurrentThreadAllocatedBytes();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 100; i++) {
      unused = guard.state();
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isZero();
  }

  @CanIgnoreReturnValue
  private State at(long megabytes) {
    return guard.judge(now, megabytes << 20, collections, gcMillis);
  }

  @CanIgnoreReturnValue
  private State collect(long megabytesLeft, long pauseMillis, long afterMillis) {
    collections++;
    gcMillis += pauseMillis;
    now += afterMillis * 1_000_000;
    return at(megabytesLeft);
  }

  private State uncounted(long megabytes) {
    now += 50_000_000;
    return guard.judge(now, megabytes << 20, -1, 0);
  }
}
