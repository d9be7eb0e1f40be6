package io.github.gcphase.internal.source.remote;

import static com.google.common.collect.Iterables.getLast;
import static com.google.common.collect.Iterables.getOnlyElement;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.gson.JsonObject;
import io.github.gcphase.internal.record.RecordReader;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The record and the last line say how the target ended, and no pause before that is lost. */
@EnabledOnOs(OS.LINUX)
class ServeEndingIT {
  @TempDir Path folder;
  @TempDir Path records;

  static List<Jdk> jdks() {
    return Boolean.getBoolean("gcphase.everySetup")
        ? Jdk.all().stream().filter(jdk -> jdk.version() >= 11).toList()
        : List.of(getLast(Jdk.all()));
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void killedInsideAPause(Jdk jdk) throws Exception {
    Witness witness = new Witness(folder.resolve("witness.log"));
    try (Host host = Targets.start(jdk, witness.flag());
        Child serve = serve(host)) {
      host.run("keep 300000", "young 3");
      Targets.stopInLoggedPhase(host, witness);
      host.child().process().destroyForcibly();

      JsonObject life = record(serve, "NO_WARNING");
      JsonObject ending = life.getAsJsonObject("ending");
      assertThat(ending.get("phase").getAsString()).isEqualTo(Targets.runningPhase(witness));
      assertThat(ending.get("cause").getAsString()).isEqualTo("System.gc()");
      assertThat(ending.get("pauseMillis").getAsDouble()).isPositive();
      assertThat(life.get("PauseCount").getAsInt()).isEqualTo(witness.pauses().size());
    }
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void anOrderlyExitRightAfterItsPauses(Jdk jdk) throws Exception {
    Witness witness = new Witness(folder.resolve("witness.log"));
    try (Host host = Targets.start(jdk, witness.flag());
        Child serve = serve(host)) {
      host.begin("young 20");
      host.child().process().getOutputStream().close();

      JsonObject life = record(serve, "EXIT");
      assertThat(life.getAsJsonObject("ending").get("phase").getAsString()).isEmpty();
      assertThat(life.get("PauseCount").getAsInt()).isEqualTo(witness.pauses().size());
    }
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void aFullHeap(Jdk jdk) throws Exception {
    try (Host host = Targets.start(jdk, "-Xmx24m", "-XX:+ExitOnOutOfMemoryError");
        Child serve = serve(host)) {
      host.begin("keep 100000000");
      JsonObject life = record(serve, "FULL_HEAP");
      assertThat(life.get("FullCollectionCount").getAsInt()).isPositive();
      assertThat(life.getAsJsonObject("ending").get("exit").getAsString()).isEqualTo("ABRUPT");
    }
  }

  @Test
  void stoppingServeIsNotTheEndOfTheJvm() throws Exception {
    try (Host host = Targets.start(Jdk.current());
        Child serve = serve(host)) {
      host.run("gc 2");
      serve.process().destroy();
      assertThat(serve.awaitExit()).isEqualTo(143);
      assertThat(Served.events(serve, "end")).isEmpty();
      JsonObject life = onlyLife();
      assertThat(life.getAsJsonObject("ending").get("kind").getAsString())
          .isEqualTo("MONITOR_STOPPED");
      assertThat(life.get("FullCollectionCount").getAsInt()).isEqualTo(2);
    }
  }

  @Test
  void aFolderThatCannotBeWrittenIsRefusedAtTheStart() throws Exception {
    Path dir = Files.createFile(folder.resolve("file")).resolve("records");
    ServeLifeIT.assertRefused(
        Child.gcphase("serve", "--pid-file=" + folder.resolve("pid"), "record=" + dir),
        "cannot write a record in " + dir);
  }

  private Child serve(Host host) throws IOException {
    Child serve =
        Child.gcphase("serve", Long.toString(host.child().pid()), "record=" + records, "--json");
    serve.awaitOut(Served.HEALTHY);
    return serve;
  }

  /** Waits for the end, and returns the record, whose ending the last line repeats. */
  private JsonObject record(Child serve, String kind) throws IOException {
    assertThat(serve.awaitExit()).as(serve.err()).isZero();
    JsonObject life = onlyLife();
    assertThat(life.getAsJsonObject("ending").get("kind").getAsString()).isEqualTo(kind);
    assertThat(getOnlyElement(Served.events(serve, "end")).asMap())
        .containsAllEntriesOf(life.getAsJsonObject("ending").asMap());
    return life;
  }

  private JsonObject onlyLife() throws IOException {
    return getOnlyElement(RecordReader.read(records, problem -> fail(problem)));
  }
}
