package io.github.gcphase.testing;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.GcPhaseMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import jdk.management.jfr.FlightRecorderMXBean;
import jdk.management.jfr.RecordingInfo;

/** A child JVM that runs {@link Workload}, and a JMX connection to it. */
public final class Host implements AutoCloseable {
  /** A heartbeat would go on after the JVM has ended, and complain. */
  private static final Map<String, Long> NO_HEARTBEAT =
      Map.of("jmx.remote.x.client.connection.check.period", 0L);

  private final Child child;
  private int commands;
  private int port;
  private JMXConnector connector;

  private Host(Child child) {
    this.child = child;
  }

  /** The flag that loads the packaged agent with these options, without its wait. */
  public static String agent(String... options) {
    return "-javaagent:" + Child.JAR + "=" + String.join(",", Lists.asList("delay=0", options));
  }

  /** Starts a JVM with the agent and these flags, and waits for its bean. */
  public static Host withAgent(String... flags) throws IOException {
    Host host = start(Jdk.current(), Lists.asList(agent(), flags));
    host.bean();
    return host;
  }

  /**
   * Starts a JVM with a 128 MiB heap, G1 unless the flags choose, and no agent unless they hold
   * one.
   */
  public static Host start(Jdk jdk, List<String> flags) throws IOException {
    return start(command(jdk, flags, Workload.class));
  }

  public static Host start(ProcessBuilder command) throws IOException {
    return new Host(Child.start(command));
  }

  /**
   * The command that runs a test class's {@code main}, with nothing of the product on the class
   * path.
   */
  public static ProcessBuilder command(Jdk jdk, List<String> flags, Class<?> main) {
    List<String> command =
        new ArrayList<>(List.of(jdk.tool("java"), "-Xmx128m", "-XX:TieredStopAtLevel=1"));
    if (flags.stream().noneMatch(flag -> flag.matches("-XX:\\+Use\\w+GC"))) {
      command.add("-XX:+UseG1GC");
    }
    command.addAll(List.of("-cp", Path.of("target", "test-classes").toAbsolutePath().toString()));
    command.addAll(flags);
    command.add(main.getName());
    return new ProcessBuilder(command);
  }

  /** Runs an operation of the JVM's DiagnosticCommand bean. */
  public String jcmd(String operation, String... arguments) throws IOException, JMException {
    return (String)
        connection()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                operation,
                new Object[] {arguments},
                new String[] {String[].class.getName()});
  }

  public Child child() {
    return child;
  }

  /** Runs each of the workload's commands to its end. */
  public void run(String... lines) throws IOException {
    for (String line : lines) {
      begin(line);
      finish();
    }
  }

  /** Starts a command without waiting for it. */
  public void begin(String line) throws IOException {
    commands++;
    child.send(line);
  }

  /** Waits for the commands begun so far. */
  public void finish() throws IOException {
    child.awaitOut("done " + commands + ".");
  }

  /** Returns the loopback port of the JVM's JMX connector, which starts at the first call. */
  public int port() throws IOException {
    if (port == 0) {
      port = Child.freePort();
      run("jmx " + port);
    }
    return port;
  }

  public static String url(int port) {
    return "service:jmx:rmi:///jndi/rmi://127.0.0.1:" + port + "/jmxrmi";
  }

  @SuppressWarnings("BanJNDI") // Only to a server that the test started.
  public static JMXConnector connect(int port) throws IOException {
    return JMXConnectorFactory.connect(new JMXServiceURL(url(port)), NO_HEARTBEAT);
  }

  public MBeanServerConnection connection() throws IOException {
    if (connector == null) {
      connector = connect(port());
    }
    return connector.getMBeanServerConnection();
  }

  /** Waits for the bean and returns a proxy of it. */
  @CanIgnoreReturnValue
  public GcPhaseMXBean bean() throws IOException {
    MBeanServerConnection connection = connection();
    Await.until("the bean is registered", () -> connection.isRegistered(name()));
    return JMX.newMXBeanProxy(connection, name(), GcPhaseMXBean.class, true);
  }

  /** The JVM's JFR recordings. Asking starts JFR. */
  public List<RecordingInfo> recordings() throws IOException {
    return ManagementFactory.getPlatformMXBean(connection(), FlightRecorderMXBean.class)
        .getRecordings();
  }

  public static ObjectName name() {
    try {
      return new ObjectName(GcPhaseMXBean.OBJECT_NAME);
    } catch (JMException e) {
      throw new AssertionError(e);
    }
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
