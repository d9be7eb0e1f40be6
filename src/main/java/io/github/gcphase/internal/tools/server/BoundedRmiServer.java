package io.github.gcphase.internal.tools.server;

import java.io.IOException;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.util.Map;
import javax.management.remote.rmi.RMIConnection;
import javax.management.remote.rmi.RMIJRMPServerImpl;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the JMX connections. Each holds a thread of its own for minutes after its client has gone
 * without closing it, whatever became of the socket. A client that is still there reconnects by
 * itself at its next call.
 */
final class BoundedRmiServer extends RMIJRMPServerImpl {
  private final ClientLimit<RMIConnection> connections =
      new ClientLimit<>(connection -> false, BoundedRmiServer::disconnect);

  BoundedRmiServer(
      int port,
      @Nullable RMIClientSocketFactory clientSockets,
      RMIServerSocketFactory serverSockets,
      Map<String, ?> environment)
      throws IOException {
    super(port, clientSockets, serverSockets, environment);
  }

  @Override
  protected RMIConnection makeClient(String id, @Nullable Subject subject) throws IOException {
    RMIConnection connection = super.makeClient(id, subject);
    connections.add(connection);
    return connection;
  }

  @Override
  protected void closeClient(RMIConnection connection) throws IOException {
    connections.remove(connection);
    super.closeClient(connection);
  }

  private static void disconnect(RMIConnection connection) {
    try {
      connection.close();
    } catch (IOException e) {
      // Its client has just closed it.
    }
  }
}
