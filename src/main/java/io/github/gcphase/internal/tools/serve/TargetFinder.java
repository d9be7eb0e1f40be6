package io.github.gcphase.internal.tools.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.record.ServiceId;
import io.github.gcphase.internal.source.remote.JavaProcesses;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.SortedMap;

/** Finds the JVM of a service, whose pid changes at each restart. */
public record TargetFinder(ServiceId service, Search search) {
  /** Looks for the service's JVM once. */
  interface Search {
    /** Returns the pid. The exception's message says in one line why there is none. */
    long find() throws IOException;
  }

  /** Several JVMs match, and monitoring the wrong one would give wrong figures. */
  static final class AmbiguousException extends IOException {
    private AmbiguousException(String message) {
      super(message);
    }
  }

  /** The process whose pid is in this file. */
  public static TargetFinder byPidFile(Path file) {
    return new TargetFinder(
        ServiceId.ofName(file.toAbsolutePath().normalize().toString()), () -> pidIn(file));
  }

  /** The one JVM that runs this main class, jar or module. */
  public static TargetFinder byMain(String name) {
    return new TargetFinder(ServiceId.ofName(name), () -> pidRunning(name));
  }

  long find() throws IOException {
    return search.find();
  }

  private static long pidIn(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("there is no file " + file);
    }
    String text;
    try (InputStream in = Files.newInputStream(file)) {
      text = new String(in.readNBytes(64), UTF_8).replace("\uFEFF", "").strip();
    } catch (AccessDeniedException e) {
      throw new IOException(System.getProperty("user.name") + " may not read " + file, e);
    }
    Long pid = Longs.tryParse(text.lines().findFirst().orElse("").strip());
    if (pid == null || pid <= 0) {
      throw new IOException(file + " holds no pid");
    }
    ProcessHandle process =
        ProcessHandle.of(pid)
            .orElseThrow(() -> new IOException("process " + pid + " of " + file + " has ended"));
    // A killed service leaves its file, and pids are reused. A minute allows for clock changes.
    Instant written = Files.getLastModifiedTime(file).toInstant().plusSeconds(60);
    if (process.info().startInstant().filter(written::isBefore).isPresent()) {
      throw new IOException("process " + pid + " started after " + file + " was written");
    }
    return pid;
  }

  private static long pidRunning(String name) throws IOException {
    SortedMap<Long, String> found = JavaProcesses.running(name);
    if (found.size() > 1) {
      // A JVM's child process has its parent's command line until it calls exec.
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
      found = JavaProcesses.running(name);
    }
    if (found.isEmpty()) {
      throw new IOException("no JVM runs " + name);
    }
    if (found.size() > 1) {
      throw new AmbiguousException(
          "%s JVMs run %s: %s; give a longer name, or --pid-file"
              .formatted(
                  found.size(), name, Joiner.on(", ").withKeyValueSeparator(' ').join(found)));
    }
    return found.firstKey();
  }
}
