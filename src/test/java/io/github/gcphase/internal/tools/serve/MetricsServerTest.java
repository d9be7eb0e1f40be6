package io.github.gcphase.internal.tools.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import io.github.gcphase.internal.core.engine.Endings;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.tools.server.ClientLimit;
import io.github.gcphase.testing.Await;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import javax.management.MBeanServer;
import org.junit.jupiter.api.Test;

class MetricsServerTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @Test
  void halfSentRequestsAreBoundedAndDelayNoScrape() throws Exception {
    MBeanServer beans = new NoTarget().beans(Options.DEFAULTS, Endings.NONE);
    try (MetricsServer server = new MetricsServer(LOOPBACK, 0);
        Closer sockets = Closer.create()) {
      server.start(() -> beans);
      int port = URI.create(server.url()).getPort();
      List<Socket> stalled = new ArrayList<>();
      for (int i = 0; i < ClientLimit.MAX_CLIENTS + 5; i++) {
        stalled.add(sockets.register(send(port, "GET /met")));
      }
      Await.until("the oldest are disconnected", () -> open(stalled) <= ClientLimit.MAX_CLIENTS);

      Socket scrape = sockets.register(send(port, "GET /metrics HTTP/1.0\r\n\r\n"));
      assertThat(new String(scrape.getInputStream().readAllBytes(), UTF_8).lines())
          .filteredOn(line -> line.startsWith("gcphase_"))
          .containsExactly("gcphase_full_heap_endings_total 0", "gcphase_target_up 0");
      assertThat(open(stalled)).as("it did not wait for them to time out").isPositive();
    }
  }

  private static Socket send(int port, String text) throws IOException {
    Socket socket = new Socket(LOOPBACK, port);
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  private static long open(List<Socket> sockets) {
    return sockets.stream().filter(MetricsServerTest::isOpen).count();
  }

  private static boolean isOpen(Socket socket) {
    try {
      socket.setSoTimeout(1);
      return socket.getInputStream().read() >= 0;
    } catch (IOException e) {
      return e instanceof SocketTimeoutException;
    }
  }
}
