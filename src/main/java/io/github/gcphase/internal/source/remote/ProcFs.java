package io.github.gcphase.internal.source.remote;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads Linux's {@code /proc}, which needs no cooperation from the process. A process's root
 * folder, mappings and environment are hidden from its own user if it has a capability that the
 * reader lacks, so nothing here depends on those alone.
 */
final class ProcFs {
  static final boolean EXISTS = Files.exists(Path.of("/proc/self/status"));

  private static final Pattern COUNTERS_FILE = Pattern.compile(" (/.*)/hsperfdata_[^/]*/(\\d+)");
  private static final Pattern ALT_TEMP_DIR = Pattern.compile("-XX:AltTempDir=(/[^\\s\\x00]*)");

  private ProcFs() {}

  static Path path(long pid, String file) {
    return Path.of("/proc", Long.toString(pid), file);
  }

  static String read(long pid, String file) throws IOException {
    return Files.readString(path(pid, file), ISO_8859_1);
  }

  /** Returns the last word of a line of {@code status}, or empty text. */
  static String status(long pid, String field) throws IOException {
    for (String line : read(pid, "status").lines().toList()) {
      if (line.startsWith(field + ":")) {
        return line.substring(line.lastIndexOf('\t') + 1).strip();
      }
    }
    return "";
  }

  /** The pid in the process's own namespace, after which HotSpot names its files. */
  static String namespacePid(long pid) throws IOException {
    String inner = status(pid, "NSpid");
    return inner.isEmpty() ? Long.toString(pid) : inner;
  }

  /** Whether the process's root folder, mappings and environment may be read. */
  static boolean canInspect(long pid) {
    return Files.isDirectory(path(pid, "root"));
  }

  /** Translates an absolute path of the process, which may be in a container, into one of ours. */
  static Path localPath(long pid, Path theirs) throws IOException {
    if (canInspect(pid)) {
      return path(pid, "root" + theirs);
    }
    if (!mountedAt(pid, theirs).equals(mountedAt(ProcessHandle.current().pid(), theirs))) {
      throw new IOException(
          "JVM %s has a %s of its own, which only root may enter; share it, or run this as root"
              .formatted(pid, theirs));
    }
    return theirs;
  }

  /** Returns the device and the path within it that a process reaches by this path. */
  private static String mountedAt(long pid, Path path) throws IOException {
    String found = "";
    int depth = -1;
    for (String line : read(pid, "mountinfo").lines().toList()) {
      // From the third field on: the device, the folder of it that is mounted, the mount point.
      List<String> fields = Splitter.on(' ').splitToList(line);
      String point = fields.get(4);
      if (point.length() >= depth && (point.equals("/") || (path + "/").startsWith(point + "/"))) {
        depth = point.length();
        String rest = path.toString().substring(depth);
        found = (fields.get(2) + fields.get(3) + "/" + rest + "/").replaceAll("/+", "/");
      }
    }
    return found;
  }

  /** Returns the lines of {@code maps} that contain this text, or none if they are hidden. */
  static List<String> mappings(long pid, String partOfPath) throws IOException {
    try (Stream<String> maps = Files.lines(path(pid, "maps"), ISO_8859_1)) {
      return maps.filter(map -> map.contains(partOfPath)).toList();
    } catch (AccessDeniedException e) {
      return List.of();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  static boolean hasThread(long pid, String name) {
    String[] threads = path(pid, "task").toFile().list();
    for (String thread : threads == null ? new String[0] : threads) {
      try {
        if (read(pid, "task/" + thread + "/comm").strip().equals(name)) {
          return true;
        }
      } catch (IOException e) {
        // The thread has ended.
      }
    }
    return false;
  }

  static int uid(long pid) throws IOException {
    return Integer.parseUnsignedInt(status(pid, "Uid"));
  }

  static boolean isOpenJ9(long pid) throws IOException {
    return canInspect(pid)
        ? !mappings(pid, "/libj9vm").isEmpty()
        : hasThread(pid, "Signal Reporter");
  }

  /** Whether HotSpot's attach listener runs, so that an attach sends no signal. */
  static boolean hasAttachSocket(long pid) throws IOException {
    return Files.exists(localPath(pid, tempFolder(pid)).resolve(".java_pid" + namespacePid(pid)));
  }

  /** Returns null if the JVM shares none. A file of that name may be an earlier process's. */
  static @Nullable Path countersFile(long pid) throws IOException {
    Path temp = localPath(pid, tempFolder(pid));
    String name = namespacePid(pid);
    for (String map : mappings(pid, "/hsperfdata_")) {
      if (map.endsWith("/" + name)) {
        return temp.resolve(map.substring(map.lastIndexOf("/hsperfdata_") + 1));
      } else if (map.endsWith("/" + name + " (deleted)")) {
        throw new IOException("their file was deleted");
      }
    }
    if (!canInspect(pid)) {
      Instant start =
          ProcessHandle.of(pid).flatMap(p -> p.info().startInstant()).orElse(Instant.MAX);
      try (DirectoryStream<Path> users = Files.newDirectoryStream(temp, "hsperfdata_*")) {
        for (Path user : users) {
          Path file = user.resolve(name);
          if (Files.isRegularFile(file, NOFOLLOW_LINKS)
              && Files.getAttribute(file, "unix:uid").equals(uid(pid))
              && Files.getLastModifiedTime(file).toInstant().isAfter(start)) {
            return file;
          }
        }
      }
    }
    return null;
  }

  /**
   * The folder of HotSpot's perf counters and attach socket, as the JVM sees it. It is /tmp unless
   * {@code -XX:AltTempDir} names another absolute path.
   */
  static Path tempFolder(long pid) throws IOException {
    for (String map : mappings(pid, "/hsperfdata_")) {
      Matcher file = COUNTERS_FILE.matcher(map);
      if (file.find() && file.group(2).equals(namespacePid(pid))) {
        // Under a chroot, the mapping has a path that the JVM does not see.
        return Path.of(
            Files.isDirectory(path(pid, "root" + file.group(1))) ? file.group(1) : "/tmp");
      }
    }
    return Path.of(
        ALT_TEMP_DIR
            .matcher(flags(pid))
            .results()
            .map(flag -> flag.group(1))
            .reduce("/tmp", (earlier, later) -> later));
  }

  /** The environment, for variables such as JAVA_TOOL_OPTIONS, and then the command line. */
  private static String flags(long pid) throws IOException {
    Path environment = path(pid, "environ");
    boolean readable = canInspect(pid) && Files.isReadable(environment);
    return (readable ? Files.readString(environment, ISO_8859_1) : "") + read(pid, "cmdline");
  }

  /** Whether the JVM's flags disable the attach. */
  static boolean isAttachDisabled(long pid) throws IOException {
    String flags = flags(pid);
    return flags.lastIndexOf("-XX:+DisableAttachMechanism")
        > flags.lastIndexOf("-XX:-DisableAttachMechanism");
  }
}
