package io.github.gcphase.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import io.github.gcphase.internal.core.engine.Endings;
import io.github.gcphase.internal.source.vmlog.LogFolder;
import java.io.File;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a record that the service's later lives read.
 *
 * @param service the same for each life of one service
 * @param logDir the option {@code dir} or empty, URL-encoded so that it is written without Gson
 * @param startEpochMillis when the record began
 * @param cleanStart whether the life before it, if any, did not fail
 * @param countedEpochMillis when the earlier lives were counted
 * @param fullHeapCount how many of those ended with a full heap
 * @param fullHeapEpochMillis when the latest of those ended
 * @param topFinding has no advice, whose commands name a pid that the next life does not have
 */
record Life(
    String service,
    long pid,
    String logDir,
    long startEpochMillis,
    boolean cleanStart,
    long countedEpochMillis,
    long fullHeapCount,
    long fullHeapEpochMillis,
    String topFinding) {
  Life {
    logDir = Strings.nullToEmpty(logDir);
    topFinding = Strings.nullToEmpty(topFinding);
  }

  static Life begin(ServiceId service, long pid, @Nullable Path logDir) {
    String dir = logDir == null ? "" : URLEncoder.encode(logDir.toAbsolutePath().toString(), UTF_8);
    return new Life(service.hash(), pid, dir, System.currentTimeMillis(), false, 0, 0, -1, "");
  }

  /** Where its GC log may be. A File, unlike a Path, takes any name from another system. */
  List<File> logPlaces() {
    return logDir.isEmpty()
        ? LogFolder.places(null).stream().map(Path::toFile).toList()
        : List.of(new File(URLDecoder.decode(logDir, UTF_8)));
  }

  Life after(Endings earlier, boolean clean, long countedAt) {
    return new Life(
        service,
        pid,
        logDir,
        startEpochMillis,
        clean,
        countedAt,
        earlier.fullHeapCount(),
        earlier.fullHeapEpochMillis(),
        topFinding);
  }

  Life withTopFinding(String top) {
    return new Life(
        service,
        pid,
        logDir,
        startEpochMillis,
        cleanStart,
        countedEpochMillis,
        fullHeapCount,
        fullHeapEpochMillis,
        top);
  }

  /**
   * Returns the record of a JVM that is not monitored yet. Gson takes tenths of a second to load,
   * in which the record's thread could not note a full heap, and no GC log would show it either.
   */
  String recordWithoutFigures(Ending ending) {
    return RecordHeader.of(ending)
        + ",\"phase\":\"\",\"cause\":\"\",\"pauseMillis\":-1},\"life\":{\"service\":\""
        + service
        + ("\",\"pid\":" + pid)
        + (",\"logDir\":\"" + logDir + "\"")
        + (",\"startEpochMillis\":" + startEpochMillis)
        + (",\"cleanStart\":" + cleanStart)
        + (",\"countedEpochMillis\":" + countedEpochMillis)
        + (",\"fullHeapCount\":" + fullHeapCount)
        + (",\"fullHeapEpochMillis\":" + fullHeapEpochMillis)
        + "}}";
  }
}
