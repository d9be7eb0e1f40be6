package io.github.gcphase.internal.core.model;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static io.github.gcphase.internal.core.model.EventScript.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.base.Splitter;
import com.sun.management.ThreadMXBean;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.progress.CollectionProgress;
import io.github.gcphase.internal.core.progress.ProgressEstimator;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgressTest {
  private static final long GB = 1_000_000_000;
  private static final String MARK = "Phase 1: Mark live objects";

  private final EventScript script = new EventScript();
  private long id;
  private long start;
  private long now;

  @Test
  void followsACollectionThatRunsAsTheEarlierOnes() {
    learn(Kind.FULL, 400, 100, 500);
    begin(Kind.FULL, GB);
    assertThat(after(0).percent()).isZero();
    assertThat(remaining()).isCloseTo(1000, within(1.0));
    run("Step 0", 400);
    run("Step 1", 100);
    open("Step 2");
    assertThat(after(100).percent()).isCloseTo(60, within(0.5));
    assertThat(remaining()).isCloseTo(400, within(2.0));
  }

  @ParameterizedTest
  @CsvSource({"200, 300", "1200, 1800"})
  void reAnchorsWhenAPhaseStarts(long firstPhase, double rest) {
    learn(Kind.FULL, 400, 600);
    begin(Kind.FULL, GB);
    run("Step 0", firstPhase);
    open("Step 1");
    assertThat(after(0).percent()).isCloseTo(40, within(8.0));
    assertThat(remaining()).isCloseTo(rest, withinPercentage(25));
  }

  @Test
  void anOverrunHoldsThePercentAndLengthensTheTimeLeft() {
    learn(Kind.FULL, 400, 600);
    begin(Kind.FULL, GB);
    open("Step 0");
    assertThat(after(1000).percent()).isBetween(35.0, 55.0);
    double sooner = remaining();
    assertThat(after(1000).percent()).isBetween(35.0, 55.0);
    assertThat(remaining()).isGreaterThan(sooner);
  }

  @Test
  void theLastPhaseOverrunsWithTimeLeft() {
    learn(Kind.FULL, 400, 600);
    begin(Kind.FULL, GB);
    run("Step 0", 400);
    open("Step 1");
    assertThat(after(60_000).percent()).isLessThan(100);
    assertThat(remaining()).isGreaterThan(5000);
  }

  @Test
  void scalesByTheHeapInUseWhereThatTellsTheLiveSet() {
    for (long size : new long[] {1, 3, 2, 1, 3, 1}) {
      begin(Kind.FULL, size * GB);
      run("Step", size * 1000);
      end(size * GB, size * GB / 2);
    }
    begin(Kind.FULL, 6 * GB);
    assertThat(remaining()).isCloseTo(6000, withinPercentage(5));
  }

  @Test
  void ignoresTheHeapInUseWhereOnlyTheGarbageVaries() {
    for (long size : new long[] {2, 6, 4, 2, 6, 3}) {
      begin(Kind.FULL, size * GB);
      run("Step", 1000);
      end(size * GB, GB);
    }
    begin(Kind.FULL, 12 * GB);
    assertThat(remaining()).isCloseTo(1000, withinPercentage(5));
  }

  @Test
  void scalesAMarkingByWhatThePauseBeforeItLeft() {
    for (long size : new long[] {1, 2, 1, 3}) {
      young(10, 4 * GB, size * GB);
      begin(Kind.CONCURRENT_MARK, 4 * GB);
      run("Concurrent Mark", size * 1000);
      end(UNKNOWN, UNKNOWN);
    }
    young(10, 4 * GB, 2 * GB);
    begin(Kind.CONCURRENT_MARK, 4 * GB);
    assertThat(remaining()).isCloseTo(2000, withinPercentage(5));
  }

  @Test
  void learnsEachKindByItselfAndWithoutPhases() {
    young(20, UNKNOWN, UNKNOWN);
    begin(Kind.FULL, UNKNOWN);
    now += 1000;
    end(UNKNOWN, UNKNOWN);
    begin(Kind.YOUNG, UNKNOWN);
    assertThat(after(10).percent()).isCloseTo(50, within(1.0));
    end(UNKNOWN, UNKNOWN);
    begin(Kind.FULL, UNKNOWN);
    assertThat(after(250).percent()).isCloseTo(25, within(1.0));
  }

  @Test
  void goesOnWhenThePhasesAreNoLongerReported() {
    learn(Kind.FULL, 400, 600);
    begin(Kind.FULL, GB);
    assertThat(after(500).percent()).isCloseTo(50, within(1.0));
  }

  @Test
  void learnsNothingFromAnAbortedCycle() {
    learn(Kind.CYCLE, 1000);
    begin(Kind.CYCLE, GB);
    run("Step 0", 10);
    script.emit(new Event.End(id, now * MS, 10 * MS, GB, GB, EvacuationStats.NONE, true));
    begin(Kind.CYCLE, GB);
    assertThat(remaining()).isCloseTo(1000, within(1.0));
  }

  @Test
  void followsTheInnerPhasesOfZgcGenerations() {
    for (int i = 0; i < 2; i++) {
      begin(Kind.MAJOR_CYCLE, GB);
      open("Young Generation");
      run("Concurrent Mark", 100);
      script.close(id, "Young Generation", now);
      open("Old Generation");
      run("Concurrent Mark", i == 0 ? 700 : 100);
      open("Concurrent Relocate");
      if (i == 0) {
        now += 200;
        script.close(id, "Concurrent Relocate", now).close(id, "Old Generation", now);
        end(GB, GB / 2);
      }
    }
    assertThat(remaining()).isCloseTo(200, within(1.0));
  }

  @Test
  void expectsARarePhaseInFullOnceItsBranchIsTaken() {
    learn(Kind.CYCLE, 500, 100, 400);
    learn(Kind.CYCLE, 500);
    begin(Kind.CYCLE, GB);
    assertThat(remaining()).isCloseTo(750, within(1.0));
    run("Step 0 (unload classes)", 500);
    open("Step 1");
    assertThat(remaining()).isCloseTo(500, within(1.0));
  }

  /** With nothing else known, the first phase's length and the built-in shares give the rest. */
  @ParameterizedTest
  @CsvSource({
    "G1, FULL, Phase 1: Mark live objects|Phase 2: Prepare for compaction, 66",
    "G1, FULL, Phase 1: Mark live objects|Phase 2: Prepare compaction, 56",
    "Serial, FULL, Phase 1: Mark live objects|Phase 2: Compute new object addresses, 41",
    "Parallel, FULL, Marking Phase|Compaction Phase, 47",
    "Parallel, FULL, Marking Phase|Forward, 40",
    "ZGC, CYCLE, Concurrent Mark|Concurrent Select Relocation Set, 80",
    "Shenandoah, CYCLE, Concurrent marking (unload classes)|Pause Final Mark, 70"
  })
  void aFirstCollectionGoesByBuiltInShares(String name, Kind kind, String phases, double percent) {
    List<String> names = Splitter.on('|').splitToList(phases);
    script.emit(new Event.CollectorName(name));
    begin(kind, UNKNOWN);
    run(names.get(0), 5000);
    assertThat(after(0).remainingNanos()).isEqualTo(UNKNOWN);
    assertThat(after(0).percent()).isZero();
    open(names.get(1));
    assertThat(after(0).percent()).isCloseTo(percent, within(0.5));
  }

  @Test
  void aFirstFullCollectionGoesByTheHeapAndTheYoungPauses() {
    assertThat(firstFullMillis(400)).isCloseTo(4 * firstFullMillis(100), withinPercentage(1));
  }

  @Test
  void oneSlowYoungPauseDoesNotLengthenTheFirstEstimate() {
    young(100, GB, GB / 4);
    young(900, GB, GB / 2);
    young(100, GB, GB);
    begin(Kind.FULL, GB);
    assertThat(remaining()).isCloseTo(firstFullMillis(100), withinPercentage(1));
  }

  @Test
  void takesALateLookAtTheHeapOnlyEarlyOn() {
    begin(Kind.CYCLE, GB);
    script.emit(new Event.HeapInUse(2 * GB));
    assertThat(after(1000).percent()).isCloseTo(50, within(1.0));
    script.emit(new Event.HeapInUse(4 * GB));
    assertThat(remaining()).isCloseTo(1000, within(10.0));
  }

  @Test
  void aFirstFullCollectionGoesByAnEarlierMarking() {
    learn(Kind.CONCURRENT_MARK, 60_000);
    begin(Kind.FULL, GB);
    assertThat(remaining()).isCloseTo(30_000, within(1.0));
  }

  @Test
  void aFirstCollectionWithUnknownPhasesStillAdvances() {
    script.emit(new Event.CollectorName("G1"));
    begin(Kind.FULL, GB);
    run("Phase 0: Something new", 300);
    assertThat(after(0).percent()).isCloseTo(30, within(1.0));
    open(MARK);
    assertThat(after(300).percent()).isGreaterThan(35);
  }

  @Test
  void forgetsWhenAnotherJvmStarts() {
    learn(Kind.FULL, 1000);
    script.emit(new Event.JvmStart(now * MS));
    begin(Kind.FULL, UNKNOWN);
    assertThat(after(1).remainingNanos()).isEqualTo(UNKNOWN);
  }

  @Test
  void learningAllocatesNothing() {
    CollectionProgress running = new CollectionProgress();
    running.identify(Kind.FULL, 0, true);
    running.phaseStarted(MARK + " (all)", 1, MS);
    Event.End end = new Event.End(1, 9 * MS, 9 * MS, GB, GB / 2);
    ProgressEstimator progress = new ProgressEstimator();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    progress.learn(running, end, end.nanos());
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 10_000; i++) {
      progress.learn(running, end, end.nanos());
    }
    // The least object takes 16 bytes.
    assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 10_000).isLessThan(8);
  }

  private static double firstFullMillis(long youngMillis) {
    ProgressTest jvm = new ProgressTest();
    jvm.young(youngMillis, GB, GB / 2);
    jvm.young(youngMillis, 3 * GB / 2, GB);
    jvm.begin(Kind.FULL, GB);
    return jvm.remaining();
  }

  private void learn(Kind kind, long... millis) {
    begin(kind, GB);
    for (int i = 0; i < millis.length; i++) {
      run("Step " + i, millis[i]);
    }
    end(GB, GB / 2);
  }

  private void young(long millis, long before, long after) {
    begin(Kind.YOUNG, before);
    now += millis;
    end(before, after);
  }

  private void begin(Kind kind, long heapInUse) {
    start = now;
    script.emit(new Event.HeapInUse(heapInUse)).begin(++id, kind, now);
  }

  private void open(String phase) {
    script.open(id, phase, now);
  }

  private void run(String phase, long millis) {
    script.phase(id, phase, now, now + millis);
    now += millis;
  }

  private void end(long before, long after) {
    script.emit(new Event.End(id, now * MS, (now - start) * MS, before, after));
  }

  private CurrentActivity after(long millis) {
    now += millis;
    return script.at(now).now();
  }

  private double remaining() {
    return Units.millis(after(0).remainingNanos());
  }
}
