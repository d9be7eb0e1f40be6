package io.github.gcphase.internal.tools.cli;

import io.github.gcphase.internal.tools.server.BeanServer;
import io.github.gcphase.internal.tools.server.ServerSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of a command that serves beans. Secrets come only from files: ps shows arguments. */
final class ServerOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "Serves JMX on this port; 0 takes a free one. Without --password-file, every local user can read everything and change nothing.")
  private @Nullable Integer port;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description =
          "Listens here instead of on 127.0.0.1. Beyond loopback it needs a password file.")
  private @Nullable String bind;

  @Option(
      names = "--hostname",
      paramLabel = "NAME",
      description =
          "The name that clients reach this machine by, if it is not the bound address. Set it behind NAT.")
  private @Nullable String hostname;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description =
          "Who may connect, sample and set Detail: a user, a space and a plain password on each line. Others must not be able to read it.")
  private @Nullable Path passwordFile;

  @Option(
      names = "--tls-keystore",
      paramLabel = "FILE",
      description =
          "Uses TLS, with the key in this PKCS12 or JKS store. Without TLS a password crosses the network as plain text.")
  private @Nullable Path keyStore;

  @Option(
      names = "--tls-password-file",
      paramLabel = "FILE",
      description = "Holds the key store's password.")
  private @Nullable Path keyStorePasswordFile;

  /** Whether any of these options was given. */
  boolean isRequested() {
    return Stream.of(port, bind, hostname, passwordFile, keyStore, keyStorePasswordFile)
        .anyMatch(Objects::nonNull);
  }

  /** Binds the port. The caller registers its beans and then starts the server. */
  BeanServer open() throws IOException {
    if (port == null) {
      throw new ParameterException(spec.commandLine(), "Missing required option: '--port=N'");
    }
    return new BeanServer(
        new ServerSettings(address("--bind", bind), port, hostname, passwordFile, tls()));
  }

  /** Resolves the value of an option, which is loopback by default. */
  static InetAddress address(String option, @Nullable String bind) throws IOException {
    try {
      return InetAddress.getByName(Objects.requireNonNullElse(bind, "127.0.0.1"));
    } catch (UnknownHostException e) {
      throw new IOException(option + " " + bind + " is not a known address", e);
    }
  }

  private ServerSettings.@Nullable Tls tls() {
    if (keyStore == null && keyStorePasswordFile == null) {
      return null;
    }
    if (keyStore == null || keyStorePasswordFile == null) {
      throw new ParameterException(
          spec.commandLine(), "--tls-keystore and --tls-password-file go together");
    }
    return new ServerSettings.Tls(keyStore, keyStorePasswordFile);
  }
}
