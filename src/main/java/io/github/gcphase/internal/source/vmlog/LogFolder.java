package io.github.gcphase.internal.source.vmlog;

import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An owner-only folder for a private log, locked while this process uses it. */
public final class LogFolder implements AutoCloseable {
  private static final String AGENT_PREFIX = "gcphase-";
  private static final String RECORD_PREFIX = AGENT_PREFIX + "record";

  /** By then a service that is restarted has read the log that it left. */
  private static final long KEPT_FOR_RECORD_MILLIS = TimeUnit.HOURS.toMillis(1);

  /** A folder that an OutOfMemoryError left half made, to be removed at the next attempt. */
  private static @Nullable Path unfinished;

  private final Path path;
  private final Closeable lock;

  private LogFolder(Path path, Closeable lock) {
    this.path = path;
    this.lock = lock;
  }

  /**
   * Begins the name of the folder of a JVM's own log. The log of a killed JVM may be all that shows
   * how it ended, so only a JVM that has read the same folder of records removes it at once.
   */
  public static String agentPrefix(@Nullable Path records) {
    return records == null
        ? AGENT_PREFIX
        : RECORD_PREFIX + Integer.toHexString(records.toAbsolutePath().hashCode()) + "-";
  }

  /** The places to try, memory-backed first: a slow disk would lengthen pauses. */
  public static List<Path> places(@Nullable Path chosen) {
    return chosen != null
        ? List.of(chosen)
        : List.of(Path.of("/dev/shm"), Path.of(System.getProperty("java.io.tmpdir")));
  }

  /**
   * Makes a folder in the first place that has room, and removes the stale ones with its prefix
   * there.
   */
  public static synchronized LogFolder create(List<Path> places, String prefix) throws IOException {
    if (unfinished != null) {
      removeIfPossible(unfinished);
      unfinished = null;
    }
    List<String> reasons = new ArrayList<>();
    for (Path place : places) {
      try {
        return createIn(place.toAbsolutePath(), prefix);
      } catch (IOException e) {
        reasons.add(place + " (" + reason(e) + ")");
      }
    }
    throw new IOException("no writable folder: " + String.join(", ", reasons));
  }

  /**
   * Returns the log files, the latest first, that the agent has left in a JVM of this user with
   * this pid, which was running at this time.
   */
  public static List<File> leftBy(List<File> places, UserPrincipal user, long pid, long epochMillis)
      throws IOException {
    Pattern name = Pattern.compile(RECORD_PREFIX + "\\w+-" + pid + "-(\\d{1,18})-\\d+");
    List<File> files = new ArrayList<>();
    for (File place : places) {
      for (File folder : list(place)) {
        Matcher started = name.matcher(folder.getName());
        if (started.matches()
            && Long.parseLong(started.group(1)) <= epochMillis
            && isFolderOf(user, folder.toPath())) {
          files.addAll(list(folder));
        }
      }
    }
    files.removeIf(f -> !f.getName().startsWith(PrivateLog.FILE) || f.lastModified() < epochMillis);
    files.sort(Comparator.comparingLong(File::lastModified).reversed());
    return files;
  }

  private static List<File> list(File folder) {
    File[] files = folder.listFiles();
    return files == null ? List.of() : List.of(files);
  }

  private static boolean isFolderOf(UserPrincipal user, Path path) throws IOException {
    return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
        && Files.getOwner(path, LinkOption.NOFOLLOW_LINKS).equals(user);
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      // Nothing was written to it.
    }
    removeIfPossible(path);
  }

  private static void removeIfPossible(Path folder) {
    try {
      remove(folder);
    } catch (IOException | DirectoryIteratorException e) {
      // It is unlocked, so the next start tries again.
    }
  }

  /**
   * Identifies this process's folders, whose locks it must not test. The start time distinguishes
   * JVMs in containers that all have pid 1.
   */
  private static String process() {
    return ProcessHandle.current().pid()
        + "-"
        + ManagementFactory.getRuntimeMXBean().getStartTime()
        + "-";
  }

  private static LogFolder createIn(Path place, String prefix) throws IOException {
    // Not createTempDirectory, whose SecureRandom keeps 200 KB and fixes the host's security
    // settings early. This too fails if anyone has planted a folder or a link under the name.
    Path path =
        place.resolve(prefix + process() + ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
    if (place.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectory(path, asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectory(path);
    }
    unfinished = path;
    Closeable lock = null;
    try {
      lock = FolderLock.lock(path);
      UserPrincipal us = Files.getOwner(path);
      removeStale(place, prefix + "[0-9]*-*-*", us, Long.MAX_VALUE);
      removeStale(
          place,
          RECORD_PREFIX + "*-*-*-*",
          us,
          System.currentTimeMillis() - KEPT_FOR_RECORD_MILLIS);
      if (path.toFile().getUsableSpace() < PrivateLog.MAX_BYTES) {
        throw new IOException("under 8 MB free");
      }
      LogFolder folder = new LogFolder(path, lock);
      unfinished = null;
      return folder;
    } catch (IOException | RuntimeException | Error e) {
      if (lock != null) {
        lock.close();
      }
      removeIfPossible(path);
      unfinished = null;
      throw e;
    }
  }

  private static void removeStale(Path place, String glob, UserPrincipal us, long writtenBefore) {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(place, glob)) {
      for (Path folder : folders) {
        try {
          if (!folder.getFileName().toString().contains("-" + process())
              && isFolderOf(us, folder)
              && list(folder.toFile()).stream().allMatch(f -> f.lastModified() < writtenBefore)
              && FolderLock.isStale(folder)) {
            remove(folder);
          }
        } catch (IOException | OverlappingFileLockException e) {
          // Another start is removing it.
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // A place that cannot be listed can still be written.
    }
  }

  /**
   * Removes the files that a log folder holds and then the folder, which stays if it holds anything
   * else.
   */
  private static void remove(Path folder) throws IOException {
    // One that was made read-only would otherwise keep its files for ever.
    folder.toFile().setWritable(true);
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(
            folder, "{" + FolderLock.FILE + "," + PrivateLog.FILE + ",sample.jf}*")) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    }
    Files.delete(folder);
  }

  /** Says why a folder could not be made, for {@code Status}. */
  public static String reason(IOException e) {
    if (e instanceof FileAlreadyExistsException) {
      return "not a folder";
    }
    return e instanceof NoSuchFileException
        ? "no such folder"
        : e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
  }
}
