package io.github.gcphase;

import java.util.List;

/**
 * The whole time that a JVM has been monitored. Times count from the start of monitoring, and a
 * figure that the JVM did not report is -1.
 *
 * @param jvm the JVM and its flags
 * @param startEpochMillis the wall clock at the start of monitoring
 * @param startUptimeMillis the JVM's uptime at the start of monitoring
 * @param endMillis the end of the timeline: now, or the end of the log
 * @param buckets what the collector did, oldest first
 * @param restarts the latest 64 restarts of the JVM, oldest first. Only a log can have any
 * @param longestCollections the 20 collections with the longest pauses, the longest first
 * @param findings each episode of a finding, including those that have cleared
 * @param pausePhases the time of each phase of a pause, less the phases inside it, the most first
 * @param concurrentPhases the same for concurrent phases
 * @param pauseCauses pause time by kind of collection and cause, the most first
 * @param pauseDistribution how long the pauses were
 * @param safepoints the time that the application was stopped outside GC pauses, by VM operation,
 *     the most first
 * @param periods when the time in the four lists of totals was spent, oldest first
 * @param longestPauses the longest pauses and safepoints, the longest first: 50, or from a log 5000
 * @param clockSteps up to 64 steps of the wall clock, oldest first
 * @param liveSetTrend the live set's rise and the forecast, at the end of the timeline
 */
public record Timeline(
    TimelineJvm jvm,
    long startEpochMillis,
    double startUptimeMillis,
    double endMillis,
    TimelineBuckets buckets,
    List<TimelineRestart> restarts,
    List<CollectionSummary> longestCollections,
    List<Finding> findings,
    List<TimelineTotal> pausePhases,
    List<TimelineTotal> concurrentPhases,
    List<TimelineTotal> pauseCauses,
    TimelineDistribution pauseDistribution,
    List<TimelineTotal> safepoints,
    List<TimelinePeriod> periods,
    List<TimelinePause> longestPauses,
    List<TimelineClockStep> clockSteps,
    LiveSetTrend liveSetTrend) {
  /** Copies the lists, so that they cannot change. */
  public Timeline {
    restarts = List.copyOf(restarts);
    longestCollections = List.copyOf(longestCollections);
    findings = List.copyOf(findings);
    pausePhases = List.copyOf(pausePhases);
    concurrentPhases = List.copyOf(concurrentPhases);
    pauseCauses = List.copyOf(pauseCauses);
    safepoints = List.copyOf(safepoints);
    periods = List.copyOf(periods);
    longestPauses = List.copyOf(longestPauses);
    clockSteps = List.copyOf(clockSteps);
  }
}
