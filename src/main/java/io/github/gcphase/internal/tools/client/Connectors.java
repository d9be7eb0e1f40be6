package io.github.gcphase.internal.tools.client;

import com.google.common.base.Throwables;
import com.sun.tools.attach.VirtualMachine;
import io.github.gcphase.internal.source.remote.Attacher;
import io.github.gcphase.internal.source.remote.JavaProcesses;
import java.io.EOFException;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.rmi.ConnectIOException;
import java.rmi.NoSuchObjectException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import javax.naming.NamingException;
import javax.net.ssl.SSLException;
import javax.rmi.ssl.SslRMIClientSocketFactory;

/** Opens a connector, and turns RMI's nested failures into one line. */
final class Connectors {
  private static final String REGISTRY_SOCKETS = "com.sun.jndi.rmi.factory.socket";

  private Connectors() {}

  static JMXConnector open(Target target, Access access) throws IOException {
    JMXServiceURL url =
        target instanceof Target.Pid local ? localUrl(local) : ((Target.Remote) target).url();
    try {
      return connect(url, target instanceof Target.Pid ? Access.OPEN : access);
    } catch (SecurityException e) {
      String reason = String.valueOf(e.getMessage());
      throw new IOException(
          reason.startsWith("Expecting a")
              ? target + " does not use TLS, so no password was sent"
              : target + " refused the login (see --credentials): " + reason,
          e);
    } catch (IOException e) {
      throw explain(target, e);
    }
  }

  static IOException explain(Target target, IOException failure) {
    Throwable root = Throwables.getRootCause(failure);
    String reason = root.getMessage() == null ? "the connection was closed" : root.getMessage();
    List<Throwable> chain = Throwables.getCausalChain(failure);
    if (chain.stream().anyMatch(SSLException.class::isInstance)) {
      return new IOException(
          "TLS with " + target + " failed (see --tls-config): " + reason, failure);
    }
    if (root instanceof UnknownHostException || root instanceof MalformedURLException) {
      return new IOException("cannot find " + target + ": " + reason, failure);
    }
    if (root instanceof SocketException
        || root instanceof SocketTimeoutException
        || root instanceof EOFException
        || root instanceof NoSuchObjectException) {
      // The RMI registry refers clients to a second address. If that one refused, name it.
      String refused =
          chain.stream()
              .filter(java.rmi.ConnectException.class::isInstance)
              .map(e -> String.valueOf(e.getMessage()).split(";", 2)[0])
              .findFirst()
              .orElse(reason);
      return new UnreachableException("cannot reach " + target + ": " + refused, failure);
    }
    return new IOException(
        "cannot open a JMX connection to " + target + " (does it need --tls?): " + reason, failure);
  }

  private static JMXServiceURL localUrl(Target.Pid target) throws IOException {
    long pid = target.pid();
    if (ProcessHandle.of(pid).isEmpty()) {
      throw new UnreachableException("there is no process " + pid);
    }
    Attacher.requireJvm(pid);
    if (!JavaProcesses.mayHaveAgent(pid)) {
      throw new NoBeanException(target);
    }
    VirtualMachine vm = Attacher.attach(pid);
    try {
      return new JMXServiceURL(vm.startLocalManagementAgent());
    } catch (IOException e) {
      throw new IOException("JVM " + pid + " did not start local JMX: " + e.getMessage(), e);
    } finally {
      vm.detach();
    }
  }

  @SuppressWarnings("BanJNDI") // To the address that the user gave.
  private static JMXConnector connect(JMXServiceURL url, Access access) throws IOException {
    Map<String, Object> environment = new HashMap<>();
    environment.put("jmx.remote.x.client.connection.check.period", 0L);
    Credentials credentials = access.credentials();
    if (credentials != null) {
      environment.put(
          JMXConnector.CREDENTIALS, new String[] {credentials.user(), credentials.password()});
    }
    if (!access.tls()) {
      return JMXConnectorFactory.connect(url, environment);
    }
    // Refuses, before the password leaves, a server whose own sockets are not TLS.
    environment.put("jmx.remote.x.check.stub", "true");
    environment.put(REGISTRY_SOCKETS, new SslRMIClientSocketFactory());
    try {
      return JMXConnectorFactory.connect(url, environment);
    } catch (IOException e) {
      if (!registryDisagrees(e)) {
        throw e;
      }
      // A JVM does not use TLS for its RMI registry by default, only for the connector.
      environment.remove(REGISTRY_SOCKETS);
      try {
        return JMXConnectorFactory.connect(url, environment);
      } catch (IOException again) {
        throw registryDisagrees(again) ? e : again;
      }
    }
  }

  /** Whether the registry took the connection but spoke another protocol. */
  private static boolean registryDisagrees(IOException failure) {
    return failure.getCause() instanceof NamingException lookup
        && lookup.getCause() instanceof ConnectIOException;
  }
}
