package io.github.gcphase.internal.local;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.model.Event;
import io.github.gcphase.internal.vmlog.Jcmd;
import io.github.gcphase.internal.vmlog.LogFolder;
import io.github.gcphase.internal.vmlog.PrivateLog;
import io.github.gcphase.internal.vmlog.VmFlags;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A private log of this JVM in a folder of its own, started at a known count of pauses. */
final class LocalLog {
  private static final String PREFIX = "gcphase-";

  /** Each try takes about a millisecond, and fails only if a pause falls inside it. */
  private static final int TRIES = 20;

  final PrivateLog log;

  /** The pauses that the JVM had counted when the log began. */
  final long pausesBefore;

  private final LogFolder folder;

  private LocalLog(PrivateLog log, LogFolder folder, long pausesBefore) {
    this.log = log;
    this.folder = folder;
    this.pausesBefore = pausesBefore;
  }

  static LocalLog start(
      Jcmd jcmd, @Nullable Path dir, Detail detail, LongSupplier pauses, Consumer<Event> sink)
      throws IOException {
    VmFlags flags = VmFlags.of(jcmd);
    for (int i = 0; i < TRIES; i++) {
      LogFolder folder = LogFolder.create(LogFolder.places(dir), PREFIX);
      PrivateLog log = null;
      LocalLog started = null;
      try {
        log = new PrivateLog(jcmd, flags, folder.path(), folder.path(), "", sink);
        long before = pauses.getAsLong();
        log.start(detail);
        // With a pause in between, nothing tells whether the log has it.
        if (pauses.getAsLong() == before) {
          started = new LocalLog(log, folder, before);
          return started;
        }
      } finally {
        if (started == null) {
          discard(log, folder);
        }
      }
    }
    throw new IOException("collections left no time to start it");
  }

  /** Takes the output out of the JVM and removes its files. */
  void discard() throws IOException {
    discard(log, folder);
  }

  private static void discard(@Nullable PrivateLog log, LogFolder folder) throws IOException {
    // If this throws the folder must stay, or the JVM would complain at its next rotation.
    if (log != null) {
      log.stop();
    }
    folder.close();
  }
}
