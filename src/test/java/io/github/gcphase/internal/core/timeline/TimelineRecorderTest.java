package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.Timeline;
import io.github.gcphase.TimelineBuckets;
import io.github.gcphase.TimelineRestart;
import io.github.gcphase.TimelineTotal;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.WorkerTimes;
import io.github.gcphase.internal.core.model.Model;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimelineRecorderTest {
  private static final long MS = 1_000_000;
  private static final long MIB = 1 << 20;

  private final Model model = new Model(Duration.ofMinutes(1), 1, 0);
  private final TimelineRecorder recorder = TimelineRecorder.live(model);
  private long id;

  TimelineRecorderTest() {
    model.addListener(recorder);
  }

  /** The gap between collections gives lives of 2 minutes, 6 hours and 7 months. */
  @ParameterizedTest
  @ValueSource(ints = {6, 1000, 1_000_000})
  void everyBucketKeepsTheExactSumsAndSpikesOfItsCollections(int gapMillis) {
    record Run(long end, long millis, long before) {}
    Random random = new Random(gapMillis);
    List<Run> runs = new ArrayList<>();
    for (long end = 0; runs.size() < 20_000; ) {
      long millis = random.nextInt(500) == 0 ? 100 + runs.size() / 10 : 1 + random.nextInt(3);
      end += millis + 1 + random.nextInt(2 * gapMillis);
      Run run = new Run(end, millis, (10 + random.nextInt(100_000)) * MIB);
      runs.add(run);
      collect(Kind.YOUNG, "test", end, millis, run.before);
    }

    Timeline timeline = timeline();
    TimelineBuckets buckets = timeline.buckets();
    assertThat(buckets.endMillis().length).isBetween(200, 1024);
    int next = 0;
    for (int i = 0; i < buckets.endMillis().length; i++) {
      List<Run> own = runs.subList(next, next + (int) buckets.collections()[i]);
      next += own.size();
      long end = own.get(own.size() - 1).end;
      Run longest = Collections.max(own, Comparator.comparingLong(Run::millis));
      assertThat(buckets.endMillis()[i]).isEqualTo((double) end);
      assertThat(buckets.pauseMillis()[i]).isEqualTo(own.stream().mapToDouble(Run::millis).sum());
      assertThat(buckets.longestPauseMillis()[i]).isEqualTo((double) longest.millis);
      assertThat(buckets.longestPauseEndMillis()[i]).isEqualTo((double) longest.end);
      assertThat(buckets.heapBeforeBytes()[i])
          .isEqualTo(own.stream().mapToLong(Run::before).max().orElseThrow());
      if (end > timeline.endMillis() - 3_600_000) {
        assertThat(end - own.get(0).end).as("a bucket of the last hour").isLessThan(9000);
      }
    }
    assertThat(next).isEqualTo(runs.size());
    assertThat(Arrays.stream(buckets.allocatedBytes()).filter(bytes -> bytes > 0).sum())
        .isEqualTo(model.allocatedBytes());
    assertThat(timeline.longestCollections())
        .map(collection -> (long) collection.longestPauseMillis())
        .isEqualTo(
            runs.stream().map(Run::millis).sorted(Comparator.reverseOrder()).limit(20).toList());
  }

  @Test
  void memoryStaysBoundedUnderManyCausesAndRestarts() throws IllegalAccessException {
    assertThat(sizeOf(recorder)).as("before any collection").isLessThan(6000);
    for (int i = 1; i <= 30_000; i++) {
      model.accept(new Event.Begin(++id, Kind.YOUNG, "Young", "cause " + i, NO_TIME, true));
      for (int phase = 0; i % 1000 == 0 && phase < 100; phase++) {
        model.accept(
            new Event.PhaseReport(id, "Phase " + phase, true, 0, NO_TIME, MS, WorkerTimes.NONE));
      }
      model.accept(new Event.End(id, i * 60_000L * MS, (i % 1000 == 0 ? i : 1) * MS, MIB, MIB));
      if (i % 100 == 0) {
        model.accept(new Event.JvmStart((i * 60_000L + 1) * MS));
      }
    }
    assertThat(sizeOf(recorder)).isBetween(100_000L, 450_000L);
    Timeline timeline = timeline();
    assertThat(timeline.restarts()).hasSize(64);
    assertThat(timeline.pauseCauses()).hasSize(65);
    assertThat(timeline.pauseCauses().stream().mapToLong(TimelineTotal::count).sum())
        .isEqualTo(30_000);
  }

  @Test
  void noBucketSpansARestartAndEachJvmHasItsOwnWallClock() {
    model.accept(new Event.Uptime(0, 250 * MS));
    model.accept(new Event.WallClock(10 * MS, 5_000_010));
    for (int i = 1; i <= 9000; i++) {
      collect(Kind.YOUNG, "test", i * 10L, 1, i <= 4321 ? 10 * MIB : 20 * MIB);
      if (i == 4321) {
        model.accept(new Event.JvmStart(43_211 * MS));
        model.accept(new Event.WallClock(43_215 * MS, 9_000_004));
      }
    }
    Timeline timeline = timeline();
    assertThat(timeline.startEpochMillis()).isEqualTo(5_000_000);
    assertThat(timeline.startUptimeMillis()).isEqualTo(250);
    assertThat(timeline.restarts()).containsExactly(new TimelineRestart(43_211, 9_000_000));
    int last = Arrays.binarySearch(timeline.buckets().endMillis(), 43_210);
    assertThat(timeline.buckets().heapBeforeBytes()[last]).isEqualTo(10 * MIB);
  }

  @Test
  void pausesThatAreUntimedOrSummedAreCountedButHaveNoLength() {
    model.accept(new Event.Pauses(Kind.FULL, 3, 100 * MS, 30 * MS));
    model.accept(new Event.Pauses(null, 1, 200 * MS, UNKNOWN));
    model.accept(new Event.Pauses(Kind.YOUNG, 1, 300 * MS, 4 * MS));
    TimelineBuckets buckets = timeline().buckets();
    assertThat(buckets.pauses()).containsExactly(3, 1, 1);
    assertThat(buckets.pauseMillis()).containsExactly(30, -1, 4);
    assertThat(buckets.longestPauseMillis()).containsExactly(-1, -1, 4);
    assertThat(buckets.collections()).containsExactly(3, 0, 1);
    assertThat(buckets.fullCollections()).containsExactly(3, 0, 0);
    assertThat(buckets.heapAfterBytes()).containsOnly(-1);
    assertThat(timeline().pauseDistribution().pauses()).containsExactly(1);
  }

  @Test
  void figuresReportedAfterACollectionEndsBelongToIt() {
    collect(Kind.FULL, "test", 100, 5, 50 * MIB);
    model.accept(new Event.LiveSet(MIB / 2));
    model.accept(new Event.Add(Stat.PROMOTED_BYTES, 7));
    collect(Kind.YOUNG, "test", 200, 5, 50 * MIB);
    model.accept(new Event.Begin(++id, Kind.CYCLE, "Cycle", "", 300 * MS, true));
    model.accept(new Event.Add(Stat.STALL_NANOS, 3 * MS));
    TimelineBuckets buckets = timeline().buckets();
    assertThat(buckets.liveSetBytes()).containsExactly(MIB / 2, -1);
    assertThat(buckets.promotedBytes()).containsExactly(7, -1);
    assertThat(buckets.stallMillis()).containsExactly(-1, 3);
    assertThat(timeline().buckets().stallMillis()).as("read again").containsExactly(-1, 3);
  }

  @Test
  void sumsPausesByCauseKindAndLength() {
    for (int i = 1; i <= 100; i++) {
      collect(i > 98 ? Kind.FULL : Kind.YOUNG, i > 98 ? "System.gc()" : "Eden", i * 1000L, i, MIB);
    }
    Timeline timeline = timeline();
    assertThat(timeline.pauseCauses())
        .containsExactly(
            new TimelineTotal("YOUNG", "Eden", 98, 4851, 98),
            new TimelineTotal("FULL", "System.gc()", 2, 199, 100));
    assertThat(timeline.pauseDistribution().belowMillis())
        .containsExactly(2, 5, 10, 20, 50, 100, 200);
    assertThat(timeline.pauseDistribution().pauses()).containsExactly(1, 3, 5, 10, 30, 50, 1);
    assertThat(timeline.pauseDistribution().p90Millis()).isCloseTo(90, withinPercentage(1));
    assertThat(timeline.buckets().longestFullPauseMillis()).endsWith(-1, 99, 100);
    assertThat(timeline.buckets().longestYoungPauseMillis()).endsWith(98, -1, -1);
    assertThat(timeline.longestCollections()).map(CollectionSummary::gcId).startsWith(100L, 99L);
  }

  @Test
  void aPhaseIsChargedOnlyWithWhatIsNotInItsChildren() {
    model.accept(new Event.Begin(1, Kind.YOUNG, "Pause Young", "", 0, true));
    model.accept(new Event.PhaseReport(1, "Evacuate", true, 0, NO_TIME, 8 * MS, WorkerTimes.NONE));
    model.accept(new Event.PhaseReport(1, "Copy", true, 1, NO_TIME, 7 * MS, WorkerTimes.NONE));
    model.accept(new Event.End(1, 10 * MS, 10 * MS, UNKNOWN, UNKNOWN));
    assertThat(timeline().pausePhases())
        .extracting(TimelineTotal::key, TimelineTotal::millis)
        .containsExactly(
            tuple("young.evacuate.copy", 7.0), tuple("young", 2.0), tuple("young.evacuate", 1.0));
    assertThat(timeline().endMillis()).isCloseTo(10, within(0.001));
  }

  private void collect(Kind kind, String cause, long end, long millis, long heapBefore) {
    model.accept(new Event.Begin(++id, kind, kind.name(), cause, (end - millis) * MS, true));
    model.accept(new Event.Reclaimed(heapBefore - MIB, MIB));
    model.accept(new Event.End(id, end * MS, millis * MS, heapBefore, MIB));
  }

  private Timeline timeline() {
    return recorder.timeline(NO_TIME, List.of(), LiveSetTrend.NONE);
  }

  /** An upper estimate of what the recorder holds beside the model: 8 bytes for every field. */
  private long sizeOf(Object root) throws IllegalAccessException {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.add(model);
    Deque<Object> left = new ArrayDeque<>(List.of(root));
    long bytes = 0;
    while (!left.isEmpty()) {
      Object object = left.pop();
      if (!seen.add(object) || object instanceof Enum) {
        continue;
      }
      bytes += 16;
      if (object instanceof Collection<?> elements) {
        bytes += 8L * elements.size();
        left.addAll(elements);
      } else if (object instanceof Map<?, ?> map) {
        bytes += 32L * map.size();
        left.addAll(map.values());
      } else if (object instanceof String text) {
        bytes += 24 + text.length();
      } else if (object.getClass().isArray()) {
        bytes += 8L * Array.getLength(object);
      } else {
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
          for (Field field : type.getDeclaredFields()) {
            bytes += Modifier.isStatic(field.getModifiers()) ? 0 : 8;
            if (!Modifier.isStatic(field.getModifiers())
                && !field.getType().isPrimitive()
                && field.trySetAccessible()
                && field.get(object) != null) {
              left.add(field.get(object));
            }
          }
        }
      }
    }
    return bytes;
  }
}
