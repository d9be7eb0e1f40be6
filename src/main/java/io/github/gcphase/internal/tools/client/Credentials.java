package io.github.gcphase.internal.tools.client;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A JMX user and password. */
public record Credentials(String user, String password) {
  /** Reads a file with one {@code USER PASSWORD} line. */
  public static Credentials read(Path file) throws IOException {
    Map<String, String> entries = SecretFile.users(file);
    if (entries.size() != 1) {
      throw new IOException(file + " must hold one line: USER PASSWORD");
    }
    Map.Entry<String, String> entry = entries.entrySet().iterator().next();
    return new Credentials(entry.getKey(), entry.getValue());
  }

  @Override
  public String toString() {
    return user;
  }
}
