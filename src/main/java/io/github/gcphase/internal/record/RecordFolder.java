package io.github.gcphase.internal.record;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.core.options.DebugLog;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** The names and locks in a folder that several JVMs may share. */
final class RecordFolder {
  static final String TEMPORARY = ".tmp";
  static final Pattern NAME = Pattern.compile("gcphase-\\d{8}T\\d{6}Z-\\d+-[0-9a-f]{1,8}\\.json");

  /** Windows forbids reading a locked range, so the lock covers a byte far past the file's end. */
  static final long LOCKED_BYTE = 1L << 30;

  /** A writer changes its file every few seconds. */
  private static final long RECENT_MILLIS = 10_000;

  private static final Duration LOCK_RETRY = Duration.ofMillis(20);

  private RecordFolder() {}

  /** The random part separates containers whose JVMs all have pid 1. */
  static String newName(long pid) {
    // A DateTimeFormatter would delay main. The nanosecond keeps seconds of 00 in the text.
    String time =
        LocalDateTime.ofEpochSecond(System.currentTimeMillis() / 1000, 1, ZoneOffset.UTC)
            .toString()
            .replace("-", "")
            .replace(":", "")
            .replace(".000000001", "Z");
    String random = Integer.toHexString(ThreadLocalRandom.current().nextInt());
    return "gcphase-" + time + "-" + pid + "-" + random + ".json";
  }

  /** A file lock, unlike a pid, is right across containers and is released by {@code kill -9}. */
  static boolean isRunning(Path file) throws IOException {
    if (isLocked(file)) {
      return true;
    }
    if (!isRecent(file)) {
      return false;
    }
    // The writer may have replaced the file just as it was opened.
    Uninterruptibles.sleepUninterruptibly(LOCK_RETRY);
    return isLocked(file);
  }

  /**
   * Returns the ended lives beside {@code own}, and removes the temporary files that they left. A
   * file counts only if it has a record's name and header and the same owner, and is not a link.
   */
  static List<EndedLife> endedLives(Path own) throws IOException {
    UserPrincipal user = Files.getOwner(own);
    List<EndedLife> lives = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(own.getParent())) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        boolean temporary = name.endsWith(TEMPORARY);
        Path record =
            temporary
                ? file.resolveSibling(name.substring(0, name.length() - TEMPORARY.length()))
                : file;
        try {
          // Opening and closing our own file would release its POSIX lock.
          if (record.equals(own)
              || !NAME.matcher(record.getFileName().toString()).matches()
              || !Files.isRegularFile(file, NOFOLLOW_LINKS)
              || !Files.getOwner(file, NOFOLLOW_LINKS).equals(user)
              || (Files.exists(record) ? isRunning(record) : isRecent(file))) {
            continue;
          }
          EndedLife ended = temporary ? null : EndedLife.read(file);
          if (ended != null) {
            lives.add(ended.withLeftLog());
          } else if (temporary) {
            Files.delete(file);
          }
        } catch (IOException | RuntimeException e) {
          // It is damaged, or another JVM has just renamed or pruned it.
          DebugLog.print("reading an earlier record", e);
        }
      }
    }
    return lives;
  }

  private static boolean isRecent(Path file) throws IOException {
    return System.currentTimeMillis() - Files.getLastModifiedTime(file).toMillis() < RECENT_MILLIS;
  }

  private static boolean isLocked(Path file) {
    try (FileChannel channel = FileChannel.open(file)) {
      return channel.tryLock(LOCKED_BYTE, 1, true) == null;
    } catch (OverlappingFileLockException e) {
      return true;
    } catch (IOException e) {
      // The file is gone, or its file system has no locks.
      return false;
    }
  }
}
