package io.github.gcphase.internal.tools.replay.open;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file, or those that a decompressor or an archive makes of other such bytes. If the
 * file is cut off they end there, with no exception.
 */
public final class InputBytes extends PushbackInputStream {
  public static final int BUFFER_BYTES = 64 * 1024;

  /** Layers of compression around one file, and archives inside each other. */
  static final int MAX_NESTING = 3;

  /** GC logs shrink about 20 times, and a run of zeros 1,000 times. */
  private static final int MAX_EXPANSION = 500;

  private static final long ALWAYS_ALLOWED_BYTES = 64 << 20;

  private final @Nullable InputBytes source;
  private final InputBytes file;
  private boolean ended;

  // These three are kept in the file's own instance.
  private long storedBytes;
  private long expandedBytes;
  private boolean truncated;

  InputBytes(InputStream stored) {
    this(stored, null);
  }

  InputBytes(InputStream decoded, @Nullable InputBytes source) {
    super(decoded, BUFFER_BYTES);
    this.source = source;
    file = source == null ? this : source.file;
  }

  /** Returns the next bytes as ISO 8859-1, and leaves them to be read. */
  public String peek(int length) throws IOException {
    byte[] head = readNBytes(length);
    unread(head);
    ended = false;
    return new String(head, ISO_8859_1);
  }

  /** How much of the file has been read. */
  public long storedBytes() {
    return file.storedBytes;
  }

  public boolean isTruncated() {
    return file.truncated;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (pos < buf.length) {
      // Pushed-back bytes are returned alone, so that an exception cannot lose them.
      return super.read(bytes, offset, Math.min(length, buf.length - pos));
    }
    int count = -1;
    try {
      count = in.read(bytes, offset, length);
    } catch (IOException | MalformedInputException e) {
      if (source == null) {
        throw e;
      }
      source.decodingFailed(e);
    }
    ended = count < 0;
    file.storedBytes += source == null && !ended ? count : 0;
    return count;
  }

  // Before JDK 23, GZIPInputStream reads a further member only if available() is positive.
  @Override
  public int available() {
    return 1;
  }

  /** Counts bytes that the reader has taken, after every layer of compression. */
  public void limitExpansion(int count) throws LimitException {
    file.expandedBytes += count;
    if (file.expandedBytes > Math.max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * file.storedBytes)) {
      throw new LimitException(
          "it expands to over "
              + MAX_EXPANSION
              + " times its size, which is the limit; extract it first if it is a GC log");
    }
  }

  /** What was decoded before a cut is right. What was decoded of damaged bytes may be wrong. */
  void decodingFailed(Exception e) throws IOException {
    if (!ended) {
      throw new IOException("its compressed data is damaged or encrypted: " + e.getMessage(), e);
    }
    file.truncated = true;
  }

  InputBytes decompressed() throws IOException {
    InputBytes bytes = this;
    for (int layers = 0; layers <= MAX_NESTING; layers++) {
      InputStream decompressor = bytes.decompressor();
      if (decompressor == null) {
        return bytes;
      }
      bytes = new InputBytes(decompressor, bytes);
    }
    throw tooDeep();
  }

  static LimitException tooDeep() {
    return new LimitException(
        "it is nested more than " + MAX_NESTING + " deep, which is the limit; extract it first");
  }

  private @Nullable InputStream decompressor() throws IOException {
    String magic = peek(3);
    try {
      return switch (magic) {
        case "\37\213\10" -> new GZIPInputStream(this, BUFFER_BYTES);
        case "BZh" -> new BZip2CompressorInputStream(new BufferedInputStream(this), true);
        case "\3757z" ->
            XZCompressorInputStream.builder()
                .setInputStream(this)
                .setDecompressConcatenated(true)
                .get();
        case "(\265/" -> new ZstdInputStream(this);
        default -> null;
      };
    } catch (IOException e) {
      decodingFailed(e);
      return InputStream.nullInputStream();
    }
  }
}
