package io.github.gcphase.internal.source.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Other users and containers, which only root can set up. */
@EnabledOnOs(OS.LINUX)
class ServeAsRootIT {
  private static final String AS_NOBODY = "setpriv --reuid=65534 --regid=65534 --clear-groups ";
  private static final String CONTAINER =
      "unshare --mount --pid --fork --kill-child --mount-proc --time --monotonic 100000 ";

  @TempDir Path folder;

  @Test
  void watchesAnotherUsersJvmInAContainerWithItsOwnClock() throws Exception {
    assumeWorks(CONTAINER + AS_NOBODY + Jdk.current().tool("java") + " -version");
    String inside =
        "mount -t tmpfs none /tmp && mount -t tmpfs none /dev/shm && cp -r io /tmp && cd /tmp"
            + " && chmod -R a+rX io && exec "
            + AS_NOBODY
            + Jdk.current().tool("java")
            + " -Xmx64m -Xmn2m -XX:+UseG1GC "
            + OldWorkload.class.getName();
    ProcessBuilder command =
        new ProcessBuilder("sh", "-c", "exec " + CONTAINER + "sh -c '" + inside + "'")
            .directory(Targets.CLASSES.get().toFile());
    try (Host container = Targets.ready(Host.start(command))) {
      ProcessHandle jvm = container.child().process().children().findFirst().orElseThrow();
      Path root = Path.of("/proc/" + jvm.pid() + "/root");
      try (Served served = Served.logging(jvm.pid())) {
        GcPhaseMXBean bean = served.bean();
        Path log = root.resolve("." + Targets.outputs(jvm.pid()).get(0));
        Await.until(
            "the log has rotated",
            () -> {
              container.run("young 50");
              return Files.exists(log.resolveSibling("gc.log.0"));
            });
        container.run("gc 2");
        assertThat(container.child().out())
            .contains("collections " + bean.getCollectionCount() + ",");
        assertThat(bean.getLastPhaseTimings()).hasSizeGreaterThan(3);
        assertThat(bean.getLostEventCount()).isZero();
        // The pauses fall inside the window only if the two clocks are matched.
        assertThat(bean.getRecentPausePercent()).isStrictlyBetween(0.0, 100.0);

        Path bait =
            Files.writeString(
                folder.resolve("bait"), "[1ns][gc] GC(9) Pause Full (bait) 9M->1M(9M) 1.000ms\n");
        Files.move(
            Files.createSymbolicLink(log.resolveSibling("link"), bait),
            log,
            StandardCopyOption.ATOMIC_MOVE);
        assertThat(bean.getStatus()).contains("no log file");
        served.awaitStatus(Served.HEALTHY);
        assertThat(bean.getFullCollectionCount()).isEqualTo(2);
        assertThat(bait).exists();
      } finally {
        assertThat(root.resolve("dev/shm")).isEmptyDirectory();
        jvm.destroyForcibly();
      }
    }
  }

  /** Plain files cover the cgroup's in the target's own mounts, so no real limit is changed. */
  @Test
  void readsTheLimitsOfTheTargetsCgroup() throws Exception {
    assumeWorks("unshare --mount findmnt -t cgroup,cgroup2");
    String inside =
        """
        for dir in $(findmnt -rn -t cgroup,cgroup2 -o TARGET); do
          mount -t tmpfs none $dir
          echo 50000 100000 > $dir/cpu.max
          echo 300000000 > $dir/memory.max
        done
        exec "$@"
        """;
    ProcessBuilder command =
        Host.command(Jdk.current(), List.of("-XX:+DisableAttachMechanism"), OldWorkload.class);
    command.command().addAll(0, List.of("unshare", "--mount", "sh", "-ec", inside, "sh"));
    try (Host host = Targets.ready(Host.start(command));
        RemoteMonitor monitor = RemoteMonitor.open(host.child().pid(), Options.DEFAULTS)) {
      GcPhaseMXBean bean = GcPhaseMXBeanImpl.of(monitor.engine());
      assertThat(bean.getCpuLimit()).isEqualTo(0.5);
      assertThat(bean.timeline().jvm().cpus()).isEqualTo(1);
      assertThat(bean.timeline().jvm().memoryBytes()).isEqualTo(300_000_000);
    }
  }

  /** As under systemd's PrivateTmp. Whether an attach works depends on the JDK's update. */
  @Test
  void aPrivateTmpNeverLeavesTheAttachWaiting() throws Exception {
    assumeWorks("unshare --mount true");
    String inside =
        "mount -t tmpfs none /tmp && cp -r io /tmp && cd /tmp && exec %s -Xmx64m %s"
            .formatted(Jdk.current().tool("java"), OldWorkload.class.getName());
    ProcessBuilder command =
        new ProcessBuilder("unshare", "--mount", "sh", "-c", inside)
            .directory(Targets.CLASSES.get().toFile());
    try (Host host = Targets.ready(Host.start(command));
        Child serve = Served.launch(host.child().pid())) {
      Await.untilAsserted(
          () -> assertThat(serve.out()).containsAnyOf(Served.HEALTHY, "has a /tmp of its own"));
    }
  }

  @Test
  void anotherUsersProcessIsOneLine() throws Exception {
    assumeWorks(AS_NOBODY + Jdk.current().tool("java") + " -version");
    Path jar = Files.copy(Path.of(Child.JAR), folder.resolve("gcphase.jar"));
    assertThat(folder.toFile().setExecutable(true, false) && jar.toFile().setReadable(true, false))
        .isTrue();
    try (Host host = Targets.start(Jdk.current())) {
      String serve =
          Jdk.current().tool("java")
              + " -XX:-UsePerfData -jar "
              + jar
              + " serve --port 0 "
              + host.child().pid();
      ServeLifeIT.assertRefused(
          Child.start(
              new ProcessBuilder("sh", "-c", "exec " + AS_NOBODY + serve)
                  .directory(jar.getRoot().toFile())),
          "belongs to another user; run this as root");
    }
  }

  static void assumeWorks(String command) throws IOException {
    try (Child probe = Child.start(List.of("sh", "-c", command))) {
      assumeTrue(probe.awaitExit() == 0, "needs root: " + command);
    }
  }
}
