package io.github.gcphase.internal.core.model;

import io.github.gcphase.internal.core.event.Kind;
import org.jspecify.annotations.Nullable;

/**
 * An outermost pause whose duration is known.
 *
 * @param kind of the collection that it is or belongs to; null if that is unknown
 * @param name its own, such as {@code Pause Remark}, and not that of the cycle around it
 * @param time when it ended, on the model's clock
 */
public record CompletedPause(
    long gcId, @Nullable Kind kind, String name, String cause, long time, long nanos) {}
