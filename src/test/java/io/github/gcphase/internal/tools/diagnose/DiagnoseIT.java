package io.github.gcphase.internal.tools.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnoseIT {
  @TempDir Path folder;

  @Test
  void diagnoseAndWatchShowWhatTheAgentFound() throws Exception {
    Witness witness = new Witness(folder.resolve("gc.log"));
    try (Host host = Host.withAgent(witness.flag(), "-Xms128m", "-Xmn80m")) {
      host.run("keep 20");
      GcPhaseMXBean bean = host.bean();
      Await.until(
          "System.gc() is a finding",
          () -> {
            host.run("gc 10");
            return bean.getFindingCodes().contains("EXPLICIT_GC");
          });
      String pid = Long.toString(host.child().pid());
      Witness.Pause longest =
          Collections.max(witness.pauses(), Comparator.comparingDouble(Witness.Pause::millis));
      String diagnosis = whileCollecting(host, "diagnose", pid, "--explicit-gc-callers=1");
      assertThat(diagnosis.replaceAll("\\s+", " "))
          .matches("(WARNING|CRITICAL) .*")
          .containsSubsequence(
              "EXPLICIT_GC: ", "System.gc()", "longest pause, which ended at ", "Workload.run")
          .doesNotContain("from outside");
      assertThat(witness.pauses())
          .filteredOn(pause -> diagnosis.contains("\nGC(" + pause.gcId() + ") "))
          .singleElement()
          .matches(pause -> pause.millis() >= longest.millis());

      try (Child watch = Child.gcphase("watch", pid, "--interval=100ms")) {
        Await.until(
            "watch shows the finding",
            () -> {
              host.run("gc");
              return watch.out().contains("EXPLICIT_GC");
            });
      }
    }
  }

  @Test
  void withNoAgentItSaysHowLittleItSawAndStillSamples() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of("-Xms128m", "-Xmn96m"))) {
      host.run("gc 3");
      assertThat(
              run("diagnose", Long.toString(host.child().pid()), "--seconds=1")
                  .replaceAll("\\s+", " "))
          .startsWith("This covers only ")
          .contains("with 0 collections", "it has no agent", "0 pauses");
      String pid = Long.toString(host.child().pid());
      assertThat(whileCollecting(host, "diagnose", pid, "--seconds=1", "--explicit-gc-callers=1"))
          .contains("Workload.run");
    }
  }

  @Test
  void aMistakeIsNamed() throws IOException {
    try (Child seconds = Child.gcphase("diagnose", "999999999", "--humongous-sites=61");
        Child pid = Child.gcphase("diagnose", "999999999")) {
      assertThat(seconds.awaitExit()).isEqualTo(2);
      assertThat(seconds.err()).startsWith("--humongous-sites must be from 1 to 60");
      assertThat(pid.awaitExit()).isOne();
      assertThat(pid.err().strip()).isEqualTo("gcphase: there is no process 999999999");
    }
  }

  /** A finding clears soon after its cause stops, and a sample needs calls to record. */
  private static String whileCollecting(Host host, String... arguments) throws IOException {
    try (Child command = Child.gcphase(arguments)) {
      Await.until(
          "the command ends",
          () -> {
            host.run("gc");
            return command.process().waitFor(100, TimeUnit.MILLISECONDS);
          });
      assertThat(command.awaitExit()).as(command.err()).isZero();
      return command.out();
    }
  }

  private static String run(String... arguments) throws IOException {
    try (Child command = Child.gcphase(arguments)) {
      assertThat(command.awaitExit()).as(command.err()).isZero();
      return command.out();
    }
  }
}
