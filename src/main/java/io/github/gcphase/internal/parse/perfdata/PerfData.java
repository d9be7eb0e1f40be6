package io.github.gcphase.internal.parse.perfdata;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The contents of an {@code hsperfdata} file: named values that the JVM updates in place. */
public final class PerfData {
  /** The JVM has not yet made all of its counters. */
  public static final class StartingException extends IOException {
    private StartingException() {
      super("the JVM is still starting");
    }
  }

  private static final String STARTED = "sun.rt.createVmEndTime";
  private static final int MAGIC = 0xCAFEC0C0;
  private static final int MAJOR_VERSION = 2;
  private static final int HEADER_BYTES = 32;
  private static final int ENTRY_BYTES = 20;

  /** The most that {@code -XX:PerfDataMemorySize} allows. */
  public static final int MAX_BYTES = 2 << 20;

  private static final int MAX_TEXT = 1024;

  private final ByteBuffer bytes;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<String, Integer> texts = new HashMap<>();

  public PerfData(ByteBuffer bytes) throws IOException {
    this.bytes = bytes;
    try {
      if (bytes.order(ByteOrder.BIG_ENDIAN).getInt(0) != MAGIC || bytes.get(5) != MAJOR_VERSION) {
        throw new IOException("their file has an unknown format");
      }
      if (bytes.get(7) == 0) {
        throw new StartingException();
      }
      bytes.order(bytes.get(4) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      indexAll();
      // HotSpot marks the file as accessible before it runs Java agents, and adds the clock's
      // frequency and the flags only after them.
      if (number(STARTED) == 0) {
        throw new StartingException();
      }
      // Again, as the start may have ended during the first pass.
      indexAll();
    } catch (IndexOutOfBoundsException e) {
      throw new IOException("their file is damaged", e);
    }
  }

  Set<String> numberNames() {
    return numbers.keySet();
  }

  /** Returns -1 if there is no such number. */
  public long number(String name) {
    Integer at = numbers.get(name);
    return at == null ? UNKNOWN : bytes.getLong(at);
  }

  /** Returns empty text if there is no such text. */
  public String text(String name) {
    Integer at = texts.get(name);
    return at == null ? "" : textAt(at);
  }

  private void indexAll() throws IOException {
    int entry = bytes.getInt(24);
    for (int left = bytes.getInt(28); left > 0; left--) {
      entry += index(entry);
    }
  }

  /** Stores the offset of an entry's value, and returns the entry's length. */
  private int index(int entry) throws IOException {
    int length = bytes.getInt(entry);
    int value = bytes.getInt(entry + 16);
    boolean number = bytes.get(entry + 12) == 'J';
    if (entry < HEADER_BYTES
        || length > bytes.limit() - entry
        || value < ENTRY_BYTES
        || value > (long) length - (number ? Long.BYTES : 1)) {
      throw new IOException("their file is damaged");
    }
    (number ? numbers : texts).put(textAt(entry + bytes.getInt(entry + 4)), entry + value);
    return length;
  }

  private String textAt(int at) {
    int length = 0;
    while (length < MAX_TEXT && at + length < bytes.limit() && bytes.get(at + length) != 0) {
      length++;
    }
    byte[] text = new byte[length];
    bytes.get(at, text);
    return new String(text, ISO_8859_1);
  }
}
