package io.github.gcphase.internal.core.findings.evidence;

/**
 * A rise of what collections leave in a memory area, which is steady and has not stopped.
 *
 * @param time of the latest reading
 * @param bytes the fitted line at that time, and at most the latest reading
 * @param limit the area's maximum, or unknown
 * @param full when the limit will be reached, within the range of the two times beside it
 */
public record Rise(
    long since,
    long sinceBytes,
    long time,
    long bytes,
    double bytesPerNano,
    long limit,
    long earliestFull,
    long full,
    long latestFull) {
  public long nanos() {
    return time - since;
  }

  /** The same rise, ending in an area that is full at this time. */
  Rise fullAt(long end, long used) {
    return new Rise(since, sinceBytes, end, used, bytesPerNano, limit, end, end, end);
  }

  long bytesAt(long other) {
    return bytes + (long) (bytesPerNano * (other - time));
  }
}
