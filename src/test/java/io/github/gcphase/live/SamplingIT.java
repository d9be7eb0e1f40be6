package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The sample operations under the agent, against a workload whose sites and counts are known. */
class SamplingIT {
  private static final String AT = "\n    at io.github.gcphase.live.SampledWorkload.";

  @TempDir Path temp;

  static Stream<Setup> setups() {
    return Setup.all().stream()
        .filter(
            setup ->
                Boolean.getBoolean("gcphase.everySetup")
                    || (setup.collector().equals("G1") && setup.jdk().isOldestOrNewest()));
  }

  @ParameterizedTest
  @MethodSource("setups")
  void findsEverySiteAndCaller(Setup setup) throws Exception {
    try (Host host = start(setup.jdk(), setup.flags().toArray(String[]::new))) {
      GcPhaseMXBean bean = host.bean();
      // On a loaded machine the workload may miss a one-second recording.
      Await.untilAsserted(
          () ->
              assertThat(bean.sampleHumongousSites(1))
                  .containsSubsequence(
                      "20 MiB in 7 allocations of 3000016 bytes, byte[]" + AT + "export:",
                      " in 7 allocations of 1200016 bytes, long[]\n    at java.util.Arrays.copyOf:",
                      AT + "resize:")
                  .doesNotContain("100016"));
      Await.untilAsserted(
          () ->
              assertThat(bean.sampleExplicitGcCallers(1))
                  .startsWith("2 calls of System.gc() in 1 s.")
                  .contains(AT + "tidy:"));
      assertThat(recordings(host)).isEmpty();
      assertThat(files()).isEmpty();
      assertThat(host.child().out().lines()).allMatch(line -> line.matches("worked|done .*"));
      assertThat(host.child().err()).isEmpty();
    }
  }

  @Test
  void runsOneAtATimeAndLeavesTheUsersRecordingAlone() throws Exception {
    try (Host host = start(Jdk.current(), "-XX:StartFlightRecording=name=mine,settings=none")) {
      GcPhaseMXBean bean = host.bean();
      assertThatThrownBy(() -> bean.sampleHumongousSites(61)).hasMessageContaining("1 to 60");
      assertThat(bean.sampleExplicitGcCallers(1)).contains("calls of System.gc()");
      assertThat(recordings(host)).containsExactly("mine RUNNING");

      CompletableFuture<?> unused = CompletableFuture.runAsync(() -> bean.sampleHumongousSites(60));
      Await.untilAsserted(
          () -> assertThat(recordings(host)).filteredOn(r -> r.endsWith("RUNNING")).hasSize(2));
      assertThat(bean.sampleExplicitGcCallers(1))
          .isEqualTo("Not sampled: another sample is running.\n");
      host.begin("exit 0");
      assertThat(host.child().awaitExit()).isZero();
      assertThat(files()).isEmpty();
    }
  }

  @Test
  void refusesWhereJfrCouldRunTheHostOutOfMemory() throws Exception {
    try (Host host = Host.withAgent("-Xmx32m")) {
      host.run("keep 16", "gc");
      assertThat(host.bean().sampleHumongousSites(1))
          .startsWith("Not sampled: JFR needs 16 MiB of free heap");
    }
    try (Host host = Host.withAgent("-XX:MaxMetaspaceSize=20m")) {
      assertThat(host.bean().sampleHumongousSites(1)).contains("Not sampled", "free metaspace");
    }
  }

  @Test
  void refusesFromOutsideBeforeItHasSeenACollection() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of("-Xmx32m"))) {
      host.run("keep 18");
      try (Child diagnose =
          Child.gcphase("diagnose", "" + host.child().pid(), "--humongous-sites", "1")) {
        int unused = diagnose.awaitExit();
        assertThat(diagnose.out() + diagnose.err()).contains("JFR needs 16 MiB of free heap");
      }
    }
  }

  @Test
  void saysSoWithoutJfr() throws Exception {
    try (Host host =
        Host.withAgent(
            "--limit-modules=java.instrument,java.management.rmi,jdk.naming.rmi,jdk.management")) {
      assertThat(host.bean().sampleHumongousSites(1)).contains("Not sampled", "no JFR");
    }
  }

  private Host start(Jdk jdk, String... flags) throws IOException {
    Path spaced = Files.createDirectory(temp.resolve("a b"));
    return Host.start(
        Host.command(
            jdk,
            Lists.asList(Host.agent(), "-Djava.io.tmpdir=" + spaced, flags),
            SampledWorkload.class));
  }

  private static List<String> recordings(Host host) throws IOException {
    return host.recordings().stream()
        .map(recording -> recording.getName() + " " + recording.getState())
        .toList();
  }

  /** JFR keeps its own empty repository folder until the JVM exits. */
  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(temp)) {
      return all.filter(
              path -> Files.isRegularFile(path) || path.toString().contains("gcphase-sample"))
          .toList();
    }
  }
}
