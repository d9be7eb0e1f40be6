package io.github.gcphase.internal.model;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.ImmutableLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Everything the model knows at one instant.
 *
 * @param history the latest collections, oldest first
 * @param longest the collection with the longest pause
 * @param evacuation from the last young or mixed pause
 */
public record Snapshot(
    Now now,
    long collections,
    long fullCollections,
    PauseSum pauses,
    Recent recent,
    ImmutableList<Finished> history,
    @Nullable Finished longest,
    Evacuation evacuation,
    Event.Mark mark,
    ImmutableLongArray stats,
    long allocatedBytes,
    long liveSetBytes,
    String collector,
    long lostEvents) {
  public @Nullable Finished last() {
    return Iterables.getLast(history, null);
  }

  @SuppressWarnings("EnumOrdinal")
  public long stat(Stat stat) {
    return stats.get(stat.ordinal());
  }
}
