package io.github.gcphase.internal.tools.replay.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CharSource;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** Recognises compression, archives and UTF-16 by their first bytes. */
final class Encoding {
  /** Layers of gzip around one file, and archives inside each other. */
  static final int MAX_NESTING = 3;

  private static final int MAGIC_BYTES = 512;
  private static final int TAR_MAGIC_OFFSET = 257;
  private static final Map<String, String> UNSUPPORTED =
      Map.of(
          "\4\"M\30", compressed("lz4", "lz4cat"),
          "7z\274\257", compressed("7-Zip", "7z x -so"),
          "Rar!\32", compressed("RAR", "unrar p -inul"));
  private static final Map<String, String> NOT_LOGS =
      Map.of(
          "FLR\0",
          "it is a JFR recording, not a GC log; open it with `jfr view gc FILE` or JMC, and"
              + " start the JVM with -Xlog:gc*:file=gc.log for a log",
          "JAVA PROFILE 1.0",
          "it is a heap dump, not a GC log; start the JVM with -Xlog:gc*:file=gc.log");

  private Encoding() {}

  /** A stated limit was passed, which ends the whole replay and not only one file's. */
  static final class LimitException extends IOException {
    LimitException(String message) {
      super(message);
    }
  }

  /** Counts decompressed bytes. GC logs shrink about 20 times, and a run of zeros 1,000 times. */
  static final class ExpansionLimit {
    private static final long ALWAYS_ALLOWED = 64 << 20;
    private static final int MAX_RATIO = 500;

    private final LongSupplier storedBytes;
    private long expandedBytes;

    ExpansionLimit(LongSupplier storedBytes) {
      this.storedBytes = storedBytes;
    }

    void add(int bytes) throws LimitException {
      expandedBytes += bytes;
      if (expandedBytes > ALWAYS_ALLOWED && expandedBytes > MAX_RATIO * storedBytes.getAsLong()) {
        throw new LimitException(
            "it expands to over "
                + MAX_RATIO
                + " times its size, which is the limit; extract it first if it is a GC log");
      }
    }
  }

  /** A stream whose first bytes can be inspected. A truncated one ends without an exception. */
  static final class Peekable extends PushbackInputStream {
    boolean truncated;

    Peekable(InputStream in, int size) {
      super(in, size);
    }

    String peek(int length) throws IOException {
      byte[] head = readNBytes(length);
      unread(head);
      return new String(head, ISO_8859_1);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      try {
        int pushedBack = buf.length - pos;
        // Pushed-back bytes are returned alone, so that an exception cannot lose them.
        return super.read(bytes, offset, pushedBack > 0 ? Math.min(length, pushedBack) : length);
      } catch (EOFException e) {
        truncated = true;
        return -1;
      }
    }

    // Before JDK 23, GZIPInputStream reads a further member only if available() is positive.
    @Override
    public int available() {
      return 1;
    }
  }

  static Peekable gunzip(InputStream stored) throws IOException {
    Peekable in = new Peekable(stored, MAGIC_BYTES);
    for (int layers = 0;
        in.peek(5).matches("(?s)(\37\213|\3757zXZ|BZh\\d|\\(\265/\375).*");
        layers++) {
      if (layers == MAX_NESTING) {
        throw tooDeep();
      }
      InputStream plain =
          switch (in.peek(1)) {
            case "\37" -> new GZIPInputStream(in, Unwrapper.BUFFER_BYTES);
            case "B" -> new BZip2CompressorInputStream(new BufferedInputStream(in), true);
            case "(" -> new ZstdInputStream(in);
            default -> new XZCompressorInputStream(in, true);
          };
      in = new Peekable(plain, MAGIC_BYTES);
    }
    return in;
  }

  static LimitException tooDeep() {
    return new LimitException(
        "it is nested more than " + MAX_NESTING + " deep, which is the limit; extract it first");
  }

  static boolean isZip(Peekable in) throws IOException {
    return in.peek(4).matches("PK(\3\4|\5\6)");
  }

  static boolean isArchive(Peekable in) throws IOException {
    return isZip(in) || in.peek(MAGIC_BYTES).startsWith("ustar", TAR_MAGIC_OFFSET);
  }

  /** Returns the bytes as UTF-8. Windows PowerShell redirects output as UTF-16. */
  static InputStream text(Peekable in) throws IOException {
    String magic = in.peek(16);
    for (Map.Entry<String, String> format : UNSUPPORTED.entrySet()) {
      if (magic.startsWith(format.getKey())) {
        throw new IOException(format.getValue());
      }
    }
    for (Map.Entry<String, String> format : NOT_LOGS.entrySet()) {
      if (magic.startsWith(format.getKey())) {
        throw new NotALogException(format.getValue());
      }
    }
    if (isArchive(in)) {
      throw new IOException("it is an archive too large for a pipe; name its file instead");
    }
    if (!magic.startsWith("\377\376") && !magic.startsWith("\376\377")) {
      return in;
    }
    return new CharSource() {
      @Override
      public Reader openStream() {
        return new InputStreamReader(in, UTF_16);
      }
    }.asByteSource(UTF_8).openStream();
  }

  private static String compressed(String format, String command) {
    return "it is compressed with "
        + format
        + "; run: "
        + command
        + " FILE | java -jar gcphase.jar replay";
  }
}
