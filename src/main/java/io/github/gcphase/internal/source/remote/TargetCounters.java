package io.github.gcphase.internal.source.remote;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.nio.channels.FileChannel.MapMode.READ_ONLY;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.parse.perfdata.GcCounters;
import io.github.gcphase.internal.parse.perfdata.PerfData;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The target's perf counters, as far as it has any. */
final class TargetCounters implements Closeable {
  private static final Duration START_WAIT = Duration.ofSeconds(10);
  private static final Duration RETRY = Duration.ofMillis(20);

  private @Nullable PerfData data;
  private @Nullable GcCounters gc;
  private @Nullable PinnedFolder folder;
  private String fileName = "";
  private String whyNone = "";

  /** Waits for a JVM that is starting: it has no counters yet, and ignores an attach's signal. */
  TargetCounters(TargetProcess target) throws IOException {
    long deadline = System.nanoTime() + START_WAIT.toNanos();
    while (true) {
      boolean starting = target.isStarting();
      boolean late = target.hasEnded() || System.nanoTime() - deadline > 0;
      try {
        map(target);
        return;
      } catch (PerfData.StartingException e) {
        if (late) {
          throw new IOException("JVM " + target.pid() + " has not finished its start", e);
        }
      } catch (IOException e) {
        whyNone = String.valueOf(e.getMessage());
        if (late || !starting || data != null) {
          return;
        }
      }
      Uninterruptibles.sleepUninterruptibly(RETRY);
    }
  }

  /** Null if the JVM shares no counters, or its collector keeps none. */
  @Nullable GcCounters gc() {
    return gc;
  }

  /** Why {@link #gc} is null. */
  String whyNone() {
    return whyNone;
  }

  /** Returns empty text if there is no such counter. */
  String text(String name) {
    return data == null ? "" : data.text(name);
  }

  /** Returns -1 if there is no such counter. */
  long number(String name) {
    return data == null ? UNKNOWN : data.number(name);
  }

  CountersFile fileAfterExit() {
    return folder == null
        ? CountersFile.NONE
        : Files.exists(folder.path().resolve(fileName), NOFOLLOW_LINKS)
            ? CountersFile.LEFT
            : CountersFile.DELETED;
  }

  @Override
  public void close() {
    try {
      if (folder != null) {
        folder.close();
      }
    } catch (IOException e) {
      // Nothing was written.
    }
  }

  private void map(TargetProcess target) throws IOException {
    Path file = target.countersFile();
    // Opening a named pipe would block for ever.
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      throw new IOException("their file is gone");
    }
    try (FileChannel channel = FileChannel.open(file, READ, NOFOLLOW_LINKS)) {
      data = new PerfData(channel.map(READ_ONLY, 0, Math.min(channel.size(), PerfData.MAX_BYTES)));
    }
    fileName = file.getFileName().toString();
    folder = PinnedFolder.open(requireNonNull(file.getParent()));
    gc = new GcCounters(data);
  }
}
