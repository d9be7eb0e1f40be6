package io.github.gcphase.internal.parse.perfdata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMultiset;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.model.CurrentActivity;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.PauseTotals;
import io.github.gcphase.internal.core.model.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PerfCounterTranslatorTest {
  private static final long MS = 1_000_000;

  private FakeJvm jvm = new FakeJvm("G1 young", "G1 full", "G1 concurrent");
  private Model model;
  private PerfCounterTranslator translator;

  @Test
  void aPauseUnderWayIsTimedFromItsOwnStartAndEarlierOnesAreLeftOut() throws IOException {
    jvm.collect(1, "Old", 50);
    jvm.enter(1, "System.gc()");
    jvm.pass(3000);
    startMonitoring();
    assertThat(poll().now())
        .extracting(
            CurrentActivity::state,
            CurrentActivity::paused,
            CurrentActivity::cause,
            CurrentActivity::elapsedNanos)
        .containsExactly(GcState.MAJOR, true, "System.gc()", 3000 * MS);
    jvm.pass(500);
    jvm.exit(1, "System.gc()");
    assertThat(poll().pauses()).isEqualTo(new PauseTotals(1, 3500 * MS, 3500 * MS));
    assertThat(poll().now()).isEqualTo(CurrentActivity.IDLE);
  }

  @Test
  void totalsAreExactAtAnyPollingRate() throws IOException {
    startMonitoring();
    Random random = new Random(1);
    long[] counts = new long[3];
    long millis = 0;
    for (int i = 0; i < 2000; i++) {
      int collector = random.nextInt(3);
      long length = 1L + random.nextInt(40);
      jvm.enter(collector, "Cause");
      jvm.pass(length);
      if (random.nextInt(4) == 0) {
        assertThat(poll().now())
            .extracting(
                CurrentActivity::state, CurrentActivity::paused, CurrentActivity::elapsedNanos)
            .containsExactly(collector == 0 ? GcState.MINOR : GcState.MAJOR, true, length * MS);
      }
      jvm.exit(collector, "Cause");
      counts[collector]++;
      millis += length;
      if (random.nextInt(4) == 0) {
        Snapshot seen = poll();
        assertThat(seen.now()).isEqualTo(CurrentActivity.IDLE);
        assertThat(seen.pauses().count()).isEqualTo(i + 1);
        assertThat(seen.pauses().nanos()).isEqualTo(millis * MS);
        assertThat(seen.collections()).isEqualTo(counts[0] + counts[1]);
        assertThat(seen.fullCollections()).isEqualTo(counts[1]);
        assertThat(seen.lostEvents()).isZero();
      }
    }
  }

  @Test
  void aLoggedCollectionIsNotEmittedAgainEvenIfTheLogWasAhead() throws IOException {
    startMonitoring();
    jvm.collect(0, "Cause", 5);
    jvm.enter(0, "Cause");
    translator.logged(
        ImmutableMultiset.of(CounterKind.YOUNG, CounterKind.YOUNG),
        translator.counters().snapshot(),
        jvm.read());
    assertThat(poll().now()).isEqualTo(CurrentActivity.IDLE);
    jvm.pass(1);
    jvm.exit(0, "Cause");
    jvm.collect(0, "Cause", 7);
    assertThat(poll().pauses()).isEqualTo(new PauseTotals(1, 7 * MS, 7 * MS));
  }

  @Test
  void cmsMarkingPausesInJdk8AreNotFullCollections() throws IOException {
    jvm = new FakeJvm("PCopy", "CMS");
    startMonitoring();
    jvm.collect(1, "CMS Initial Mark", 2);
    assertThat(poll().fullCollections()).isZero();
    jvm.collect(1, "Allocation Failure", 90);
    assertThat(poll().fullCollections()).isEqualTo(1);
    assertThat(poll().pauses().count()).isEqualTo(2);
  }

  @Test
  void aSafepointThatStaysOpenIsOther() throws IOException {
    startMonitoring();
    jvm.add("sun.rt.safepoints", 1);
    assertThat(poll().now())
        .extracting(CurrentActivity::state, CurrentActivity::paused)
        .containsExactly(GcState.OTHER, true);
    jvm.add("sun.rt.safepointTime", 9);
    assertThat(poll().now()).isEqualTo(CurrentActivity.IDLE);
  }

  /** Without the clock's frequency, which comes last, every tick would count as a second. */
  @Test
  void aJvmThatIsStillStartingIsNotRead() throws IOException {
    FakeJvm starting = new FakeJvm("Copy", "MSC");
    starting.add("sun.rt.createVmEndTime", 0);
    assertThatThrownBy(starting::counters).isInstanceOf(PerfData.StartingException.class);
    starting.add("sun.rt.createVmEndTime", 1);
    assertThat(starting.counters().collector()).isEqualTo(Collector.SERIAL);
    starting.add("sun.os.hrt.frequency", -1_000_000_000);
    assertThatThrownBy(starting::counters).isInstanceOf(IOException.class);
  }

  @Test
  void aDamagedFileIsReadOrRefusedAndNothingElse() {
    Random random = new Random(2);
    int refused = 0;
    for (int i = 0; i < 3000; i++) {
      FakeJvm damaged = new FakeJvm("Copy", "MSC");
      damaged.bytes.put(random.nextInt(400), (byte) random.nextInt());
      try {
        assertThat(damaged.counters().snapshot().inPause()).isFalse();
      } catch (IOException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 1000);
  }

  private void startMonitoring() throws IOException {
    model = new Model(Duration.ofMinutes(5), 10, jvm.read());
    translator = new PerfCounterTranslator(jvm.counters(), jvm, model);
  }

  private Snapshot poll() {
    translator.translate(translator.counters().snapshot(), jvm.read());
    return model.snapshot(jvm.read());
  }
}
