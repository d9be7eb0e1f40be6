package io.github.gcphase.internal.record;

import io.github.gcphase.internal.core.options.DebugLog;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * The file of one life, locked while its writer lives. It uses java.io, because an interrupt closes
 * a channel and a channel's buffers count towards the host's direct memory. Not thread-safe.
 */
final class RecordFile {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  /** Writes a version of the file. */
  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private final Path dir;
  private final Path path;
  private final Path temporary;
  private final RecordHeader header = new RecordHeader();
  private @Nullable RandomAccessFile open;
  private boolean locked;

  RecordFile(Path dir, long pid) {
    this.dir = dir.toAbsolutePath();
    path = this.dir.resolve(RecordFolder.newName(pid));
    temporary = this.dir.resolve(path.getFileName() + RecordFolder.TEMPORARY);
  }

  static void createFolder(Path dir) throws IOException {
    if (!Files.isDirectory(dir)) {
      Files.createDirectories(dir, permissions(dir, "rwx------"));
    }
  }

  Path path() {
    return path;
  }

  /** Without a sync, which would delay main. */
  void writeFirst(String text) throws IOException {
    replace(out -> out.write(text), false);
  }

  /**
   * Replaces the file atomically. If that fails, the previous version stays. The new version is
   * synced first, or a power loss could leave an empty file in place of both.
   *
   * @param syncName whether to sync the folder too, so that a power loss cannot undo the rename
   */
  void write(Content content, boolean syncName) throws IOException {
    replace(content, true);
    if (syncName && !WINDOWS) {
      try (FileChannel folder = FileChannel.open(dir)) {
        folder.force(true);
      } catch (IOException e) {
        // Some network file systems refuse this.
        DebugLog.print("syncing the record's folder", e);
      }
    }
  }

  private void replace(Content content, boolean sync) throws IOException {
    createFolder(dir);
    Files.deleteIfExists(temporary);
    Files.createFile(temporary, permissions(dir, "rw-------"));
    RandomAccessFile next = new RandomAccessFile(temporary.toFile(), "rw");
    try {
      Writer text = new RecordWriter(next);
      content.writeTo(text);
      text.flush();
      if (sync) {
        next.getFD().sync();
      }
      // Locked before it has its name, so that it never looks ended. Windows renames no open file.
      boolean nextLocked = WINDOWS || lock(next);
      if (WINDOWS) {
        next.close();
        close();
      }
      Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
      close();
      open = WINDOWS ? new RandomAccessFile(path.toFile(), "rw") : next;
      locked = WINDOWS ? lock(open) : nextLocked;
    } catch (IOException | RuntimeException | Error e) {
      next.close();
      Files.deleteIfExists(temporary);
      throw e;
    }
  }

  /** Whether the file must be written again: it was deleted, or a reader had its lock. */
  boolean isMissing() {
    return !locked || !path.toFile().exists();
  }

  /** Overwrites the header. It allocates neither heap nor disk blocks. */
  void mark(Ending.Kind kind, String exit, long epochMillis) throws IOException {
    if (open != null) {
      open.seek(0);
      open.write(header.encode(kind, exit, epochMillis));
    }
  }

  /** Allocates nothing. */
  void sync() throws IOException {
    if (open != null) {
      open.getFD().sync();
    }
  }

  void close() throws IOException {
    RandomAccessFile closing = open;
    open = null;
    locked = false;
    if (closing != null) {
      closing.close();
    }
  }

  private static boolean lock(RandomAccessFile file) {
    try {
      return file.getChannel().tryLock(RecordFolder.LOCKED_BYTE, 1, false) != null;
    } catch (IOException e) {
      // This file system has no locks, so writing again would not help.
      DebugLog.print("locking the record", e);
      return true;
    }
  }

  private static FileAttribute<?>[] permissions(Path dir, String mode) {
    return dir.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }
}
