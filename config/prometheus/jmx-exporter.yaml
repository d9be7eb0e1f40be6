# Rules for the Prometheus JMX exporter.
#
# A pattern ends in \d so that -1, which means unknown, matches no rule and is left out.
# For that reason no rule may set "cache: true", which hides the value from the pattern.
includeObjectNames: ["gcphase:*"]
excludeObjectNameAttributes:
  "gcphase:type=GcPhase": [LastPhaseTimings]
rules:
  # Each phase, by its key
  - pattern: '^gcphase<type=Phase, name=([^>]+)><>Count: \d'
    name: gcphase_phase_runs_total
    type: COUNTER
    labels: {phase: $1}
    help: How often the phase has run.
  - pattern: '^gcphase<type=Phase, name=([^>]+)><>TotalMillis: \d'
    name: gcphase_phase_seconds_total
    type: COUNTER
    valueFactor: 0.001
    labels: {phase: $1}
    help: Time in the phase, its sub-phases included.
  - pattern: '^gcphase<type=Phase, name=([^>]+)><>LastMillis: \d'
    name: gcphase_phase_last_seconds
    type: GAUGE
    valueFactor: 0.001
    labels: {phase: $1}
    help: The phase's time in the last collection that had it.
  - pattern: '^gcphase<type=Phase, name=([^>]+)><>MaxMillis: \d'
    name: gcphase_phase_max_seconds
    type: GAUGE
    valueFactor: 0.001
    labels: {phase: $1}
    help: The phase's longest time in one collection.

  # Findings. The label holds only the code: a label that changed would restart an alert's "for".
  - pattern: '^gcphase<type=GcPhase, key=(\w+)><Findings>severity: INFO'
    name: gcphase_finding
    type: GAUGE
    value: 0
    labels: {code: $1}
    help: A finding's severity. 0 info, 1 warning, 2 critical.
  - pattern: '^gcphase<type=GcPhase, key=(\w+)><Findings>severity: WARNING'
    name: gcphase_finding
    type: GAUGE
    value: 1
    labels: {code: $1}
    help: A finding's severity. 0 info, 1 warning, 2 critical.
  - pattern: '^gcphase<type=GcPhase, key=(\w+)><Findings>severity: CRITICAL'
    name: gcphase_finding
    type: GAUGE
    value: 2
    labels: {code: $1}
    help: A finding's severity. 0 info, 1 warning, 2 critical.
  - pattern: '^gcphase<type=GcPhase, key=(\w+)><Findings>rank: \d'
    name: gcphase_finding_rank
    type: GAUGE
    labels: {code: $1}
    help: 1 for the most important finding. A cause ranks above its symptoms.
  - pattern: '^gcphase<type=GcPhase, key=(\w+)><Findings>sinceMillis: \d'
    name: gcphase_finding_since_seconds
    type: GAUGE
    valueFactor: 0.001
    labels: {code: $1}
    help: When its cause began, from the start of monitoring.
  - pattern: '^gcphase<type=GcPhase, key=(\w+)><Findings>raisedMillis: \d'
    name: gcphase_finding_raised_seconds
    type: GAUGE
    valueFactor: 0.001
    labels: {code: $1}
    help: When it first alerted, from the start of monitoring.
  - pattern: '^gcphase<type=GcPhase, key=(\w+)><Findings>episodeCount: \d'
    name: gcphase_finding_episodes
    type: GAUGE
    labels: {code: $1}
    help: How often it has started.
  - pattern: '^gcphase<type=GcPhase, key=(\w+)><Findings>lostMillis: \d'
    name: gcphase_finding_lost_seconds
    type: GAUGE
    valueFactor: 0.001
    labels: {code: $1}
    help: The time that the application lost to its cause, over all episodes.
  - pattern: '^gcphase<type=GcPhase, key=(\w+)><Findings>longestPauseMillis: \d'
    name: gcphase_finding_longest_pause_seconds
    type: GAUGE
    valueFactor: 0.001
    labels: {code: $1}
    help: The longest pause with its cause, over all episodes.
  - pattern: '^gcphase<type=GcPhase><>FindingSeverity: \d'
    name: gcphase_finding_severity
    type: GAUGE
    help: The worst finding's severity. 0 none or info, 1 warning, 2 critical.
  - pattern: '^gcphase<type=GcPhase><>FindingCount: \d'
    name: gcphase_findings
    type: GAUGE
    help: Findings that are warning or critical.

  # Now
  - pattern: '^gcphase<type=GcPhase><>StateCode: \d'
    name: gcphase_state
    type: GAUGE
    help: 0 idle, 1 minor, 2 major, 3 sharing, 4 other.
  - pattern: '^gcphase<type=GcPhase><>ElapsedMillis: \d'
    name: gcphase_current_elapsed_seconds
    type: GAUGE
    valueFactor: 0.001
    help: Time since the current work began.
  - pattern: '^gcphase<type=GcPhase><>CurrentPauseMillis: \d'
    name: gcphase_current_pause_seconds
    type: GAUGE
    valueFactor: 0.001
    help: How long the pause that is going on has lasted.
  - pattern: '^gcphase<type=GcPhase><>PercentComplete: \d'
    name: gcphase_current_progress_ratio
    type: GAUGE
    valueFactor: 0.01
    help: An estimate of how far the current work is.
  - pattern: '^gcphase<type=GcPhase><>RemainingMillis: \d'
    name: gcphase_current_remaining_seconds
    type: GAUGE
    valueFactor: 0.001
    help: An estimate of the time left.
  - pattern: '^gcphase<type=GcPhase><>Paused: '
    name: gcphase_paused
    type: GAUGE
    help: 1 while the application is stopped. Only serve can answer then.

  # Totals
  - pattern: '^gcphase<type=GcPhase><>CollectionCount: \d'
    name: gcphase_collections_total
    type: COUNTER
    help: Finished collections.
  - pattern: '^gcphase<type=GcPhase><>FullCollectionCount: \d'
    name: gcphase_full_collections_total
    type: COUNTER
    help: Collections of the whole heap in one pause.
  - pattern: '^gcphase<type=GcPhase><>PauseCount: \d'
    name: gcphase_pauses_total
    type: COUNTER
    help: GC pauses.
  - pattern: '^gcphase<type=GcPhase><>TotalPauseMillis: \d'
    name: gcphase_pause_seconds_total
    type: COUNTER
    valueFactor: 0.001
    help: Time in GC pauses.
  - pattern: '^gcphase<type=GcPhase><>LongestPauseMillis: \d'
    name: gcphase_pause_max_seconds
    type: GAUGE
    valueFactor: 0.001
    help: The longest pause since monitoring began.
  - pattern: '^gcphase<type=GcPhase><>TotalPauseUserMillis: \d'
    name: gcphase_pause_cpu_user_seconds_total
    type: COUNTER
    valueFactor: 0.001
    help: The process's user CPU time during pauses.
  - pattern: '^gcphase<type=GcPhase><>TotalPauseSystemMillis: \d'
    name: gcphase_pause_cpu_system_seconds_total
    type: COUNTER
    valueFactor: 0.001
    help: The process's kernel CPU time during pauses.
  - pattern: '^gcphase<type=GcPhase><>OtherSafepointCount: \d'
    name: gcphase_other_safepoints_total
    type: COUNTER
    help: Safepoints that were no GC pause.
  - pattern: '^gcphase<type=GcPhase><>TotalOtherSafepointMillis: \d'
    name: gcphase_other_safepoint_seconds_total
    type: COUNTER
    valueFactor: 0.001
    help: Time in safepoints that were no GC pause.
  - pattern: '^gcphase<type=GcPhase><>TotalCpuThrottledMillis: \d'
    name: gcphase_cpu_throttled_seconds_total
    type: COUNTER
    valueFactor: 0.001
    help: Time that the container was throttled, summed over processors.
  - pattern: '^gcphase<type=GcPhase><>TotalConcurrentMillis: \d'
    name: gcphase_concurrent_seconds_total
    type: COUNTER
    valueFactor: 0.001
    help: Wall time of concurrent cycles, less their pauses.

  # The recent window
  - pattern: '^gcphase<type=GcPhase><>RecentPauseMaxMillis: \d'
    name: gcphase_recent_pause_max_seconds
    type: GAUGE
    valueFactor: 0.001
    help: The longest pause in the window.
  - pattern: '^gcphase<type=GcPhase><>RecentPauseP50Millis: \d'
    name: gcphase_recent_pause_p50_seconds
    type: GAUGE
    valueFactor: 0.001
    help: The median pause in the window.
  - pattern: '^gcphase<type=GcPhase><>RecentPauseP99Millis: \d'
    name: gcphase_recent_pause_p99_seconds
    type: GAUGE
    valueFactor: 0.001
    help: The 99th percentile pause in the window.
  - pattern: '^gcphase<type=GcPhase><>RecentPausePercent: \d'
    name: gcphase_recent_pause_ratio
    type: GAUGE
    valueFactor: 0.01
    help: The share of the window spent in pauses.
  - pattern: '^gcphase<type=GcPhase><>RecentFullCollectionCount: \d'
    name: gcphase_recent_full_collections
    type: GAUGE
    help: Full collections in the window.
  - pattern: '^gcphase<type=GcPhase><>RecentTimeToSafepointMaxMillis: \d'
    name: gcphase_recent_time_to_safepoint_max_seconds
    type: GAUGE
    valueFactor: 0.001
    help: The longest wait for threads to stop in the window.

  # The last collection
  - pattern: '^gcphase<type=GcPhase><>LastGcId: \d'
    name: gcphase_last_collection_id
    type: GAUGE
    help: The last collection's number in the GC log.
  - pattern: '^gcphase<type=GcPhase><>LastDurationMillis: \d'
    name: gcphase_last_duration_seconds
    type: GAUGE
    valueFactor: 0.001
    help: The last collection's length, concurrent work included.
  - pattern: '^gcphase<type=GcPhase><>LastPauseMillis: \d'
    name: gcphase_last_pause_seconds
    type: GAUGE
    valueFactor: 0.001
    help: The sum of the last collection's pauses.
  - pattern: '^gcphase<type=GcPhase><>LastLongestPauseMillis: \d'
    name: gcphase_last_pause_max_seconds
    type: GAUGE
    valueFactor: 0.001
    help: The last collection's longest pause.
  - pattern: '^gcphase<type=GcPhase><>LastHeapBeforeBytes: \d'
    name: gcphase_last_heap_before_bytes
    type: GAUGE
    help: Heap in use before the last collection.
  - pattern: '^gcphase<type=GcPhase><>LastHeapAfterBytes: \d'
    name: gcphase_last_heap_after_bytes
    type: GAUGE
    help: Heap in use after the last collection.

  # G1's last young or mixed pause
  - pattern: '^gcphase<type=GcPhase><>LastHumongousTotal: \d'
    name: gcphase_last_humongous_objects
    type: GAUGE
    help: Humongous objects at the start of the pause.
  - pattern: '^gcphase<type=GcPhase><>LastHumongousCandidates: \d'
    name: gcphase_last_humongous_candidate_objects
    type: GAUGE
    help: Humongous objects considered for eager reclaim.
  - pattern: '^gcphase<type=GcPhase><>LastHumongousReclaimed: \d'
    name: gcphase_last_humongous_reclaimed_objects
    type: GAUGE
    help: Humongous objects that the pause reclaimed.
  - pattern: '^gcphase<type=GcPhase><>LastHumongousReclaimMillis: \d'
    name: gcphase_last_humongous_reclaim_seconds
    type: GAUGE
    valueFactor: 0.001
    help: Time that the pause spent on eager reclaim.
  - pattern: '^gcphase<type=GcPhase><>LastHumongousRegionsBefore: \d'
    name: gcphase_last_humongous_before_regions
    type: GAUGE
    help: Humongous regions before the pause.
  - pattern: '^gcphase<type=GcPhase><>LastHumongousRegionsAfter: \d'
    name: gcphase_last_humongous_after_regions
    type: GAUGE
    help: Humongous regions after the pause.
  - pattern: '^gcphase<type=GcPhase><>LastDirtyCards: \d'
    name: gcphase_last_dirty_cards
    type: GAUGE
    help: Dirty cards that the pause took over.
  - pattern: '^gcphase<type=GcPhase><>LastScannedCards: \d'
    name: gcphase_last_scanned_cards
    type: GAUGE
    help: Cards that the pause scanned for roots.
  - pattern: '^gcphase<type=GcPhase><>LastRedirtiedCards: \d'
    name: gcphase_last_redirtied_cards
    type: GAUGE
    help: Cards that the pause marked dirty again.

  # Humongous totals
  - pattern: '^gcphase<type=GcPhase><>TotalHumongousReclaimed: \d'
    name: gcphase_humongous_reclaimed_objects_total
    type: COUNTER
    help: Humongous objects reclaimed by young and mixed pauses.
  - pattern: '^gcphase<type=GcPhase><>TotalHumongousReclaimedBytes: \d'
    name: gcphase_humongous_reclaimed_bytes_total
    type: COUNTER
    help: Whole regions freed by eager reclaim.
  - pattern: '^gcphase<type=GcPhase><>HumongousTriggeredCollectionCount: \d'
    name: gcphase_humongous_triggered_collections_total
    type: COUNTER
    help: Pauses that a humongous allocation caused.

  # Concurrent marking
  - pattern: '^gcphase<type=GcPhase><>ConcurrentMarkCount: \d'
    name: gcphase_marks_total
    type: COUNTER
    help: Completed concurrent markings.
  - pattern: '^gcphase<type=GcPhase><>ConcurrentMarkAbortCount: \d'
    name: gcphase_mark_aborts_total
    type: COUNTER
    help: Concurrent markings that were given up.
  - pattern: '^gcphase<type=GcPhase><>LastConcurrentMarkMillis: \d'
    name: gcphase_last_mark_seconds
    type: GAUGE
    valueFactor: 0.001
    help: Wall time of the last completed marking.
  - pattern: '^gcphase<type=GcPhase><>LastConcurrentMarkWorkers: \d'
    name: gcphase_last_mark_workers
    type: GAUGE
    help: Threads that did the last completed marking.
  - pattern: '^gcphase<type=GcPhase><>LastConcurrentMarkTracedBytes: \d'
    name: gcphase_last_mark_traced_bytes
    type: GAUGE
    help: Bytes that the last marking traced (OpenJ9).
  - pattern: '^gcphase<type=GcPhase><>LastConcurrentMarkTargetBytes: \d'
    name: gcphase_last_mark_target_bytes
    type: GAUGE
    help: Bytes that the last marking planned to trace (OpenJ9).
  - pattern: '^gcphase<type=GcPhase><>LastConcurrentMarkCardsCleaned: \d'
    name: gcphase_last_mark_cleaned_cards
    type: GAUGE
    help: Cards that the last marking cleaned (OpenJ9).

  # Trouble
  - pattern: '^gcphase<type=GcPhase><>EvacuationFailureCount: \d'
    name: gcphase_evacuation_failures_total
    type: COUNTER
    help: Pauses that ran out of space to copy live objects to.
  - pattern: '^gcphase<type=GcPhase><>PinnedEvacuationFailureCount: \d'
    name: gcphase_pinned_evacuation_failures_total
    type: COUNTER
    help: G1 pauses that left pinned objects in place, which is routine.
  - pattern: '^gcphase<type=GcPhase><>DegeneratedCollectionCount: \d'
    name: gcphase_degenerated_collections_total
    type: COUNTER
    help: Shenandoah collections that were finished in a pause.
  - pattern: '^gcphase<type=GcPhase><>AllocationStallCount: \d'
    name: gcphase_allocation_stalls_total
    type: COUNTER
    help: Times that a thread waited for ZGC to free memory.
  - pattern: '^gcphase<type=GcPhase><>TotalAllocationStallMillis: \d'
    name: gcphase_allocation_stall_seconds_total
    type: COUNTER
    valueFactor: 0.001
    help: Time that threads waited for ZGC to free memory.

  # Memory
  - pattern: '^gcphase<type=GcPhase><>HeapMaxBytes: \d'
    name: gcphase_heap_max_bytes
    type: GAUGE
    help: The size that the heap can grow to.
  - pattern: '^gcphase<type=GcPhase><>HeapCommittedBytes: \d'
    name: gcphase_heap_committed_bytes
    type: GAUGE
    help: The size of the heap after the last collection.
  - pattern: '^gcphase<type=GcPhase><>MetaspaceUsedBytes: \d'
    name: gcphase_metaspace_used_bytes
    type: GAUGE
    help: Class metadata in use.
  - pattern: '^gcphase<type=GcPhase><>TotalAllocatedBytes: \d'
    name: gcphase_allocated_bytes_total
    type: COUNTER
    help: An estimate of the bytes allocated up to the last collection.
  - pattern: '^gcphase<type=GcPhase><>TotalPromotedBytes: \d'
    name: gcphase_promoted_bytes_total
    type: COUNTER
    help: An estimate of the bytes promoted.
  - pattern: '^gcphase<type=GcPhase><>LiveSetBytes: \d'
    name: gcphase_live_set_bytes
    type: GAUGE
    help: An upper estimate of live data.
  - pattern: '^gcphase<type=GcPhase><>LiveSetGrowthBytesPerHour: \d'
    name: gcphase_live_set_growth_bytes_per_second
    type: GAUGE
    valueFactor: 0.0002777777777777778
    help: An estimate of how fast the live set is rising.
  - pattern: '^gcphase<type=GcPhase><>HeapFullInMillis: \d'
    name: gcphase_heap_full_in_seconds
    type: GAUGE
    valueFactor: 0.001
    help: An estimate of the time until the rising live set fills the heap.

  # Earlier lives of this service
  - pattern: '^gcphase<type=GcPhase><>LastEnding: ([A-Z_]+):'
    name: gcphase_last_ending
    type: GAUGE
    value: 1
    labels: {kind: $1}
    help: Always 1, with how the previous life ended as a label.
  - pattern: '^gcphase<type=GcPhase><>FullHeapEndingCount: \d'
    name: gcphase_full_heap_endings_total
    type: COUNTER
    help: Earlier lives that ended with a full heap.
  - pattern: '^gcphase<type=GcPhase><>MillisSinceFullHeapEnding: \d'
    name: gcphase_since_full_heap_ending_seconds
    type: GAUGE
    valueFactor: 0.001
    help: Time since an earlier life last ended with a full heap.

  # The monitor
  - pattern: '^gcphase<type=GcPhase><>CurrentPhase: The JVM (is down|has ended)'
    name: gcphase_target_up
    type: GAUGE
    value: 0
    help: 1 while the JVM runs. serve also answers when it does not.
  - pattern: '^gcphase<type=GcPhase><>CurrentPhase: '
    name: gcphase_target_up
    type: GAUGE
    value: 1
    help: 1 while the JVM runs. serve also answers when it does not.
  - pattern: '^gcphase<type=GcPhase><>CpuLimit: \d'
    name: gcphase_cpu_limit_processors
    type: GAUGE
    help: The container's CPU quota.
  - pattern: '^gcphase<type=GcPhase><>LostEventCount: \d'
    name: gcphase_lost_events_total
    type: COUNTER
    help: GC events that were lost, or recorded without their phases.
  - pattern: '^gcphase<type=GcPhase><>Status: DEGRADED'
    name: gcphase_degraded
    type: GAUGE
    value: 1
    help: 1 while Status starts with DEGRADED.
  - pattern: '^gcphase<type=GcPhase><>Status: OK'
    name: gcphase_degraded
    type: GAUGE
    value: 0
    help: 1 while Status starts with DEGRADED.
  - pattern: '^gcphase<type=GcPhase><>Collector: (.+)'
    name: gcphase_collector
    type: GAUGE
    value: 1
    labels: {collector: $1}
    help: Always 1, with the collector's name as a label.
