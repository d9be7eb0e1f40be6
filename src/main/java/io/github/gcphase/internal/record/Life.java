package io.github.gcphase.internal.record;

import com.google.common.base.Strings;
import io.github.gcphase.internal.core.engine.Endings;
import java.util.regex.Pattern;

/**
 * The part of a record that the service's later lives read. The first record of a life has only the
 * first three fields.
 *
 * @param service the same for each life of one service
 * @param startEpochMillis when the record began
 * @param cleanStart whether the life before it, if any, did not fail
 * @param countedEpochMillis when the earlier lives were counted
 * @param fullHeapCount how many of those ended with a full heap
 * @param fullHeapEpochMillis when the latest of those ended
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
  /** Versions, dates, ports and ids, which differ between the lives of one service. */
  private static final Pattern NUMBER = Pattern.compile("(?i)v?[a-f]*\\d[\\da-f]*");

  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\d]+");

  Life {
    topFinding = Strings.nullToEmpty(topFinding);
  }

  /** A command may hold a secret, so only a hash of the description is kept. */
  static Life begin(String serviceDescription, long pid) {
    int hash = 0;
    for (String word : SEPARATORS.split(serviceDescription, -1)) {
      hash = word.isEmpty() || NUMBER.matcher(word).matches() ? hash : 31 * hash + word.hashCode();
    }
    return new Life(
        Integer.toHexString(hash), pid, System.currentTimeMillis(), false, 0, 0, -1, "");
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
}
