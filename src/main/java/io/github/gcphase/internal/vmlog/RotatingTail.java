package io.github.gcphase.internal.vmlog;

import static io.github.gcphase.internal.model.Units.NO_TIME;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Follows a log that the JVM rotates. Names and inodes are both reused, so a file is known by the
 * time stamp of its first line. No file stays open, because Windows could then not rotate it.
 */
final class RotatingTail {
  private static final int STAMP_BYTES = 24;

  /** Takes bytes that are only lent. */
  interface Sink {
    void feed(byte[] bytes, int offset, int length);
  }

  private final File current;
  private final int archives;
  private final Sink sink;
  private final byte[] buffer = new byte[8 * 1024];

  /**
   * The number of files read to their end, which also tells where the present one will be archived.
   */
  private long finished;

  private long previousStamp = NO_TIME;
  private long stamp = NO_TIME;
  private long position;

  RotatingTail(Path current, int archives, Sink sink) {
    this.current = current.toFile();
    this.archives = archives;
    this.sink = sink;
  }

  /** Reads all that is new. Throws, without reading on, if some of it is gone. */
  void drain() throws IOException {
    while (true) {
      // Opened before the archives are looked at, so that a rotation in between cannot hide a file.
      try (RandomAccessFile file = open(current)) {
        long found = stampOf(file);
        if (stamp == NO_TIME) {
          identify(found);
        }
        if (file == null && !current.getParentFile().isDirectory()) {
          throw new IOException("its folder was deleted");
        }
        if (stamp == NO_TIME) {
          return;
        }
        if (file != null && found == stamp) {
          read(file);
          return;
        }
      }
      try (RandomAccessFile file = open(archive(finished))) {
        if (file == null || stampOf(file) != stamp) {
          throw new IOException(
              file == null ? "its file was deleted" : "it rotated faster than it was read");
        }
        read(file);
      }
      finished++;
      previousStamp = stamp;
      stamp = NO_TIME;
      position = 0;
    }
  }

  /** Finds the file after the last one finished: archived already, or else the current one. */
  private void identify(long currentStamp) throws IOException {
    long archived = stampOf(archive(finished));
    if (archived == NO_TIME || archived <= previousStamp) {
      stamp = currentStamp;
      return;
    }
    // Archives are overwritten in turn, so this one is from a later round only if the one before it
    // is.
    if (stampOf(archive(finished + archives - 1)) != previousStamp) {
      throw new IOException("it rotated faster than it was read");
    }
    stamp = archived;
  }

  private void read(RandomAccessFile file) throws IOException {
    file.seek(position);
    for (int length = file.read(buffer); length > 0; length = file.read(buffer)) {
      position += length;
      sink.feed(buffer, 0, length);
    }
  }

  private File archive(long number) {
    return new File(current.getPath() + "." + number % archives);
  }

  private long stampOf(File path) throws IOException {
    try (RandomAccessFile file = open(path)) {
      return stampOf(file);
    }
  }

  /** Reads the {@code [123ns]} that a file starts with. */
  private long stampOf(@Nullable RandomAccessFile file) throws IOException {
    int length = file == null ? 0 : file.read(buffer, 0, STAMP_BYTES);
    long value = 0;
    for (int i = 1; i < length; i++) {
      if (buffer[i] == 'n') {
        return value;
      }
      value = value * 10 + (buffer[i] - '0');
    }
    return NO_TIME;
  }

  /** Not a channel, which needs the host's direct memory and is closed by an interrupt. */
  private static @Nullable RandomAccessFile open(File path) throws IOException {
    try {
      return new RandomAccessFile(path, "r");
    } catch (FileNotFoundException e) {
      if (path.exists() && !path.canRead()) {
        throw e;
      }
      return null;
    }
  }
}
