package io.github.gcphase.internal.tools.server;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.tools.client.SecretFile;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.concurrent.CountDownLatch;
import javax.net.ServerSocketFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * The server's one socket. It accepts no connection until {@link #release}: RMI accepts as soon as
 * its registry exists, and an early client would get a NotBoundException.
 */
final class RmiSocket extends ServerSocket {
  private final ServerSocket socket;
  private final CountDownLatch released = new CountDownLatch(1);
  private final ClientLimit<Socket> clients = new ClientLimit<>(Socket::isClosed, RmiSocket::reset);
  private volatile Runnable onAccept = () -> {};

  RmiSocket(ServerSettings settings) throws IOException {
    ServerSocketFactory factory =
        settings.tls() == null ? ServerSocketFactory.getDefault() : secure(settings.tls());
    try {
      socket = factory.createServerSocket(settings.port(), 0, settings.address());
    } catch (IOException | IllegalArgumentException e) {
      String where = settings.port() + " of " + settings.address().getHostAddress();
      throw new IOException("cannot listen on port " + where + ": " + e.getMessage(), e);
    }
  }

  /** Starts to accept connections, and runs this before each is served. */
  void release(Runnable beforeEach) {
    onAccept = beforeEach;
    released.countDown();
  }

  @Override
  public Socket accept() throws IOException {
    Uninterruptibles.awaitUninterruptibly(released);
    Socket client = socket.accept();
    clients.add(client);
    onAccept.run();
    return client;
  }

  @Override
  public int getLocalPort() {
    return socket.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    try (socket) {
      super.close();
    } finally {
      released.countDown();
    }
  }

  private static void reset(Socket client) {
    try (client) {
      // Otherwise closing a TLS socket would wait for a client that does not read.
      client.setSoLinger(true, 0);
    } catch (IOException e) {
      // The client has just left.
    }
  }

  private static ServerSocketFactory secure(ServerSettings.Tls tls) throws IOException {
    char[] password =
        SecretFile.text(tls.passwordFile()).lines().findFirst().orElse("").toCharArray();
    SecretFile.requirePrivate(tls.passwordFile());
    try {
      KeyStore store = KeyStore.getInstance(tls.keyStore().toFile(), password);
      requireKey(store);
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context.getServerSocketFactory();
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw new IOException("cannot use key store " + tls.keyStore() + ": " + e.getMessage(), e);
    }
  }

  /** Given a trust store by mistake, the server would start, and fail every handshake. */
  private static void requireKey(KeyStore store) throws GeneralSecurityException {
    for (String alias : Collections.list(store.aliases())) {
      if (store.isKeyEntry(alias)) {
        return;
      }
    }
    throw new GeneralSecurityException("it holds no private key");
  }
}
