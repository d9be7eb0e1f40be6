package io.github.gcphase.internal.core.model;

import io.github.gcphase.internal.core.event.Event;

/** Called while the model is locked, so it must not block. */
public interface ModelListener {
  /** Gives the time at which monitoring began, as soon as that is known. */
  default void started(long time) {}

  /** Called for every event but {@link Event.Lost}, after the model has recorded it. */
  default void event(Event event) {}

  default void collectionEnded(CompletedCollection collection) {}

  /** An outermost pause has ended. Not called for pauses whose duration is unknown. */
  default void pauseEnded(CompletedPause pause) {}

  /** Not called if the source lacks the safepoint's duration, or the pauses inside it. */
  default void safepointEnded(CompletedSafepoint safepoint) {}

  default void stateChanged(CurrentActivity before, CurrentActivity after) {}
}
