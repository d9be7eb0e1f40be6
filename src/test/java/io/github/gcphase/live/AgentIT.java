package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.gcphase.Detail;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Witness;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the agent starts, and that it does not disturb the host. */
class AgentIT {
  @TempDir Path dir;

  @Test
  void aBadOptionGivesOneLineAndTheApplicationRunsOn() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of(Host.agent("detial=off")))) {
      host.run("gc");
      host.begin("exit 7");
      assertThat(host.child().awaitExit()).isEqualTo(7);
      assertThat(host.child().err().lines())
          .containsExactly(
              "gcphase: not started: unknown option 'detial'; valid options: detail, window, dir, delay, pauseThreshold, record, autoSample, debug, config");
    }
  }

  @Test
  void itNeitherKeepsTheJvmAliveNorLeavesFiles() throws Exception {
    Path spaced = Files.createDirectory(dir.resolve("a b=c"));
    try (Host host = Host.start(Jdk.current(), List.of(Host.agent("dir=" + spaced)))) {
      host.run("await-bean", "gc");
      Path folder = onlyFolder(spaced);
      assertThat(folder.resolve("gc.log")).content().contains("Pause Full");
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
            .isEqualTo("rwx------");
      }
      host.child().process().getOutputStream().close();
      assertThat(host.child().awaitExit()).isZero();
      assertThat(host.child().err()).isEmpty();
      assertThat(spaced).isEmptyDirectory();
    }
  }

  @RepeatedTest(3)
  void aProgramThatExitsWhileTheFolderIsBeingCreatedLeavesNoFiles() throws Exception {
    try (Child child =
        Child.start(
            Host.command(
                Jdk.current(),
                List.of(Host.agent("dir=" + dir), "-Ddir=" + dir),
                ExitsEarly.class))) {
      assertThat(child.awaitExit()).isZero();
      assertThat(child.err()).isEmpty();
      assertThat(dir).isEmptyDirectory();
    }
  }

  /** Returns from {@code main} as soon as the GC log's folder appears. */
  static final class ExitsEarly {
    private ExitsEarly() {}

    public static void main(String[] args) throws InterruptedException {
      while (new File(System.getProperty("dir")).list().length == 0) {
        Thread.sleep(1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseZGC"})
  void collectionsBeforeTheLogRunsAreCounted(String collector) throws Exception {
    Witness witness = new Witness(dir.resolve("witness.log"));
    try (Host host =
        Host.start(Jdk.current(), List.of(Host.agent(), collector, "-Xmn1m", witness.flag()))) {
      host.run("gc 5");
      GcPhaseMXBean bean = host.bean();
      Await.untilAsserted(
          () -> assertThat(bean.getPauseCount()).isEqualTo(witness.pauses().size()));
      assertThat(bean.getLostEventCount()).isZero();
    }
  }

  @Test
  void aSecondLoadIsIgnored() throws Exception {
    try (Host host =
        Host.start(
            Jdk.current(),
            List.of(Host.agent("dir=" + dir), Host.agent("dir=" + dir, "detail=basic")))) {
      GcPhaseMXBean bean = host.bean();
      host.run("gc");
      assertThat(bean.getFullCollectionCount()).isOne();
      assertThat(bean.getDetail()).isEqualTo(Detail.FULL);
      assertThat(onlyFolder(dir)).isDirectory();
      assertThat(host.child().err()).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("io.github.gcphase.testing.Jdk#hosts")
  void theHostStillChoosesItsLogManagerAndMBeanServer(Jdk jdk) throws Exception {
    Path classes = dir.resolve("classes.log");
    Path logs = Files.createDirectory(dir.resolve("logs"));
    // With a logging configuration, the JDK's own loggers would start the log manager at their
    // first use.
    String configuration =
        "-Djava.util.logging.config.file=" + Files.createFile(dir.resolve("logging.properties"));
    try (Child child =
        Child.start(
            Host.command(
                jdk,
                List.of(
                    Host.agent("delay=1h", "dir=" + logs),
                    configuration,
                    "-Xlog:class+load:file=" + classes),
                OwnManagers.class))) {
      Await.untilAsserted(() -> assertThat(classes).content().contains("agent.HostReadiness"));
      assertThat(onlyFolder(logs).resolve("gc.log")).exists();
      child.send("");
      assertThat(child.awaitExit()).isZero();
      assertThat(child.out()).contains("own logs: true", "own server: true");
      assertThat(classes).content().doesNotContain("picocli", "gson", "internal.tools");
    }
  }

  @Test
  void underJBossModulesItWaitsForTheLogManager() throws Exception {
    Path stub = Files.createDirectories(dir.resolve("org/jboss/modules"));
    Files.createFile(stub.resolve("Main.class"));
    Path classes = dir.resolve("classes.log");
    String classPath = Path.of("target/test-classes").toAbsolutePath() + File.pathSeparator + dir;
    try (Child child =
        Child.start(
            Host.command(
                Jdk.current(),
                List.of(
                    Host.agent(),
                    "-cp",
                    classPath,
                    "-DawaitBean=true",
                    "-Xlog:class+load:file=" + classes),
                OwnManagers.class))) {
      Await.untilAsserted(() -> assertThat(classes).content().contains("agent.HostReadiness"));
      // Starting another JVM gives an agent that does not wait the time to initialise logging.
      Host.withAgent().close();
      child.send("");
      assertThat(child.awaitExit()).isZero();
      assertThat(child.out()).contains("own logs: true", "own server: true", "full collections: 1");
    }
  }

  @Test
  void attachLoadsTheAgentIntoARunningJvm() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of())) {
      host.run("gc");
      try (Child attach =
          Child.gcphase("attach", Long.toString(host.child().pid()), "detail=basic")) {
        assertThat(attach.awaitExit()).as(attach.err()).isZero();
      }
      GcPhaseMXBean bean = host.bean();
      host.run("gc");
      assertThat(bean.getDetail()).isEqualTo(Detail.BASIC);
      assertThat(bean.getFullCollectionCount()).isOne();
      assertThat(bean.getLastPhaseTimings()).containsKey("full.phase_1_mark_live_objects");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void attachDoesNotSignalAProcessThatIsNotAJvm() throws Exception {
    try (Child cat = Child.start(List.of("cat"));
        Child attach = Child.gcphase("attach", Long.toString(cat.pid()))) {
      assertThat(attach.awaitExit()).isOne();
      assertThat(attach.err().lines())
          .containsExactly("gcphase: process " + cat.pid() + " is not a JVM");
      assertThat(cat.process().isAlive()).isTrue();
    }
  }

  private static Path onlyFolder(Path parent) throws IOException {
    try (Stream<Path> folders = Files.list(parent)) {
      return Iterables.getOnlyElement(folders.toList());
    }
  }
}
