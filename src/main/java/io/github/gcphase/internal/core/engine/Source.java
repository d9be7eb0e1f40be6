package io.github.gcphase.internal.core.engine;

import io.github.gcphase.Detail;
import java.util.function.BiConsumer;

/** Where a model's events come from. The engine makes one call at a time, unless noted. */
public interface Source {

  /** Emits all new events. It must not wait for a monitored JVM that is in a pause. */
  void drain(long now);

  /** Whether the monitored JVM is this one, so that reading must stop when the heap is full. */
  default boolean isInHost() {
    return false;
  }

  /** Whether to drain only for a read. Epsilon frees nothing, so polling would fill its heap. */
  default boolean isReadOnDemand() {
    return false;
  }

  /** The collections since the last drain. Called on any thread, and must not allocate. */
  default long newCollections() {
    return 0;
  }

  /** Whether to drain again soon, even if no collection is counted. Called on any thread. */
  default boolean hasPendingWork() {
    return false;
  }

  /** Sets where to report an exception that is caught outside {@link #drain}, on any thread. */
  default void onFailure(BiConsumer<String, Throwable> handler) {}

  Detail detail();

  void setDetail(Detail detail);

  Status currentStatus();

  void close();
}
