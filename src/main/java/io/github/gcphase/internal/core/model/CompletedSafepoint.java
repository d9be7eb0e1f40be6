package io.github.gcphase.internal.core.model;

/**
 * A safepoint whose duration is known.
 *
 * @param operation the VM operation, or empty
 * @param forGc whether its purpose was the GC pause inside it; not so for a heap dump
 * @param time when it ended, on the model's clock
 * @param nanos how long the application was stopped
 * @param reachNanos the part in which the JVM waited for threads to stop, or unknown
 * @param outsideNanos the part that was not in a GC pause, {@code reachNanos} included
 */
public record CompletedSafepoint(
    String operation, boolean forGc, long time, long nanos, long reachNanos, long outsideNanos) {}
