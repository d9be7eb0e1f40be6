package io.github.gcphase;

/**
 * One time that the application was stopped: a GC pause, or a safepoint that spent a millisecond or
 * more outside GC pauses. A safepoint around a pause counts only if that time is also longer than
 * the pause, or than 100 ms. A figure that the JVM did not report is -1.
 *
 * @param endMillis when it ended, from the start of monitoring
 * @param millis its length
 * @param kind {@code SAFEPOINT}, or the kind of collection that it is or belongs to, or empty
 * @param name the pause's own name, such as {@code Pause Remark}; or the VM operation, or empty
 * @param cause the collection's cause, or empty
 * @param gcId the {@code GC(n)} number in the JVM's log
 * @param gcMillis the part of its length that was GC pauses
 * @param timeToSafepointMillis the part of a safepoint in which the JVM waited for threads to stop
 */
public record TimelinePause(
    double endMillis,
    double millis,
    String kind,
    String name,
    String cause,
    long gcId,
    double gcMillis,
    double timeToSafepointMillis) {}
