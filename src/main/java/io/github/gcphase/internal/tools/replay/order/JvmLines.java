package io.github.gcphase.internal.tools.replay.order;

import com.google.common.collect.Lists;
import com.google.common.io.ByteSource;
import io.github.gcphase.internal.tools.replay.open.Input;
import io.github.gcphase.internal.tools.replay.open.Spool;
import io.github.gcphase.internal.tools.replay.unwrap.LogLine;
import io.github.gcphase.internal.tools.replay.unwrap.Unwrapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The lines of one JVM and its restarts in one input. They are unwrapped anew for each read. */
public record JvmLines(Input input, Predicate<LogLine> filter) {
  /** Reads the records from one number up to, but without, another. */
  void read(long from, long to, Unwrapper.Sink sink) throws IOException {
    Unwrapper unwrapper =
        new Unwrapper(
            line -> {
              if (line.record >= from && line.record < to && filter.test(line)) {
                sink.line(line);
              }
            });
    unwrapper.read(input, bytes -> unwrapper.records() < to);
  }

  /** Returns a copy with the records in reverse order. The lines of one record keep theirs. */
  JvmLines reversed(Spool spool) throws IOException {
    Reverser reverser = new Reverser(spool);
    read(0, Long.MAX_VALUE, reverser);
    reverser.endBlock();
    ByteSource bytes = ByteSource.concat(Lists.reverse(reverser.blocks));
    return new JvmLines(
        new Input(input.name(), bytes, input.modifiedMillis(), input.named()), line -> true);
  }

  /** Reverses one block of records at a time, so that the memory is bounded. */
  private static final class Reverser implements Unwrapper.Sink {
    private static final int BLOCK_RECORDS = 2048;

    private final Spool spool;
    private final List<ByteSource> blocks = new ArrayList<>();
    private final List<ByteArrayOutputStream> records = new ArrayList<>();
    private long lastRecord;

    Reverser(Spool spool) {
      this.spool = spool;
    }

    @Override
    public void line(LogLine line) throws IOException {
      if (line.record != lastRecord) {
        lastRecord = line.record;
        if (records.size() == BLOCK_RECORDS) {
          endBlock();
        }
        records.add(new ByteArrayOutputStream());
      }
      ByteArrayOutputStream record = records.get(records.size() - 1);
      record.write(line.bytes, line.from, line.to - line.from);
      record.write('\n');
    }

    void endBlock() throws IOException {
      ByteArrayOutputStream block = new ByteArrayOutputStream();
      Lists.reverse(records).forEach(record -> block.writeBytes(record.toByteArray()));
      records.clear();
      spool.write(block.toByteArray(), 0, block.size());
      blocks.add(spool.take());
    }
  }
}
