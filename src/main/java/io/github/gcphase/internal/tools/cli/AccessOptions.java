package io.github.gcphase.internal.tools.cli;

import io.github.gcphase.internal.tools.client.Access;
import io.github.gcphase.internal.tools.client.Connection;
import io.github.gcphase.internal.tools.client.Credentials;
import io.github.gcphase.internal.tools.client.Target;
import io.github.gcphase.internal.tools.client.TlsConfig;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin: the login and TLS options for a remote target. */
final class AccessOptions {
  @Option(
      names = "--credentials",
      paramLabel = "FILE",
      description =
          "A file with one line: USER PASSWORD. A backslash is an ordinary character. A pid needs none.")
  private @Nullable Path credentials;

  @Option(names = "--tls", description = "Connect only over TLS.")
  private boolean tls;

  @Option(
      names = "--tls-config",
      paramLabel = "FILE",
      description =
          "A properties file that sets javax.net.ssl.trustStore and the like; paths start from its folder. Implies --tls.")
  private @Nullable Path tlsConfig;

  /** Reads the files that the options name. The connection is made at its first call. */
  Connection open(Target target) throws IOException {
    if (tlsConfig != null) {
      TlsConfig.install(tlsConfig);
    }
    Credentials login = credentials == null ? null : Credentials.read(credentials);
    return new Connection(target, new Access(login, tls || tlsConfig != null));
  }
}
