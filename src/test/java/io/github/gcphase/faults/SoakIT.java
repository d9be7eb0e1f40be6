package io.github.gcphase.faults;

import static java.util.Collections.max;
import static java.util.Collections.min;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    // The window is short so that it is full, and has stopped growing, by the first sample.
    String agent = Host.agent("dir=" + Trial.place(temp), "window=5s");
    List<String> flags = List.of(agent, "-Xmn2m", "-XX:ParallelGCThreads=1");
    try (Trial trial =
        Trial.launch(temp, Jdk.current(), List.of(), flags, Mishaps.class.getName())) {
      trial.run("await-bean");
      trial.run("gc", "collect-and-rest 1000");
      List<Long> heap = new ArrayList<>();
      List<Long> descriptors = new ArrayList<>();
      List<Long> disk = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        trial.run("collect-and-rest " + 100_000 / ROUNDS);
        assertThat(trial.bean().getStatus()).isEqualTo(Trial.HEALTHY);
        disk.add(trial.diskBytes());
        descriptors.add(trial.descriptors());
        heap.add(trial.liveBytes());
      }
      System.out.printf("heap %s%ndescriptors %s%ndisk %s%n", heap, descriptors, disk);
      // Only a rise counts: a leak of three bytes a collection would show.
      for (int round = 1; round < ROUNDS; round++) {
        assertThat(heap.get(round) - min(heap.subList(0, round))).isLessThan(250_000);
      }
      // A sample may catch files that are open for a moment.
      assertThat(min(descriptors.subList(ROUNDS - 3, ROUNDS))).isEqualTo(min(descriptors));
      assertThat(max(disk)).isLessThanOrEqualTo(8_000_000);
      trial.assertCountedOnce();
      assertThat(trial.bean().getPauseCount()).isGreaterThan(100_000);
      assertThat(trial.bean().getLostEventCount()).isZero();
      trial.assertEndsClean();
    }
  }
}
