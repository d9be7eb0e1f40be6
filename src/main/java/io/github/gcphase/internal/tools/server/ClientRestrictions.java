package io.github.gcphase.internal.tools.server;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Limits the operations that clients may call and the classes that they may send. */
final class ClientRestrictions {
  /** Names, attribute values, queries and the JDK's notification filters, and nothing else. */
  static final String ARGUMENTS =
      String.join(
          ";",
          "maxdepth=20;maxarray=10000;maxrefs=20000;maxbytes=1000000",
          "java.lang.Object;java.lang.String;java.lang.Boolean;java.lang.Number",
          "java.lang.Integer;java.lang.Long;java.lang.Double",
          "java.util.ArrayList;java.util.Vector;java.rmi.MarshalledObject",
          // Clients send an array of these that holds only nulls.
          "javax.security.auth.Subject",
          // Deserializing one of these calls toString on whatever it holds.
          "!javax.management.BadAttributeValueExpException",
          "javax.management.*;javax.management.relation.MBeanServerNotificationFilter",
          "!*");

  static final String CREDENTIALS = "maxdepth=2;maxarray=2;java.lang.String;!*";

  private static final Set<String> REFUSED = Set.of("createMBean", "unregisterMBean");

  private ClientRestrictions() {}

  /** Returns a view of a server in which the set of beans cannot be changed. */
  static MBeanServer view(MBeanServer server, boolean readOnly) {
    return (MBeanServer)
        Proxy.newProxyInstance(
            ClientRestrictions.class.getClassLoader(),
            new Class<?>[] {MBeanServer.class},
            (proxy, method, arguments) -> {
              if (REFUSED.contains(method.getName())) {
                throw new SecurityException(method.getName() + " is not allowed on this server");
              }
              if (readOnly && changes(server, method.getName(), arguments)) {
                throw new SecurityException(
                    "this port has no password, so it only reads; start serve with --password-file,"
                        + " or give the JVM's pid in place of the port");
              }
              try {
                return method.invoke(server, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  /** An operation that does not say that it only reads is taken to change something. */
  private static boolean changes(MBeanServer server, String call, Object[] arguments)
      throws JMException {
    if (!call.equals("invoke")) {
      return call.startsWith("setAttribute");
    }
    return Stream.of(server.getMBeanInfo((ObjectName) arguments[0]).getOperations())
        .noneMatch(
            operation ->
                operation.getName().equals(arguments[1])
                    && operation.getImpact() == MBeanOperationInfo.INFO);
  }
}
