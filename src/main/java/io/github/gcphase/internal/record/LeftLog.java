package io.github.gcphase.internal.record;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.Detail;
import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.parse.hotspot.UnifiedLogParser;
import io.github.gcphase.internal.source.vmlog.LogFolder;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Reads the end of the private GC log that a killed JVM has left. No code runs after
 * -XX:+ExitOnOutOfMemoryError, but the JVM has logged its last collections.
 */
final class LeftLog {
  /** The last attempts at an allocation take about five collections, of up to 12 KB each. */
  private static final int TAIL_BYTES = 96 << 10;

  private LeftLog() {}

  /** Returns the finding if the JVM ran out of heap just before its end, or else an empty text. */
  static String outOfMemory(UserPrincipal user, Life life, Ending ending) throws IOException {
    List<File> files =
        LogFolder.leftBy(life.logPlaces(), user, life.pid(), life.startEpochMillis());
    long holdMillis = TimeUnit.NANOSECONDS.toMillis(FullHeapEvidence.HOLD_NANOS);
    if (files.isEmpty() || files.get(0).lastModified() < ending.epochMillis() - holdMillis) {
      return "";
    }
    Analysis analysis =
        Analysis.ofLogs(Options.DEFAULTS.window(), Options.DEFAULTS.pauseThreshold());
    // Serial's last attempt differs between JDKs, and a restart is mostly on the same one.
    String version = Runtime.version().toString();
    analysis
        .model()
        .accept(
            new Event.Jvm(
                new JvmInfo(UNKNOWN, version, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, List.of())));
    UnifiedLogParser parser = new UnifiedLogParser(analysis.model());
    if (files.size() > 1) {
      feedTail(files.get(1), TAIL_BYTES - files.get(0).length(), parser);
    }
    feedTail(files.get(0), TAIL_BYTES, parser);
    parser.finish();
    for (Finding finding :
        analysis.read(parser.time(), Detail.FULL, Status.ENDED).diagnosis().active()) {
      if (finding.code().equals(FullHeapEvidence.OUT_OF_MEMORY)) {
        return FindingText.headline(finding);
      }
    }
    return "";
  }

  private static void feedTail(File file, long most, UnifiedLogParser parser) throws IOException {
    try (RandomAccessFile log = new RandomAccessFile(file, "r")) {
      byte[] tail = new byte[(int) Math.max(0, Math.min(most, log.length()))];
      log.seek(log.length() - tail.length);
      log.readFully(tail);
      parser.feed(tail, 0, tail.length);
    }
  }
}
