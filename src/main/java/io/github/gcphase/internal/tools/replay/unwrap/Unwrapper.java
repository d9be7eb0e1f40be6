package io.github.gcphase.internal.tools.replay.unwrap;

import static io.github.gcphase.internal.tools.replay.open.InputBytes.BUFFER_BYTES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import io.github.gcphase.internal.parse.LineSplitter;
import io.github.gcphase.internal.tools.replay.open.Input;
import io.github.gcphase.internal.tools.replay.open.InputBytes;
import io.github.gcphase.internal.tools.replay.open.NotALogException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.function.LongPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Reads one input, and passes on each line without the JSON, CSV, colours or prefix around it. A
 * plain log's lines are passed on in place. Text is decoded as ISO 8859-1, which keeps its bytes.
 */
public final class Unwrapper {
  /** Spreadsheets put a title above the header. */
  private static final int CSV_HEADER_LINES = 8;

  /** A viewer's JSON can hold Docker's JSON, which holds the line. */
  private static final int MAX_JSON_DEPTH = 3;

  private static final Pattern LINE = Pattern.compile("[^\\n]+");
  private static final String BOM = "\357\273\277";
  private static final Pattern ANSI = Pattern.compile("(?:\033|#033)[\\[(][\\d;?]*[A-Za-z]");

  /** An array, or an object that does not end on its first line. */
  private static final Pattern JSON_DOCUMENT =
      Pattern.compile("\\s*(?:\\[\\s*\\{\\s*\"|\\{\\s*\\n\\s*\"|\\{ *\"[^\\n]*\\z)");

  private static final Pattern JSON_OBJECT = Pattern.compile("\\s*\\{ *\"");

  /** Bounds the memory, since the JSON and CSV libraries hold a whole value. */
  private static final int MAX_RECORD_BYTES = 1 << 20;

  /** Receives a line, which is valid only during the call. */
  public interface Sink {
    void line(LogLine line) throws IOException;
  }

  private final Sink sink;
  private final LogLine line = new LogLine();
  private final LineSplitter splitter = new LineSplitter(this::split);
  private final PrefixFinder prefixes = new PrefixFinder();
  private final Exports exports = new Exports(this::record);

  /** Whether the lines being split may hold colour codes. */
  private boolean coloured;

  /** Set once a GC line has come with no prefix. Text before a later one is the application's. */
  private boolean unprefixed;

  private boolean truncated;
  private boolean empty;
  private long bytesSinceRecord;
  private int jsonDepth;
  private String outerSource = "";
  private String outerPid = "";

  public Unwrapper(Sink sink) {
    this.sink = sink;
  }

  /**
   * Reads an input.
   *
   * @param readMore is given the number of stored bytes read so far, and returns whether to go on
   */
  public void read(Input input, LongPredicate readMore) throws IOException {
    try (InputBytes bytes = input.open()) {
      boolean whole = read(new BufferedInputStream(limited(utf8(bytes), bytes, readMore)));
      empty = bytes.storedBytes() == 0;
      truncated = !whole || bytes.isTruncated();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** The number of records read so far. */
  public long records() {
    return line.record;
  }

  public long overlongLines() {
    return splitter.overlong();
  }

  public boolean isEmpty() {
    return empty;
  }

  public boolean isTruncated() {
    return truncated;
  }

  /** Windows PowerShell redirects output as UTF-16. */
  private static InputStream utf8(InputBytes bytes) throws IOException {
    String mark = bytes.peek(BOM.length());
    if (mark.startsWith("\377\376") || mark.startsWith("\376\377")) {
      return ReaderInputStream.builder()
          .setReader(new InputStreamReader(bytes, UTF_16))
          .setCharset(UTF_8)
          .get();
    }
    bytes.readNBytes(mark.equals(BOM) ? BOM.length() : 0);
    return bytes;
  }

  private InputStream limited(InputStream text, InputBytes bytes, LongPredicate readMore) {
    return new FilterInputStream(text) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = readMore.test(bytes.storedBytes()) ? super.read(buffer, offset, length) : -1;
        bytes.limitExpansion(Math.max(0, count));
        bytesSinceRecord += count;
        if (bytesSinceRecord > MAX_RECORD_BYTES) {
          throw new NotALogException(
              "it is JSON or CSV with no log line in 1 MiB, which is the limit for one record");
        }
        return count;
      }
    };
  }

  /** Returns false if a JSON document is damaged or cut off. */
  private boolean read(BufferedInputStream in) throws IOException {
    in.mark(BUFFER_BYTES);
    String head = new String(in.readNBytes(BUFFER_BYTES), ISO_8859_1).replace('\r', '\n');
    in.reset();
    if (JSON_DOCUMENT.matcher(head).lookingAt()) {
      return readJsonDocuments(in);
    }
    for (MatchResult first : LINE.matcher(head).results().limit(CSV_HEADER_LINES).toList()) {
      char separator = exports.csvSeparator(first.group().strip(), head.substring(first.end()));
      if (separator != 0) {
        in.skipNBytes(first.start());
        exports.readCsv(new InputStreamReader(in, ISO_8859_1), separator);
        return true;
      }
    }
    readLines(in);
    return true;
  }

  private boolean readJsonDocuments(InputStream in) throws IOException {
    JsonReader json = new JsonReader(new InputStreamReader(in, ISO_8859_1));
    // jq prints one indented object after another.
    json.setStrictness(Strictness.LENIENT);
    try {
      while (json.peek() != JsonToken.END_DOCUMENT) {
        exports.readJson(json);
      }
      return true;
    } catch (EOFException
        | MalformedJsonException
        | IllegalStateException
        | NumberFormatException e) {
      return false;
    }
  }

  private void readLines(InputStream in) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    boolean hadColour = false;
    for (int length; (length = in.readNBytes(buffer, 0, buffer.length)) > 0; ) {
      bytesSinceRecord = 0;
      // String.indexOf is an intrinsic, and many times faster than a loop over the bytes.
      String chunk = new String(buffer, 0, length, ISO_8859_1);
      // After logrotate's copytruncate, the JVM writes on at its old offset, behind NUL bytes.
      for (int i = chunk.indexOf(0); i >= 0 && i < length; i++) {
        buffer[i] = buffer[i] == 0 ? (byte) '\n' : buffer[i];
      }
      boolean hasColour = chunk.indexOf('\033') >= 0;
      coloured = hasColour || hadColour;
      hadColour = hasColour;
      splitter.feed(buffer, 0, length);
    }
    splitter.finish();
  }

  private void split(byte[] bytes, int from, int to) {
    try {
      line.record++;
      if (unprefixed && !coloured && bytes[from] != '{' && bytes[from] >= 0) {
        line.source = "";
        line.read(bytes, from, to, "");
        sink.line(line);
      } else {
        unwrap(new String(bytes, from, to - from, ISO_8859_1), "", "");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void record(String text, String source, String pid) throws IOException {
    line.record++;
    bytesSinceRecord = 0;
    String lines = text.replace('\0', '\n').replace('\r', '\n');
    for (String part : Splitter.on('\n').omitEmptyStrings().split(lines)) {
      unwrap(part, join(outerSource, source), pid.isEmpty() ? outerPid : pid);
    }
  }

  private void unwrap(String wrapped, String source, String pid) throws IOException {
    String text = plain(wrapped);
    byte[] bytes = text.getBytes(ISO_8859_1);
    line.source = source;
    line.read(bytes, 0, bytes.length, pid);
    if ((line.format != null || line.isJdk8Header()) && !text.startsWith("[pod/")) {
      unprefixed |= jsonDepth == 0;
    } else if (!unprefixed && !isJson(text, 0)) {
      PrefixFinder.Prefix prefix = prefixes.find(text, line);
      line.source = join(source, prefix.source());
      line.read(bytes, prefix.length(), bytes.length, prefix.pid().isEmpty() ? pid : prefix.pid());
    }
    if (!isJson(text, line.from) || !unwrapJson(text.substring(line.from))) {
      sink.line(line);
    }
  }

  /** Returns false if the line holds no record, so that a parser still sees it. */
  private boolean unwrapJson(String text) throws IOException {
    if (jsonDepth == MAX_JSON_DEPTH) {
      return false;
    }
    long before = line.record;
    String source = outerSource;
    String pid = outerPid;
    outerSource = line.source;
    outerPid = line.process;
    jsonDepth++;
    try {
      exports.readJson(new JsonReader(new StringReader(text)));
    } catch (EOFException
        | MalformedJsonException
        | IllegalStateException
        | NumberFormatException e) {
      // The parser counts the line if it looks like a pause.
    } finally {
      jsonDepth--;
      outerSource = source;
      outerPid = pid;
    }
    return line.record > before;
  }

  private static boolean isJson(String text, int from) {
    return JSON_OBJECT.matcher(text).region(from, text.length()).lookingAt();
  }

  private static String plain(String line) {
    String text = line.startsWith(BOM) ? line.substring(BOM.length()) : line;
    boolean coloured = text.indexOf('\033') >= 0 || text.contains("#033[");
    return coloured ? ANSI.matcher(text).replaceAll("") : text;
  }

  private static String join(String outer, String inner) {
    return outer.isEmpty() || inner.isEmpty() ? outer + inner : outer + " " + inner;
  }
}
