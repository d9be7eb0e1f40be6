package io.github.gcphase.internal.record;

import com.google.common.base.Strings;
import io.github.gcphase.internal.core.engine.Endings;

/**
 * The part of a record that the service's later lives read.
 *
 * @param service the same for each life of one service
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
    long startEpochMillis,
    boolean cleanStart,
    long countedEpochMillis,
    long fullHeapCount,
    long fullHeapEpochMillis,
    String topFinding) {
  Life {
    topFinding = Strings.nullToEmpty(topFinding);
  }

  static Life begin(ServiceId service, long pid) {
    return new Life(service.hash(), pid, System.currentTimeMillis(), false, 0, 0, -1, "");
  }

  Life after(Endings earlier, boolean clean, long countedAt) {
    return new Life(
        service,
        pid,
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
        + (",\"startEpochMillis\":" + startEpochMillis)
        + (",\"cleanStart\":" + cleanStart)
        + (",\"countedEpochMillis\":" + countedEpochMillis)
        + (",\"fullHeapCount\":" + fullHeapCount)
        + (",\"fullHeapEpochMillis\":" + fullHeapEpochMillis)
        + "}}";
  }
}
