package io.github.gcphase.internal.tools.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.tools.server.ClientLimit;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.management.MBeanServer;

/** Answers {@code GET /metrics} over plain HTTP. */
public final class MetricsServer implements AutoCloseable {
  private final List<MetricRule> rules = MetricRule.shipped();

  /** The threads that wait for a client. Interrupting one closes its connection. */
  private final ClientLimit<Thread> waiting = new ClientLimit<>(thread -> false, Thread::interrupt);

  /** HttpServer reads a request on the thread that answers it, so no request may wait for one. */
  private final ExecutorService threads =
      new ThreadPoolExecutor(
          0,
          2 * ClientLimit.MAX_CLIENTS,
          1,
          TimeUnit.MINUTES,
          new SynchronousQueue<>(),
          work -> Daemons.thread("gcphase-metrics", work));

  private final InetAddress address;
  private final HttpServer http;
  private boolean closed;

  /** Binds the port. The exception's message is one line for the user. */
  public MetricsServer(InetAddress address, int port) throws IOException {
    this.address = address;
    // In seconds. Without them a client that stalls would hold a thread for ever.
    System.setProperty("sun.net.httpserver.maxReqTime", "10");
    System.setProperty("sun.net.httpserver.maxRspTime", "30");
    try {
      http = HttpServer.create(new InetSocketAddress(address, port), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(
          "cannot listen on port "
              + port
              + " of "
              + address.getHostAddress()
              + ": "
              + e.getMessage(),
          e);
    }
    http.setExecutor(exchange -> threads.execute(() -> withinLimit(exchange)));
  }

  /** Starts to answer with the beans of this server, which may change. */
  void start(Supplier<MBeanServer> beans) {
    http.createContext("/", exchange -> answer(exchange, beans));
    http.start();
  }

  String url() {
    return "http://"
        + HostAndPort.fromParts(InetAddresses.toAddrString(address), http.getAddress().getPort())
        + "/metrics";
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      http.stop(0);
      threads.shutdown();
    }
  }

  private void withinLimit(Runnable exchange) {
    waiting.add(Thread.currentThread());
    try {
      exchange.run();
    } finally {
      waiting.remove(Thread.currentThread());
    }
  }

  private void answer(HttpExchange exchange, Supplier<MBeanServer> beans) throws IOException {
    try (exchange) {
      if (!exchange.getRequestURI().getPath().equals("/metrics")) {
        send(exchange, 404, "The metrics are at /metrics.\n");
      } else if (!exchange.getRequestMethod().matches("GET|HEAD")) {
        exchange.getResponseHeaders().set("Allow", "GET, HEAD");
        send(exchange, 405, "Use GET.\n");
      } else {
        send(exchange, 200, text(beans));
      }
    }
  }

  private String text(Supplier<MBeanServer> beans) throws IOException {
    // An interrupt would also close the files that a read of the bean uses.
    waiting.remove(Thread.currentThread());
    if (Thread.interrupted()) {
      throw new InterruptedIOException();
    }
    try {
      return PrometheusText.of(beans.get(), rules);
    } finally {
      waiting.add(Thread.currentThread());
    }
  }

  private static void send(HttpExchange exchange, int status, String text) throws IOException {
    byte[] body = text.getBytes(UTF_8);
    boolean head = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    exchange.sendResponseHeaders(status, head ? -1 : body.length);
    if (!head) {
      exchange.getResponseBody().write(body);
    }
  }
}
