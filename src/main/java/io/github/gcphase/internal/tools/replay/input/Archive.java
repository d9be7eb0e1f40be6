package io.github.gcphase.internal.tools.replay.input;

import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a zip or tar archive from its start, one file at a time. */
final class Archive implements Closeable {
  record Entry(String name, long modifiedMillis) {}

  private final InputStream entries;
  private int index = -1;

  Archive(Encoding.Peekable in) throws IOException {
    // Windows writes names in a code page, which would be malformed as UTF-8.
    entries =
        Encoding.isZip(in) ? new ZipInputStream(in, StandardCharsets.ISO_8859_1) : failingAtEnd(in);
  }

  /** Moves to the next regular file, and returns null if there is none. */
  @Nullable Entry next() throws IOException {
    index++;
    try {
      return entries instanceof ZipInputStream zip
          ? next(zip)
          : next((TarArchiveInputStream) entries);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new IOException("an entry's header is damaged", e);
    }
  }

  /** The position of the current file, from 0. */
  int index() {
    return index;
  }

  /** The current file's bytes. Closing them leaves the archive open. */
  InputStream content() {
    return new FilterInputStream(entries) {
      @Override
      public void close() {}
    };
  }

  @Override
  public void close() throws IOException {
    entries.close();
  }

  private static @Nullable Entry next(ZipInputStream zip) throws IOException {
    ZipEntry entry = zip.getNextEntry();
    while (entry != null && entry.isDirectory()) {
      entry = zip.getNextEntry();
    }
    return entry == null ? null : new Entry(entry.getName(), entry.getTime());
  }

  private static @Nullable Entry next(TarArchiveInputStream tar) throws IOException {
    TarArchiveEntry entry = tar.getNextEntry();
    while (entry != null && (!entry.isFile() || entry.isSymbolicLink() || entry.isLink())) {
      entry = tar.getNextEntry();
    }
    return entry == null ? null : new Entry(entry.getName(), entry.getModTime().getTime());
  }

  private static InputStream failingAtEnd(InputStream stream) {
    return new TarArchiveInputStream(stream) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        try {
          return super.read(bytes, offset, length);
        } catch (IOException e) {
          throw new EOFException(e.getMessage());
        }
      }
    };
  }
}
