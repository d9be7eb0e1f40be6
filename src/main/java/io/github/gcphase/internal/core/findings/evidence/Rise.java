package io.github.gcphase.internal.core.findings.evidence;

/**
 * A rise of what collections leave in a memory area, which is steady and has not stopped.
 *
 * @param time of the latest reading
 * @param bytes the fitted line at that time
 * @param limit the area's maximum, or unknown
 * @param earliestFull with {@code latestFull}, the range of the time at which it is reached
 */
public record Rise(
    long since,
    long sinceBytes,
    long time,
    long bytes,
    double bytesPerNano,
    long limit,
    long earliestFull,
    long latestFull) {
  public long nanos() {
    return time - since;
  }

  /** The middle of the range. Its error grows with the distance, so the mean is geometric. */
  public long full() {
    return time + (long) Math.sqrt((double) (earliestFull - time) * (latestFull - time));
  }

  long bytesAt(long other) {
    return bytes + (long) (bytesPerNano * (other - time));
  }
}
