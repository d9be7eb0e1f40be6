package io.github.gcphase.faults;

import static io.github.gcphase.faults.Trial.COLLECTIONS_PER_FILE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.gcphase.Detail;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The private log is taken away. Where a fault passes by itself, the reader is held, so that the
 * test's own read is the one that finds it and must show it.
 */
class LogFaultsIT {
  private static final String[] CANNOT_ROTATE = {"Could not rename log", "Could not reopen file"};

  @TempDir Path temp;

  /** Each concurrent collector, in turn with and without -Xlog:async. */
  static Stream<Arguments> busyHosts() {
    boolean all = Boolean.getBoolean("gcphase.everySetup");
    List<Jdk> jdks = Jdk.hosts();
    List<Arguments> hosts = new ArrayList<>();
    for (Setup setup : Setup.all()) {
      boolean newest = setup.jdk().equals(jdks.get(jdks.size() - 1));
      if (all) {
        hosts.add(Arguments.of(setup, false));
        hosts.add(Arguments.of(setup, true));
      } else if (setup.collector().matches("ZGC|Shenandoah")
          && setup.flags().size() == 1
          && setup.jdk().isOldestOrNewest()) {
        hosts.add(Arguments.of(setup, newest == setup.collector().equals("ZGC")));
      }
    }
    hosts.add(Arguments.of(Setup.all().get(0), true));
    return hosts.stream();
  }

  @ParameterizedTest(name = "{0}, async {1}")
  @MethodSource("busyHosts")
  void folderDeletedWhileCollectionsRun(Setup setup, boolean async) throws Exception {
    List<String> flags = new ArrayList<>(setup.flags());
    flags.addAll(async ? List.of("-Xlog:async") : List.of());
    try (Trial trial = Trial.start(temp, setup.jdk(), List.of(), flags)) {
      trial.bean();
      trial.run("collect 3", "storm");
      assertThat(trial.bean().getLostEventCount()).isZero();
      Path old = trial.folder();
      Trial.delete(trial.place);
      trial.awaitDegraded("folder");
      assertThat(trial.bean().getLostEventCount()).isPositive();
      long degraded = trial.bean().getPauseCount();
      Await.until("pauses are counted", () -> trial.bean().getPauseCount() > degraded + 3);
      Files.createDirectory(trial.place);
      trial.assertDetailReturns(old);
      trial.run("calm");
      trial.assertCountedOnce();
      trial.assertEndsClean(CANNOT_ROTATE);
    }
  }

  @Test
  void diskFullForAMomentAndThenForLong() throws Exception {
    Trial.assumeRuns("unshare", "-Urm", "mount", "-t", "tmpfs", "none", temp.toString());
    Path place = Trial.place(temp);
    String mount = "mount -t tmpfs -o size=9m none \"$0\" && exec \"$@\"";
    List<String> wrapper = List.of("unshare", "-Urm", "sh", "-c", mount, place.toString());
    try (Trial trial = Trial.start(temp, Jdk.current(), wrapper, List.of())) {
      trial.place = Path.of("/proc/" + trial.host.child().pid() + "/root" + place);
      Path filler = trial.place.resolve("filler");
      trial.bean();
      trial.run("hold-reader");
      Path old = trial.folder();

      assertThatIOException().isThrownBy(() -> Files.write(filler, new byte[10 << 20]));
      trial.run("collect 5");
      Files.delete(filler);
      trial.run("collect 5");
      trial.awaitDegraded("no space");
      trial.assertCountedOnce();
      long lost = trial.bean().getLostEventCount();
      assertThat(lost).isPositive();
      trial.run("release");
      trial.assertDetailReturns(old);

      old = trial.folder();
      assertThatIOException().isThrownBy(() -> Files.write(filler, new byte[10 << 20]));
      trial.run("collect 5");
      trial.awaitDegraded("under 8 MB free");
      trial.assertCountedOnce();
      assertThat(trial.bean().getLostEventCount()).isGreaterThanOrEqualTo(lost + 4);
      Files.delete(filler);
      trial.assertDetailReturns(old);
      trial.assertCountedOnce();
      trial.assertEndsUnharmed("Could not flush log", "Could not write log", "Error closing file");
    }
  }

  @Test
  void folderReadOnly() throws Exception {
    assumeTrue(temp.getFileSystem().supportedFileAttributeViews().contains("posix"));
    List<String> wrapper = List.of();
    if (System.getProperty("user.name").equals("root")) {
      // Root could otherwise write anywhere.
      wrapper = List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override");
      Trial.assumeRuns(Stream.concat(wrapper.stream(), Stream.of("true")).toArray(String[]::new));
    }
    try (Trial trial = Trial.start(temp, Jdk.current(), wrapper, List.of())) {
      Path old = trial.folder();
      Files.setPosixFilePermissions(old, PosixFilePermissions.fromString("r-x------"));
      Files.setPosixFilePermissions(trial.place, PosixFilePermissions.fromString("r-x------"));
      trial.run("collect " + COLLECTIONS_PER_FILE);
      trial.awaitDegraded("permission denied");
      assertThat(old).as("the file that could not rotate is gone").isEmptyDirectory();
      assertThat(trial.bean().getLostEventCount()).isPositive();
      trial.run("collect 5");
      trial.assertCountedOnce();
      Files.setPosixFilePermissions(trial.place, PosixFilePermissions.fromString("rwx------"));
      Files.delete(old);
      trial.assertDetailReturns(old);
      trial.assertCountedOnce();
      trial.assertEndsClean(CANNOT_ROTATE);
    }
  }

  @Test
  void allLogsDisabledBySomeoneElse() throws Exception {
    try (Trial trial = Trial.start(temp)) {
      trial.bean();
      trial.run("hold-reader");
      Path old = trial.folder();
      trial.vmLog("disable");
      trial.run("collect 10");
      trial.awaitDegraded("switched off from outside");
      trial.assertCountedOnce(trial::pausesByBeans);
      assertThat(trial.bean().getLostEventCount()).isBetween(10L, trial.pausesByBeans());
      trial.run("release");
      trial.assertDetailReturns(old);
      trial.assertCountedOnce(trial::pausesByBeans);
      assertThat(trial.vmLog("list")).as("only ours is back").containsOnlyOnce("file=");
      trial.assertEndsClean();
    }
  }

  @Test
  void allLogsRotatedBySomeoneElse() throws Exception {
    try (Trial trial = Trial.start(temp)) {
      for (int round = 0; round < 4; round++) {
        trial.run("collect 2");
        trial.assertCountedOnce();
        // The second archives an empty file.
        trial.vmLog("rotate");
        trial.vmLog("rotate");
      }
      trial.assertUntouched();
      trial.assertEndsClean();
    }
  }

  @Test
  void theUsersOwnLogsStayAsTheyWere() throws Exception {
    Path own = temp.resolve("own.log");
    List<String> flags =
        List.of("-Xlog:async", "-Xlog:gc+heap=debug:file=" + own + ":pid:filecount=2,filesize=5M");
    try (Trial trial = Trial.start(temp, Jdk.current(), List.of(), flags);
        Trial plain =
            Trial.launch(
                temp, Jdk.current(), List.of(), flags.subList(0, 1), Mishaps.class.getName())) {
      List<String> outputs = outputs(trial);
      assertThat(outputs)
          .containsAll(outputs(plain).subList(0, 2))
          .anyMatch(
              line ->
                  line.contains(own + " all=off,gc+heap=debug pid ")
                      && line.contains("filecount=2,filesize=5120K"))
          .noneMatch(line -> line.contains("(reconfigured)"));
      trial.run("collect 50");
      trial.assertUntouched();
      trial.bean().setDetail(Detail.OFF);
      assertThat(outputs(trial)).isEqualTo(outputs);
      assertThat(trial.vmLog("list")).doesNotContain(trial.place.toString());
      trial.run("collect 5");
      trial.assertCountedOnce();
      int pauses = trial.witness.pauses().size();
      trial.assertEndsClean();
      assertThat(Files.readAllLines(own))
          .allMatch(line -> line.startsWith("[" + trial.host.child().pid() + "] "))
          .anyMatch(line -> line.matches(".*GC\\(" + (pauses - 1) + "\\) Heap [Aa]fter.*"));
    }
  }

  @Test
  void readerStarvedThroughRotations() throws Exception {
    try (Trial trial = Trial.start(temp)) {
      trial.bean();
      trial.run("hold-reader", "collect " + 2 * COLLECTIONS_PER_FILE);
      Path old = trial.folder();
      assertThat(old.resolve("gc.log.1")).as("two rotations, which the archives hold").exists();
      trial.assertUntouched();

      // More than the archives hold, and more than the queue of notifications does.
      trial.run("collect 2200");
      assertThat(trial.diskBytes()).isBetween(5_000_000L, 8_000_000L);
      trial.awaitDegraded("rotated faster than it was read");
      assertThat(trial.bean().getLostEventCount()).isGreaterThanOrEqualTo(2200);
      trial.run("release");
      trial.assertDetailReturns(old);
      trial.assertCountedOnce();
      assertThat(trial.bean().getCollectionCount()).isEqualTo(trial.bean().getPauseCount());
      assertThat(trial.bean().getFullCollectionCount()).isEqualTo(1);
      trial.assertEndsClean();
    }
  }

  /** The JVM's outputs but for the private one. */
  private static List<String> outputs(Trial trial) throws Exception {
    return trial
        .vmLog("list")
        .lines()
        .filter(line -> line.matches(" #\\d+: .*") && !line.contains(trial.place.toString()))
        .toList();
  }
}
