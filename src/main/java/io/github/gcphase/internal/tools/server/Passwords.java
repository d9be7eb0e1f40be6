package io.github.gcphase.internal.tools.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.gcphase.internal.tools.client.SecretFile;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Set;
import javax.management.remote.JMXAuthenticator;
import javax.management.remote.JMXPrincipal;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/**
 * Authenticates the users of a file with {@code user password} on each line. The JDK's own reader
 * would find a mistake in the file only at the first login, and would rewrite the file.
 */
final class Passwords implements JMXAuthenticator {
  private final Map<String, String> passwords;

  Passwords(Path file) throws IOException {
    passwords = SecretFile.users(file);
    SecretFile.requirePrivate(file);
    if (passwords.isEmpty()) {
      throw new IOException(file + " names no user");
    }
  }

  @Override
  public Subject authenticate(@Nullable Object credentials) {
    if (credentials instanceof String[] given && given.length == 2 && given[1] != null) {
      String password = passwords.get(given[0]);
      if (password != null
          && MessageDigest.isEqual(given[1].getBytes(UTF_8), password.getBytes(UTF_8))) {
        return new Subject(true, Set.of(new JMXPrincipal(given[0])), Set.of(), Set.of());
      }
    }
    throw new SecurityException("Authentication failed: wrong or missing user or password");
  }
}
