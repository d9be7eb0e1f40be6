package io.github.gcphase.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import io.github.gcphase.testing.Witness;
import java.io.File;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** A {@link Mishaps} with the packaged agent, and the checks that every fault ends with. */
final class Trial implements AutoCloseable {
  static final String HEALTHY = "OK: notifications and the GC log";

  /** G1 writes about 10 KB for each, and the log rotates at 1900 KB. */
  static final int COLLECTIONS_PER_FILE = 260;

  static final Path TEST_CLASSES = Path.of("target", "test-classes").toAbsolutePath();

  private static final int EXIT_CODE = 7;

  final Host host;
  final Witness witness;

  /** The folder in which the agent makes its own, as the test reaches it. */
  Path place;

  /** A pattern for the status of a monitor that has recovered. */
  String healthy = HEALTHY;

  private GcPhaseMXBean bean;

  private Trial(Host host, Witness witness, Path place) {
    this.host = host;
    this.witness = witness;
    this.place = place;
  }

  static Trial start(Path temp, String... flags) throws IOException {
    return start(temp, Jdk.current(), List.of(), List.of(flags));
  }

  /** Starts the JVM through a wrapper command, and waits until it is monitored. */
  static Trial start(Path temp, Jdk jdk, List<String> wrapper, List<String> flags)
      throws IOException {
    List<String> all = new ArrayList<>(List.of(Host.agent("dir=" + place(temp))));
    all.addAll(flags);
    Trial trial = launch(temp, jdk, wrapper, all, Mishaps.class.getName());
    try {
      trial.host.run("await-bean");
    } catch (IOException | AssertionError e) {
      trial.close();
      throw e;
    }
    return trial;
  }

  /** Starts a JVM without the agent. */
  static Trial launch(Path temp, Jdk jdk, List<String> wrapper, List<String> flags, String main)
      throws IOException {
    Witness witness = new Witness(Files.createTempFile(temp, "witness", ".log"));
    List<String> all =
        new ArrayList<>(
            List.of(
                "-Xlog:gc,gc+phases:file=" + witness.file() + ":uptime,level,tags:filecount=0",
                // With these nothing is collected before monitoring begins, and G1 does not mark.
                "-Xms128m",
                "-XX:MetaspaceSize=128m",
                // From JDK 20 a filling code cache starts marking cycles too.
                "-XX:ReservedCodeCacheSize=200m",
                "-Dplace=" + place(temp)));
    if (flags.contains("-XX:+UseZGC")) {
      all.add("-Xmx256m");
    } else if (!flags.contains("-XX:+UseShenandoahGC")) {
      all.add(jdk.version() > 17 ? "-Xmn24m" : "-Xmn12m");
    }
    all.addAll(flags);
    ProcessBuilder command = Host.command(jdk, all, Mishaps.class);
    command.command().set(command.command().size() - 1, main);
    command.command().addAll(0, wrapper);
    return new Trial(Host.start(command), witness, place(temp));
  }

  static Path place(Path temp) throws IOException {
    return Files.createDirectories(temp.resolve("place"));
  }

  /** Skips the test on a machine where this command does not succeed. */
  static void assumeRuns(String... command) {
    boolean runs;
    try (Child child = Child.start(List.of(command))) {
      runs = child.awaitExit() == 0;
    } catch (IOException e) {
      runs = false;
    }
    assumeTrue(runs, "this machine cannot run " + String.join(" ", command));
  }

  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  static void delete(Path folder) {
    // The JVM may be making a file in it at this moment.
    Await.untilAsserted(
        () -> MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE));
  }

  void run(String... commands) throws IOException {
    host.run(commands);
  }

  /** Starts the host's JMX connector at the first call. */
  @CanIgnoreReturnValue
  GcPhaseMXBean bean() throws IOException {
    if (bean == null) {
      bean = host.bean();
    }
    return bean;
  }

  Path folder() throws IOException {
    return Iterables.getOnlyElement(list(place).stream().filter(Files::isDirectory).toList());
  }

  long diskBytes() throws IOException {
    return list(folder()).stream().mapToLong(file -> file.toFile().length()).sum();
  }

  @CanIgnoreReturnValue
  String vmLog(String argument) throws IOException, JMException {
    return jcmd("vmLog", argument);
  }

  String jcmd(String operation, String... arguments) throws IOException, JMException {
    return host.jcmd(operation, arguments);
  }

  /** The pauses that the JVM's own beans have counted. */
  long pausesByBeans() throws IOException {
    long sum = 0;
    for (GarbageCollectorMXBean collector :
        ManagementFactory.getPlatformMXBeans(host.connection(), GarbageCollectorMXBean.class)) {
      sum += collector.getName().endsWith("Cycles") ? 0 : collector.getCollectionCount();
    }
    return sum;
  }

  /** For a monitor that began late: the pauses before the first collection in its history. */
  long pausesBeforeMonitoring() throws IOException {
    run("collect");
    List<CollectionSummary> history = bean().recentCollections(100);
    assertThat(history).hasSizeLessThan(100);
    long first = Iterables.getLast(history).gcId();
    return witness.pauses().stream().filter(pause -> pause.gcId() < first).count();
  }

  long descriptors() throws IOException, JMException {
    assumeTrue(File.separatorChar == '/', "only Unix counts them");
    return (Long)
        host.connection()
            .getAttribute(
                new ObjectName(ManagementFactory.OPERATING_SYSTEM_MXBEAN_NAME),
                "OpenFileDescriptorCount");
  }

  /** The size of all reachable objects, from the last line of a class histogram. */
  long liveBytes() throws IOException, JMException {
    String histogram = jcmd("gcClassHistogram").strip();
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
  }

  void awaitDegraded(String reason) {
    Await.untilAsserted(
        () -> assertThat(bean().getStatus()).startsWith("DEGRADED: ").contains(reason));
  }

  void assertCountedOnce() throws IOException {
    assertCountedOnce(() -> (long) witness.pauses().size());
  }

  /** Checks the count, and again after a later pause, by when any duplicate has been recorded. */
  void assertCountedOnce(Callable<Long> truth) throws IOException {
    awaitPauseCount(truth);
    long before = bean().getPauseCount();
    run("collect");
    Await.until("the later pause is recorded", () -> bean().getPauseCount() > before);
    awaitPauseCount(truth);
  }

  void awaitPauseCountAfterOutOfMemory(Setup setup) throws IOException {
    if (setup.collector().equals("G1") && setup.jdk().version() < 20) {
      // Remark and Cleanup are seen only while the log is.
      Await.untilAsserted(
          () ->
              assertThat(bean().getPauseCount())
                  .isBetween(pausesByBeans(), (long) witness.pauses().size()));
    } else {
      assertCountedOnce();
    }
  }

  private void awaitPauseCount(Callable<Long> truth) {
    Await.untilAsserted(
        () -> {
          // Asked twice, so that a pause in between cannot make a wrong count look right.
          long before = truth.call();
          assertThat(bean().getPauseCount())
              .as("PauseCount; %s", bean().getStatus())
              .isEqualTo(before)
              .isEqualTo(truth.call());
        });
  }

  /** Waits for a new log without reading the bean, which would help it along. */
  void assertDetailReturns(Path oldFolder) throws IOException {
    Await.until(
        "a new log starts",
        () -> !folder().equals(oldFolder) && Files.exists(folder().resolve("gc.log")));
    assertDetailed();
  }

  void assertDetailed() throws IOException {
    Await.untilAsserted(() -> assertThat(bean().getStatus()).matches(healthy));
    long before = bean().getLastGcId();
    run("collect 2");
    Await.untilAsserted(
        () -> {
          assertThat(bean().getLastGcId()).isGreaterThan(before);
          assertThat(bean().getLastPhaseTimings()).isNotEmpty();
        });
    assertThat(bean().getStatus()).matches(healthy);
  }

  /** The checks for a fault that must cost nothing at all. */
  void assertUntouched() throws IOException {
    assertDetailed();
    assertCountedOnce();
    assertThat(bean().getLostEventCount()).isZero();
  }

  /** Ends the application, whose standard error may hold only the JVM's own complaints. */
  void assertEndsUnharmed(String... complaints) throws IOException {
    host.begin("exit " + EXIT_CODE);
    assertThat(host.child().awaitExit()).as(host.child().err()).isEqualTo(EXIT_CODE);
    assertThat(host.child().out()).matches("(done \\d+\\.\\R)+");
    assertThat(host.child().err().lines())
        .allMatch(line -> Stream.of(complaints).anyMatch(line::startsWith));
  }

  void assertEndsClean(String... complaints) throws IOException {
    assertEndsUnharmed(complaints);
    assertThat(place).isEmptyDirectory();
  }

  @Override
  public void close() throws IOException {
    host.close();
  }
}
