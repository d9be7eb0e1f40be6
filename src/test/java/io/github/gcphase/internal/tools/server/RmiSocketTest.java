package io.github.gcphase.internal.tools.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.testing.Await;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class RmiSocketTest {
  @Test
  void anEarlyClientWaitsAndIsThenAccepted() throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (RmiSocket server = new RmiSocket(ServerSettings.loopback(0));
        Socket client = new Socket(loopback, server.getLocalPort())) {
      FutureTask<Socket> accept = new FutureTask<>(server::accept);
      Thread acceptor = new Thread(accept);
      acceptor.start();
      Await.until("it is held", () -> acceptor.getState() == Thread.State.WAITING);
      assertThat(accept).isNotDone();
      server.release(() -> {});
      try (Socket accepted = accept.get()) {
        assertThat(accepted.getPort()).isEqualTo(client.getLocalPort());
      }
    }
  }
}
