package io.github.gcphase.internal.source.remote;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.github.gcphase.internal.source.vmlog.FolderLock;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import io.github.gcphase.internal.source.vmlog.PrivateLog;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Removes the log outputs and folders left by a {@code serve} or {@code watch} that was killed. */
final class AbandonedLogs {
  private static final String NAME = TargetFolder.PREFIX + "((\\d{1,18})-\\d+)-\\p{XDigit}+-\\d+";
  private static final Pattern FOLDER = Pattern.compile(NAME);
  private static final Pattern OUTPUT =
      Pattern.compile(": file=((.*?" + NAME + ")[/\\\\]log\\d+[/\\\\]\\S+) ");

  private AbandonedLogs() {}

  static void remove(TargetProcess target, Jcmd jcmd, List<Path> parents) throws IOException {
    for (Matcher output = OUTPUT.matcher(jcmd.run("VM.log", "list")); output.find(); ) {
      Path folder;
      try {
        folder = target.localPath(Path.of(output.group(2)).toAbsolutePath());
      } catch (IOException e) {
        // Another gcphase, with more rights than this one, made it.
        continue;
      }
      if (Files.notExists(folder) || isAbandoned(folder)) {
        // The output goes first: a JVM prints an error when it rotates a log in a missing folder.
        PrivateLog.remove(jcmd, output.group(1));
        deleteIfAbandoned(folder);
      }
    }
    for (Path parent : parents) {
      try (PinnedFolder pinned = PinnedFolder.open(target.localPath(parent));
          DirectoryStream<Path> folders = Files.newDirectoryStream(pinned.path())) {
        for (Path folder : folders) {
          Matcher name = FOLDER.matcher(folder.getFileName().toString());
          if (name.matches() && !belongsToAnotherJvm(name, target)) {
            deleteIfAbandoned(folder);
          }
        }
      } catch (IOException e) {
        // A folder that cannot be listed cannot be cleaned.
      }
    }
  }

  /** Another running JVM may still log to the folder, and only an attach to it can stop that. */
  private static boolean belongsToAnotherJvm(Matcher name, TargetProcess target) {
    return !name.group(1).equals(target.identity())
        && name.group(1).equals(TargetProcess.identity(Long.parseLong(name.group(2))));
  }

  private static void deleteIfAbandoned(Path folder) {
    try {
      if (isAbandoned(folder)) {
        TargetFolder.delete(folder);
      }
    } catch (IOException e) {
      // Another process is deleting it.
    }
  }

  private static boolean isAbandoned(Path folder) {
    try {
      return !folder.getFileName().toString().contains(TargetFolder.PROCESS_ID)
          && Files.isDirectory(folder, NOFOLLOW_LINKS)
          && FolderLock.isReleased(folder);
    } catch (IOException e) {
      // It is another user's.
      return false;
    }
  }
}
