package io.github.gcphase.internal.tools.replay.open;

import com.google.common.io.ByteSource;
import com.google.common.io.FileBackedOutputStream;
import java.io.Closeable;
import java.io.IOException;

/**
 * Keeps bytes that must be read again and have no file of their own: those of a pipe or an archive,
 * and reversed lines. Past some size it moves from memory to a temporary file.
 */
public final class Spool implements Closeable {
  private static final int MEMORY_BYTES =
      (int) Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16);

  private final FileBackedOutputStream out = new FileBackedOutputStream(MEMORY_BYTES);
  private final Thread deleteAtExit = new Thread(this::delete);
  private long size;
  private long taken;

  Spool() {
    Runtime.getRuntime().addShutdownHook(deleteAtExit);
  }

  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      throw new LimitException(
          "there is no room for a temporary file (" + e.getMessage() + "); set -Djava.io.tmpdir");
    }
    size += length;
  }

  /** Returns what was written since the last call. */
  public ByteSource take() {
    ByteSource bytes = out.asByteSource().slice(taken, size - taken);
    taken = size;
    return bytes;
  }

  @Override
  public void close() {
    delete();
    Runtime.getRuntime().removeShutdownHook(deleteAtExit);
  }

  private void delete() {
    try {
      out.reset();
    } catch (IOException e) {
      // The replay's result does not depend on it.
    }
  }
}
