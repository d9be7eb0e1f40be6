package io.github.gcphase.findings;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.replay.Logs;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.management.JMX;
import javax.management.remote.JMXConnector;
import org.jspecify.annotations.Nullable;

/** A scenario in a child JVM with the agent, and with a GC log of its own as the witness. */
public final class ScenarioRun implements AutoCloseable {
  private static final int FROZEN_MILLIS = 1500;

  private final Child child;
  private final Path log;
  private final int port = Child.freePort();
  private @Nullable JMXConnector connector;

  public ScenarioRun(Scenario scenario, Jdk jdk, Path log, String... moreFlags) throws IOException {
    this.log = log;
    // Only the debug level has the time of reference processing.
    String phases = scenario.code().equals("REFERENCE_PROCESSING") ? ",gc+phases=debug" : "";
    List<String> flags = new ArrayList<>(Splitter.on(' ').splitToList(scenario.flags()));
    flags.addAll(List.of(moreFlags));
    flags.addAll(
        List.of(
            Host.agent(),
            "-Xlog:gc*,safepoint" + phases + ":file=" + log + "::filecount=0",
            "-Dbase=" + log.getParent(),
            "-Djava.rmi.server.hostname=127.0.0.1",
            "-Dcom.sun.management.jmxremote.host=127.0.0.1",
            "-Dcom.sun.management.jmxremote.port=" + port,
            "-Dcom.sun.management.jmxremote.authenticate=false",
            "-Dcom.sun.management.jmxremote.ssl=false",
            "-cp",
            String.join(
                File.pathSeparator,
                Path.of("target", "test-classes").toString(),
                org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().getPath(),
                Child.tool("tomcat-embed-core.jar").toString(),
                Child.tool("tomcat-annotations-api.jar").toString())));
    ProcessBuilder builder = Host.command(jdk, flags, Programs.class);
    List<String> command = builder.command();
    if (scenario.arguments().startsWith("tomcat")) {
      command.set(command.size() - 1, "src/test/resources/tomcat/TomcatUnderLoad.java");
    }
    command.addAll(Splitter.on(' ').splitToList(scenario.arguments()));
    child = Child.start(builder);
  }

  GcPhaseMXBean bean() throws IOException {
    if (connector == null) {
      Await.untilAsserted(() -> connector = Host.connect(port));
      Await.until(
          "the bean is registered",
          () -> connector.getMBeanServerConnection().isRegistered(Host.name()));
    }
    return JMX.newMXBeanProxy(
        connector.getMBeanServerConnection(), Host.name(), GcPhaseMXBean.class);
  }

  /** Every finding that has alerted in the agent so far, most important first. */
  public List<Finding> alerts() throws IOException {
    return alerts(bean());
  }

  private static List<Finding> alerts(GcPhaseMXBean bean) {
    return bean.timeline().findings().stream()
        .filter(finding -> !finding.severity().equals("INFO"))
        .sorted(Comparator.comparingInt(Finding::rank))
        .toList();
  }

  /** The same from a replay of the JVM's own log. */
  public List<Finding> replayedAlerts() throws IOException {
    return alerts(Logs.replay(Files.readAllBytes(log)).bean());
  }

  /** The time that the JVM's own log shows to be lost to this cause, in milliseconds. */
  double witnessed(String code) throws IOException {
    return ScenarioWitness.lostMillis(code, Files.readString(log));
  }

  /** The share of its life for which the JVM's own log shows it stopped or stalled. */
  public double lostShare() throws IOException {
    return ScenarioWitness.lostShare(Files.readString(log));
  }

  @CanIgnoreReturnValue
  Finding await(String code) throws IOException {
    GcPhaseMXBean bean = bean();
    List<Finding> found = new ArrayList<>();
    Await.untilAsserted(
        () -> {
          // Each read allocates in the child.
          Thread.sleep(200);
          alerts(bean).stream().filter(finding -> finding.code().equals(code)).forEach(found::add);
          assertThat(found).as("%s, where there is: %s", code, bean.diagnose()).isNotEmpty();
        });
    return found.get(0);
  }

  /** Stops the JVM again and again until that catches it in a pause, and holds it there. */
  public void freezeInAPause() throws IOException {
    GcPhaseMXBean bean = bean();
    Await.until(
        "a pause was frozen",
        () -> {
          signal("STOP");
          try {
            String text = Files.readString(log);
            if (text.lastIndexOf("[gc,start") <= text.lastIndexOf("[gc,phases")) {
              return false;
            }
            Thread.sleep(FROZEN_MILLIS);
          } finally {
            signal("CONT");
          }
          return bean.getLongestPauseMillis() >= FROZEN_MILLIS;
        });
  }

  private void signal(String name) throws IOException {
    try (Child kill = Child.start(List.of("sh", "-c", "kill -" + name + " " + child.pid()))) {
      assertThat(kill.awaitExit()).isZero();
    }
  }

  /** Ends the program early. The JVM goes on. */
  public void stop() throws IOException {
    child.send("stop");
  }

  public void awaitStop() throws IOException {
    child.awaitOut("stopped");
  }

  /** Lets the JVM exit by itself, so that it writes its flight recording. */
  public void exit() throws IOException {
    child.process().getOutputStream().close();
    child.awaitExit();
  }

  @Override
  public void close() throws IOException {
    try (child) {
      if (connector != null && child.process().isAlive()) {
        connector.close();
      }
    }
  }
}
