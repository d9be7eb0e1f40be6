package io.github.gcphase.live;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import javax.management.JMException;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What sampling leaves of the JVM's compiled code, recordings and findings. */
class SamplingSafetyIT {
  @TempDir Path temp;

  @Test
  void underTheAgentCompiledCodeStaysAndNothingIsRaisedOrPrinted() throws Exception {
    try (Host host =
        Host.start(
            Jdk.current(), List.of("-Xlog:disable", Host.agent("pauseThreshold=1ms"), "-Xmn64m"))) {
      GcPhaseMXBean bean = host.bean();
      assertThat(bean.samplingCost()).isEmpty();
      Set<String> before = compiled(host);
      assertThat(bean.sampleAllocationSites(1))
          .startsWith("An estimated ")
          .doesNotContain("jdk.jfr.", "gcphase.internal");
      assertThat(Sets.intersection(before, compiled(host))).hasSizeGreaterThan(before.size() / 2);
      Await.untilAsserted(
          () -> assertThat(bean.diagnose()).contains("gcphase's own sampling stopped the JVM"));
      assertThat(bean.diagnose()).doesNotContain("redefin", "Redefine");
      assertThat(host.child().out() + host.child().err()).isEqualTo("done 1.\n");
    }
  }

  @Test
  void fromOutsideTheCostIsStatedAndTheJvmEndsTheRecordingOfAKilledClient() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of("-Djava.io.tmpdir=" + temp))) {
      host.connection();
      String pid = "" + host.child().pid();
      try (Child client = Child.gcphase("diagnose", pid, "--seconds=1", "--leak-suspects=72m")) {
        Await.until("sampling begins", () -> client.err().contains("Sampling for leaks for "));
        assertThat(client.err().contains("discards nearly all of this JVM's compiled code"))
            .isEqualTo(Jdk.current().version() < 25);
        Await.untilAsserted(() -> assertThat(host.jcmd("jfrCheck")).contains("(running)"));
        client.process().destroyForcibly().waitFor();
      }
      assertThat(host.recordings())
          .singleElement()
          .satisfies(
              left -> {
                assertThat(left.getDuration()).isEqualTo(Duration.ofMinutes(20).toSeconds() + 10);
                assertThat(left.getMaxSize()).isEqualTo(16 << 20);
              });
    }
  }

  /** The JVM never frees the strings of a JFR command that comes through an attach. */
  @Test
  void fromOutsideTheJvmIsNotAskedAgainAndAgain() throws Exception {
    Path log = temp.resolve("commands.log");
    try (Host host = Host.start(Jdk.current(), List.of("-Xlog:jfr+dcmd=debug:file=" + log))) {
      host.connection();
      String pid = "" + host.child().pid();
      try (Child client = Child.gcphase("diagnose", pid, "--seconds=1", "--allocation-sites=4")) {
        assertThat(client.awaitExit()).as(client.err()).isZero();
        assertThat(client.out()).doesNotContain("Not sampled");
      }
      assertThat(Files.readAllLines(log))
          .filteredOn(line -> line.contains("DCmdCheck"))
          .hasSizeBetween(1, 4);
    }
  }

  @Test
  void aRecordingInMemoryKeepsItsEvents() throws Exception {
    try (Host host = Host.withAgent("-XX:StartFlightRecording=name=mine,disk=false")) {
      GcPhaseMXBean bean = host.bean();
      host.run("gc 3");
      assertThat(List.of(bean.sampleExplicitGcCallers(1), bean.startLeakSampling(60)))
          .allMatch(refusal -> refusal.matches("Not sampled: .*disk=false.*mine.*\n"));
      Path file = temp.resolve("mine.jfr");
      String unused = host.jcmd("jfrDump", "name=mine", "filename=" + file);
      assertThat(RecordingFile.readAllEvents(file))
          .filteredOn(event -> event.getEventType().getName().equals("jdk.SystemGC"))
          .hasSize(3);
    }
  }

  @Test
  void leakSamplingEndsOnTimeAndYieldsToARecordingInMemory() throws Exception {
    try (Host host = Host.withAgent()) {
      GcPhaseMXBean bean = host.bean();
      assertThat(bean.startLeakSampling(1)).startsWith("Leak sampling has started");
      Await.untilAsserted(() -> assertThat(host.recordings()).isEmpty());

      assertThat(bean.startLeakSampling(600)).startsWith("Leak sampling has started");
      assertThat(host.jcmd("jfrStart", "name=mine", "disk=false", "settings=none"))
          .contains("Started");
      Await.untilAsserted(
          () ->
              assertThat(host.recordings())
                  .singleElement()
                  .matches(r -> r.getName().equals("mine")));
      assertThat(bean.leakSuspects()).contains("Not sampled: ", "disk=false");
    }
  }

  /** The ids of the compiled methods that are in use. */
  private static Set<String> compiled(Host host) throws IOException, JMException {
    return host.jcmd("compilerCodelist")
        .lines()
        .filter(line -> line.matches("\\d+ \\d+ 0 .*"))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .collect(toSet());
  }
}
