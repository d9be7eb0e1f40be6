package io.github.gcphase.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.LongSummaryStatistics;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Heap, descriptors and disk stay flat through 100,000 collections. */
@Tag("soak")
class SoakIT {
  private static final int ROUNDS = 20;

  @TempDir Path temp;

  @Test
  void staysFlat() throws Exception {
    try (Trial trial = Trial.start(temp, "-Xmn4m")) {
      // A young generation that is small enough to be quick is collected while the JVM starts.
      long earlier = trial.pausesBeforeMonitoring();
      trial.run("gc", "collect 1000");
      LongSummaryStatistics heap = new LongSummaryStatistics();
      LongSummaryStatistics descriptors = new LongSummaryStatistics();
      LongSummaryStatistics disk = new LongSummaryStatistics();
      for (int round = 0; round < ROUNDS; round++) {
        trial.run("collect " + 100_000 / ROUNDS);
        assertThat(trial.bean().getStatus()).isEqualTo(Trial.HEALTHY);
        disk.accept(trial.diskBytes());
        descriptors.accept(trial.descriptors());
        heap.accept(trial.liveBytes());
      }
      System.out.printf("heap %s%ndescriptors %s%ndisk %s%n", heap, descriptors, disk);
      // A leak of three bytes a collection would show.
      assertThat(heap.getMax() - heap.getMin()).isLessThan(300_000);
      assertThat(descriptors.getMax() - descriptors.getMin()).isLessThanOrEqualTo(3);
      assertThat(disk.getMax()).isLessThanOrEqualTo(8_000_000);
      trial.assertCountedOnce(() -> trial.witness.pauses().size() - earlier);
      assertThat(trial.bean().getPauseCount()).isGreaterThan(100_000);
      assertThat(trial.bean().getLostEventCount()).isZero();
      trial.assertEndsClean();
    }
  }
}
