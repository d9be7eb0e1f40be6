package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.gson.JsonObject;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.record.RecordReader;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Witness;
import io.github.gcphase.testing.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.management.ObjectName;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The record of the agent, after each way in which a JVM ends. */
@EnabledOnOs(OS.LINUX)
class RecordIT {
  @TempDir Path temp;
  private Path dir;

  @BeforeEach
  void nameTheFolder() {
    dir = temp.resolve("gc records");
  }

  @Test
  void twoJvmsShareAFolderAndOneIsKilled() throws Exception {
    Witness exits = new Witness(temp.resolve("exits.log"));
    Witness killed = new Witness(temp.resolve("killed.log"));
    Path classes = temp.resolve("classes.log");
    try (Host first =
            start(
                exits.flag(),
                "-Xmn60m",
                "-Dpassword=hunter2",
                "-XX:OnError=hunter2",
                "-Xlog:class+load:file=" + classes);
        Host second = start(killed.flag(), "-Xmn60m")) {
      second.run("await-bean", "young 3", "gc");
      Await.untilAsserted(
          () -> assertThat(life(second).get("FullCollectionCount").getAsLong()).isOne());
      assertThat(ending(life(second))).isEqualTo("RUNNING");
      second.child().process().destroyForcibly().waitFor();
      assertThat(ending(life(second))).isEqualTo("NO_WARNING");
      assertThat(life(second).get("PauseCount").getAsInt()).isEqualTo(killed.pauses().size());

      first.run("await-bean", "gc 5");
      first.begin("exit 0");
      assertThat(first.child().awaitExit()).isZero();
      assertThat(first.child().err()).isEmpty();
      assertThat(ending(life(first))).isEqualTo("EXIT");
      assertThat(life(first).get("PauseCount").getAsInt()).isEqualTo(exits.pauses().size());
      assertThat(life(first).toString()).contains("-Xmn60m").doesNotContain("hunter2");
    }
    assertThat(classes)
        .content()
        .contains("record.RecordJson")
        .doesNotContain("internal.tools", "source.remote", "record.RecordReader", "picocli");
    assertThat(mode(dir)).isEqualTo("rwx------");
    try (Stream<Path> files = Files.list(dir)) {
      assertThat(files.filter(file -> file.toString().endsWith(".json")))
          .hasSize(2)
          .allSatisfy(file -> assertThat(mode(file)).isEqualTo("rw-------"));
    }
  }

  /**
   * The array of 1 GB leaves the heap nearly empty, so only the JVM's own log shows the failure.
   */
  @ParameterizedTest
  @CsvSource({"G1, keep 999", "G1, array 1000", "Serial, keep 999", "Parallel, array 1000"})
  void theNextLifeKnowsOfASuddenOutOfMemoryError(String collector, String command)
      throws Exception {
    String[] flags = {"-Xmx64m", "-XX:+Use" + collector + "GC", "-XX:+ExitOnOutOfMemoryError"};
    try (Host host = start(flags)) {
      host.run("await-bean");
      host.begin(command);
      assertThat(host.child().awaitExit()).isEqualTo(3);
    }
    try (Host next = start(flags)) {
      GcPhaseMXBean bean = next.bean();
      assertThat(bean.getLastEnding()).startsWith("FULL_HEAP: ").contains("OUT_OF_MEMORY");
      assertThat(bean.getFullHeapEndingCount()).isOne();
      JsonObject stored = lives(dir).get(0).getAsJsonObject("ending");
      assertThat(stored.get("kind").getAsString()).isEqualTo("FULL_HEAP");
      assertThat(stored.get("exit").getAsString()).isEqualTo("ABRUPT");
    }
  }

  @Test
  void theLogInAChosenFolderShowsTheEndingBeforeAnyRestart() throws Exception {
    Path logs = Files.createDirectory(temp.resolve("gc+logs\\"));
    String agent = Host.agent("record=" + dir, "dir=" + logs);
    try (Host host = Host.start(Jdk.current(), List.of(agent, "-XX:+ExitOnOutOfMemoryError"))) {
      host.run("await-bean");
      host.begin("array 1000");
      assertThat(host.child().awaitExit()).isEqualTo(3);
    }
    assertThat(ending(Iterables.getOnlyElement(lives(dir)))).isEqualTo("FULL_HEAP");
  }

  @Test
  void aJvmThatIsKilledAtTheTopOfMainLeavesARecord() throws Exception {
    try (Child child = Child.start(command(Halts.class))) {
      assertThat(child.awaitExit()).isEqualTo(137);
      JsonObject life = Iterables.getOnlyElement(lives(dir));
      assertThat(ending(life)).isEqualTo("NO_WARNING");
      assertThat(life.get("Status").getAsString()).contains("monitoring had not begun");
    }
    try (Child report = Child.gcphase("report", dir.toString(), "-o", temp + "/gc.html")) {
      assertThat(report.awaitExit()).as(report.err()).isZero();
    }
    try (Child check = Child.gcphase("check", dir.toString())) {
      assertThat(check.awaitExit()).as(check.out()).isEqualTo(3);
      assertThat(check.out()).doesNotContain("RecentPauseMaxMillis 0");
    }
  }

  @Test
  void aSlowLeakLosesAtMostItsLastFiveSeconds() throws Exception {
    Witness witness = new Witness(temp.resolve("leak.log"));
    try (Child child =
        Child.start(
            command(SlowLeak.class, witness.flag(), "-Xmx32m", "-XX:+ExitOnOutOfMemoryError"))) {
      assertThat(child.awaitExit()).isEqualTo(3);
    }
    JsonObject life = Iterables.getOnlyElement(lives(dir));
    assertThat(ending(life)).isEqualTo("FULL_HEAP");
    JsonObject timeline = life.getAsJsonObject("timeline");
    double recorded =
        timeline.get("startUptimeMillis").getAsDouble() + timeline.get("endMillis").getAsDouble();
    String last = Iterables.getLast(witness.lines());
    double died = 1000 * Witness.number(last.substring(1, last.indexOf('s')));
    assertThat(died - recorded).isLessThan(5000);
  }

  @Test
  void anUncaughtOutOfMemoryErrorIsNoOrderlyExit() throws Exception {
    try (Child child = Child.start(command(Leak.class, "-Xmx32m"))) {
      assertThat(child.awaitExit()).isOne();
      JsonObject life = Iterables.getOnlyElement(lives(dir));
      assertThat(ending(life)).isEqualTo("FULL_HEAP");
      assertThat(life.getAsJsonObject("ending").get("exit").getAsString()).isEqualTo("ORDERLY");
    }
  }

  @Test
  void aFolderThatCannotBeWrittenIsNamedAndTriedAgain() throws Exception {
    Files.createFile(dir);
    try (Host host = start()) {
      host.run("await-bean");
      assertThat(host.child().err().lines())
          .containsExactly(
              "gcphase: cannot write a record in " + dir + ": not a folder; it will keep trying");
      Files.delete(dir);
      host.begin("exit 0");
      assertThat(host.child().awaitExit()).isZero();
      assertThat(ending(life(host))).isEqualTo("EXIT");
    }
  }

  @Test
  void aFullDiskKeepsTheLastRecordAndItsEnding() throws Exception {
    try (Child probe = Child.start(List.of("sh", "-c", "unshare -m true"))) {
      Assumptions.assumeTrue(probe.awaitExit() == 0, "needs a mount namespace");
    }
    Files.createDirectory(dir);
    ProcessBuilder command =
        Host.command(Jdk.current(), List.of(Host.agent("record=" + dir)), Workload.class);
    // The shell keeps the mount alive after the JVM has exited.
    command
        .command()
        .addAll(
            0,
            List.of(
                "unshare",
                "-m",
                "sh",
                "-c",
                "mount -t tmpfs -o size=512k none \"$0\" && \"$@\"; echo ended; read line",
                dir.toString()));
    try (Host host = Host.start(command)) {
      Path mounted = Path.of("/proc/" + host.child().pid() + "/root" + dir);
      Await.untilAsserted(() -> assertThat(lives(mounted)).hasSize(1));
      Await.untilAsserted(
          () -> {
            // A write in progress frees the old file's blocks, so fill the disk each time.
            assertThatIOException()
                .isThrownBy(() -> Files.write(mounted.resolve("filler"), new byte[600_000]));
            host.run("gc");
            assertThat(host.bean().getStatus()).contains("writing the record", "No space left");
          });
      host.begin("exit 0");
      host.child().awaitOut("ended");
      assertThat(ending(Iterables.getOnlyElement(lives(mounted)))).isEqualTo("EXIT");
      assertThat(mounted).isDirectoryNotContaining("glob:**.tmp");
      host.child().send("");
      assertThat(host.child().awaitExit()).isZero();
    }
  }

  /** Dies at once of an OutOfMemoryError, which frees the heap before the shutdown hooks run. */
  static final class Leak {
    private Leak() {}

    public static void main(String[] args) {
      Object[] chain = {};
      while (true) {
        chain = new Object[] {chain, new byte[1000]};
      }
    }
  }

  static final class Halts {
    private Halts() {}

    public static void main(String[] args) {
      Runtime.getRuntime().halt(137);
    }
  }

  /** Fills most of its heap, and spends its last seconds in full collections. */
  static final class SlowLeak {
    static volatile Object sink;

    private SlowLeak() {}

    public static void main(String[] args) throws Exception {
      ObjectName bean = new ObjectName(GcPhaseMXBean.OBJECT_NAME);
      while (!ManagementFactory.getPlatformMBeanServer().isRegistered(bean)) {
        Thread.sleep(10);
      }
      Object[] chain = {};
      long start = System.nanoTime();
      for (long kilobytes = 0; ; ) {
        while (kilobytes < 23_000 + (System.nanoTime() - start) / 2_500_000) {
          chain = new Object[] {chain, new byte[1000]};
          kilobytes++;
        }
        for (int i = 0; i < 200; i++) {
          sink = new byte[1000];
        }
        LockSupport.parkNanos(20_000_000);
      }
    }
  }

  private ProcessBuilder command(Class<?> main, String... flags) {
    return Host.command(Jdk.current(), Lists.asList(agent(), flags), main);
  }

  /** A JVM that another test starts would remove a log that was left in the usual place. */
  private String agent() {
    return Host.agent("record=" + dir, "dir=" + temp);
  }

  private Host start(String... flags) throws IOException {
    return Host.start(Jdk.current(), Lists.asList(agent(), flags));
  }

  private JsonObject life(Host host) throws IOException {
    return lives(dir).stream()
        .filter(
            life ->
                life.getAsJsonObject("timeline").getAsJsonObject("jvm").get("pid").getAsLong()
                    == host.child().pid())
        .findAny()
        .orElseThrow();
  }

  private static List<JsonObject> lives(Path folder) throws IOException {
    return RecordReader.read(
        folder,
        problem -> {
          throw new IllegalStateException(problem);
        });
  }

  private static String ending(JsonObject life) {
    return life.getAsJsonObject("ending").get("kind").getAsString();
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
