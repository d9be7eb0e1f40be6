package io.github.gcphase.zabbix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Closer;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Jdk;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A private PostgreSQL, Java gateway, Zabbix server and front end, from Debian's packages. */
final class Stack implements Closeable {
  private static final Path SQL = Path.of("/usr/share/zabbix-server-pgsql");
  private static final Path FRONT_END = Path.of("/usr/share/zabbix");
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  /**
   * The stock rows that a login needs. With no stock host, discovery rule, action or media type,
   * the server has no address to contact but those that a test gives it.
   */
  private static final String NEEDED_ROWS =
      "INSERT INTO (role|role_rule|users|usrgrp|users_groups|hstgrp|config) .*";

  private final Closer children = Closer.create();
  private final Path dir;
  private int nextLowPort = ThreadLocalRandom.current().nextInt(20_000, 30_000);

  Stack(Path dir) {
    this.dir = dir;
  }

  /** Starts everything and returns the address of the front end. */
  URI start() throws IOException {
    int gateway = startGateway();
    int database = startDatabase();
    return startFrontEnd(database, startServer(database, gateway));
  }

  private int startGateway() throws IOException {
    int port = lowPort();
    Path logging = write("logback.xml", "<configuration><root level='off'/></configuration>");
    listen(
        port,
        List.of(
            Jdk.current().tool("java"),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Dlogback.configurationFile=" + logging,
            "-Dzabbix.listenIP=127.0.0.1",
            "-Dzabbix.listenPort=" + port,
            "-Dzabbix.timeout=20",
            "-jar",
            "/usr/sbin/zabbix-java-gateway.jar"));
    return port;
  }

  private int startDatabase() throws IOException {
    Path data = Files.createDirectory(dir.resolve("data"));
    if (ROOT) {
      Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwx--x--x"));
      Files.setOwner(
          data,
          dir.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
    }
    run(postgres("initdb", "-U zabbix -A trust -E UTF8 --no-locale --no-sync -D", data.toString()));
    int port = Child.freePort();
    String address = "-h 127.0.0.1 -p " + port;
    listen(port, postgres("postgres", address + " -F -k", "", "-D", data.toString()));
    Await.untilAsserted(() -> run(postgres("pg_isready", address + " -U zabbix -d postgres")));
    String rows =
        sql("data")
            .lines()
            .filter(line -> line.matches(NEEDED_ROWS))
            .collect(Collectors.joining("\n"));
    Path script = write("load.sql", sql("schema") + rows);
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rw-r--r--"));
    run(
        postgres(
            "psql",
            address + " -U zabbix -d postgres -X -q -1 -v ON_ERROR_STOP=1 -f",
            script.toString()));
    return port;
  }

  private int startServer(int database, int gateway) throws IOException {
    int port = lowPort();
    Path config =
        write(
            "server.conf",
            """
            ListenIP=127.0.0.1
            ListenPort=%d
            DBHost=127.0.0.1
            DBPort=%d
            DBName=postgres
            DBUser=zabbix
            JavaGateway=127.0.0.1
            JavaGatewayPort=%d
            SocketDir=%4$s
            PidFile=%4$s/server.pid
            LogType=console
            AllowRoot=1
            Timeout=30
            CacheUpdateFrequency=1
            UnreachableDelay=1
            UnavailableDelay=1
            StartJavaPollers=3
            StartPollers=0
            StartPingers=0
            StartDiscoverers=0
            StartHTTPPollers=0
            StartProxyPollers=0
            StartODBCPollers=0
            StartHistoryPollers=1
            StartTrappers=1
            StartAlerters=1
            StartDBSyncers=1
            """
                .formatted(port, database, gateway, dir));
    listen(port, List.of("/usr/sbin/zabbix_server", "-f", "-c", config.toString()));
    return port;
  }

  private URI startFrontEnd(int database, int server) throws IOException {
    Path config =
        write(
            "zabbix.conf.php",
            """
            <?php
            $DB = ['TYPE' => 'POSTGRESQL', 'SERVER' => '127.0.0.1', 'PORT' => '%d',
                'DATABASE' => 'postgres', 'USER' => 'zabbix', 'PASSWORD' => '',
                'DOUBLE_IEEE754' => true];
            $ZBX_SERVER = '127.0.0.1';
            $ZBX_SERVER_PORT = '%d';
            """
                .formatted(database, server));
    // Debian fixes the path in a class. A copy that is loaded first takes that class's place.
    Path configClass =
        write(
            "CConfigFile.php",
            Files.readString(FRONT_END.resolve("include/classes/core/CConfigFile.php"))
                .replace("/etc/zabbix/zabbix.conf.php", config.toString()));
    int port = Child.freePort();
    listen(
        port,
        List.of(
            "php",
            "-dauto_prepend_file=" + configClass,
            "-dmax_execution_time=300",
            "-S",
            "127.0.0.1:" + port,
            "-t",
            FRONT_END.toString()));
    return URI.create("http://127.0.0.1:" + port + "/");
  }

  /** The command for one of PostgreSQL's programs, which refuse to run as root. */
  private static List<String> postgres(String program, String options, String... more)
      throws IOException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"));
    }
    try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
      command.add(versions.max(Comparator.naturalOrder()).orElseThrow() + "/bin/" + program);
    }
    command.addAll(Splitter.on(' ').splitToList(options));
    command.addAll(List.of(more));
    return command;
  }

  private static String sql(String name) throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(SQL.resolve(name + ".sql.gz")))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private void run(List<String> command) throws IOException {
    try (Child child = launch(command)) {
      assertThat(child.awaitExit()).as("%s: %s", command, child.err()).isZero();
    }
  }

  private void listen(int port, List<String> command) throws IOException {
    Child child = launch(command);
    children.register(child::close);
    Await.untilAsserted(
        () -> {
          if (child.process().isAlive()) {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
          }
        });
    assertThat(child.process().isAlive())
        .as("%s runs: %s%s", command, child.out(), child.err())
        .isTrue();
  }

  private Child launch(List<String> command) throws IOException {
    return Child.start(new ProcessBuilder(command).directory(dir.toFile()));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(dir.resolve(name), text);
  }

  /** Zabbix takes no port over 32767, which rules out those that Linux hands out. */
  private int lowPort() throws IOException {
    while (nextLowPort <= 32_767) {
      try (ServerSocket free =
          new ServerSocket(nextLowPort++, 1, InetAddress.getLoopbackAddress())) {
        return free.getLocalPort();
      } catch (BindException taken) {
        // Try the next.
      }
    }
    throw new BindException("no free port under 32768");
  }

  @Override
  public void close() throws IOException {
    children.close();
  }
}
