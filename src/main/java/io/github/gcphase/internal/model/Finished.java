package io.github.gcphase.internal.model;

import com.google.common.collect.ImmutableList;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.PhaseTiming;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A finished collection.
 *
 * @param endNanos when it ended, from the start of monitoring
 * @param phases each parent before its children, the collection itself first
 */
public record Finished(
    long sequence,
    long gcId,
    Kind kind,
    String cause,
    long endNanos,
    long endEpochMillis,
    long nanos,
    PauseSum pauses,
    long heapBefore,
    long heapAfter,
    Evacuation evacuation,
    ImmutableList<Phase> phases) {
  public List<PhaseTiming> timings() {
    return IntStream.range(0, phases.size()).mapToObj(i -> phases.get(i).timing(i)).toList();
  }

  public CollectionSummary summary() {
    return new CollectionSummary(
        sequence,
        gcId,
        kind.name(),
        cause,
        endEpochMillis,
        Units.millis(endNanos),
        Units.millis(nanos),
        (int) pauses.count(),
        Units.millis(pauses.nanos()),
        Units.millis(pauses.longestNanos()),
        heapBefore,
        heapAfter,
        evacuation.humongousTotal(),
        evacuation.humongousCandidates(),
        evacuation.humongousReclaimed(),
        evacuation.regionsBefore(),
        evacuation.regionsAfter(),
        timings());
  }
}
