package io.github.gcphase.internal.core.model;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static io.github.gcphase.internal.core.model.EventScript.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Stat;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  private final EventScript script = new EventScript();
  private long id;

  @Test
  void aSafepointCountsAsOtherOnlyForTheTimeThatWasNoGcPause() {
    assertThat(script.at(0).stat(Stat.OTHER_SAFEPOINTS)).isEqualTo(UNKNOWN);
    script
        .pause(1, 0, 10)
        .emit(new Event.SafepointEnd(11 * MS, MS, "G1CollectForAllocation", 11 * MS));
    assertThat(script.at(12).stat(Stat.OTHER_SAFEPOINTS)).isZero();

    script.emit(new Event.SafepointEnd(20 * MS, MS, "ThreadDump", 3 * MS));
    script.pause(2, 30, 40).emit(new Event.SafepointEnd(90 * MS, MS, "HeapDumper", 60 * MS));
    assertThat(script.at(99).stat(Stat.OTHER_SAFEPOINTS)).isEqualTo(2);
    assertThat(script.at(99).stat(Stat.OTHER_SAFEPOINT_NANOS)).isEqualTo(53 * MS);
  }

  @Test
  void throttlingCountsFromTheFirstReading() {
    script.emit(new Event.CpuQuota(0, 1.5, 100, 50, 900 * MS));
    assertThat(script.at(1).stat(Stat.THROTTLED_NANOS)).isZero();
    script.emit(new Event.CpuQuota(MS, 1.5, 110, 55, 970 * MS));
    assertThat(script.at(2).stat(Stat.THROTTLED_NANOS)).isEqualTo(70 * MS);
    assertThat(script.at(2).resources().cpuLimit()).isEqualTo(1.5);
  }

  @Test
  void g1HasALiveSetWithoutAMixedCollection() {
    script.emit(new Event.CollectorName(Collector.G1));
    assertThat(liveSetAfter(Kind.YOUNG, 10)).isEqualTo(10);
    assertThat(liveSetAfter(Kind.YOUNG, 50)).isEqualTo(50);
    assertThat(liveSetAfter(Kind.CONCURRENT_MARK, UNKNOWN)).isEqualTo(50);
    assertThat(liveSetAfter(Kind.YOUNG, 30)).isEqualTo(30);
    assertThat(liveSetAfter(Kind.YOUNG, 40)).isEqualTo(30);
    assertThat(liveSetAfter(Kind.MIXED, 20)).isEqualTo(20);
  }

  @Test
  void otherCollectorsNeedACollectionOfTheOldGeneration() {
    script.emit(new Event.CollectorName(Collector.PARALLEL));
    assertThat(liveSetAfter(Kind.YOUNG, 10)).isEqualTo(UNKNOWN);
    assertThat(liveSetAfter(Kind.FULL, 5)).isEqualTo(5);
  }

  private long liveSetAfter(Kind kind, long heapAfter) {
    script.begin(++id, kind, id).emit(new Event.End(id, id * MS, 1, 100, heapAfter));
    return script.at(id).liveSetBytes();
  }

  @Test
  void noDurationExceedsTheUptime() {
    EventScript young = new EventScript().emit(new Event.Uptime(0, 2000 * MS));
    young.pause(1, -1900, 100);
    young.emit(new Event.Pauses(null, 1, 200 * MS, 3300 * MS));
    young.emit(new Event.SafepointEnd(300 * MS, MS, "ThreadDump", 3400 * MS));
    assertThat(young.at(300).pauses()).isEqualTo(new PauseTotals(2, 2000 * MS, 2000 * MS));
    assertThat(young.at(300).stat(Stat.OTHER_SAFEPOINT_NANOS)).isEqualTo(-1);
    assertThat(young.at(300).lostEvents()).isEqualTo(2);

    young.begin(2, Kind.FULL, -9000);
    assertThat(young.at(400).now().pauseNanos()).isEqualTo(-1);
  }
}
