package io.github.gcphase.internal.tools.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A small file that holds passwords, so no message quotes its content. */
public final class SecretFile {
  private static final int MAX_BYTES = 64 << 10;

  /** As in jmxremote.password, an equals sign or a colon may take the place of the space. */
  private static final Pattern USER = Pattern.compile("(\\S+?)(?:\\s+[=:]\\s+|\\s+|[=:])(\\S+)");

  private SecretFile() {}

  /** Returns the content, without a byte order mark. */
  public static String text(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IOException("it is larger than 64 KiB");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replace("\uFEFF", "");
    } catch (NoSuchFileException e) {
      throw new IOException("there is no file " + file, e);
    } catch (AccessDeniedException e) {
      throw new IOException(System.getProperty("user.name") + " may not read " + file, e);
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not UTF-8 text", e);
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /**
   * Returns the passwords by user, for both a server and a client. Every character of a password
   * stands for itself, a backslash too.
   */
  public static Map<String, String> users(Path file) throws IOException {
    Map<String, String> passwords = new HashMap<>();
    int number = 0;
    for (String line : text(file).lines().map(String::strip).toList()) {
      String where = "line " + ++number + " of " + file;
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      Matcher user = USER.matcher(line);
      if (!user.matches()) {
        // A JVM rewrites its own password file with a salt, a hash and an algorithm on each line.
        throw new IOException(
            where + " must be a user, a space and a plain password, not a hashed one");
      }
      if (passwords.put(user.group(1), user.group(2)) != null) {
        throw new IOException(where + " names a user a second time");
      }
    }
    return passwords;
  }

  /** Throws if every user may read the file. */
  public static void requirePrivate(Path file) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (posix != null
        && posix.readAttributes().permissions().contains(PosixFilePermission.OTHERS_READ)) {
      throw new IOException("every user can read " + file + "; run chmod 600 on it");
    }
  }
}
