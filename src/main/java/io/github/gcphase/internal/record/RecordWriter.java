package io.github.gcphase.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;

/**
 * Buffers text for a file, in UTF-8. A record is 100,000 short writes, and a BufferedWriter would
 * take a lock for each.
 */
final class RecordWriter extends Writer {
  private static final int BUFFER_CHARS = 8192;

  private final RandomAccessFile file;
  private final StringBuilder buffer = new StringBuilder();

  RecordWriter(RandomAccessFile file) {
    this.file = file;
  }

  @Override
  public void write(int character) {
    buffer.append((char) character);
  }

  @Override
  public void write(char[] characters, int offset, int length) {
    buffer.append(characters, offset, length);
  }

  @Override
  public void write(String text, int offset, int length) throws IOException {
    if (length == text.length()) {
      buffer.append(text);
    } else {
      buffer.append(text, offset, offset + length);
    }
    if (buffer.length() >= BUFFER_CHARS) {
      flush();
    }
  }

  @Override
  public void flush() throws IOException {
    file.write(buffer.toString().getBytes(UTF_8));
    buffer.setLength(0);
  }

  /** The file stays open, since it holds the lock. */
  @Override
  public void close() throws IOException {
    flush();
  }
}
