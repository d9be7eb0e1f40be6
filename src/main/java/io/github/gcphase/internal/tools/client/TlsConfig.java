package io.github.gcphase.internal.tools.client;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Properties;
import javax.net.ssl.SSLContext;

/** The stores for TLS. RMI takes them from the JVM's default context alone, so they are global. */
public final class TlsConfig {
  private static final String PREFIX = "javax.net.ssl.";
  private static final List<String> KEYS =
      List.of(
          "trustStore",
          "trustStorePassword",
          "trustStoreType",
          "keyStore",
          "keyStorePassword",
          "keyStoreType");

  private TlsConfig() {}

  /** Applies a file of {@code javax.net.ssl} properties. Paths start from the file's folder. */
  public static void install(Path file) throws IOException {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(SecretFile.text(file)));
    } catch (IllegalArgumentException e) {
      throw new IOException("cannot read " + file + ": " + e.getMessage(), e);
    }
    for (String typed : properties.stringPropertyNames()) {
      String key = key(file, typed);
      String value = properties.getProperty(typed).strip();
      if (key.endsWith("Store")) {
        Path store = file.resolveSibling(value);
        // The JDK would silently trust its own authorities instead.
        if (!Files.isRegularFile(store) || !Files.isReadable(store)) {
          throw new IOException("cannot read the " + key + " " + store);
        }
        value = store.toString();
      }
      System.setProperty(PREFIX + key, value);
    }
    try {
      SSLContext.getDefault();
    } catch (NoSuchAlgorithmException e) {
      throw new IOException(
          "cannot open the stores in " + file + ": " + Throwables.getRootCause(e).getMessage(), e);
    }
  }

  private static String key(Path file, String typed) throws IOException {
    for (String key : KEYS) {
      if (typed.equalsIgnoreCase(PREFIX + key)) {
        return key;
      }
    }
    throw new IOException(file + " may only set " + PREFIX + String.join(", .", KEYS));
  }
}
