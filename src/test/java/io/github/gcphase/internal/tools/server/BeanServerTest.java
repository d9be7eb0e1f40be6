package io.github.gcphase.internal.tools.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Closer;
import io.github.gcphase.internal.tools.client.Credentials;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Host;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.MBeanServerConnection;
import javax.management.MBeanServerDelegate;
import javax.management.NotificationFilterSupport;
import javax.management.ObjectName;
import javax.management.Query;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.timer.Timer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("BanJNDI") // Only to servers that the test started.
class BeanServerTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @TempDir Path folder;

  @Test
  void servesReadsQueriesAndNotificationsAndNoBeansOfItsOwnJvm() throws Exception {
    try (BeanServer server = started(ServerSettings.loopback(0));
        JMXConnector client = Host.connect(server.port())) {
      MBeanServerConnection beans = client.getMBeanServerConnection();
      assertThat(beans.queryNames(null, null))
          .containsExactlyInAnyOrder(name("a"), MBeanServerDelegate.DELEGATE_NAME);
      assertThat(beans.queryNames(null, Query.eq(Query.attr("NbNotifications"), Query.value(0))))
          .containsExactly(name("a"));

      List<String> received = new CopyOnWriteArrayList<>();
      NotificationFilterSupport filter = new NotificationFilterSupport();
      filter.enableType("JMX.mbean");
      beans.addNotificationListener(
          MBeanServerDelegate.DELEGATE_NAME, (n, back) -> received.add(n.getType()), filter, null);
      server.beans().registerMBean(new Timer(), name("b"));
      Await.untilAsserted(() -> assertThat(received).containsExactly("JMX.mbean.registered"));
    }
  }

  @Test
  void clientsCannotChangeTheSetOfBeansOrSendOtherClasses() throws Exception {
    try (BeanServer server = started(ServerSettings.loopback(0));
        JMXConnector client = Host.connect(server.port())) {
      MBeanServerConnection beans = client.getMBeanServerConnection();
      assertThatThrownBy(() -> beans.createMBean(Timer.class.getName(), name("b")))
          .isInstanceOf(SecurityException.class);
      assertThatThrownBy(() -> beans.unregisterMBean(name("a")))
          .isInstanceOf(SecurityException.class);
      assertThatThrownBy(() -> beans.setAttribute(name("a"), new Attribute("X", new HashMap<>())))
          .hasStackTraceContaining("REJECTED");
      assertThatThrownBy(() -> connect(server, new HashMap<>()))
          .hasStackTraceContaining("REJECTED");
      Registry registry = LocateRegistry.getRegistry("127.0.0.1", server.port());
      assertThatThrownBy(() -> registry.rebind("jmxrmi", registry.lookup("jmxrmi")))
          .hasStackTraceContaining("REJECTED");
      assertThat(beans.getMBeanCount()).isEqualTo(2);
    }
  }

  @Test
  void withoutAPasswordClientsReadEverythingAndChangeNothing() throws Exception {
    try (BeanServer server = started(ServerSettings.loopback(0));
        JMXConnector client = Host.connect(server.port())) {
      MBeanServerConnection beans = client.getMBeanServerConnection();
      Attribute change = new Attribute("SendPastNotifications", true);
      assertThatThrownBy(() -> beans.setAttribute(name("a"), change))
          .hasMessageContaining("--password-file");
      assertThatThrownBy(() -> beans.setAttributes(name("a"), new AttributeList(List.of(change))))
          .isInstanceOf(SecurityException.class);
      assertThatThrownBy(() -> beans.invoke(name("a"), "start", null, null))
          .isInstanceOf(SecurityException.class);
      assertThat(beans.getAttribute(name("a"), "SendPastNotifications")).isEqualTo(false);
      assertThat(beans.getAttribute(name("a"), "Active")).isEqualTo(false);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void oneFileWithABackslashLogsInAndMayChangeThings() throws Exception {
    ServerSettings settings = withPasswords("ann a\\tb\\\\c\\\n");
    Credentials read = Credentials.read(settings.passwordFile());
    assertThat(read.password()).isEqualTo("a\\tb\\\\c\\");
    try (BeanServer server = started(settings);
        JMXConnector client = connect(server, new String[] {read.user(), read.password()})) {
      client.getMBeanServerConnection().invoke(name("a"), "start", null, null);
      assertThat(server.beans().getAttribute(name("a"), "Active")).isEqualTo(true);
      client.getMBeanServerConnection().invoke(name("a"), "stop", null, null);
    }
  }

  @Test
  void idleSocketsAreBoundedAndShutNobodyOut() throws Exception {
    try (BeanServer server = started(ServerSettings.loopback(0));
        Closer sockets = Closer.create()) {
      Socket oldest = sockets.register(new Socket(LOOPBACK, server.port()));
      for (int i = 0; i < ClientLimit.MAX_CLIENTS; i++) {
        sockets.register(new Socket(LOOPBACK, server.port()));
      }
      // Shorter than the time after which the server closes any idle socket.
      oldest.setSoTimeout(20_000);
      assertThatThrownBy(oldest.getInputStream()::read).isInstanceOf(SocketException.class);
      Host.connect(server.port()).close();
    }
  }

  @Test
  void connectionsThatAreNeverClosedAreBoundedAndAnOldClientReconnects() throws Exception {
    try (BeanServer server = started(ServerSettings.loopback(0));
        JMXConnector first = Host.connect(server.port());
        Closer clients = Closer.create()) {
      String id = first.getConnectionId();
      for (int i = 0; i < ClientLimit.MAX_CLIENTS; i++) {
        clients.register(Host.connect(server.port()));
      }
      assertThat(first.getMBeanServerConnection().isRegistered(name("a"))).isTrue();
      assertThat(first.getConnectionId()).isNotEqualTo(id);
    }
  }

  @Test
  void theNextConnectionRestoresAnUnboundName() throws Exception {
    try (BeanServer server = started(ServerSettings.loopback(0))) {
      Registry registry = LocateRegistry.getRegistry("127.0.0.1", server.port());
      registry.unbind("jmxrmi");
      new Socket(LOOPBACK, server.port()).close();
      Await.untilAsserted(() -> assertThat(registry.list()).containsExactly("jmxrmi"));
    }
  }

  @Test
  void aPortInUseIsOneLineAndClosingFreesIt() throws Exception {
    int port;
    try (BeanServer first = started(ServerSettings.loopback(0))) {
      port = first.port();
      assertThatThrownBy(() -> new BeanServer(ServerSettings.loopback(port)))
          .hasMessageStartingWith("cannot listen on port " + port + " of 127.0.0.1: ");
    }
    Await.untilAsserted(() -> new BeanServer(ServerSettings.loopback(port)).close());
  }

  @Test
  void anyOtherAddressNeedsAPassword() throws Exception {
    InetAddress any = InetAddress.getByAddress(new byte[4]);
    // No socket can have this port, so nothing listens even if the check is broken.
    assertThatThrownBy(() -> new BeanServer(new ServerSettings(any, -1, "localhost", null, null)))
        .hasMessage("0.0.0.0 is not a loopback address, so it needs --password-file");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void authenticatesOnlyTheUsersOfAFileSavedOnWindows() throws Exception {
    try (BeanServer server =
        started(withPasswords("\uFEFFann  s3cret \r\n\r\n# more\r\nbob\tpäss\r\n"))) {
      for (String[] right : new String[][] {{"ann", "s3cret"}, {"bob", "päss"}}) {
        try (JMXConnector client = connect(server, right)) {
          assertThat(client.getMBeanServerConnection().isRegistered(name("a"))).isTrue();
        }
      }
      for (String[] wrong : new String[][] {{"ann", "päss"}, {"eve", ""}, {null, null}, null}) {
        assertThatThrownBy(() -> connect(server, wrong)).isInstanceOf(SecurityException.class);
      }
    }
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @CsvSource({
    "'# nobody', names no user",
    "ann, must be a user",
    "ann c2FsdA== aGFzaA== SHA3-512, plain password",
    "ann a|ann b, a second time"
  })
  void aBadPasswordFileIsRefusedAtTheStart(String text, String message) {
    assertThatThrownBy(() -> new BeanServer(withPasswords(text.replace('|', '\n'))))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(message);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPasswordFileThatAllCanReadIsRefused() throws Exception {
    ServerSettings settings = withPasswords("ann a");
    assertThat(settings.passwordFile().toFile().setReadable(true, false)).isTrue();
    assertThatThrownBy(() -> new BeanServer(settings)).hasMessageContaining("chmod 600");
  }

  private ServerSettings withPasswords(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "users", ""), text);
    return new ServerSettings(LOOPBACK, 0, null, file, null);
  }

  private static JMXConnector connect(BeanServer server, Object credentials) throws IOException {
    return JMXConnectorFactory.connect(
        new JMXServiceURL(server.url()),
        credentials == null ? Map.of() : Map.of(JMXConnector.CREDENTIALS, credentials));
  }

  private static BeanServer started(ServerSettings settings) throws Exception {
    BeanServer server = new BeanServer(settings);
    server.beans().registerMBean(new Timer(), name("a"));
    server.start();
    return server;
  }

  private static ObjectName name(String name) throws Exception {
    return new ObjectName("test:name=" + name);
  }
}
