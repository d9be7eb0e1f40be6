package io.github.gcphase;

/**
 * The buckets of a {@link Timeline} as columns: element i of every array describes bucket i. The
 * arrays are the caller's own copies.
 *
 * <p>A bucket runs from the end of the bucket before it, or from the JVM's start, to the end of its
 * own last pause, collection or long safepoint, so no pause is split. At first each has its own
 * bucket. Later, neighbours are merged, least around the longest pauses and during findings: sums
 * add up to the bean's totals, and maximums are kept. In a live JVM the collections in a bucket of
 * the last hour end within 9 seconds of each other. A figure that the JVM did not report in a
 * bucket is -1, as is the longest of no pauses.
 *
 * @param endMillis when the bucket ends, from the start of monitoring
 * @param collections the collections that ended
 * @param fullCollections those that were full collections
 * @param pauses the pauses that ended
 * @param pauseMillis their sum
 * @param longestPauseMillis the longest of them
 * @param longestPauseEndMillis when that one ended
 * @param longestYoungPauseMillis the longest young collection
 * @param longestMixedPauseMillis the longest mixed collection
 * @param longestFullPauseMillis the longest full or degenerated collection
 * @param longestOtherPauseMillis the longest pause inside a concurrent cycle, or of unknown kind
 * @param stallMillis allocation stalls, summed over all threads
 * @param heapBeforeBytes the most heap in use before a collection
 * @param heapAfterBytes the most heap in use after a collection
 * @param liveSetBytes the highest {@code LiveSetBytes} that was measured
 * @param committedBytes the most heap committed
 * @param allocatedBytes the growth of {@code TotalAllocatedBytes} since the last bucket that has
 *     one
 * @param promotedBytes the growth of {@code TotalPromotedBytes}, likewise
 * @param humongousObjects the most humongous objects at the start of a pause
 * @param humongousRegionsBefore the most humongous regions before a pause
 * @param humongousRegionsAfter the most humongous regions after a pause
 * @param humongousReclaimed the humongous objects that were reclaimed eagerly
 * @param safepointMillis the time that the application was stopped outside GC pauses
 * @param longestSafepointMillis the longest safepoint of those that {@link TimelinePause} describes
 */
// JMX sends arrays of primitives as they are. A composite for each bucket would make the monitored
// JVM allocate several times as much.
@SuppressWarnings("ArrayRecordComponent")
public record TimelineBuckets(
    double[] endMillis,
    long[] collections,
    long[] fullCollections,
    long[] pauses,
    double[] pauseMillis,
    double[] longestPauseMillis,
    double[] longestPauseEndMillis,
    double[] longestYoungPauseMillis,
    double[] longestMixedPauseMillis,
    double[] longestFullPauseMillis,
    double[] longestOtherPauseMillis,
    double[] stallMillis,
    long[] heapBeforeBytes,
    long[] heapAfterBytes,
    long[] liveSetBytes,
    long[] committedBytes,
    long[] allocatedBytes,
    long[] promotedBytes,
    long[] humongousObjects,
    long[] humongousRegionsBefore,
    long[] humongousRegionsAfter,
    long[] humongousReclaimed,
    double[] safepointMillis,
    double[] longestSafepointMillis) {}
