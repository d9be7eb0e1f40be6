package io.github.gcphase.internal.record;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;

/**
 * The first bytes of a record: the ending's kind, time and exit. They are padded with spaces to a
 * fixed width, so that they can be overwritten in place when the heap or the disk is full.
 */
final class RecordHeader {
  static final String BEFORE_ENDING = "{\"formatVersion\":" + RecordJson.VERSION + ",\"ending\":";
  static final String START = BEFORE_ENDING + "{\"kind\":";

  private static final int NAME_WIDTH = 18;
  private static final int TIME_WIDTH = 15;

  private final String upToTime = START + " ".repeat(NAME_WIDTH) + ",\"epochMillis\":";
  private final byte[] bytes =
      (upToTime + " ".repeat(TIME_WIDTH) + ",\"exit\":" + " ".repeat(NAME_WIDTH))
          .getBytes(US_ASCII);
  private final int kindOffset = START.length();

  /** Returns a buffer that the next call reuses. Allocates nothing. */
  byte[] encode(Ending.Kind kind, String exit, long epochMillis) {
    putName(kindOffset, kind.name());

    putName(bytes.length - NAME_WIDTH, exit);
    int digit = upToTime.length() + TIME_WIDTH;
    Arrays.fill(bytes, upToTime.length(), digit, (byte) ' ');
    long rest = Math.abs(epochMillis);
    do {
      bytes[--digit] = (byte) ('0' + rest % 10);
      rest /= 10;
    } while (rest > 0);
    if (epochMillis < 0) {
      bytes[digit - 1] = '-';
    }
    return bytes;
  }

  /** The same as text. */
  static String of(Ending ending) {
    return new String(
        new RecordHeader().encode(ending.kind(), ending.exit(), ending.epochMillis()), US_ASCII);
  }

  private void putName(int offset, String name) {
    Arrays.fill(bytes, offset, offset + NAME_WIDTH, (byte) ' ');
    bytes[offset] = '"';
    for (int i = 0; i < name.length(); i++) {
      bytes[offset + 1 + i] = (byte) name.charAt(i);
    }
    bytes[offset + 1 + name.length()] = '"';
  }
}
