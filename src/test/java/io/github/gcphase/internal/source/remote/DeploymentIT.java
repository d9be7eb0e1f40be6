package io.github.gcphase.internal.source.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.gson.JsonObject;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * The commands of the shipped unit and sidecar, with the users, capabilities and namespaces that
 * systemd and Kubernetes give them. Each test has its own pids, /tmp and /dev/shm.
 */
@Tag("clients")
@EnabledOnOs(OS.LINUX)
class DeploymentIT {
  private static final String JAVA = Jdk.current().tool("java");
  private static final String NOBODY =
      "setpriv --reuid=65534 --regid=65534 --clear-groups --no-new-privs ";

  /** As in Debian's unit for Tomcat. */
  private static final String WITH_CAPABILITY =
      NOBODY + "--inh-caps=+net_bind_service --ambient-caps=+net_bind_service ";

  private Child namespaces;

  @BeforeEach
  void createNamespaces() throws IOException {
    String unshare = "unshare --mount --pid --fork --kill-child --mount-proc ";
    ServeAsRootIT.assumeWorks(unshare + NOBODY + JAVA + " -XX:-UsePerfData -version");
    String setUp =
        """
        mount -t tmpfs none /mnt; cp $0 /mnt/gcphase.jar; cp -r $1/io /mnt; chmod -R a+rX /mnt
        mount -t tmpfs none /tmp; mount -t tmpfs none /dev/shm
        mkdir -m 777 /mnt/records; echo ready; read end
        """;
    ProcessBuilder command = new ProcessBuilder(unshare.split(" ", 0));
    command.command().addAll(List.of("sh", "-ec", setUp, Child.JAR, "" + Targets.CLASSES.get()));
    namespaces = Child.start(command);
    namespaces.awaitOut("ready");
  }

  @AfterEach
  void endNamespaces() throws IOException {
    if (namespaces != null) {
      namespaces.send("");
      namespaces.close();
    }
  }

  @Test
  void theUnitSeesASuddenDeathAndItsUserReachesTheNextJvm() throws Exception {
    String unit = Files.readString(Path.of("config/systemd/gcphase.service")).replace("\\\n", "");
    String command =
        find(unit, "ExecStart=/usr/bin/java (.*)").replace("/var/lib/gcphase", "/mnt/records");
    try (Child serve = start(NOBODY + JAVA + " " + here(command))) {
      dieAndRestart(serve, WITH_CAPABILITY, this::runEachCommand);
    }
  }

  @Test
  void theSidecarSeesASuddenDeathWhateverUserTheApplicationHas() throws Exception {
    String pod = Files.readString(Path.of("config/kubernetes/sidecar.yaml"));
    String command = find(pod, "command: \\[java, (.*)]") + ", " + find(pod, "args: \\[(.*)]");
    String capabilities = find(pod, "add: \\[(.*)]").replace(", ", ",+");
    assertThat(pod).contains("runAsUser: 0");
    try (Child serve =
        start(
            "sh -ec 'mount -o remount,bind,ro /; exec setpriv --no-new-privs --bounding-set=-all,+%s %s %s'"
                .formatted(
                    capabilities,
                    JAVA,
                    here(command.replaceAll("[,\"]", "").replace("/records", "/mnt/records"))))) {
      dieAndRestart(serve, NOBODY, (started, pid) -> {});
    }
  }

  private interface WithNextJvm {
    void run(Child serve, String pid) throws IOException;
  }

  private void dieAndRestart(Child serve, String user, WithNextJvm then) throws IOException {
    serve.awaitOut("/metrics");
    try (Host first = application(user)) {
      serve.awaitOut(Served.HEALTHY);
      assertThat(metrics(serve)).contains("\ngcphase_full_heap_endings_total 0\n");
      first.begin("keep 100000000");
      serve.awaitOut("\"event\":\"end\"");
    }
    assertThat(metrics(serve))
        .contains("\ngcphase_target_up 0\n", "\ngcphase_full_heap_endings_total 1\n")
        .doesNotContain("gcphase_pauses_total");
    try (Host next = application(user)) {
      Await.untilAsserted(() -> assertThat(metrics(serve)).contains("\ngcphase_degraded 0\n"));
      assertThat(metrics(serve))
          .contains(
              "\ngcphase_full_heap_endings_total 1\n",
              "\ngcphase_last_ending{kind=\"FULL_HEAP\"} 1\n",
              "\ngcphase_since_full_heap_ending_seconds ");
      then.run(serve, Iterables.getLast(Served.events(serve, "start")).get("pid").getAsString());
    }
  }

  private void runEachCommand(Child serve, String pid) throws IOException {
    assertThat(gcphase("check -t 100 " + url(serve, "jmx"), 2)).contains("full heap");
    assertThat(gcphase("watch --json --count 1 " + pid, 0)).contains("perf counters");
    assertThat(gcphase("attach " + pid, 0)).contains("The agent is loaded");
    assertThat(gcphase("check -t 100 -A Degraded " + pid, 0)).startsWith("GCPHASE OK");
  }

  private String gcphase(String arguments, int exit) throws IOException {
    try (Child command =
        start(NOBODY + JAVA + " -XX:TieredStopAtLevel=1 -jar /mnt/gcphase.jar " + arguments)) {
      assertThat(command.awaitExit()).as(command.out() + command.err()).isEqualTo(exit);
      return command.out();
    }
  }

  private Host application(String user) throws IOException {
    String flags = " -Xmx32m -XX:+UseG1GC -XX:+ExitOnOutOfMemoryError -cp /mnt ";
    return Targets.ready(Host.start(inside(user + JAVA + flags + OldWorkload.class.getName())));
  }

  private Child start(String command) throws IOException {
    return Child.start(inside(command));
  }

  /** Each service and container has a mount namespace of its own, with the same /tmp. */
  private ProcessBuilder inside(String command) {
    long init = namespaces.process().children().findFirst().orElseThrow().pid();
    return new ProcessBuilder(
        "sh", "-c", "exec nsenter -t " + init + " --mount --pid unshare --mount " + command);
  }

  /** Fills in what a user sets, and keeps the ports free and on loopback. */
  private static String here(String command) {
    return command
        .replace("/opt/gcphase", "/mnt")
        .replace("app.jar", "OldWorkload")
        .replace("0.0.0.0", "127.0.0.1")
        .replaceAll("9010|9404", "0");
  }

  private static String metrics(Child serve) throws IOException {
    try (InputStream in =
        URI.create(url(serve, "metrics")).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static String url(Child serve, String kind) throws IOException {
    JsonObject line = Iterables.find(Served.events(serve, "listening"), each -> each.has(kind));
    return line.get(kind).getAsString();
  }

  private static String find(String text, String pattern) {
    Matcher found = Pattern.compile(pattern).matcher(text);
    assertThat(found.find()).as(pattern).isTrue();
    return found.group(1);
  }
}
