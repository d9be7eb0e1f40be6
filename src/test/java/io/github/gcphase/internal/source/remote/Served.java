package io.github.gcphase.internal.source.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMX;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** A {@code serve} process and a JMX connection to it. */
record Served(Child child, int port, JMXConnector connector, GcPhaseMXBean bean)
    implements AutoCloseable {
  static final String HEALTHY = "OK: perf counters and the GC log";
  private static final String[] LOGIN = {"test", UUID.randomUUID().toString()};

  static Child launch(long pid, String... more) throws IOException {
    return Child.gcphase(
        Stream.concat(Stream.of("serve", Long.toString(pid), "--port", "0"), Stream.of(more))
            .toArray(String[]::new));
  }

  static int port(Child serve) throws IOException {
    serve.awaitOut("/jmxrmi");
    Matcher url = Pattern.compile("rmi://127.0.0.1:(\\d+)/jmxrmi").matcher(serve.out());
    assertThat(url.find()).isTrue();
    return Integer.parseInt(url.group(1));
  }

  /** Logs in with a password, so that the test may also sample and set Detail. */
  static Served start(long pid, String... more) throws IOException {
    Path users = Files.writeString(Files.createTempFile("users", ""), String.join(" ", LOGIN));
    try {
      return of(launch(pid, ObjectArrays.concat(more, "--password-file=" + users)));
    } finally {
      Files.delete(users);
    }
  }

  @SuppressWarnings("BanJNDI") // Only to a server that the test started.
  static Served of(Child child) throws IOException {
    int port = port(child);
    JMXConnector connector;
    try {
      connector =
          JMXConnectorFactory.connect(
              new JMXServiceURL(Host.url(port)),
              Map.of(
                  JMXConnector.CREDENTIALS,
                  LOGIN,
                  "jmx.remote.x.client.connection.check.period",
                  0L));
    } catch (IOException e) {
      throw new IOException("serve printed: " + child.out() + child.err(), e);
    }
    return new Served(
        child,
        port,
        connector,
        JMX.newMXBeanProxy(
            connector.getMBeanServerConnection(), Host.name(), GcPhaseMXBean.class, true));
  }

  /** Starts one and waits for its log. */
  static Served logging(long pid, String... more) throws IOException {
    Served served = start(pid, more);
    served.awaitStatus(HEALTHY);
    return served;
  }

  /** The lines of {@code --json} for this kind of event. It fails on any line that is no JSON. */
  static List<JsonObject> events(Child serve, String event) throws IOException {
    return serve
        .out()
        .lines()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .filter(line -> line.get("event").getAsString().equals(event))
        .toList();
  }

  void awaitStatus(String part) {
    Await.untilAsserted(() -> assertThat(bean.getStatus()).contains(part));
  }

  @Override
  public void close() throws IOException {
    try (child) {
      connector.close();
    } catch (RemoteException e) {
      // The test has ended the process.
    }
  }
}
