package io.github.gcphase.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.RMIServerSocketFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.management.ObjectName;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;

/**
 * The application in a {@link Host}: it runs one command for each line of standard input and prints
 * {@code done N}. It uses the JDK alone, so that the jar under test is the only gcphase in its JVM.
 */
public final class Workload {
  private static final Random RANDOM = new Random(1);
  private static Object[] live = new Object[20_000];
  private static final List<Object> kept = new ArrayList<>();
  // RMI holds its servers weakly.
  private static final List<Object> SERVERS = new ArrayList<>();
  static volatile Object sink;

  private Workload() {}

  public static void main(String[] args) throws Exception {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    int done = 0;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ", -1);
      run(words[0], words.length > 1 ? Integer.parseInt(words[1]) : 1);
      System.out.println("done " + ++done + ".");
    }
  }

  /** As an agent, it keeps this many MiB before any later agent starts. */
  public static void premain(String mib) throws Exception {
    run("keep", Integer.parseInt(mib));
    run("gc", 1);
  }

  private static void run(String command, int n) throws Exception {
    switch (command) {
      case "jmx" -> serveJmx(n);
      case "await-bean" -> {
        while (!ManagementFactory.getPlatformMBeanServer()
            .isRegistered(new ObjectName("gcphase:type=GcPhase"))) {
          Thread.sleep(10);
        }
      }
      case "gc" -> {
        for (int i = 0; i < n; i++) {
          System.gc();
        }
      }
      // n MiB of small objects, each of which lives for a while.
      case "churn" -> {
        for (int i = 0; i < n * 2048; i++) {
          live[RANDOM.nextInt(live.length)] = new byte[496];
        }
      }
      // Garbage until n more collections have run.
      case "young" -> {
        for (long end = collections() + n; collections() < end; ) {
          for (int i = 0; i < 64; i++) {
            sink = new byte[4096];
          }
        }
      }
      case "slots" -> live = Arrays.copyOf(live, n);
      case "drop-arrays" -> {
        for (int i = 0; i < n; i++) {
          sink = new byte[1_500_000];
        }
        sink = null;
      }
      case "array" -> sink = new byte[n << 20];
      case "keep-object-array" -> kept.add(new Object[400_000]);
      case "keep" -> {
        for (int i = 0; i < n * 2048; i++) {
          kept.add(new byte[496]);
        }
      }
      case "strings" -> {
        for (int i = 0; i < n; i++) {
          kept.add(new String(new char[100]));
        }
      }
      case "release" -> kept.clear();
      case "exit" -> System.exit(n);
      default -> throw new IllegalArgumentException(command);
    }
  }

  private static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .sum();
  }

  /** Serves the platform's beans on loopback alone, which the JVM's own flags cannot do. */
  public static void serveJmx(int port) throws IOException {
    System.setProperty("java.rmi.server.hostname", "127.0.0.1");
    RMIServerSocketFactory loopback =
        p -> new ServerSocket(p, 100, InetAddress.getLoopbackAddress());
    SERVERS.add(LocateRegistry.createRegistry(port, null, loopback));
    JMXServiceURL url =
        new JMXServiceURL(
            "service:jmx:rmi://127.0.0.1:" + port + "/jndi/rmi://127.0.0.1:" + port + "/jmxrmi");
    JMXConnectorServer server =
        JMXConnectorServerFactory.newJMXConnectorServer(
            url,
            Map.of(RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE, loopback),
            ManagementFactory.getPlatformMBeanServer());
    server.start();
    SERVERS.add(server);
  }
}
