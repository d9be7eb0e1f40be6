package io.github.gcphase;

/**
 * Something that is wrong with garbage collection, with its evidence and what to change. Times
 * count from the start of monitoring.
 *
 * @param rank 1 for the most important; a cause ranks above its symptoms
 * @param code names the cause, such as {@code LIVE_SET_GROWING}
 * @param severity {@code INFO}, {@code WARNING} or {@code CRITICAL}
 * @param summary what was measured
 * @param advice what to change in this JVM
 * @param sinceMillis when the cause began; -1 if unknown
 * @param untilMillis when it cleared; -1 while it lasts
 * @param raisedMillis when it first alerted; -1 if it has not, or if the time is unknown
 * @param episodeCount how often it has started
 * @param lostMillis an estimate of the time lost to this cause, over all episodes; -1 if unknown
 * @param longestPauseMillis the longest pause with this cause, over all episodes; -1 if none
 * @param suspects the code that a sample found, on one line; empty without a sample
 * @param lastStopMillis for a finding about lost time, when the last stop with this cause ended,
 *     which is earlier than it clears; otherwise -1
 */
public record Finding(
    int rank,
    String code,
    String severity,
    String summary,
    String advice,
    double sinceMillis,
    double untilMillis,
    double raisedMillis,
    long episodeCount,
    double lostMillis,
    double longestPauseMillis,
    String suspects,
    double lastStopMillis) {}
