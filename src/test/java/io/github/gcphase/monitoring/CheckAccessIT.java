package io.github.gcphase.monitoring;

import static io.github.gcphase.monitoring.Outcome.check;

import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Passwords and TLS. One key pair stands for the server, the client and their authority. */
class CheckAccessIT {
  @TempDir static Path dir;
  private static Path store;
  private static String credentials;
  private static String tlsConfig;

  @BeforeAll
  static void makeKeys() throws IOException {
    store = dir.resolve("keys.p12");
    List<String> keytool = new ArrayList<>(List.of(Jdk.current().tool("keytool")));
    keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test"));
    keytool.addAll(List.of("-ext", "san=ip:127.0.0.1", "-storepass", "changeit"));
    keytool.addAll(List.of("-keystore", store.toString()));
    Outcome.of(Child.start(keytool)).succeeded();
    credentials = file("credentials", "monitor secret\r\n");
    tlsConfig =
        file(
            "tls.properties",
            """
            javax.net.ssl.trustStore=keys.p12
            javax.net.ssl.trustStorePassword=changeit
            javax.net.ssl.keyStore=keys.p12
            javax.net.ssl.keyStorePassword=changeit
            """);
  }

  @Test
  void getsInWithThePasswordAndTheKeysOnly() throws IOException {
    int port = Child.freePort();
    List<String> flags =
        List.of(
            Host.agent(),
            "-Dport=" + port,
            "-Dlogins=" + file("logins", "monitor secret\n"),
            "-Djavax.net.ssl.keyStore=" + store,
            "-Djavax.net.ssl.keyStorePassword=changeit",
            "-Djavax.net.ssl.trustStore=" + store,
            "-Djavax.net.ssl.trustStorePassword=changeit");
    try (Host host = Host.start(Host.command(Jdk.current(), flags, SecuredWorkload.class))) {
      host.run("await-bean");
      String address = "127.0.0.1:" + port;
      check(address, "--tls-config", tlsConfig, "--credentials", credentials, "-A", "Collector")
          .is("OK", "Collector 'G1'");
      check(address, "--tls-config", tlsConfig, "--credentials", file("wrong", "monitor guess"))
          .is("UNKNOWN", "refused the login");
      check(address, "--tls", "--credentials", credentials).is("UNKNOWN", "TLS with", "failed");
    }
  }

  @Test
  void getsInAtServeWhoseRegistryIsEncryptedToo() throws IOException {
    try (Host host = Host.start(Jdk.current(), List.of())) {
      host.run("release");
      int port = Child.freePort();
      try (Child serve =
          Child.gcphase(
              "serve",
              Long.toString(host.child().pid()),
              "--port=" + port,
              "--password-file=" + credentials,
              "--tls-keystore=" + store,
              "--tls-password-file=" + file("store-password", "changeit\n"))) {
        serve.awaitOut(":" + port);
        String address = "127.0.0.1:" + port;
        check(address, "--tls-config", tlsConfig, "--credentials", credentials, "-A", "Collector")
            .is("OK", "Collector 'G1'");
        check(address, "--tls-config", tlsConfig).is("UNKNOWN", "refused the login");
        check(address, "--tls", "--credentials", credentials).is("UNKNOWN", "certification path");
        check(address, "--credentials", credentials).is("UNKNOWN", "--tls");
      }
    }
  }

  @Test
  void tlsDoesNotFallBackToTheClear() throws IOException {
    try (Host host = Host.withAgent()) {
      check("127.0.0.1:" + host.port(), "--tls", "--credentials", credentials)
          .is("UNKNOWN", "does not use TLS");
    }
  }

  @Test
  void aBrokenTlsFileIsNamed() throws IOException {
    String nowhere = "127.0.0.1:" + Child.freePort();
    check(nowhere, "--tls-config", file("lost", "javax.net.ssl.trustStore=lost.p12"))
        .is("UNKNOWN", "cannot read the trustStore");
    String guess = "javax.net.ssl.trustStore=keys.p12\njavax.net.ssl.trustStorePassword=guess";
    check(nowhere, "--tls-config", file("guess", guess)).is("UNKNOWN", "cannot open the stores");
  }

  private static String file(String name, String text) throws IOException {
    // A temporary file is its owner's alone, as a server wants its passwords.
    return Files.writeString(Files.createTempFile(dir, name, ""), text).toString();
  }
}
