package io.github.gcphase.internal.tools.replay.open;

import com.google.common.io.ByteStreams;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One of the parts of a JFR recording, each of which can be read alone. A repository has a file for
 * each, and a dump joins them.
 *
 * @param start nanoseconds from 1970
 */
public record JfrChunk(Input input, long offset, long size, long start, long end) {
  private static final int HEADER_BYTES = 68;
  private static final int MAGIC = 0x464C5200;
  private static final int SIZE_AT = 8;
  private static final int METADATA_AT = 24;
  private static final int START_AT = 32;
  private static final int DURATION_AT = 40;

  /** This byte is 0 once the JVM has finished the chunk. */
  private static final int STATE_AT = 64;

  /** Reads the headers of a recording's chunks, up to one that is cut off. */
  public static List<JfrChunk> list(Input input, Notes notes) throws IOException {
    List<JfrChunk> chunks = new ArrayList<>();
    try (InputBytes in = input.open()) {
      for (long offset = 0; !in.peek(1).isEmpty(); ) {
        ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
        if (header.limit() < HEADER_BYTES
            || header.getInt(0) != MAGIC
            || header.getLong(SIZE_AT) < HEADER_BYTES) {
          throw new EOFException();
        }
        long size = header.getLong(SIZE_AT);
        in.skipNBytes(size - HEADER_BYTES);
        long start = header.getLong(START_AT);
        if (header.getLong(METADATA_AT) > 0) {
          chunks.add(new JfrChunk(input, offset, size, start, start + header.getLong(DURATION_AT)));
        }
        if (header.get(STATE_AT) != 0) {
          notes.remarks.add(
              "The JVM did not finish "
                  + input.name()
                  + ", as when it is killed or still runs. What"
                  + " it had not yet written, about a second, is missing.");
          break;
        }
        offset += size;
      }
    } catch (EOFException e) {
      notes.truncated(input.name());
    }
    return chunks;
  }

  /** Writes it as a finished recording. The JDK's reader would wait for an unfinished one. */
  public void copyTo(Path file) throws IOException {
    try (InputBytes in = input.open();
        OutputStream out = Files.newOutputStream(file)) {
      in.skipNBytes(offset);
      byte[] header = in.readNBytes(HEADER_BYTES);
      header[STATE_AT] = 0;
      // A JVM that still runs has made the chunk longer since it was listed.
      long sizeNow = ByteBuffer.wrap(header).getLong(SIZE_AT);
      out.write(header);
      ByteStreams.limit(in, sizeNow - HEADER_BYTES).transferTo(out);
    }
  }
}
