package io.github.gcphase;

/**
 * What one period added to the totals of a {@link Timeline}. Periods follow one another and are
 * merged as buckets are, but there are fewer: 32, or from a log 1024. Element i of every array
 * describes the same total. The arrays are the caller's own copies.
 *
 * @param endMillis when the period ends, from the start of monitoring
 * @param totals the total's index, counted through {@code pausePhases}, {@code concurrentPhases},
 *     {@code pauseCauses} and {@code safepoints}; or -1 for a group of pauses whose lengths are
 *     within an eighth of each other, from which percentiles can be estimated
 * @param counts what the period added to the total's count
 * @param millis what it added to the total's time, or -1
 * @param longestMillis the longest in this period, or -1
 */
@SuppressWarnings("ArrayRecordComponent") // See TimelineBuckets.
public record TimelinePeriod(
    double endMillis, int[] totals, long[] counts, double[] millis, double[] longestMillis) {}
