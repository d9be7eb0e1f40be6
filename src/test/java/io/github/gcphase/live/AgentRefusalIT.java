package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.record.RecordReader;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Where the agent cannot start, it says why in one line and the application runs. */
class AgentRefusalIT {
  private static final String REFUSAL = "gcphase: not started: ";

  @TempDir Path dir;

  static Stream<Jdk> oldJdks() {
    return Jdk.all().stream().filter(jdk -> jdk.version() < 17);
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("oldJdks")
  void anOlderJavaRunsOn(Jdk jdk) throws Exception {
    ProcessBuilder keytool = new ProcessBuilder(jdk.tool("keytool"), "-help");
    keytool.environment().put("JAVA_TOOL_OPTIONS", Host.agent());
    try (Child child = Child.start(keytool)) {
      assertThat(child.awaitExit()).isZero();
      assertThat(child.err()).contains("-genkeypair");
      assertThat(child.err().lines().filter(line -> line.startsWith(REFUSAL)))
          .singleElement()
          .asString()
          .contains("needs Java 17", "this is Java " + jdk.version() + ";", "serve");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-Xmx8m, heap",
    "-XX:MaxMetaspaceSize=4m, metaspace",
    "-XX:MaxMetaspaceSize=6m, metaspace"
  })
  void tooLittleMemory(String flag, String space) throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of(Host.agent(), flag))) {
      assertThat(refusal(host)).contains("of free " + space, flag.replaceAll("=?\\d+m", ""));
    }
  }

  @Test
  void itStartsWhenAFullHeapHasRoomAgain() throws Exception {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", Workload.class.getName());
    Path filler = dir.resolve("filler.jar");
    new JarOutputStream(Files.newOutputStream(filler), manifest).close();
    List<String> flags = List.of("-Xmx32m", "-javaagent:" + filler + "=22", Host.agent());
    try (Host host = Host.start(Jdk.current(), flags)) {
      Await.until("the agent refuses", () -> host.child().err().contains("of free heap"));
      host.run("release", "gc");
      assertThat(host.bean().getStatus()).startsWith("OK");
      assertThat(host.bean().getFullCollectionCount()).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @MethodSource("io.github.gcphase.testing.Jdk#hosts")
  void theLeastMemoryThatItAcceptsIsEnough(Jdk jdk) throws Exception {
    try (Host host =
        Host.start(
            jdk, List.of(Host.agent("record=" + dir), "-Xmx12m", "-XX:MaxMetaspaceSize=14m"))) {
      // The workload's own classes would take some of that memory before the agent has checked it.
      Await.untilAsserted(
          () ->
              assertThat(RecordReader.read(dir, problem -> {}).get(0).get("Status").getAsString())
                  .startsWith("OK"));
      host.run("await-bean", "young 5", "gc");
      host.begin("exit 7");
      assertThat(host.child().awaitExit()).isEqualTo(7);
      assertThat(host.child().err()).isEmpty();
    }
  }

  @Test
  void aSecurityManagerIsNamedAndDebugPrintsTheTrace() throws Exception {
    Assumptions.assumeTrue(Jdk.current().version() < 24, "JDK 24 removed the security manager");
    try (Host host =
        Host.start(Jdk.current(), List.of(Host.agent("debug"), "-Djava.security.manager"))) {
      host.run("gc");
      assertThat(host.child().err())
          .contains(REFUSAL + "the security manager refused", "AllPermission")
          .contains("gcphase: debug: failed while starting", "\tat io.github.gcphase.");
      assertThat(attach(host, 1, "")).contains("security manager");
    }
  }

  @Test
  void theDocumentedGrantIsEnough() throws Exception {
    Assumptions.assumeTrue(Jdk.current().version() < 24, "JDK 24 removed the security manager");
    String grant =
        Files.readAllLines(Path.of("docs/troubleshooting.md")).stream()
            .filter(line -> line.startsWith("grant "))
            .findAny()
            .orElseThrow();
    // The workload needs permissions of its own for its JMX connector, but none for files.
    Path policy =
        Files.writeString(
            dir.resolve("policy"),
            grant.replace("/opt/gcphase.jar", Path.of(Child.JAR).toAbsolutePath().toString())
                + """
                grant {
                  permission java.net.SocketPermission "127.0.0.1:0-", "accept,connect,listen";
                  permission java.util.PropertyPermission "java.rmi.*", "write";
                  permission javax.management.MBeanServerPermission "*";
                  permission java.lang.RuntimePermission "accessClassInPackage.*";
                  permission javax.management.MBeanPermission "*", "*";
                };
                """);
    try (Host host =
        Host.start(
            Jdk.current(),
            List.of(Host.agent(), "-Djava.security.manager", "-Djava.security.policy=" + policy))) {
      GcPhaseMXBean bean = host.bean();
      host.run("gc");
      assertThat(bean.getLastPhaseTimings()).containsKey("full.phase_1_mark_live_objects");
      assertThat(bean.getStatus()).startsWith("OK").doesNotContain("last error");
    }
  }

  @Test
  void aFailedAttachGivesTheCauseAndARetryWorks() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of("-Xmx32m"))) {
      host.run("keep 22", "gc");
      assertThat(attach(host, 1, "")).contains("did not start", "of free heap");
      host.run("release", "gc");
      assertThat(attach(host, 1, "record=" + Files.createFile(dir.resolve("file"))))
          .contains("did not start", "cannot write a record in", "not a folder");
      assertThat(attach(host, 0, "record=" + dir)).doesNotContain("first start", "DEGRADED");
      assertThat(host.bean().getStatus()).startsWith("OK");
      Await.untilAsserted(() -> assertThat(dir).isDirectoryContaining("glob:**.json"));
      assertThat(attach(host, 0, "")).contains("keeps the options of its first start");
      assertThat(host.child().err()).doesNotContain(REFUSAL, "Exception");
    }
  }

  @Test
  void anAttachThatStartsWithoutTheLogSaysWhy() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of())) {
      assertThat(attach(host, 0, "dir=" + dir.resolve("missing")))
          .contains("is loaded", "Status is DEGRADED", "no such folder");
    }
  }

  private static String attach(Host host, int exitCode, String options) throws IOException {
    try (Child attach = Child.gcphase("attach", Long.toString(host.child().pid()), options)) {
      assertThat(attach.awaitExit()).as(attach.err()).isEqualTo(exitCode);
      return attach.out() + attach.err();
    }
  }

  private static String refusal(Host host) throws IOException {
    Await.until("the agent refuses", () -> host.child().err().endsWith("\n"));
    host.run("gc");
    host.begin("exit 7");
    assertThat(host.child().awaitExit()).isEqualTo(7);
    assertThat(host.child().err()).startsWith(REFUSAL).hasLineCount(1);
    return host.child().err();
  }
}
