package io.github.gcphase.monitoring;

import io.github.gcphase.testing.Workload;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIServerSocketFactory;
import java.util.Map;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.management.remote.rmi.RMIJRMPServerImpl;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLServerSocketFactory;
import javax.rmi.ssl.SslRMIClientSocketFactory;

/**
 * A workload behind a password and mutual TLS, with the registry in the clear as a JVM has it by
 * default. The JVM's own flags would also listen beyond loopback.
 */
public final class SecuredWorkload {
  private SecuredWorkload() {}

  public static void main(String[] args) throws Exception {
    System.setProperty("java.rmi.server.hostname", "127.0.0.1");
    InetAddress loopback = InetAddress.getLoopbackAddress();
    RMIServerSocketFactory tls =
        port -> {
          ServerSocket socket =
              SSLServerSocketFactory.getDefault().createServerSocket(port, 10, loopback);
          ((SSLServerSocket) socket).setNeedClientAuth(true);
          return socket;
        };
    Map<String, String> login = Map.of("jmx.remote.x.password.file", System.getProperty("logins"));
    RMIJRMPServerImpl server =
        new RMIJRMPServerImpl(0, new SslRMIClientSocketFactory(), tls, login);
    new RMIConnectorServer(
            new JMXServiceURL("service:jmx:rmi://127.0.0.1"),
            login,
            server,
            ManagementFactory.getPlatformMBeanServer())
        .start();
    Registry registry =
        LocateRegistry.createRegistry(
            Integer.getInteger("port"), null, port -> new ServerSocket(port, 10, loopback));
    registry.bind("jmxrmi", server.toStub());
    try {
      Workload.main(args);
    } finally {
      // RMI holds its servers weakly.
      Reference.reachabilityFence(server);
    }
    System.exit(0);
  }
}
