package io.github.gcphase.internal.tools.replay;

import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.ModelListener;
import io.github.gcphase.internal.tools.replay.order.Segmenter;
import java.util.EnumMap;
import java.util.Map;

/**
 * Detects several JVMs in lines that name none. A restart makes GC ids and uptime step back once,
 * to their start. Interleaved JVMs make them step back again and again, to ever higher values.
 */
final class InterleavingCheck implements ModelListener {
  private static final int NEARBY_COLLECTIONS = 32;

  private final Map<Kind, Long> lastIds = new EnumMap<>(Kind.class);
  private int sinceStep = NEARBY_COLLECTIONS;
  private int repeatedSteps;
  private long lastUptime;
  private long lastStepFrom;
  private long lastStepTo;

  boolean isInterleaved() {
    return repeatedSteps >= 2;
  }

  @Override
  public void collectionEnded(CompletedCollection collection) {
    long id = collection.gcId();
    sinceStep = Math.min(NEARBY_COLLECTIONS, sinceStep + 1);
    // Collections of different kinds overlap, so only those of one kind end in order.
    if (id == 0 || (id > 0 && id <= lastIds.getOrDefault(collection.kind(), -1L))) {
      step(id > 0);
      lastIds.clear();
    }
    lastIds.put(collection.kind(), id);
  }

  /** JDK 8 logs no GC ids, so the uptime of its pauses is checked. */
  void jdk8Pause(long uptimeMillis, EventBatcher events) {
    if (uptimeMillis >= 0 && uptimeMillis < lastUptime) {
      // The collections before this pause must have been counted.
      events.flush();
      step(lastUptime > lastStepFrom && uptimeMillis > lastStepTo + Segmenter.JITTER_MILLIS);
      lastStepFrom = lastUptime;
      lastStepTo = uptimeMillis;
    }
    lastUptime = uptimeMillis;
  }

  private void step(boolean toHigherValue) {
    repeatedSteps += toHigherValue && sinceStep < NEARBY_COLLECTIONS ? 1 : 0;
    sinceStep = 0;
  }
}
