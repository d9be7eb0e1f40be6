# How to use this template: docs/clients.md.
# It uses no YAML aliases, of which Zabbix's importer allows only 128. Numbers are FLOAT, because
# an unsigned item cannot hold -1.
zabbix_export:
  version: '6.0'
  groups:
    - uuid: a571c0d144b14fd4a87a9d9b2aa9fcd6
      name: Templates/Applications
  templates:
    - uuid: 2c24ceee50494477adb323d57ab355a6
      template: gcphase by JMX
      name: gcphase by JMX
      description: |
        Garbage collection in a JVM that runs the gcphase agent, or that "gcphase serve" watches.
        The host needs a JMX interface. A value of -1 means that the JVM did not report it.
      groups:
        - name: Templates/Applications
      tags:
        - {tag: class, value: software}
        - {tag: target, value: jvm}
      macros:
        - macro: '{$GCPHASE.USER}'
          description: The JMX user, if the connector asks for one.
        - macro: '{$GCPHASE.PASSWORD}'
          type: SECRET_TEXT
          description: The password of that user.
        - macro: '{$GCPHASE.MANUAL}'
          value: docs/alerts.md
          description: The address of your copy of this page of the manual. A finding's problem links to it.
        - macro: '{$GCPHASE.INTERVAL}'
          value: '30s'
          description: How often the main bean is read. Keep it under the monitor's window and under half of the hold time.
        - macro: '{$GCPHASE.NODATA}'
          value: '3m'
          description: How long the JVM may give no answer. At least 30s.
        - macro: '{$GCPHASE.HOLD}'
          value: '10m'
          description: A problem that a counter raised ends when the counter has stood still for this long.
        - macro: '{$GCPHASE.ENDING.HOLD}'
          value: '15m'
          description: How long an ending with a full heap stays a problem.
        - macro: '{$GCPHASE.PAUSE.WARN}'
          value: '500'
          description: A longer pause is a warning, in ms.
        - macro: '{$GCPHASE.PAUSE.HIGH}'
          value: '2000'
          description: A longer pause is of high severity, in ms.
        - macro: '{$GCPHASE.PAUSE.NOW}'
          value: '5000'
          description: A pause that is going on is a problem once it has lasted longer than this, in ms.
        - macro: '{$GCPHASE.PAUSED.PERCENT}'
          value: '10'
          description: The share of the monitor's window that may be spent in pauses.
        - macro: '{$GCPHASE.SAFEPOINT}'
          value: '200'
          description: The longest time to safepoint that is tolerated, in ms.
        - macro: '{$GCPHASE.FULL.COLLECTIONS}'
          value: '-1'
          description: Full collections tolerated in the monitor's window. -1 is no limit.
        - macro: '{$GCPHASE.EVACUATION.FAILURES}'
          value: '-1'
          description: Evacuation failures tolerated between two polls. -1 is no limit.
        - macro: '{$GCPHASE.MARK.ABORTS}'
          value: '-1'
          description: Aborted markings tolerated between two polls. -1 is no limit.
        - macro: '{$GCPHASE.ALLOCATION.STALLS}'
          value: '-1'
          description: Allocation stalls tolerated between two polls. -1 is no limit.
        - macro: '{$GCPHASE.DEGENERATED}'
          value: '-1'
          description: Degenerated collections tolerated between two polls. -1 is no limit.
        - macro: '{$GCPHASE.LOST.EVENTS}'
          value: '0'
          description: Lost events tolerated between two polls.
        - macro: '{$GCPHASE.HUMONGOUS.PER.MINUTE}'
          value: '-1'
          description: Humongous-triggered collections tolerated per minute, averaged over the hold time. -1 is no limit.
        - macro: '{$GCPHASE.PHASE.INTERVAL}'
          value: '1m'
          description: How often each discovered phase is read.
        - macro: '{$GCPHASE.PHASE.DISCOVERY}'
          value: '15m'
          description: How often new phases are looked for.
        - macro: '{$GCPHASE.PHASE.DEPTH}'
          value: '1'
          description: Phases are discovered down to this level. 0 is the collection itself.
        - macro: '{$GCPHASE.PHASE.ALSO}'
          value: '\.(object_copy|ext_root_scanning|scan_heap_roots|pause_remark)$'
          description: Keys that are discovered at any depth.
        - macro: '{$GCPHASE.PHASE.NEVER}'
          value: '^$'
          description: Keys that are never discovered.
      valuemaps:
        - uuid: 21c6d67605214ebabdc55eec3701d088
          name: gcphase state
          mappings:
            - {value: '0', newvalue: IDLE}
            - {value: '1', newvalue: MINOR}
            - {value: '2', newvalue: MAJOR}
            - {value: '3', newvalue: SHARING}
            - {value: '4', newvalue: OTHER}
        - uuid: 12f7b975899b4d658c40afed05fd611d
          name: gcphase paused
          mappings:
            - {value: '0', newvalue: running}
            - {value: '1', newvalue: paused}
        - uuid: 96a094b636824496a1c8cd33809f5a04
          name: gcphase unknown
          mappings:
            - {value: '-1', newvalue: unknown}
      items:
        # The only request for the main bean. Every other item takes its value from this one.
        - uuid: f3dd3c2f3aa54816a86cac6688a37d46
          name: 'GC: Read the bean'
          key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'
          type: JMX
          jmx_endpoint: 'service:jmx:rmi:///jndi/rmi://{HOST.CONN}:{HOST.PORT}/jmxrmi'
          username: '{$GCPHASE.USER}'
          password: '{$GCPHASE.PASSWORD}'
          delay: '{$GCPHASE.INTERVAL}'
          history: '0'
          trends: '0'
          value_type: TEXT
          description: Every attribute by name. Empty when the JVM has no gcphase bean.
          tags: [{tag: component, value: raw}]
          preprocessing:
            - type: JAVASCRIPT
              parameters:
                - |
                  var bean = {};
                  JSON.parse(value).forEach(function (attribute) {
                    bean[attribute.name] = attribute.value;
                  });
                  delete bean.LastPhaseTimings;
                  // The gateway gives a table as rows of key and value.
                  var rows = typeof bean.Findings === 'string' ? JSON.parse(bean.Findings) : bean.Findings;
                  if (rows) {
                    bean.Findings = rows.map(function (row) { return row.value; });
                  }
                  // While serve has no JVM, the other items keep their values, and so their problems.
                  if (/^DEGRADED: the JVM (is down|has ended)/.test(bean.Status)) {
                    bean = {
                      Status: bean.Status,
                      LastEnding: bean.LastEnding,
                      FullHeapEndingCount: bean.FullHeapEndingCount,
                      MillisSinceFullHeapEnding: bean.MillisSinceFullHeapEnding
                    };
                  }
                  return JSON.stringify(bean);
        - uuid: a396cfbfd56044419328202910c60e4b
          name: 'GC: Elapsed'
          key: gcphase[ElapsedMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Time since the current collection, safepoint or scope began. 0 when idle.
          tags: [{tag: component, value: now}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.ElapsedMillis], error_handler: DISCARD_VALUE}]
        - uuid: b754e8e8da0542868f07aadb5e018758
          name: 'GC: Current pause'
          key: gcphase[CurrentPauseMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: How long the pause that is going on has lasted. 0 while the application runs.
          tags: [{tag: component, value: now}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.CurrentPauseMillis], error_handler: DISCARD_VALUE}]
        - uuid: 3c06bae013204f698ee2dd6afd78fa8d
          name: 'GC: State code'
          key: gcphase[StateCode]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          description: 0 IDLE, 1 MINOR, 2 MAJOR, 3 SHARING, 4 OTHER.
          tags: [{tag: component, value: now}]
          valuemap: {name: gcphase state}
          preprocessing: [{type: JSONPATH, parameters: [$.StateCode], error_handler: DISCARD_VALUE}]
        - uuid: 97e0a879043b4415975337e1d43e270d
          name: 'GC: State'
          key: gcphase[State]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: CHAR
          description: What the collector is doing now.
          tags: [{tag: component, value: now}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.State], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 943680cf85474995aa5284711d3b9811
          name: 'GC: Paused'
          key: gcphase[Paused]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          description: Whether the application is stopped now. Only serve can answer during a pause.
          tags: [{tag: component, value: now}]
          valuemap: {name: gcphase paused}
          preprocessing:
            - {type: JSONPATH, parameters: [$.Paused], error_handler: DISCARD_VALUE}
            - {type: BOOL_TO_DECIMAL, parameters: ['']}
        - uuid: 0aa01f632b1b43b2b373931157d3e1b6
          name: 'GC: Current phase'
          key: gcphase[CurrentPhase]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: CHAR
          description: The innermost running phase. Empty when idle.
          tags: [{tag: component, value: now}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.CurrentPhase], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: f642a1428c8d4c5fb0859c5c5e7a6690
          name: 'GC: Current cause'
          key: gcphase[CurrentCause]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: CHAR
          description: Why the current collection runs. Empty when idle or unknown.
          tags: [{tag: component, value: now}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.CurrentCause], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 72415878f09e47488bd794ad80f9d640
          name: 'GC: Percent complete (estimate)'
          key: gcphase[PercentComplete]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: How far the current work is. 0 when idle.
          tags: [{tag: component, value: now}]
          units: '%'
          preprocessing: [{type: JSONPATH, parameters: [$.PercentComplete], error_handler: DISCARD_VALUE}]
        - uuid: 5a9f8c93ecc444119b7a7fe36e8e4f67
          name: 'GC: Remaining (estimate)'
          key: gcphase[RemainingMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Time left for the current work. 0 when idle.
          tags: [{tag: component, value: now}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.RemainingMillis], error_handler: DISCARD_VALUE}]
        - uuid: 80f281a2e8c943ca8c6a009b83fc1374
          name: 'GC: Collections'
          key: gcphase[CollectionCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Finished collections. A concurrent cycle is one.
          tags: [{tag: component, value: totals}]
          preprocessing: [{type: JSONPATH, parameters: [$.CollectionCount], error_handler: DISCARD_VALUE}]
        - uuid: ee9cbeb897e14fcfa603a9d0a4471829
          name: 'GC: Full collections'
          key: gcphase[FullCollectionCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Collections of the whole heap in one pause.
          tags: [{tag: component, value: totals}]
          preprocessing: [{type: JSONPATH, parameters: [$.FullCollectionCount], error_handler: DISCARD_VALUE}]
        - uuid: 848b9a644261455f9f58855daa624f30
          name: 'GC: Pauses'
          key: gcphase[PauseCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: GC pauses, those inside concurrent cycles included.
          tags: [{tag: component, value: totals}]
          preprocessing: [{type: JSONPATH, parameters: [$.PauseCount], error_handler: DISCARD_VALUE}]
        - uuid: b8057391a49845c4a8db09502af236a8
          name: 'GC: Total pause time'
          key: gcphase[TotalPauseMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The sum of all GC pauses.
          tags: [{tag: component, value: totals}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.TotalPauseMillis], error_handler: DISCARD_VALUE}]
        - uuid: 6d8e99b23cb945f48256c9d7bcff4b8f
          name: 'GC: Longest pause'
          key: gcphase[LongestPauseMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The longest GC pause since monitoring began.
          tags: [{tag: component, value: totals}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.LongestPauseMillis], error_handler: DISCARD_VALUE}]
        - uuid: 85678378fca74df0873c2ba36c4365f8
          name: 'GC: Total concurrent time'
          key: gcphase[TotalConcurrentMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Wall time of finished concurrent cycles, less their pauses.
          tags: [{tag: component, value: totals}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.TotalConcurrentMillis], error_handler: DISCARD_VALUE}]
        - uuid: c15b3857e82a4d61b31a386d23519527
          name: 'GC: Longest recent pause'
          key: gcphase[RecentPauseMaxMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The longest pause in the monitor's window.
          tags: [{tag: component, value: recent}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.RecentPauseMaxMillis], error_handler: DISCARD_VALUE}]
        - uuid: a3ab782962a241099724861b3499d810
          name: 'GC: Median recent pause'
          key: gcphase[RecentPauseP50Millis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The median pause in the monitor's window.
          tags: [{tag: component, value: recent}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.RecentPauseP50Millis], error_handler: DISCARD_VALUE}]
        - uuid: 072375b8fb494735ad5e45e64047ed04
          name: 'GC: 99th percentile recent pause'
          key: gcphase[RecentPauseP99Millis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The 99th percentile pause in the monitor's window.
          tags: [{tag: component, value: recent}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.RecentPauseP99Millis], error_handler: DISCARD_VALUE}]
        - uuid: f0d85c0a84d94af6b72ef3bb7294b134
          name: 'GC: Recent time paused'
          key: gcphase[RecentPausePercent]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The share of the monitor's window spent in GC pauses.
          tags: [{tag: component, value: recent}]
          units: '%'
          preprocessing: [{type: JSONPATH, parameters: [$.RecentPausePercent], error_handler: DISCARD_VALUE}]
        - uuid: d3dcbedc36d446d69b2de5cc57c467e1
          name: 'GC: Recent full collections'
          key: gcphase[RecentFullCollectionCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Full collections in the monitor's window.
          tags: [{tag: component, value: recent}]
          preprocessing: [{type: JSONPATH, parameters: [$.RecentFullCollectionCount], error_handler: DISCARD_VALUE}]
        - uuid: 76d91e6415c340efa13f80f7177863ff
          name: 'GC: Longest recent time to safepoint'
          key: gcphase[RecentTimeToSafepointMaxMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The longest wait for threads to stop. Pause times do not include it.
          tags: [{tag: component, value: recent}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.RecentTimeToSafepointMaxMillis], error_handler: DISCARD_VALUE}]
        - uuid: c21774da0a9b494cbe33d4ae2409e91f
          name: 'GC: Last collection, GC id'
          key: gcphase[LastGcId]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Its GC(n) number in the JVM's log.
          tags: [{tag: component, value: last}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastGcId], error_handler: DISCARD_VALUE}]
        - uuid: 4e871349ef65430e8baa7f623c3fa69b
          name: 'GC: Last collection, kind'
          key: gcphase[LastKind]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: CHAR
          description: Such as YOUNG, MIXED, FULL or CONCURRENT_MARK.
          tags: [{tag: component, value: last}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.LastKind], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 7e13d435372f4bf8b000bd50ebba1739
          name: 'GC: Last collection, cause'
          key: gcphase[LastCause]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: CHAR
          description: Why it ran, in the JVM's words.
          tags: [{tag: component, value: last}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.LastCause], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 9c7db444ab3840c0b1928ff71dc91ca1
          name: 'GC: Last collection, duration'
          key: gcphase[LastDurationMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Its length, concurrent work included.
          tags: [{tag: component, value: last}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.LastDurationMillis], error_handler: DISCARD_VALUE}]
        - uuid: a42f5986703241c1b8cfdbc939222832
          name: 'GC: Last collection, sum of pauses'
          key: gcphase[LastPauseMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: How long it stopped the application in all.
          tags: [{tag: component, value: last}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.LastPauseMillis], error_handler: DISCARD_VALUE}]
        - uuid: d8e6abb707824662ac1dde3d5e9f1ec0
          name: 'GC: Last collection, longest pause'
          key: gcphase[LastLongestPauseMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The longest of its pauses.
          tags: [{tag: component, value: last}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.LastLongestPauseMillis], error_handler: DISCARD_VALUE}]
        - uuid: eefb1be322444589b10be653e4bf4077
          name: 'GC: Last collection, heap before'
          key: gcphase[LastHeapBeforeBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Heap in use when it began.
          tags: [{tag: component, value: last}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.LastHeapBeforeBytes], error_handler: DISCARD_VALUE}]
        - uuid: 7c162561ec17495482f521ab8c9a4e49
          name: 'GC: Last collection, heap after'
          key: gcphase[LastHeapAfterBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Heap in use when it ended.
          tags: [{tag: component, value: last}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.LastHeapAfterBytes], error_handler: DISCARD_VALUE}]
        - uuid: daf748f3176043da93545391c13dd750
          name: 'GC: Humongous objects'
          key: gcphase[LastHumongousTotal]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: At the start of G1's last young or mixed pause.
          tags: [{tag: component, value: humongous}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastHumongousTotal], error_handler: DISCARD_VALUE}]
        - uuid: 2a321583afe144089dd543f15a573185
          name: 'GC: Humongous candidates'
          key: gcphase[LastHumongousCandidates]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Objects that G1's last young or mixed pause considered for eager reclaim.
          tags: [{tag: component, value: humongous}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastHumongousCandidates], error_handler: DISCARD_VALUE}]
        - uuid: 84adb557dafd44a899733cf1e08c96d5
          name: 'GC: Humongous objects reclaimed'
          key: gcphase[LastHumongousReclaimed]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: By G1's last young or mixed pause.
          tags: [{tag: component, value: humongous}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastHumongousReclaimed], error_handler: DISCARD_VALUE}]
        - uuid: e30cf471a813424eb5bb8ff0aa45f1b4
          name: 'GC: Humongous reclaim time'
          key: gcphase[LastHumongousReclaimMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: In G1's last young or mixed pause.
          tags: [{tag: component, value: humongous}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.LastHumongousReclaimMillis], error_handler: DISCARD_VALUE}]
        - uuid: 09993687a6604a48be73380a910ecd0a
          name: 'GC: Humongous regions before'
          key: gcphase[LastHumongousRegionsBefore]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Before G1's last young or mixed pause.
          tags: [{tag: component, value: humongous}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastHumongousRegionsBefore], error_handler: DISCARD_VALUE}]
        - uuid: 0b8e4da027364820a677b04103168fe0
          name: 'GC: Humongous regions after'
          key: gcphase[LastHumongousRegionsAfter]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: After G1's last young or mixed pause.
          tags: [{tag: component, value: humongous}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastHumongousRegionsAfter], error_handler: DISCARD_VALUE}]
        - uuid: 17df8e29eb514bb7a0c3b3601506bef9
          name: 'GC: Total humongous objects reclaimed'
          key: gcphase[TotalHumongousReclaimed]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: By all young and mixed pauses.
          tags: [{tag: component, value: humongous}]
          preprocessing: [{type: JSONPATH, parameters: [$.TotalHumongousReclaimed], error_handler: DISCARD_VALUE}]
        - uuid: 351431f9acf241ffb719a9bde0e62a6d
          name: 'GC: Total humongous memory reclaimed'
          key: gcphase[TotalHumongousReclaimedBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Whole regions freed by eager reclaim.
          tags: [{tag: component, value: humongous}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.TotalHumongousReclaimedBytes], error_handler: DISCARD_VALUE}]
        - uuid: 4735ec7bbeb64cf69a4e83e7385102c8
          name: 'GC: Humongous-triggered collections'
          key: gcphase[HumongousTriggeredCollectionCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Pauses that a humongous allocation caused.
          tags: [{tag: component, value: humongous}]
          preprocessing: [{type: JSONPATH, parameters: [$.HumongousTriggeredCollectionCount], error_handler: DISCARD_VALUE}]
        - uuid: 0192d6ea6cc648a9b582d8d7efd44826
          name: 'GC: Markings'
          key: gcphase[ConcurrentMarkCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Completed concurrent markings of the old generation or the whole heap.
          tags: [{tag: component, value: marking}]
          preprocessing: [{type: JSONPATH, parameters: [$.ConcurrentMarkCount], error_handler: DISCARD_VALUE}]
        - uuid: d577eeec14934ccabd1b3ab0df48ae7f
          name: 'GC: Aborted markings'
          key: gcphase[ConcurrentMarkAbortCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Concurrent markings that were given up.
          tags: [{tag: component, value: marking}]
          preprocessing: [{type: JSONPATH, parameters: [$.ConcurrentMarkAbortCount], error_handler: DISCARD_VALUE}]
        - uuid: 41cabb7d40bc4aaea51ee545a464fbf0
          name: 'GC: Last marking, duration'
          key: gcphase[LastConcurrentMarkMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Wall time of the last completed marking phase.
          tags: [{tag: component, value: marking}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.LastConcurrentMarkMillis], error_handler: DISCARD_VALUE}]
        - uuid: d4360fce6a5d4570813473af057de560
          name: 'GC: Last marking, cause'
          key: gcphase[LastConcurrentMarkCause]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: CHAR
          description: What started it.
          tags: [{tag: component, value: marking}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.LastConcurrentMarkCause], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 1210fc4f23a64d59bcfc8ef5ede68fca
          name: 'GC: Last marking, workers'
          key: gcphase[LastConcurrentMarkWorkers]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Threads that did it.
          tags: [{tag: component, value: marking}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastConcurrentMarkWorkers], error_handler: DISCARD_VALUE}]
        - uuid: d8e41fe410df41e7952d3143715cedef
          name: 'GC: Last marking, traced'
          key: gcphase[LastConcurrentMarkTracedBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Bytes that it traced (OpenJ9).
          tags: [{tag: component, value: marking}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.LastConcurrentMarkTracedBytes], error_handler: DISCARD_VALUE}]
        - uuid: e58b6aeece2c4922abd7f5a024ea4833
          name: 'GC: Last marking, target'
          key: gcphase[LastConcurrentMarkTargetBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Bytes that it planned to trace (OpenJ9).
          tags: [{tag: component, value: marking}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.LastConcurrentMarkTargetBytes], error_handler: DISCARD_VALUE}]
        - uuid: 3053a39035a74f7588efbe892cccf876
          name: 'GC: Last marking, cards cleaned'
          key: gcphase[LastConcurrentMarkCardsCleaned]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Cards that it cleaned (OpenJ9).
          tags: [{tag: component, value: marking}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastConcurrentMarkCardsCleaned], error_handler: DISCARD_VALUE}]
        - uuid: 9a5ae68e44cc4855b2afda519a46e8c3
          name: 'GC: Dirty cards'
          key: gcphase[LastDirtyCards]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Taken from the log buffers by G1's last young or mixed pause.
          tags: [{tag: component, value: cards}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastDirtyCards], error_handler: DISCARD_VALUE}]
        - uuid: 7dae02edb3634761a692dd63e01133ee
          name: 'GC: Scanned cards'
          key: gcphase[LastScannedCards]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Scanned for roots by G1's last young or mixed pause.
          tags: [{tag: component, value: cards}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastScannedCards], error_handler: DISCARD_VALUE}]
        - uuid: a7f241ab3c5d4a4ea2dc45d6b6279dd6
          name: 'GC: Redirtied cards'
          key: gcphase[LastRedirtiedCards]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Marked dirty again by G1's last young or mixed pause.
          tags: [{tag: component, value: cards}]
          preprocessing: [{type: JSONPATH, parameters: [$.LastRedirtiedCards], error_handler: DISCARD_VALUE}]
        - uuid: c23a4ee670ef428ca0fde4bb5e6defdc
          name: 'GC: Evacuation failures'
          key: gcphase[EvacuationFailureCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Pauses that could not move all the objects they had to.
          tags: [{tag: component, value: trouble}]
          preprocessing: [{type: JSONPATH, parameters: [$.EvacuationFailureCount], error_handler: DISCARD_VALUE}]
        - uuid: 22d412d9634941828bbea76d257d234a
          name: 'GC: Degenerated collections'
          key: gcphase[DegeneratedCollectionCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Shenandoah collections that were finished in a pause.
          tags: [{tag: component, value: trouble}]
          preprocessing: [{type: JSONPATH, parameters: [$.DegeneratedCollectionCount], error_handler: DISCARD_VALUE}]
        - uuid: d8a4198a4faf49f49fe8ae305e668e08
          name: 'GC: Allocation stalls'
          key: gcphase[AllocationStallCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Times that a thread waited for ZGC to free memory.
          tags: [{tag: component, value: trouble}]
          preprocessing: [{type: JSONPATH, parameters: [$.AllocationStallCount], error_handler: DISCARD_VALUE}]
        - uuid: 25f0d6bb202a4e45a2e72eb010424711
          name: 'GC: Total allocation stall time'
          key: gcphase[TotalAllocationStallMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The sum of those waits over all threads.
          tags: [{tag: component, value: trouble}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.TotalAllocationStallMillis], error_handler: DISCARD_VALUE}]
        - uuid: 2c5f212d611b421eb8a7aef1a125f345
          name: 'GC: Total allocated (estimate)'
          key: gcphase[TotalAllocatedBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Up to the last collection, from heap sizes.
          tags: [{tag: component, value: memory}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.TotalAllocatedBytes], error_handler: DISCARD_VALUE}]
        - uuid: bbbda1a53d9748fc917a8a98a883049f
          name: 'GC: Total promoted (estimate)'
          key: gcphase[TotalPromotedBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The old generation's growth in young collections.
          tags: [{tag: component, value: memory}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.TotalPromotedBytes], error_handler: DISCARD_VALUE}]
        - uuid: dd127a78f2cd4c47b94df7989ea5a766
          name: 'GC: Live set (upper estimate)'
          key: gcphase[LiveSetBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Heap in use after the last collection of the old generation.
          tags: [{tag: component, value: memory}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.LiveSetBytes], error_handler: DISCARD_VALUE}]
        - uuid: df10c114da104b8bb6cdb2a0403c77df
          name: 'GC: Live set growth'
          key: gcphase[LiveSetGrowthBytesPerHour]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: An estimate of how fast the live set is rising. -1 when it is not.
          tags: [{tag: component, value: memory}]
          units: B/h
          preprocessing: [{type: JSONPATH, parameters: [$.LiveSetGrowthBytesPerHour], error_handler: DISCARD_VALUE}]
        - uuid: 0d25fbe7531b425cb6e60f5aabd4328e
          name: 'GC: Heap full in'
          key: gcphase[HeapFullInMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: An estimate of the time until the rising live set fills the heap.
          tags: [{tag: component, value: memory}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.HeapFullInMillis], error_handler: DISCARD_VALUE}]
        - uuid: 66933ddceb3448fb803446d117416252
          name: 'GC: Last ending'
          key: gcphase[LastEnding]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: TEXT
          description: How the previous life of this service ended. It needs serve, or the option record.
          tags: [{tag: component, value: endings}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.LastEnding], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 5e8b42a1ec8e4ce885edf8167d7b9a83
          name: 'GC: Endings with a full heap'
          key: gcphase[FullHeapEndingCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Earlier lives of this service that ended with a full heap.
          tags: [{tag: component, value: endings}]
          preprocessing: [{type: JSONPATH, parameters: [$.FullHeapEndingCount], error_handler: DISCARD_VALUE}]
        - uuid: 027f77e237a54df89e6ee009e9ee7b47
          name: 'GC: Time since an ending with a full heap'
          key: gcphase[MillisSinceFullHeapEnding]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Time since an earlier life last ended with a full heap.
          tags: [{tag: component, value: endings}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.MillisSinceFullHeapEnding], error_handler: DISCARD_VALUE}]
        - uuid: 2619f8e8061044ee93648d263b977c94
          name: 'GC: Collector'
          key: gcphase[Collector]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: CHAR
          description: Such as G1, Parallel, Serial, ZGC or Shenandoah.
          tags: [{tag: component, value: monitor}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.Collector], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 9709432c950e468bb9bb80c53175cd9c
          name: 'GC: Monitor detail'
          key: gcphase[Detail]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: CHAR
          description: OFF, BASIC or FULL.
          tags: [{tag: component, value: monitor}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.Detail], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 835e06abc16b4e368040ad839c656961
          name: 'GC: Monitor status'
          key: gcphase[Status]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          trends: '0'
          description: Starts with OK or DEGRADED, then says which sources work and why one does not.
          tags: [{tag: component, value: monitor}]
          value_type: TEXT
          history: 2d
          preprocessing:
            - type: JSONPATH
              parameters: [$.Status]
              error_handler: CUSTOM_VALUE
              error_handler_params: 'DEGRADED: this JVM has no gcphase bean; load the agent'
        - uuid: 3c946193dcf2494e8c9983607b07231b
          name: 'GC: Lost events'
          key: gcphase[LostEventCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: GC events that were lost, or recorded without their phases.
          tags: [{tag: component, value: monitor}]
          preprocessing: [{type: JSONPATH, parameters: [$.LostEventCount], error_handler: DISCARD_VALUE}]
        - uuid: 3d7399563da64964a4263dfb1bf4d8ad
          name: 'GC: Top finding'
          key: gcphase[TopFinding]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          description: The most important WARNING or CRITICAL finding, with its advice. Empty if none.
          tags: [{tag: component, value: findings}]
          value_type: TEXT
          preprocessing:
            - {type: JSONPATH, parameters: [$.TopFinding], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 76edc7aff1bd47e8bce9506cc64399fe
          name: 'GC: Finding codes'
          key: gcphase[FindingCodes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          description: The codes of the WARNING and CRITICAL findings, most important first.
          tags: [{tag: component, value: findings}]
          value_type: TEXT
          preprocessing:
            - {type: JSONPATH, parameters: [$.FindingCodes], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: 47b65ea063cf44b88261f5f956a457ba
          name: 'GC: Findings'
          key: gcphase[FindingCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: How many are WARNING or CRITICAL.
          tags: [{tag: component, value: findings}]
          preprocessing: [{type: JSONPATH, parameters: [$.FindingCount], error_handler: DISCARD_VALUE}]
        - uuid: c7a049f0cd5443f6b7d34abc4f3b14ec
          name: 'GC: Finding severity'
          key: gcphase[FindingSeverity]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: 0 none or INFO, 1 WARNING, 2 CRITICAL.
          tags: [{tag: component, value: findings}]
          preprocessing: [{type: JSONPATH, parameters: [$.FindingSeverity], error_handler: DISCARD_VALUE}]
        - uuid: 26bc647f818a495092e12d63218c0e92
          name: 'GC: User CPU time in pauses'
          key: gcphase[TotalPauseUserMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The process's user CPU time during GC pauses.
          tags: [{tag: component, value: totals}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.TotalPauseUserMillis], error_handler: DISCARD_VALUE}]
        - uuid: 78697ec3c30b4aaf95723b79a180e289
          name: 'GC: Kernel CPU time in pauses'
          key: gcphase[TotalPauseSystemMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The process's kernel CPU time during GC pauses.
          tags: [{tag: component, value: totals}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.TotalPauseSystemMillis], error_handler: DISCARD_VALUE}]
        - uuid: b064e98218f54e5f92424319d77fbf9d
          name: 'GC: Other safepoints'
          key: gcphase[OtherSafepointCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Safepoints that were no GC pause, such as thread dumps.
          tags: [{tag: component, value: totals}]
          preprocessing: [{type: JSONPATH, parameters: [$.OtherSafepointCount], error_handler: DISCARD_VALUE}]
        - uuid: 9933d64921e74e458616178ae30a7324
          name: 'GC: Time in other safepoints'
          key: gcphase[TotalOtherSafepointMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Time that safepoints other than GC pauses stopped the application.
          tags: [{tag: component, value: totals}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.TotalOtherSafepointMillis], error_handler: DISCARD_VALUE}]
        - uuid: 2b906d76a5654791b2453b088e359d4f
          name: 'GC: Time throttled'
          key: gcphase[TotalCpuThrottledMillis]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Time that the container was throttled, summed over processors.
          tags: [{tag: component, value: totals}]
          units: '!ms'
          preprocessing: [{type: JSONPATH, parameters: [$.TotalCpuThrottledMillis], error_handler: DISCARD_VALUE}]
        - uuid: 77a986e4c9f1490b9506e9125591f0a6
          name: 'GC: Pauses with pinned objects'
          key: gcphase[PinnedEvacuationFailureCount]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: G1 pauses that left objects in place because native code had pinned them. This is routine.
          tags: [{tag: component, value: totals}]
          preprocessing: [{type: JSONPATH, parameters: [$.PinnedEvacuationFailureCount], error_handler: DISCARD_VALUE}]
        - uuid: 2d45eaa555764f00b8027928d38957b2
          name: 'GC: Heap maximum'
          key: gcphase[HeapMaxBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The size that the heap can grow to.
          tags: [{tag: component, value: memory}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.HeapMaxBytes], error_handler: DISCARD_VALUE}]
        - uuid: 1168ec3e99464d67b15e8393f85883aa
          name: 'GC: Heap committed'
          key: gcphase[HeapCommittedBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The size of the heap after the last collection.
          tags: [{tag: component, value: memory}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.HeapCommittedBytes], error_handler: DISCARD_VALUE}]
        - uuid: 97ac981989234906b135718a943c97e4
          name: 'GC: Metaspace used'
          key: gcphase[MetaspaceUsedBytes]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Class metadata in use.
          tags: [{tag: component, value: memory}]
          units: B
          preprocessing: [{type: JSONPATH, parameters: [$.MetaspaceUsedBytes], error_handler: DISCARD_VALUE}]
        - uuid: 52ca7d69e0f449b1b5585639c4ca2826
          name: 'GC: CPU limit'
          key: gcphase[CpuLimit]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: The container's CPU quota in processors. -1 with no quota.
          tags: [{tag: component, value: monitor}]
          preprocessing: [{type: JSONPATH, parameters: [$.CpuLimit], error_handler: DISCARD_VALUE}]
        - uuid: 2a0fcb565e5649e187d09ca1463f099e
          name: 'GC: Flags'
          key: gcphase[GcFlags]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          description: The GC and memory flags that are not at their default.
          tags: [{tag: component, value: monitor}]
          value_type: TEXT
          preprocessing:
            - {type: JSONPATH, parameters: [$.GcFlags], error_handler: DISCARD_VALUE}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        - uuid: bc2c0b1afcba4415954280937d87ef42
          name: 'GC: Top finding, its entry in the manual'
          key: gcphase[FindingCodes,anchor]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          trends: '0'
          value_type: CHAR
          description: The first code in lower case, for the triggers' links.
          tags: [{tag: component, value: findings}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.FindingCodes], error_handler: DISCARD_VALUE}
            - {type: JAVASCRIPT, parameters: ['return value.split(",")[0].toLowerCase();']}
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
        # Derived items. A rate has no value while its total is unknown, nor across a restart.
        - uuid: 60c6b464c6c04cc29eb672b548151492
          name: 'GC: Allocation rate (estimate)'
          key: gcphase[AllocationRate]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: It moves only when a collection ends, so read it over several polls.
          tags: [{tag: component, value: memory}]
          units: Bps
          preprocessing:
            - {type: JSONPATH, parameters: [$.TotalAllocatedBytes], error_handler: DISCARD_VALUE}
            - {type: IN_RANGE, parameters: ['0', ''], error_handler: DISCARD_VALUE}
            - {type: CHANGE_PER_SECOND, parameters: ['']}
        - uuid: 8f30496429064976a6dc520bb8b3e506
          name: 'GC: Promotion rate (estimate)'
          key: gcphase[PromotionRate]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: How fast young collections fill the old generation.
          tags: [{tag: component, value: memory}]
          units: Bps
          preprocessing:
            - {type: JSONPATH, parameters: [$.TotalPromotedBytes], error_handler: DISCARD_VALUE}
            - {type: IN_RANGE, parameters: ['0', ''], error_handler: DISCARD_VALUE}
            - {type: CHANGE_PER_SECOND, parameters: ['']}
        - uuid: 5b63f75cefa54ffeaed09460c945f970
          name: 'GC: Collections per minute'
          key: gcphase[CollectionRate]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: Finished collections since the poll before.
          tags: [{tag: component, value: totals}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.CollectionCount], error_handler: DISCARD_VALUE}
            - {type: IN_RANGE, parameters: ['0', ''], error_handler: DISCARD_VALUE}
            - {type: CHANGE_PER_SECOND, parameters: ['']}
            - {type: MULTIPLIER, parameters: ['60']}
        # For the graphs. These figures are unknown now and then, which Zabbix would draw as a fall to 0.
        - uuid: 8ad05370ff9c4b37abc512ce58584d0b
          name: 'GC: Heap before, when known'
          key: gcphase[LastHeapBeforeBytes,known]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: LastHeapBeforeBytes without the values of -1.
          tags: [{tag: component, value: last}]
          units: B
          preprocessing:
            - {type: JSONPATH, parameters: [$.LastHeapBeforeBytes], error_handler: DISCARD_VALUE}
            - {type: IN_RANGE, parameters: ['0', ''], error_handler: DISCARD_VALUE}
        - uuid: bac199dc9d52489e93a469182ca20f11
          name: 'GC: Heap after, when known'
          key: gcphase[LastHeapAfterBytes,known]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: LastHeapAfterBytes without the values of -1.
          tags: [{tag: component, value: last}]
          units: B
          preprocessing:
            - {type: JSONPATH, parameters: [$.LastHeapAfterBytes], error_handler: DISCARD_VALUE}
            - {type: IN_RANGE, parameters: ['0', ''], error_handler: DISCARD_VALUE}
        - uuid: 59151c9cd93a4a37bbddc693b6131d3e
          name: 'GC: Live set, when known'
          key: gcphase[LiveSetBytes,known]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: LiveSetBytes without the values of -1.
          tags: [{tag: component, value: memory}]
          units: B
          preprocessing:
            - {type: JSONPATH, parameters: [$.LiveSetBytes], error_handler: DISCARD_VALUE}
            - {type: IN_RANGE, parameters: ['0', ''], error_handler: DISCARD_VALUE}
        - uuid: af2b9087450d49f99c8c9f758b44be45
          name: 'GC: Humongous objects, when known'
          key: gcphase[LastHumongousTotal,known]
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          history: 14d
          value_type: FLOAT
          valuemap: {name: gcphase unknown}
          description: LastHumongousTotal without the values of -1.
          tags: [{tag: component, value: humongous}]
          preprocessing:
            - {type: JSONPATH, parameters: [$.LastHumongousTotal], error_handler: DISCARD_VALUE}
            - {type: IN_RANGE, parameters: ['0', ''], error_handler: DISCARD_VALUE}
      discovery_rules:
        - uuid: d953168d9db24316a7c3ea2f5242df6f
          name: 'GC: Phases'
          key: 'jmx.discovery[beans,"gcphase:type=Phase,*"]'
          type: JMX
          jmx_endpoint: 'service:jmx:rmi:///jndi/rmi://{HOST.CONN}:{HOST.PORT}/jmxrmi'
          username: '{$GCPHASE.USER}'
          password: '{$GCPHASE.PASSWORD}'
          delay: '{$GCPHASE.PHASE.DISCOVERY}'
          lifetime: 30d
          description: A phase has a bean once it has run. Its key has one dot for each level.
          filter:
            evaltype: FORMULA
            formula: (A or B) and C
            conditions:
              - {formulaid: A, macro: '{#JMXNAME}', value: '^[^.]+(\.[^.]+){0,{$GCPHASE.PHASE.DEPTH}}$'}
              - {formulaid: B, macro: '{#JMXNAME}', value: '{$GCPHASE.PHASE.ALSO}'}
              - {formulaid: C, macro: '{#JMXNAME}', value: '{$GCPHASE.PHASE.NEVER}', operator: NOT_MATCHES_REGEX}
          item_prototypes:
            - uuid: 1b330929f8714949990260ddf22deb81
              name: 'GC phase {#JMXNAME}: Last time'
              key: 'jmx["{#JMXOBJ}",LastMillis]'
              type: JMX
              jmx_endpoint: 'service:jmx:rmi:///jndi/rmi://{HOST.CONN}:{HOST.PORT}/jmxrmi'
              username: '{$GCPHASE.USER}'
              password: '{$GCPHASE.PASSWORD}'
              delay: '{$GCPHASE.PHASE.INTERVAL}'
              history: 14d
              value_type: FLOAT
              units: '!ms'
              valuemap: {name: gcphase unknown}
              description: Its time in the last collection that had it.
              tags: [{tag: component, value: phase}, {tag: phase, value: '{#JMXNAME}'}]
              preprocessing:
                # After a restart the bean is missing until the phase runs again.
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
            - uuid: 8402037932a74fa2b343d2ef2ab8f949
              name: 'GC phase {#JMXNAME}: Share of time'
              key: 'jmx["{#JMXOBJ}",TotalMillis]'
              type: JMX
              jmx_endpoint: 'service:jmx:rmi:///jndi/rmi://{HOST.CONN}:{HOST.PORT}/jmxrmi'
              username: '{$GCPHASE.USER}'
              password: '{$GCPHASE.PASSWORD}'
              delay: '{$GCPHASE.PHASE.INTERVAL}'
              history: 14d
              value_type: FLOAT
              units: '%'
              description: Its time in the collections that ended since the poll before, as a share of that interval.
              tags: [{tag: component, value: phase}, {tag: phase, value: '{#JMXNAME}'}]
              preprocessing:
                - {type: CHECK_NOT_SUPPORTED, parameters: [''], error_handler: DISCARD_VALUE}
                - {type: IN_RANGE, parameters: ['0', ''], error_handler: DISCARD_VALUE}
                - {type: CHANGE_PER_SECOND, parameters: ['']}
                - {type: MULTIPLIER, parameters: ['0.1']}
          graph_prototypes:
            - uuid: e9606820a4e242fda9b6c06361fc5736
              name: 'GC phase {#JMXNAME}'
              ymin_type_1: FIXED
              graph_items:
                - {sortorder: '0', color: '0072B2', item: {host: gcphase by JMX, key: 'jmx["{#JMXOBJ}",LastMillis]'}}
                - {sortorder: '1', color: 'D55E00', yaxisside: RIGHT, item: {host: gcphase by JMX, key: 'jmx["{#JMXOBJ}",TotalMillis]'}}
        - uuid: f7b27008fbbb47d99add6c3611ddbd29
          name: 'GC: Findings by code'
          key: gcphase.finding.discovery
          type: DEPENDENT
          master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
          delay: '0'
          lifetime: 30d
          description: A code gets items once it has been found. They have no new values after it has cleared.
          preprocessing:
            - type: JAVASCRIPT
              parameters:
                - |
                  var codes = (JSON.parse(value).Findings || []).map(function (row) { return row.code; });
                  return JSON.stringify(codes.sort().map(function (code) { return {'{#CODE}': code}; }));
            - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
          item_prototypes:
            - uuid: 9fce22e28b474af0a76f9f1abdefeb33
              name: 'GC finding {#CODE}: Began'
              key: 'gcphase.finding[{#CODE},sinceMillis]'
              type: DEPENDENT
              master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
              delay: '0'
              history: 14d
              value_type: FLOAT
              valuemap: {name: gcphase unknown}
              units: '!ms'
              description: When its cause began, from the start of monitoring.
              tags: [{tag: component, value: findings}, {tag: code, value: '{#CODE}'}]
              preprocessing:
                - {type: JSONPATH, parameters: ['$.Findings[?(@.code=="{#CODE}")].sinceMillis.first()'], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
            - uuid: 96ac7e2c156843d29fff950d9ca6e821
              name: 'GC finding {#CODE}: First alerted'
              key: 'gcphase.finding[{#CODE},raisedMillis]'
              type: DEPENDENT
              master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
              delay: '0'
              history: 14d
              value_type: FLOAT
              valuemap: {name: gcphase unknown}
              units: '!ms'
              description: When it first alerted, from the start of monitoring.
              tags: [{tag: component, value: findings}, {tag: code, value: '{#CODE}'}]
              preprocessing:
                - {type: JSONPATH, parameters: ['$.Findings[?(@.code=="{#CODE}")].raisedMillis.first()'], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
            - uuid: 92d9a5043a84460a8a0f7cbbe021a2d2
              name: 'GC finding {#CODE}: Episodes'
              key: 'gcphase.finding[{#CODE},episodeCount]'
              type: DEPENDENT
              master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
              delay: '0'
              history: 14d
              value_type: FLOAT
              valuemap: {name: gcphase unknown}
              description: How often it has started.
              tags: [{tag: component, value: findings}, {tag: code, value: '{#CODE}'}]
              preprocessing:
                - {type: JSONPATH, parameters: ['$.Findings[?(@.code=="{#CODE}")].episodeCount.first()'], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
            - uuid: 5a918f8efcdf4879a978bffb2872c97b
              name: 'GC finding {#CODE}: Time lost'
              key: 'gcphase.finding[{#CODE},lostMillis]'
              type: DEPENDENT
              master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
              delay: '0'
              history: 14d
              value_type: FLOAT
              valuemap: {name: gcphase unknown}
              units: '!ms'
              description: The time that the application lost to its cause, over all episodes.
              tags: [{tag: component, value: findings}, {tag: code, value: '{#CODE}'}]
              preprocessing:
                - {type: JSONPATH, parameters: ['$.Findings[?(@.code=="{#CODE}")].lostMillis.first()'], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
            - uuid: 6521e8a148e74fc981373361c2891d34
              name: 'GC finding {#CODE}: Longest pause'
              key: 'gcphase.finding[{#CODE},longestPauseMillis]'
              type: DEPENDENT
              master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
              delay: '0'
              history: 14d
              value_type: FLOAT
              valuemap: {name: gcphase unknown}
              units: '!ms'
              description: The longest pause with its cause, over all episodes.
              tags: [{tag: component, value: findings}, {tag: code, value: '{#CODE}'}]
              preprocessing:
                - {type: JSONPATH, parameters: ['$.Findings[?(@.code=="{#CODE}")].longestPauseMillis.first()'], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
            - uuid: 18cfcb3667ca4e1caa223b61c4f4a60c
              name: 'GC finding {#CODE}: Suspects'
              key: 'gcphase.finding[{#CODE},suspects]'
              type: DEPENDENT
              master_item: {key: 'jmx.get[attributes,"gcphase:type=GcPhase"]'}
              delay: '0'
              history: 14d
              trends: '0'
              value_type: TEXT
              description: The code that a sample found. Empty without a sample.
              tags: [{tag: component, value: findings}, {tag: code, value: '{#CODE}'}]
              preprocessing:
                - {type: JSONPATH, parameters: ['$.Findings[?(@.code=="{#CODE}")].suspects.first()'], error_handler: DISCARD_VALUE}
                - {type: DISCARD_UNCHANGED_HEARTBEAT, parameters: [1h]}
      dashboards:
        - uuid: 862809def0b740ffaca1413f6f7fd618
          name: Garbage collection
          auto_start: 'NO'
          pages:
            - name: Overview
              widgets:
                - type: ITEM
                  name: Collector
                  x: '0'
                  'y': '0'
                  width: '4'
                  height: '2'
                  fields:
                    - {type: ITEM, name: itemid, value: {host: gcphase by JMX, key: 'gcphase[Collector]'}}
                    - {type: INTEGER, name: show, value: '2'}
                    - {type: INTEGER, name: value_size, value: '30'}
                - type: ITEM
                  name: State
                  x: '4'
                  'y': '0'
                  width: '4'
                  height: '2'
                  fields:
                    - {type: ITEM, name: itemid, value: {host: gcphase by JMX, key: 'gcphase[State]'}}
                    - {type: INTEGER, name: show, value: '2'}
                    - {type: INTEGER, name: value_size, value: '30'}
                - type: ITEM
                  name: Longest recent pause
                  x: '8'
                  'y': '0'
                  width: '4'
                  height: '2'
                  fields:
                    - {type: ITEM, name: itemid, value: {host: gcphase by JMX, key: 'gcphase[RecentPauseMaxMillis]'}}
                    - {type: INTEGER, name: show, value: '2'}
                    - {type: INTEGER, name: value_size, value: '30'}
                    - {type: INTEGER, name: decimal_size, value: '30'}
                    - {type: INTEGER, name: units_size, value: '20'}
                - type: ITEM
                  name: Recent time paused
                  x: '12'
                  'y': '0'
                  width: '4'
                  height: '2'
                  fields:
                    - {type: ITEM, name: itemid, value: {host: gcphase by JMX, key: 'gcphase[RecentPausePercent]'}}
                    - {type: INTEGER, name: show, value: '2'}
                    - {type: INTEGER, name: value_size, value: '30'}
                    - {type: INTEGER, name: decimal_size, value: '30'}
                    - {type: INTEGER, name: units_size, value: '20'}
                - type: ITEM
                  name: Recent full collections
                  x: '16'
                  'y': '0'
                  width: '4'
                  height: '2'
                  fields:
                    - {type: ITEM, name: itemid, value: {host: gcphase by JMX, key: 'gcphase[RecentFullCollectionCount]'}}
                    - {type: INTEGER, name: show, value: '2'}
                    - {type: INTEGER, name: value_size, value: '30'}
                    - {type: INTEGER, name: decimal_places, value: '0'}
                - type: ITEM
                  name: Live set
                  x: '20'
                  'y': '0'
                  width: '4'
                  height: '2'
                  fields:
                    - {type: ITEM, name: itemid, value: {host: gcphase by JMX, key: 'gcphase[LiveSetBytes]'}}
                    - {type: INTEGER, name: show, value: '2'}
                    - {type: INTEGER, name: value_size, value: '30'}
                    - {type: INTEGER, name: decimal_size, value: '30'}
                    - {type: INTEGER, name: units_size, value: '20'}
                - type: GRAPH_CLASSIC
                  x: '0'
                  'y': '2'
                  width: '12'
                  height: '5'
                  fields:
                    - {type: GRAPH, name: graphid, value: {host: gcphase by JMX, name: 'GC: Pauses'}}
                - type: GRAPH_CLASSIC
                  x: '12'
                  'y': '2'
                  width: '12'
                  height: '5'
                  fields:
                    - {type: GRAPH, name: graphid, value: {host: gcphase by JMX, name: 'GC: Time paused'}}
                - type: GRAPH_CLASSIC
                  x: '0'
                  'y': '7'
                  width: '12'
                  height: '5'
                  fields:
                    - {type: GRAPH, name: graphid, value: {host: gcphase by JMX, name: 'GC: Heap'}}
                - type: GRAPH_CLASSIC
                  x: '12'
                  'y': '7'
                  width: '12'
                  height: '5'
                  fields:
                    - {type: GRAPH, name: graphid, value: {host: gcphase by JMX, name: 'GC: Allocation and promotion'}}
                - type: GRAPH_CLASSIC
                  x: '0'
                  'y': '12'
                  width: '12'
                  height: '5'
                  fields:
                    - {type: GRAPH, name: graphid, value: {host: gcphase by JMX, name: 'GC: Humongous objects'}}
                - type: GRAPH_CLASSIC
                  x: '12'
                  'y': '12'
                  width: '12'
                  height: '5'
                  fields:
                    - {type: GRAPH, name: graphid, value: {host: gcphase by JMX, name: 'GC: Trouble'}}
            - name: Phases
              widgets:
                - type: GRAPH_PROTOTYPE
                  x: '0'
                  'y': '0'
                  width: '24'
                  height: '20'
                  fields:
                    - {type: GRAPH_PROTOTYPE, name: graphid, value: {host: gcphase by JMX, name: 'GC phase {#JMXNAME}'}}
                    - {type: INTEGER, name: columns, value: '2'}
                    - {type: INTEGER, name: rows, value: '4'}
  triggers:
    - uuid: fe5b3418f14c4d48b863cf252e100c70
      name: 'GC: Critical finding'
      event_name: 'GC: {ITEM.VALUE2}'
      expression: >-
        last(/gcphase by JMX/gcphase[FindingSeverity])=2
        and length(last(/gcphase by JMX/gcphase[TopFinding]))>0
        and length(last(/gcphase by JMX/gcphase[FindingCodes,anchor]))>0
      priority: HIGH
      url: '{$GCPHASE.MANUAL}#{ITEM.LASTVALUE3}'
      description: The command "gcphase diagnose" prints all findings, with the current figures.
      manual_close: 'YES'
      tags: [{tag: scope, value: performance}]
    - uuid: 452a55893c9f4c2a951b323350dbb75e
      name: 'GC: Finding'
      event_name: 'GC: {ITEM.VALUE2}'
      expression: >-
        last(/gcphase by JMX/gcphase[FindingSeverity])=1
        and length(last(/gcphase by JMX/gcphase[TopFinding]))>0
        and length(last(/gcphase by JMX/gcphase[FindingCodes,anchor]))>0
      priority: WARNING
      url: '{$GCPHASE.MANUAL}#{ITEM.LASTVALUE3}'
      description: The command "gcphase diagnose" prints all findings, with the current figures.
      manual_close: 'YES'
      tags: [{tag: scope, value: performance}]
    - uuid: 14b310cad54547cfa9ced0cb8dddc327
      name: 'GC: The JVM is down'
      expression: 'find(/gcphase by JMX/gcphase[Status],,"regexp","^DEGRADED: the JVM (is down|has ended)")=1'
      priority: HIGH
      description: serve is waiting for the JVM to start.
      manual_close: 'YES'
      tags: [{tag: scope, value: availability}]
    # The next life reports it, so a restart between two polls is seen too.
    - uuid: 3bb55925f5e440c3940c87f226f8b956
      name: 'GC: The JVM ended with a full heap'
      expression: >-
        last(/gcphase by JMX/gcphase[MillisSinceFullHeapEnding])>=0
        and last(/gcphase by JMX/gcphase[MillisSinceFullHeapEnding])<{$GCPHASE.ENDING.HOLD}*1000
      priority: HIGH
      url: '{$GCPHASE.MANUAL}#out_of_memory'
      description: The item "Last ending" and the command "gcphase diagnose" say how it ended, and why.
      manual_close: 'YES'
      tags: [{tag: scope, value: availability}]
    - uuid: 95d1431dba1643cfa6cb3055ae7d886d
      name: 'GC: Very long pause'
      expression: 'last(/gcphase by JMX/gcphase[RecentPauseMaxMillis])>{$GCPHASE.PAUSE.HIGH}'
      priority: HIGH
      opdata: 'Longest: {ITEM.LASTVALUE1}'
      description: The bean's describeLongest operation shows where the longest pause's time went.
      manual_close: 'YES'
      tags: [{tag: scope, value: performance}]
    - uuid: 18546683c1354713a9631f318a405007
      name: 'GC: Long pause'
      expression: 'last(/gcphase by JMX/gcphase[RecentPauseMaxMillis])>{$GCPHASE.PAUSE.WARN}'
      priority: WARNING
      opdata: 'Longest: {ITEM.LASTVALUE1}'
      description: The phase items, or the bean's recentCollections operation, show where the time went.
      manual_close: 'YES'
      tags: [{tag: scope, value: performance}]
      dependencies:
        - name: 'GC: Very long pause'
          expression: 'last(/gcphase by JMX/gcphase[RecentPauseMaxMillis])>{$GCPHASE.PAUSE.HIGH}'
    - uuid: cc7e0a37c2b2463c8508d77e6b42c3b0
      name: 'GC: Much time spent in pauses'
      expression: 'min(/gcphase by JMX/gcphase[RecentPausePercent],#3)>{$GCPHASE.PAUSED.PERCENT}'
      priority: AVERAGE
      opdata: 'Paused: {ITEM.LASTVALUE1}'
      description: The heap is small for the live set, or the application allocates too fast.
      manual_close: 'YES'
      tags: [{tag: scope, value: performance}]
    - uuid: 6f916c587c81489899c2c17d2f5dcc70
      name: 'GC: Full collection'
      expression: 'last(/gcphase by JMX/gcphase[RecentFullCollectionCount])>{$GCPHASE.FULL.COLLECTIONS} and {$GCPHASE.FULL.COLLECTIONS}>=0'
      priority: AVERAGE
      opdata: 'In the window: {ITEM.LASTVALUE1}'
      description: The whole heap was collected in one pause. Look at the cause and at the live set.
      manual_close: 'YES'
      tags: [{tag: scope, value: performance}]
    - uuid: 07a82f3ff55643468c080c0cf6c58b3c
      name: 'GC: Slow time to safepoint'
      expression: 'last(/gcphase by JMX/gcphase[RecentTimeToSafepointMaxMillis])>{$GCPHASE.SAFEPOINT}'
      priority: WARNING
      opdata: 'Longest: {ITEM.LASTVALUE1}'
      description: Threads stood waiting for a slow one to stop. Pause times do not include this.
      manual_close: 'YES'
      tags: [{tag: scope, value: performance}]
    - uuid: d119f261cbe6482c8d4c102808e710b1
      name: 'GC: The application is paused now'
      expression: 'last(/gcphase by JMX/gcphase[CurrentPauseMillis])>{$GCPHASE.PAUSE.NOW}'
      priority: HIGH
      opdata: 'Paused for: {ITEM.LASTVALUE1}'
      description: A long pause has not ended yet. Only a host that points at serve can see this.
      manual_close: 'YES'
      tags: [{tag: scope, value: availability}]
    # A counter that fell belongs to a new JVM, so all that it holds is new. The test of the last
    # value keeps -1, and the step from -1 to 0, from counting.
    - uuid: d8351b5d66d94a6193bc5e43fc2d751b
      name: 'GC: Evacuation failure'
      expression: >-
        last(/gcphase by JMX/gcphase[EvacuationFailureCount])>{$GCPHASE.EVACUATION.FAILURES} and {$GCPHASE.EVACUATION.FAILURES}>=0
        and count(/gcphase by JMX/gcphase[EvacuationFailureCount],#2)=2
        and (change(/gcphase by JMX/gcphase[EvacuationFailureCount])>{$GCPHASE.EVACUATION.FAILURES}
        or change(/gcphase by JMX/gcphase[EvacuationFailureCount])<0)
      recovery_mode: RECOVERY_EXPRESSION
      recovery_expression: >-
        last(/gcphase by JMX/gcphase[EvacuationFailureCount])<=0
        or min(/gcphase by JMX/gcphase[EvacuationFailureCount],{$GCPHASE.HOLD})
        =max(/gcphase by JMX/gcphase[EvacuationFailureCount],{$GCPHASE.HOLD})
      priority: AVERAGE
      opdata: 'Total: {ITEM.LASTVALUE1}'
      description: A pause had no room for the objects that it had to move. A full collection often follows.
      manual_close: 'YES'
      tags: [{tag: scope, value: capacity}]
    - uuid: 2bee78b290174519990dfcf869d5e3a8
      name: 'GC: Marking aborted'
      expression: >-
        last(/gcphase by JMX/gcphase[ConcurrentMarkAbortCount])>{$GCPHASE.MARK.ABORTS} and {$GCPHASE.MARK.ABORTS}>=0
        and count(/gcphase by JMX/gcphase[ConcurrentMarkAbortCount],#2)=2
        and (change(/gcphase by JMX/gcphase[ConcurrentMarkAbortCount])>{$GCPHASE.MARK.ABORTS}
        or change(/gcphase by JMX/gcphase[ConcurrentMarkAbortCount])<0)
      recovery_mode: RECOVERY_EXPRESSION
      recovery_expression: >-
        last(/gcphase by JMX/gcphase[ConcurrentMarkAbortCount])<=0
        or min(/gcphase by JMX/gcphase[ConcurrentMarkAbortCount],{$GCPHASE.HOLD})
        =max(/gcphase by JMX/gcphase[ConcurrentMarkAbortCount],{$GCPHASE.HOLD})
      priority: WARNING
      opdata: 'Total: {ITEM.LASTVALUE1}'
      description: A concurrent marking was aborted, usually because the heap filled before it was done.
      manual_close: 'YES'
      tags: [{tag: scope, value: capacity}]
    - uuid: 5c29009a205e4405a0195df5ffce23ef
      name: 'GC: Allocation stalls'
      expression: >-
        last(/gcphase by JMX/gcphase[AllocationStallCount])>{$GCPHASE.ALLOCATION.STALLS} and {$GCPHASE.ALLOCATION.STALLS}>=0
        and count(/gcphase by JMX/gcphase[AllocationStallCount],#2)=2
        and (change(/gcphase by JMX/gcphase[AllocationStallCount])>{$GCPHASE.ALLOCATION.STALLS}
        or change(/gcphase by JMX/gcphase[AllocationStallCount])<0)
      recovery_mode: RECOVERY_EXPRESSION
      recovery_expression: >-
        last(/gcphase by JMX/gcphase[AllocationStallCount])<=0
        or min(/gcphase by JMX/gcphase[AllocationStallCount],{$GCPHASE.HOLD})
        =max(/gcphase by JMX/gcphase[AllocationStallCount],{$GCPHASE.HOLD})
      priority: AVERAGE
      opdata: 'Total: {ITEM.LASTVALUE1}'
      description: Threads waited for ZGC to free memory. Pause times do not include this.
      manual_close: 'YES'
      tags: [{tag: scope, value: capacity}]
    - uuid: 4e9cfa9f903f4e3d8f197f7da5a103eb
      name: 'GC: Degenerated collection'
      expression: >-
        last(/gcphase by JMX/gcphase[DegeneratedCollectionCount])>{$GCPHASE.DEGENERATED} and {$GCPHASE.DEGENERATED}>=0
        and count(/gcphase by JMX/gcphase[DegeneratedCollectionCount],#2)=2
        and (change(/gcphase by JMX/gcphase[DegeneratedCollectionCount])>{$GCPHASE.DEGENERATED}
        or change(/gcphase by JMX/gcphase[DegeneratedCollectionCount])<0)
      recovery_mode: RECOVERY_EXPRESSION
      recovery_expression: >-
        last(/gcphase by JMX/gcphase[DegeneratedCollectionCount])<=0
        or min(/gcphase by JMX/gcphase[DegeneratedCollectionCount],{$GCPHASE.HOLD})
        =max(/gcphase by JMX/gcphase[DegeneratedCollectionCount],{$GCPHASE.HOLD})
      priority: AVERAGE
      opdata: 'Total: {ITEM.LASTVALUE1}'
      description: Shenandoah ran out of memory during a cycle and finished it in a pause.
      manual_close: 'YES'
      tags: [{tag: scope, value: capacity}]
    - uuid: 904e76b7571647b289d21dd28eae90ac
      name: 'GC: The monitor lost events'
      expression: >-
        last(/gcphase by JMX/gcphase[LostEventCount])>{$GCPHASE.LOST.EVENTS}
        and count(/gcphase by JMX/gcphase[LostEventCount],#2)=2
        and (change(/gcphase by JMX/gcphase[LostEventCount])>{$GCPHASE.LOST.EVENTS}
        or change(/gcphase by JMX/gcphase[LostEventCount])<0)
      recovery_mode: RECOVERY_EXPRESSION
      recovery_expression: >-
        last(/gcphase by JMX/gcphase[LostEventCount])<=0
        or min(/gcphase by JMX/gcphase[LostEventCount],{$GCPHASE.HOLD})
        =max(/gcphase by JMX/gcphase[LostEventCount],{$GCPHASE.HOLD})
      priority: INFO
      opdata: 'Total: {ITEM.LASTVALUE1}'
      description: The phases of some collections are missing.
      manual_close: 'YES'
      tags: [{tag: scope, value: notice}]
    - uuid: 7a10b023eb524c578f5b34ffa9b773cc
      name: 'GC: Humongous allocation pressure'
      expression: >-
        last(/gcphase by JMX/gcphase[HumongousTriggeredCollectionCount])>0
        and count(/gcphase by JMX/gcphase[HumongousTriggeredCollectionCount],{$GCPHASE.HOLD})>1
        and rate(/gcphase by JMX/gcphase[HumongousTriggeredCollectionCount],{$GCPHASE.HOLD})*60
        >{$GCPHASE.HUMONGOUS.PER.MINUTE} and {$GCPHASE.HUMONGOUS.PER.MINUTE}>=0
      priority: WARNING
      opdata: 'Total: {ITEM.LASTVALUE1}'
      description: Objects of half a G1 region or more keep forcing collections. Larger regions may help.
      manual_close: 'YES'
      tags: [{tag: scope, value: performance}]
    - uuid: fcd18907241546ab80e546d32732c6c2
      name: 'GC: The monitor is degraded'
      expression: 'find(/gcphase by JMX/gcphase[Status],,"regexp","^DEGRADED")=1'
      priority: WARNING
      opdata: '{ITEM.LASTVALUE1}'
      description: Some figures are unknown, and their triggers cannot fire. The status says why.
      manual_close: 'YES'
      tags: [{tag: scope, value: notice}]
    - uuid: 807057977edc4ea89e127a83ddcdc022
      name: 'GC: No data'
      expression: 'nodata(/gcphase by JMX/gcphase[Status],{$GCPHASE.NODATA})=1'
      priority: AVERAGE
      description: The JVM is down, refuses the connection, or is in a long pause, which only serve can report.
      manual_close: 'YES'
      tags: [{tag: scope, value: availability}]
  graphs:
    - uuid: 9ee37ca2ccad47138ea4c879c1035580
      name: 'GC: Pauses'
      ymin_type_1: FIXED
      graph_items:
        - {sortorder: '0', color: '0072B2', item: {host: gcphase by JMX, key: 'gcphase[RecentPauseMaxMillis]'}}
        - {sortorder: '1', color: 'D55E00', item: {host: gcphase by JMX, key: 'gcphase[RecentPauseP99Millis]'}}
        - {sortorder: '2', color: '009E73', item: {host: gcphase by JMX, key: 'gcphase[RecentPauseP50Millis]'}}
        - {sortorder: '3', color: 'CC79A7', item: {host: gcphase by JMX, key: 'gcphase[RecentTimeToSafepointMaxMillis]'}}
    - uuid: 66ccec0f10124744b3dcd13551fcdbb8
      name: 'GC: Time paused'
      ymin_type_1: FIXED
      graph_items:
        - {sortorder: '0', color: '0072B2', item: {host: gcphase by JMX, key: 'gcphase[RecentPausePercent]'}}
        - {sortorder: '1', color: 'D55E00', yaxisside: RIGHT, item: {host: gcphase by JMX, key: 'gcphase[CollectionRate]'}}
    - uuid: 60e4a37bc3704fb5973146ac68549552
      name: 'GC: Heap'
      ymin_type_1: FIXED
      graph_items:
        - {sortorder: '0', color: '0072B2', item: {host: gcphase by JMX, key: 'gcphase[LastHeapBeforeBytes,known]'}}
        - {sortorder: '1', color: 'D55E00', item: {host: gcphase by JMX, key: 'gcphase[LastHeapAfterBytes,known]'}}
        - {sortorder: '2', color: '009E73', item: {host: gcphase by JMX, key: 'gcphase[LiveSetBytes,known]'}}
    - uuid: 00e82e062b2a41d2a91cd4d407fdcf12
      name: 'GC: Allocation and promotion'
      ymin_type_1: FIXED
      graph_items:
        - {sortorder: '0', color: '0072B2', item: {host: gcphase by JMX, key: 'gcphase[AllocationRate]'}}
        - {sortorder: '1', color: 'D55E00', item: {host: gcphase by JMX, key: 'gcphase[PromotionRate]'}}
    - uuid: 7316f7d749b14719a9445662dec23f2d
      name: 'GC: Humongous objects'
      ymin_type_1: FIXED
      graph_items:
        - {sortorder: '0', color: '0072B2', item: {host: gcphase by JMX, key: 'gcphase[LastHumongousTotal,known]'}}
        - {sortorder: '1', color: 'D55E00', item: {host: gcphase by JMX, key: 'gcphase[LastHumongousCandidates]'}}
        - {sortorder: '2', color: '009E73', item: {host: gcphase by JMX, key: 'gcphase[LastHumongousReclaimed]'}}
        - {sortorder: '3', color: 'CC79A7', yaxisside: RIGHT, item: {host: gcphase by JMX, key: 'gcphase[LastHumongousRegionsAfter]'}}
    - uuid: 9d6c01d7967f4bb9959b0031e6935c52
      name: 'GC: Trouble'
      ymin_type_1: FIXED
      graph_items:
        - {sortorder: '0', color: '0072B2', item: {host: gcphase by JMX, key: 'gcphase[FullCollectionCount]'}}
        - {sortorder: '1', color: 'D55E00', item: {host: gcphase by JMX, key: 'gcphase[EvacuationFailureCount]'}}
        - {sortorder: '2', color: '009E73', item: {host: gcphase by JMX, key: 'gcphase[ConcurrentMarkAbortCount]'}}
        - {sortorder: '3', color: 'CC79A7', item: {host: gcphase by JMX, key: 'gcphase[DegeneratedCollectionCount]'}}
        - {sortorder: '4', color: 'E69F00', yaxisside: RIGHT, item: {host: gcphase by JMX, key: 'gcphase[AllocationStallCount]'}}
