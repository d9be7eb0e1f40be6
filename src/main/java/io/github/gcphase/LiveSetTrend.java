package io.github.gcphase;

/**
 * The line that the live set is rising along, and when it will fill the heap. All are estimates.
 * Times count from the start of monitoring, and what is unknown is -1.
 *
 * @param sinceMillis when the rise began
 * @param sinceBytes the live set at that time
 * @param latestMillis the time of the latest reading
 * @param latestBytes the live set at that time
 * @param growthBytesPerHour the slope
 * @param limitBytes the most that the old generation can hold
 * @param fullMillis when the live set will reach that limit
 * @param earliestFullMillis the start of the range of {@code fullMillis}
 * @param latestFullMillis the end of that range
 */
public record LiveSetTrend(
    double sinceMillis,
    long sinceBytes,
    double latestMillis,
    long latestBytes,
    long growthBytesPerHour,
    long limitBytes,
    double fullMillis,
    double earliestFullMillis,
    double latestFullMillis) {
  /** The live set is not rising, or too little is known. */
  public static final LiveSetTrend NONE = new LiveSetTrend(-1, -1, -1, -1, -1, -1, -1, -1, -1);
}
