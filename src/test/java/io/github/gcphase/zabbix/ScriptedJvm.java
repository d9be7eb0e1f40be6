package io.github.gcphase.zabbix;

import com.google.common.base.Defaults;
import com.google.common.reflect.Reflection;
import io.github.gcphase.Detail;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.UnicastRemoteObject;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.remote.JMXAuthenticator;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.security.auth.Subject;

/**
 * The main bean behind a password, with values that a test sets: for what a real collector cannot
 * be made to do on cue. A number that is not set is -1.
 */
final class ScriptedJvm implements AutoCloseable {
  static final String USER = "zabbix";
  static final String PASSWORD = "only for this test";

  private final Map<String, Object> values = new ConcurrentHashMap<>();
  private final MBeanServer beans = MBeanServerFactory.newMBeanServer();
  private final int port = Child.freePort();
  private final Registry registry;
  private final JMXConnectorServer server;

  ScriptedJvm() throws IOException, JMException {
    beans.registerMBean(
        Reflection.newProxy(GcPhaseMXBean.class, (proxy, getter, arguments) -> value(getter)),
        Host.name());
    System.setProperty("java.rmi.server.hostname", "127.0.0.1");
    RMIServerSocketFactory loopback =
        p -> new ServerSocket(p, 100, InetAddress.getLoopbackAddress());
    JMXAuthenticator login =
        credentials -> {
          if (!Arrays.equals((String[]) credentials, new String[] {USER, PASSWORD})) {
            throw new SecurityException("wrong user or password");
          }
          return new Subject();
        };
    registry = LocateRegistry.createRegistry(port, null, loopback);
    server =
        JMXConnectorServerFactory.newJMXConnectorServer(
            new JMXServiceURL(Host.url(port).replace(":///", "://127.0.0.1:" + port + "/")),
            Map.of(
                RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE,
                loopback,
                JMXConnectorServer.AUTHENTICATOR,
                login),
            beans);
    server.start();
  }

  int port() {
    return port;
  }

  void set(String attribute, Object value) {
    values.put(attribute, value);
  }

  /** Forgets all that was set. */
  void restart() {
    values.clear();
  }

  MBeanServer beans() {
    return beans;
  }

  void removeBean() throws JMException {
    beans.unregisterMBean(Host.name());
  }

  private Object value(Method getter) {
    String name = getter.getName().replaceFirst("^(get|is)", "");
    Object unset =
        switch (getter.getReturnType().getSimpleName()) {
          case "long" -> Long.valueOf(-1);
          case "double" -> Double.valueOf(-1);
          case "String" -> name.equals("Status") ? "OK: scripted" : "";
          case "GcState" -> GcState.IDLE;
          case "Detail" -> Detail.FULL;
          case "Map" -> Map.of();
          default -> Defaults.defaultValue(getter.getReturnType());
        };
    return values.getOrDefault(name, unset);
  }

  @Override
  public void close() throws IOException {
    server.stop();
    UnicastRemoteObject.unexportObject(registry, true);
  }
}
