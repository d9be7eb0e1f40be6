package io.github.gcphase.internal.source.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.github.gcphase.Detail;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.record.RecordReader;
import io.github.gcphase.internal.tools.report.Report;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} as a service, which outlives its targets. */
@EnabledOnOs(OS.LINUX)
class ServeFollowIT {
  /** No other JVM on the machine runs a jar of this name. */
  private final String name = "app-" + UUID.randomUUID() + ".jar";

  @TempDir Path folder;

  @Test
  void itWaitsForTheJvmAndFollowsItAcrossARestart() throws Exception {
    Path records = folder.resolve("records");
    try (Served served =
        Served.of(Child.gcphase("serve", "--main", name, "record=" + records, "--port=0"))) {
      GcPhaseMXBean bean = served.bean();
      MBeanServerConnection server = served.connector().getMBeanServerConnection();
      List<String> received = new CopyOnWriteArrayList<>();
      server.addNotificationListener(
          Host.name(), (sent, back) -> received.add(sent.getType()), null, null);
      assertThat(bean.getStatus()).isEqualTo("DEGRADED: the JVM is down; no JVM runs " + name);
      assertThat(bean.getState()).isEqualTo(GcState.OTHER);
      assertCritical(served);
      String address = "127.0.0.1:" + served.port();
      ServeLifeIT.assertRefused(
          Child.gcphase("report", address, "--json"),
          "cannot read " + address + ": the JVM is down; no JVM runs " + name);

      long first;
      try (Host host = startJar()) {
        first = host.child().pid();
        served.awaitStatus(Served.HEALTHY);
        host.run("gc 2");
        assertThat(bean.getFullCollectionCount()).isEqualTo(2);
        Await.until("a phase bean", () -> server.isRegistered(fullPhase()));
        host.child().process().destroyForcibly().waitFor();
        assertThat(bean.getStatus()).isEqualTo("DEGRADED: the JVM has ended");
        assertThat(bean.getFullCollectionCount()).isEqualTo(2);
        assertCritical(served);
        assertThat(Report.ofBean(bean, "it").json()).contains("{\"kind\":\"UNKNOWN\"");
      }

      try (Host host = startJar()) {
        served.awaitStatus(Served.HEALTHY);
        assertThat(bean.getLastEnding()).startsWith("NO_WARNING: ");
        assertThat(bean.getFullHeapEndingCount()).isZero();
        assertThatThrownBy(() -> bean.setDetail(Detail.OFF)).isInstanceOf(SecurityException.class);
        // diagnose asks this first, and so states no cost of a sample that will be refused.
        assertThatThrownBy(bean::samplingCost).isInstanceOf(SecurityException.class);
        assertThatThrownBy(() -> bean.startLeakSampling(1)).isInstanceOf(SecurityException.class);
        assertThatThrownBy(() -> bean.sampleHumongousSites(1))
            .isInstanceOf(SecurityException.class);
        assertThat(bean.timeline().jvm().pid()).isEqualTo(host.child().pid());
        Await.until("no old phase bean", () -> !server.isRegistered(fullPhase()));
        received.clear();
        host.run("gc 1");
        assertThat(bean.getFullCollectionCount()).isEqualTo(1);
        Await.untilAsserted(() -> assertThat(received).contains("gcphase.collection.end"));
        host.child().process().destroy();
        served.child().awaitOut("JVM " + host.child().pid() + " has ended.");
        assertThat(served.child().out())
            .containsSubsequence(
                "Monitoring JVM " + first, first + " has ended", "Monitoring JVM ");
      }
      assertThat(RecordReader.read(records, problem -> fail(problem)))
          .map(
              life ->
                  life.get("FullCollectionCount")
                      + " "
                      + life.getAsJsonObject("ending").get("kind").getAsString())
          .containsExactly("2 NO_WARNING", "1 EXIT");
    }
  }

  @Test
  void aRestartedServeKnowsTheEndingsOfItsOwnServiceOnly() throws Exception {
    try (Served served = follow("app-1.pid");
        Host host = Targets.start(Jdk.current(), "-Xmx24m", "-XX:+ExitOnOutOfMemoryError")) {
      Files.writeString(folder.resolve("app-1.pid"), Long.toString(host.child().pid()));
      served.awaitStatus(Served.HEALTHY);
      host.begin("keep 100000000");
      served.child().awaitOut(" has ended.");
      assertEndedWithFullHeap(served);
    }
    try (Served other = follow("app-2.pid")) {
      assertThat(other.bean().getLastEnding()).isEmpty();
      assertThat(other.bean().getFullHeapEndingCount()).isZero();
    }
    try (Host host = Targets.start(Jdk.current())) {
      try (Served served = follow("app-1.pid")) {
        assertEndedWithFullHeap(served);
        Files.writeString(folder.resolve("app-1.pid"), Long.toString(host.child().pid()));
        served.awaitStatus(Served.HEALTHY);
        assertEndedWithFullHeap(served);
      }
      // The latest record is now that of the running JVM.
      try (Served served = follow("app-1.pid")) {
        served.awaitStatus(Served.HEALTHY);
        assertEndedWithFullHeap(served);
      }
    }
  }

  private Served follow(String pidFile) throws IOException {
    return Served.of(
        Child.gcphase(
            "serve",
            "--pid-file=" + folder.resolve(pidFile),
            "record=" + folder.resolve("records"),
            "--port=0"));
  }

  private static void assertEndedWithFullHeap(Served served) {
    assertThat(served.bean().getFullHeapEndingCount()).isOne();
    assertThat(served.bean().getLastEnding())
        .startsWith("FULL_HEAP: ")
        .contains("Its top finding: ")
        .doesNotContain("Run ", "Raise ");
  }

  @Test
  void twoMatchesAreAnErrorAndAPidFileChoosesOne() throws Exception {
    Path file = folder.resolve("app.pid");
    try (Host one = startJar();
        Host other = startJar()) {
      try (Child serve = Child.gcphase("serve", "--main", name, "--port=0")) {
        assertThat(serve.awaitExit()).isEqualTo(1);
        assertThat(serve.err())
            .hasLineCount(1)
            .contains("2 JVMs run", one.child().pid() + " /", other.child().pid() + " /");
      }
      try (Child serve = Child.gcphase("serve", "--pid-file=" + file, "--json")) {
        serve.awaitOut("the JVM is down; there is no file");
        Files.writeString(file, other.child().pid() + "\r\n");
        serve.awaitOut(Served.HEALTHY);
        other.child().process().destroyForcibly();
        serve.awaitOut("the JVM is down; process " + other.child().pid());
        Files.writeString(file, one.child().pid() + "\n");
        Await.untilAsserted(
            () ->
                assertThat(Served.events(serve, "start"))
                    .map(line -> line.get("pid").getAsLong())
                    .containsExactly(other.child().pid(), one.child().pid()));
      }
    }
  }

  private static void assertCritical(Served served) throws IOException {
    try (Child check = Child.gcphase("check", "-t", "100", "127.0.0.1:" + served.port())) {
      assertThat(check.awaitExit()).as(check.out()).isEqualTo(2);
      assertThat(check.out()).startsWith("GCPHASE CRITICAL").containsPattern("is down|has ended");
    }
  }

  private static ObjectName fullPhase() throws Exception {
    return new ObjectName("gcphase:type=Phase,name=full");
  }

  private Host startJar() throws IOException {
    Path jar = folder.resolve(name);
    if (!Files.exists(jar)) {
      Manifest manifest = new Manifest();
      Attributes main = manifest.getMainAttributes();
      main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
      main.put(Attributes.Name.MAIN_CLASS, OldWorkload.class.getName());
      main.put(Attributes.Name.CLASS_PATH, Targets.CLASSES.get().toUri().toString());
      new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }
    return Targets.ready(
        Host.start(
            new ProcessBuilder(Jdk.current().tool("java"), "-Xmx64m", "-jar", jar.toString())));
  }
}
