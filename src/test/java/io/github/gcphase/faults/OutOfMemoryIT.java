package io.github.gcphase.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The host's heap runs out, and the host recovers. */
class OutOfMemoryIT {
  @TempDir Path temp;

  /** G1 on the oldest and the newest JDK, and two others. */
  static Stream<Setup> setups() {
    List<Jdk> jdks = Jdk.hosts();
    return Setup.all().stream()
        .filter(
            setup ->
                Boolean.getBoolean("gcphase.everySetup")
                    || (setup.jdk().equals(jdks.get(0)) && setup.collector().matches("G1|Serial"))
                    || (setup.jdk().equals(jdks.get(jdks.size() - 1))
                        && setup.collector().matches("G1|ZGC")));
  }

  /** Only later JDKs log which thread initialises a class. */
  static Stream<Setup> newestSetups() {
    Jdk newest = Iterables.getLast(Jdk.hosts());
    return setups().filter(setup -> setup.jdk().equals(newest));
  }

  @ParameterizedTest
  @MethodSource("setups")
  void gettersAnswerInAFullHeapAndEveryPauseIsCounted(Setup setup) throws Exception {
    List<String> flags = new ArrayList<>(setup.flags());
    flags.addAll(setup.collector().equals("ZGC") ? List.of() : List.of("-Xms64m", "-Xmx64m"));
    // Even with no agent, an older Shenandoah collects on and on instead of failing a small array.
    boolean toLastByte = !setup.collector().equals("Shenandoah") || setup.jdk().version() >= 25;
    try (Trial trial = Trial.start(temp, setup.jdk(), List.of(), flags)) {
      // JMX starts only afterwards, because RMI's threads would print their own failures.
      trial.run("run-out " + (toLastByte ? 1 : FullHeap.LARGEST));
      trial.healthy += "(; last error: .*OutOfMemoryError.*)?";
      trial.assertDetailed();
      trial.awaitPauseCountAfterOutOfMemory(setup);
      trial.assertEndsClean();
    }
  }

  /** A class whose initialiser runs out of memory is broken for good, also for the host. */
  @ParameterizedTest
  @MethodSource("newestSetups")
  void noClassIsLeftToInitialiseLater(Setup setup) throws Exception {
    Path log = temp.resolve("classes.log");
    List<String> flags = new ArrayList<>(setup.flags());
    flags.add("-Xlog:class+init:file=" + log + ":tid:filecount=0");
    try (Trial trial = Trial.start(temp, setup.jdk(), List.of(), flags)) {
      int started = Files.readAllLines(log).size();
      // Below, the reader waits for a lock, or estimates a running collection, only by chance.
      List<String> missing = pipelineClassesWithInitialisers();
      assertThat(missing).isNotEmpty();
      missing.removeIf(Files.readString(log)::contains);
      assertThat(missing).as("classes that ClassPreloader must initialise").isEmpty();
      assertThat(Files.readString(log))
          .containsPattern(
              setup.jdk().version() < 25
                  ? "Initializing '.*QueuedSynchronizer\\$Node'"
                  : "Initializing '.*QueuedLongSynchronizer\\$Node'");
      assertThat(Files.readString(log))
          .as("the host may still change its security settings")
          .doesNotContain("'java/security/SecureRandom'");
      trial.run("bad-listeners", "collect 3", "gc", "await-phases");
      trial.assertDetailed();
      trial.bean().describeLast();
      trial.bean().recentCollections(5);
      Trial.delete(trial.place);
      trial.awaitDegraded("folder");
      trial.run("collect 3", "gc");
      trial.assertCountedOnce();
      assertThat(
              Files.readAllLines(log).stream()
                  .skip(started)
                  .filter(line -> line.contains("Initializing '") && !line.contains("(no method)"))
                  .filter(
                      line ->
                          line.matches(".*'io/github/gcphase/(?!faults|testing).*")
                              || line.matches("[^+]*by thread \"gcphase-reader.*")))
          .isEmpty();
      trial.assertEndsUnharmed();
    }
  }

  /**
   * The line that the JVM logs for each class from source to model that has a static initialiser.
   */
  private static List<String> pipelineClassesWithInitialisers() throws IOException {
    List<String> lines = new ArrayList<>();
    try (ZipFile jar = new ZipFile(Child.JAR.toString())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry
                .getName()
                .matches(
                    ".*/internal/(core|parse/hotspot|source/(dedup|hotspot|notification|vmlog))/.*\\.class")
            && !entry.getName().contains("TimelineSlice") // Only the commands use it.
            && new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1)
                .contains("<clinit>")) {
          lines.add("Initializing '" + entry.getName().replace(".class", "'"));
        }
      }
    }
    return lines;
  }
}
