package io.github.gcphase.live;

import java.lang.management.ManagementFactory;
import java.util.logging.LogManager;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;
import javax.management.ObjectName;

/**
 * A host that chooses its log manager and MBean server builder in {@code main}, as application
 * servers do.
 */
public final class OwnManagers {
  private OwnManagers() {}

  public static final class Logs extends LogManager {}

  public static final class Servers extends MBeanServerBuilder {
    static volatile boolean used;

    @Override
    public MBeanServer newMBeanServer(
        String domain, MBeanServer outer, MBeanServerDelegate delegate) {
      used = true;
      return super.newMBeanServer(domain, outer, delegate);
    }
  }

  /** Chooses when a line comes on standard input. */
  public static void main(String[] args) throws Exception {
    System.out.println("waiting");
    int unused = System.in.read();
    System.gc();
    System.setProperty("javax.management.builder.initial", Servers.class.getName());
    System.setProperty("java.util.logging.manager", Logs.class.getName());
    System.out.println("own logs: " + (LogManager.getLogManager() instanceof Logs));
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    System.out.println("own server: " + Servers.used);
    ObjectName name = new ObjectName("gcphase:type=GcPhase");
    if (Boolean.getBoolean("awaitBean")) {
      while (!server.isRegistered(name)) {
        Thread.sleep(10);
      }
      System.out.println("full collections: " + server.getAttribute(name, "FullCollectionCount"));
    }
  }
}
