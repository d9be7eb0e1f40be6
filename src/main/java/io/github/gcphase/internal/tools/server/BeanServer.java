package io.github.gcphase.internal.tools.server;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.UnicastRemoteObject;
import java.util.HashMap;
import java.util.Map;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.management.remote.rmi.RMIJRMPServerImpl;
import javax.rmi.ssl.SslRMIClientSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * An MBean server behind an RMI registry and a connector that share one port. Create it, register
 * the beans, then {@link #start} it. Without a password file its clients can read everything and
 * change nothing. It has none of this process's {@code java.lang} beans, which would be mistaken
 * for the monitored JVM's.
 */
public final class BeanServer implements AutoCloseable {
  private static final String HOSTNAME = "java.rmi.server.hostname";

  private final MBeanServer beans = MBeanServerFactory.newMBeanServer();
  private final Map<String, Object> environment = new HashMap<>();
  private final @Nullable RMIClientSocketFactory clientSockets;
  private final String host;
  private final boolean readOnly;
  private final RmiSocket socket;
  private @Nullable Registry registry;
  private @Nullable JMXConnectorServer connector;

  /** Checks the settings and binds the port. The exception's message is one line for the user. */
  public BeanServer(ServerSettings settings) throws IOException {
    readOnly = settings.passwordFile() == null;
    if (settings.passwordFile() != null) {
      environment.put(JMXConnectorServer.AUTHENTICATOR, new Passwords(settings.passwordFile()));
    } else if (!settings.address().isLoopbackAddress()) {
      throw new IOException(
          settings.address().getHostAddress()
              + " is not a loopback address, so it needs --password-file");
    }
    environment.put(RMIConnectorServer.SERIAL_FILTER_PATTERN, ClientRestrictions.ARGUMENTS);
    environment.put(RMIConnectorServer.CREDENTIALS_FILTER_PATTERN, ClientRestrictions.CREDENTIALS);
    clientSockets = settings.tls() == null ? null : new SslRMIClientSocketFactory();
    host = host(settings);
    socket = new RmiSocket(settings);
  }

  /** Where to register beans. */
  public MBeanServer beans() {
    return beans;
  }

  /** Starts to accept connections. Earlier clients wait in the backlog, so none finds it empty. */
  public void start() throws IOException {
    // RMI writes this name into the stub that clients get from the registry.
    System.setProperty(HOSTNAME, host);
    // Any local user could otherwise put a server of their own in the registry, and get passwords.
    System.setProperty("sun.rmi.registry.registryFilter", "!*");
    // In ms; the default is two hours. RMI's clients reuse a socket only for 15 s, and test it
    // first.
    System.setProperty("sun.rmi.transport.tcp.readTimeout", "30000");
    // RMI shares a port between objects that have the same factories.
    RMIServerSocketFactory serverSockets = port -> socket;
    Registry created = LocateRegistry.createRegistry(port(), clientSockets, serverSockets);
    registry = created;
    RMIJRMPServerImpl server =
        new BoundedRmiServer(port(), clientSockets, serverSockets, environment);
    connector =
        new RMIConnectorServer(
            new JMXServiceURL("service:jmx:rmi://"),
            environment,
            server,
            ClientRestrictions.view(beans, readOnly));
    connector.start();
    Remote stub = server.toStub();
    socket.release(() -> bind(created, stub));
  }

  /** Done for each connection, because RMI lets any local user unbind the name. */
  private static void bind(Registry registry, Remote stub) {
    try {
      registry.rebind("jmxrmi", stub);
    } catch (RemoteException e) {
      throw new IllegalStateException("a call within this process failed", e);
    }
  }

  public int port() {
    return socket.getLocalPort();
  }

  /** As {@code host:port}. */
  public String address() {
    return HostAndPort.fromParts(host, port()).toString();
  }

  public String url() {
    return "service:jmx:rmi:///jndi/rmi://" + address() + "/jmxrmi";
  }

  @Override
  public synchronized void close() {
    try (socket) {
      if (connector != null) {
        connector.stop();
      }
      if (registry != null) {
        UnicastRemoteObject.unexportObject(registry, true);
      }
    } catch (IOException e) {
      // The port is closed even so.
    }
    registry = null;
  }

  private static String host(ServerSettings settings) throws IOException {
    if (settings.hostname() != null) {
      if (!settings.hostname().matches("[\\w.-]+")
          && !InetAddresses.isInetAddress(settings.hostname())) {
        throw new IOException("'" + settings.hostname() + "' is not a host name or an address");
      }
      return settings.hostname();
    }
    return settings.address().isAnyLocalAddress()
        ? InetAddress.getLocalHost().getHostName()
        : InetAddresses.toAddrString(settings.address());
  }
}
