package io.github.gcphase.internal.model;

/** Hears of changes while the model is locked, so it must return at once. */
public interface Observer {
  default void collectionEnded(Finished collection) {}

  /** An outermost pause ended whose length is known. */
  default void pauseEnded(long gcId, String name, String cause, long nanos) {}

  default void stateChanged(Now before, Now after) {}
}
