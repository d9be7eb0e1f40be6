package io.github.gcphase;

import java.util.List;
import java.util.Map;

/**
 * What the garbage collector is doing, how far along it is, and where its time went.
 *
 * <p>Each member's {@link Description} is its contract, and is what JMX clients show. No getter
 * returns null or NaN, or throws. What the JVM did not report is -1, or empty text. Times are
 * milliseconds rounded to the microsecond. Totals count from the start of monitoring and never
 * fall, and no read resets anything. A read is up to date with the GC log, which is read unless
 * {@code Detail} is OFF. One {@code getAttributes} call sees one snapshot.
 *
 * <p>This interface is for proxies, not for implementing: later releases add members.
 */
public interface GcPhaseMXBean {
  /** The name that the bean is registered under. */
  String OBJECT_NAME = "gcphase:type=GcPhase";

  /**
   * Type of the notification sent when a collection ends. Its user data: gcId, kind, cause,
   * durationMillis, pauseMillis, longestPauseMillis, heapBeforeBytes, heapAfterBytes and
   * humongousReclaimed.
   */
  String COLLECTION_END = "gcphase.collection.end";

  /**
   * Type of the notification sent when {@code State} or {@code Paused} changes. Its user data:
   * state, stateCode, paused, previousState, phase and cause.
   */
  String STATE_CHANGE = "gcphase.state.change";

  /**
   * Type of the notification sent after a pause that reached the pause threshold. Its user data:
   * gcId, name, cause, pauseMillis and thresholdMillis.
   */
  String LONG_PAUSE = "gcphase.pause.long";

  /**
   * Type of the notification sent when a finding starts, changes its severity or suspects, or
   * clears. Its user data: change (STARTED, CHANGED or CLEARED), code, severity, summary, advice,
   * suspects, sinceMillis and untilMillis.
   */
  String FINDING = "gcphase.finding";

  /** What the operations that record with JFR cost, as their descriptions say. */
  String JFR_COST =
      "On JDK 21 and older, unless gcphase was loaded with -javaagent, JFR's first start discards nearly all compiled code, so the JVM is slow until it has compiled it again.";

  // Findings

  @Description(
      "What is wrong, by code. A row has rank (1 is the most important), code, severity (INFO, WARNING or CRITICAL), summary, advice, suspects (the code that a sample found), episodeCount, lostMillis and longestPauseMillis over all episodes, and from the start of monitoring sinceMillis (the cause began), raisedMillis (it first alerted), lastStopMillis (for lost time, its last stop ended) and untilMillis (it cleared; -1 while it lasts).")
  Map<String, Finding> getFindings();

  @Description(
      value = "How many findings are WARNING or CRITICAL now. A gauge: it falls when one clears.",
      unit = "findings")
  long getFindingCount();

  @Description("The severity of the worst finding: 0 none or INFO, 1 WARNING, 2 CRITICAL.")
  int getFindingSeverity();

  @Description(
      "The codes of the WARNING and CRITICAL findings, most important first, joined by commas.")
  String getFindingCodes();

  @Description(
      "The most important WARNING or CRITICAL finding on one line, with its advice. Empty if none.")
  String getTopFinding();

  // Now

  @Description("What the collector is doing now: IDLE, MINOR, MAJOR, SHARING or OTHER.")
  GcState getState();

  @Description("State as a number: 0 IDLE, 1 MINOR, 2 MAJOR, 3 SHARING, 4 OTHER.")
  int getStateCode();

  @Description("Whether the application is stopped now. Only serve can answer during a pause.")
  boolean isPaused();

  @Description("The innermost phase that is running now. Empty when idle.")
  String getCurrentPhase();

  @Description("Why the current collection runs. Empty when idle or unknown.")
  String getCurrentCause();

  @Description(value = "Time since the current work began. 0 when idle.", unit = "ms")
  double getElapsedMillis();

  @Description(
      value = "How long the pause that is going on has lasted. 0 while the application runs.",
      unit = "ms")
  double getCurrentPauseMillis();

  @Description(
      value =
          "An estimate of how far the current work is. 0 when idle; it never falls and stays under 100.",
      unit = "percent")
  double getPercentComplete();

  @Description(
      value = "An estimate of the time left. 0 when idle, -1 with nothing to estimate from.",
      unit = "ms")
  double getRemainingMillis();

  // Totals since monitoring began

  @Description(
      value =
          "Finished collections. A concurrent cycle is one. Under Shenandoah, a cancelled cycle and the degenerated pause after it are two, and each stretch of old marking is one.",
      unit = "collections")
  long getCollectionCount();

  @Description(value = "Finished collections of the whole heap in one pause.", unit = "collections")
  long getFullCollectionCount();

  @Description(
      value =
          "GC pauses, those inside concurrent cycles included. Without the GC log, G1's Remark and Cleanup are missed before JDK 20.",
      unit = "pauses")
  long getPauseCount();

  @Description(
      value =
          "The sum of all GC pauses. Without the GC log each is in whole milliseconds, and ZGC's are not timed.",
      unit = "ms")
  double getTotalPauseMillis();

  @Description(value = "The longest GC pause.", unit = "ms")
  double getLongestPauseMillis();

  @Description(
      value =
          "The process's user CPU time during GC pauses. HotSpot reports each pause's to 10 ms. For G1, Parallel and Serial. Needs the GC log.",
      unit = "ms")
  double getTotalPauseUserMillis();

  @Description(
      value =
          "The process's kernel CPU time during GC pauses. HotSpot reports each pause's to 10 ms. For G1, Parallel and Serial. Needs the GC log.",
      unit = "ms")
  double getTotalPauseSystemMillis();

  @Description(
      value = "Safepoints that were no GC pause, such as thread dumps. Needs the GC log.",
      unit = "safepoints")
  long getOtherSafepointCount();

  @Description(
      value =
          "Time that safepoints other than GC pauses stopped the application. Needs the GC log.",
      unit = "ms")
  double getTotalOtherSafepointMillis();

  @Description(
      value =
          "Time that the container was throttled for using up its CPU quota, summed over processors. For Linux.",
      unit = "ms")
  double getTotalCpuThrottledMillis();

  @Description(
      value =
          "Wall time of the finished concurrent cycles, less their own pauses. Needs the GC log, except under ZGC and Shenandoah.",
      unit = "ms")
  double getTotalConcurrentMillis();

  // The recent window

  @Description(
      value =
          "The longest pause in the recent window, whose length is the option window. 0 with no pause.",
      unit = "ms")
  double getRecentPauseMaxMillis();

  @Description(
      value = "The median pause in the recent window, to within 1%. 0 with no pause.",
      unit = "ms")
  double getRecentPauseP50Millis();

  @Description(
      value = "The 99th percentile pause in the recent window, to within 1%. 0 with no pause.",
      unit = "ms")
  double getRecentPauseP99Millis();

  @Description(
      value = "The share of the recent window that was spent in GC pauses.",
      unit = "percent")
  double getRecentPausePercent();

  @Description(value = "Full collections in the recent window.", unit = "collections")
  long getRecentFullCollectionCount();

  @Description(
      value =
          "The longest wait for threads to stop in the recent window. Pause times do not include it. Needs the GC log.",
      unit = "ms")
  double getRecentTimeToSafepointMaxMillis();

  // The last finished collection

  @Description("The GC(n) number of the last collection in the JVM's log. Needs the GC log.")
  long getLastGcId();

  @Description(
      "The kind of the last collection. One pause: YOUNG, MIXED (also some of G1's old regions; YOUNG without the GC log), FULL, or PAUSE if the type is unknown. G1's marking: CONCURRENT_MARK, or CONCURRENT_UNDO if eager reclaim made it unnecessary. ZGC and Shenandoah: CYCLE, or if generational MINOR_CYCLE and MAJOR_CYCLE. Shenandoah finishing in a pause: DEGENERATED and DEGENERATED_MINOR.")
  String getLastKind();

  @Description("Why the last collection ran, in the JVM's words.")
  String getLastCause();

  @Description(
      value =
          "The last collection's length, concurrent work included. For a CYCLE it is the sum of the top phases.",
      unit = "ms")
  double getLastDurationMillis();

  @Description(value = "The sum of the last collection's pauses.", unit = "ms")
  double getLastPauseMillis();

  @Description(value = "The longest of the last collection's pauses.", unit = "ms")
  double getLastLongestPauseMillis();

  @Description(
      value =
          "Heap in use before the last collection. HotSpot's log rounds it down to whole MiB. G1's marking has none.",
      unit = "bytes")
  long getLastHeapBeforeBytes();

  @Description(
      value =
          "Heap in use after the last collection. HotSpot's log rounds it down to whole MiB. G1's marking has none.",
      unit = "bytes")
  long getLastHeapAfterBytes();

  @Description(
      "The last collection's phases by key, each parent before its children. A key is the kind and the JVM's phase names, less anything in brackets, in [a-z0-9_] and joined by dots: young.evacuate_collection_set.object_copy. A row has key, order, name, abbreviation, type (PAUSE or CONCURRENT), level, count, millis, workers, workerMinMillis, workerAvgMillis and workerMaxMillis. A repeated phase appears once, with its times summed. Where the JVM logs only the workers' times, millis is their average. G1 rounds sub-phases to 0.1 or 0.01 ms. Needs the GC log.")
  Map<String, PhaseTiming> getLastPhaseTimings();

  // Humongous objects, at G1's last young or mixed pause

  @Description(
      value =
          "Humongous objects at the start of G1's last young or mixed pause. With no candidate the JVM logs no count, so it is -1 unless there are no humongous regions. JDK 11 logs the counts of objects only at gc+phases=trace. Needs Detail FULL.",
      unit = "objects")
  long getLastHumongousTotal();

  @Description(
      value =
          "Humongous objects that G1's last young or mixed pause considered for eager reclaim. Needs Detail FULL.",
      unit = "objects")
  long getLastHumongousCandidates();

  @Description(
      value = "Humongous objects that G1's last young or mixed pause reclaimed. Needs Detail FULL.",
      unit = "objects")
  long getLastHumongousReclaimed();

  @Description(
      value = "Time that G1's last young or mixed pause spent on eager reclaim. Needs Detail FULL.",
      unit = "ms")
  double getLastHumongousReclaimMillis();

  @Description(
      value = "Humongous regions before G1's last young or mixed pause. Needs the GC log.",
      unit = "regions")
  long getLastHumongousRegionsBefore();

  @Description(
      value = "Humongous regions after G1's last young or mixed pause. Needs the GC log.",
      unit = "regions")
  long getLastHumongousRegionsAfter();

  @Description(
      value = "Humongous objects reclaimed by all young and mixed pauses. Needs Detail FULL.",
      unit = "objects")
  long getTotalHumongousReclaimed();

  @Description(
      value =
          "Whole regions freed by eager reclaim in all young and mixed pauses. Needs the GC log.",
      unit = "bytes")
  long getTotalHumongousReclaimedBytes();

  @Description(value = "Pauses that a humongous allocation caused.", unit = "collections")
  long getHumongousTriggeredCollectionCount();

  // Concurrent marking of the old generation or the whole heap

  @Description(
      value =
          "Completed concurrent markings of the old generation or the whole heap. For G1, ZGC, Shenandoah and OpenJ9; young cycles do not count. Needs the GC log.",
      unit = "marks")
  long getConcurrentMarkCount();

  @Description(value = "Concurrent markings that were aborted. Needs the GC log.", unit = "marks")
  long getConcurrentMarkAbortCount();

  @Description(
      value = "Wall time of the last completed marking phase. Needs the GC log.",
      unit = "ms")
  double getLastConcurrentMarkMillis();

  @Description("What started the last completed marking. Needs the GC log.")
  String getLastConcurrentMarkCause();

  @Description(
      value = "Threads that did the last completed marking. For HotSpot. Needs the GC log.",
      unit = "threads")
  long getLastConcurrentMarkWorkers();

  @Description(
      value = "Bytes traced by the last completed marking. For OpenJ9. Needs the GC log.",
      unit = "bytes")
  long getLastConcurrentMarkTracedBytes();

  @Description(
      value =
          "Bytes that the last completed marking planned to trace. For OpenJ9. Needs the GC log.",
      unit = "bytes")
  long getLastConcurrentMarkTargetBytes();

  @Description(
      value = "Cards cleaned by the last completed marking. For OpenJ9. Needs the GC log.",
      unit = "cards")
  long getLastConcurrentMarkCardsCleaned();

  // Cards, at G1's last young or mixed pause

  @Description(
      value =
          "Dirty cards that G1's last young or mixed pause took from its log buffers and hot card cache. Needs Detail FULL.",
      unit = "cards")
  long getLastDirtyCards();

  @Description(
      value = "Cards that G1's last young or mixed pause scanned for roots. Needs Detail FULL.",
      unit = "cards")
  long getLastScannedCards();

  @Description(
      value = "Cards that G1's last young or mixed pause marked dirty again. Needs Detail FULL.",
      unit = "cards")
  long getLastRedirtiedCards();

  // Trouble

  @Description(
      value =
          "Pauses that ran out of space to copy live objects to. For G1, Parallel, Serial and OpenJ9. Needs the GC log.",
      unit = "collections")
  long getEvacuationFailureCount();

  @Description(
      value =
          "G1 pauses that left objects in place because native code had pinned them. This is routine. From JDK 22. Needs the GC log.",
      unit = "collections")
  long getPinnedEvacuationFailureCount();

  @Description(
      value =
          "Shenandoah cycles that ran out of memory and were finished in a pause. One that becomes a full collection counts as both.",
      unit = "collections")
  long getDegeneratedCollectionCount();

  @Description(
      value = "Times that a thread waited for ZGC to free memory. Needs the GC log.",
      unit = "stalls")
  long getAllocationStallCount();

  @Description(
      value =
          "Time that threads waited for ZGC to free memory, summed over all threads. Needs the GC log.",
      unit = "ms")
  double getTotalAllocationStallMillis();

  // Memory

  @Description(value = "The size that the heap can grow to.", unit = "bytes")
  long getHeapMaxBytes();

  @Description(value = "The size of the heap after the last collection.", unit = "bytes")
  long getHeapCommittedBytes();

  @Description(
      value = "Class metadata in use after the last collection that reported it.",
      unit = "bytes")
  long getMetaspaceUsedBytes();

  @Description(
      value =
          "An estimate of the bytes allocated up to the last collection, from heap sizes. Not for Shenandoah. ZGC and OpenJ9 need the GC log. ZGC counts whole pages, so in a small heap it can be twice the objects' size.",
      unit = "bytes")
  long getTotalAllocatedBytes();

  @Description(
      value =
          "An estimate of the bytes promoted: the old generation's growth in young, not mixed, collections. For G1, Parallel and Serial, and with the GC log for generational ZGC and gencon.",
      unit = "bytes")
  long getTotalPromotedBytes();

  @Description(
      value =
          "An upper estimate of live data: heap in use after the last collection of the old generation. Under G1 it also follows each young pause until the first marking, and the one after each marking. Under ZGC it is what marking found.",
      unit = "bytes")
  long getLiveSetBytes();

  @Description(
      value = "An estimate of how fast the live set is rising. -1 when unknown or not rising.",
      unit = "bytes per hour")
  long getLiveSetGrowthBytesPerHour();

  @Description(
      value =
          "An estimate of the time until the rising live set fills the heap. -1 when unknown or not rising.",
      unit = "ms")
  double getHeapFullInMillis();

  // Earlier lives of this service

  @Description(
      "How the previous life of this service ended: a sentence that starts with EXIT, FULL_HEAP, NO_WARNING, MONITOR_STOPPED or UNKNOWN. Empty if none is known. Needs the option record, or serve.")
  String getLastEnding();

  @Description(
      value =
          "Earlier lives of this service that ended with a full heap. Needs the option record, or serve.",
      unit = "lives")
  long getFullHeapEndingCount();

  @Description(
      value = "Time since an earlier life last ended with a full heap. -1 if none is known.",
      unit = "ms")
  long getMillisSinceFullHeapEnding();

  // The monitor

  @Description("The collector, such as G1, Parallel, Serial, ZGC or Shenandoah.")
  String getCollector();

  @Description(value = "The container's CPU quota. -1 with no quota.", unit = "processors")
  double getCpuLimit();

  @Description("The GC and memory flags that are not at their default, separated by spaces.")
  String getGcFlags();

  @Description(
      "How much is read: OFF (notifications only; totals that need the GC log stop), BASIC (the GC log's top phases) or FULL. Writable.")
  Detail getDetail();

  @Description("Starts with OK or DEGRADED, then says which sources work and why one does not.")
  String getStatus();

  @Description(
      value = "GC events that were lost, or recorded without their phases. 0 on a healthy monitor.",
      unit = "events")
  long getLostEventCount();

  /** Changes the detail at once. Pauses are still counted exactly once. */
  void setDetail(Detail detail);

  // Operations

  @Description("All findings as text. On a healthy JVM: what was checked, and what could not be.")
  String diagnose();

  @Description(
      "Says so if starting JFR would discard this JVM's compiled code, and is otherwise empty. It starts nothing.")
  String samplingCost();

  @Description(
      "Starts to record with JFR which objects stay alive, and returns at once. leakSuspects gives the result, which is also taken at the end. "
          + JFR_COST)
  String startLeakSampling(
      @Description(value = "When it ends by itself, from 1 to 604800 (a week).", unit = "s")
          long seconds);

  @Description("Takes a last result as leakSuspects does, and ends leak sampling early.")
  String stopLeakSampling();

  @Description(
      "The sites, types and holders of what leaks, most likely first, while leak sampling runs and afterwards. If objects accumulate, finding their holder stops the JVM, for less than pauseThreshold.")
  String leakSuspects();

  @Description(
      "Takes a class histogram, and returns the classes that grew since the previous call. For a JVM whose JFR gives no leak samples. Each call stops the JVM for a full collection.")
  String compareClassHistograms();

  @Description(
      "Records with JFR where objects are allocated, and returns the sites by bytes. " + JFR_COST)
  String sampleAllocationSites(
      @Description(
              value = "How long to record, from 1 to 60. The call blocks for that long.",
              unit = "s")
          int seconds);

  @Description(
      "Records with JFR where humongous objects are allocated, and returns the sites by bytes. "
          + JFR_COST)
  String sampleHumongousSites(
      @Description(
              value = "How long to record, from 1 to 60. The call blocks for that long.",
              unit = "s")
          int seconds);

  @Description(
      "Records with JFR who calls System.gc(), and returns the callers. From JDK 17. " + JFR_COST)
  String sampleExplicitGcCallers(
      @Description(
              value = "How long to record, from 1 to 60. The call blocks for that long.",
              unit = "s")
          int seconds);

  @Description(
      "Pauses, heap sizes and findings since monitoring began, in buckets that keep every spike.")
  Timeline timeline();

  @Description("The last collection's phase tree as indented text.")
  String describeLast();

  @Description("The phase tree of the collection with the longest pause, as indented text.")
  String describeLongest();

  @Description(
      "The latest collections with their phases, newest first. A live monitor keeps 100, and a replay 1,000.")
  List<CollectionSummary> recentCollections(
      @Description("The most collections to return.") int limit);
}
