# For "promtool test rules". The JVM "calm" stays at each limit, and must raise nothing.
rule_files: [../../../../config/prometheus/alerts.yaml]
evaluation_interval: 30s
tests:
  - interval: 1m
    input_series:
      - {series: 'gcphase_recent_pause_max_seconds{instance="calm"}', values: 0.5x9}
      - {series: 'gcphase_recent_pause_max_seconds{instance="slow"}', values: 2x9}
      - {series: 'gcphase_recent_pause_max_seconds{instance="sick"}', values: 2.5x9}
      - {series: 'gcphase_current_pause_seconds{instance="calm"}', values: 5x9}
      - {series: 'gcphase_current_pause_seconds{instance="sick"}', values: 5.1x9}
      - {series: 'gcphase_recent_pause_ratio{instance="calm"}', values: 0.1x9}
      - {series: 'gcphase_recent_pause_ratio{instance="sick"}', values: 0.2x9}
      - {series: 'gcphase_recent_full_collections{instance="calm"}', values: 3x9}
      - {series: 'gcphase_finding{instance="calm", code="EXPLICIT_GC"}', values: 0x9}
      - {series: 'gcphase_finding{instance="slow", code="HEAP_TOO_SMALL"}', values: 1x9}
      - {series: 'gcphase_finding{instance="sick", code="LIVE_SET_GROWING"}', values: 2x9}
      - {series: 'up{instance="calm"}', values: 1x9}
      - {series: 'up{instance="slow"}', values: 1x9}
      - {series: 'up{instance="sick"}', values: 1x9}
      - {series: 'gcphase_evacuation_failures_total{instance="calm"}', values: 3x9}
      - {series: 'gcphase_evacuation_failures_total{instance="sick"}', values: 3 4x8}
      - {series: 'gcphase_allocation_stalls_total{instance="calm"}', values: 3x9}
      - {series: 'gcphase_allocation_stalls_total{instance="sick"}', values: 3 4x8}
      - {series: 'gcphase_degraded{instance="calm"}', values: 0x9}
      - {series: 'gcphase_degraded{instance="sick"}', values: 1x9}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 8m
        exp_samples:
          - {labels: '{alertname="GcLongPause", instance="slow"}', value: 1}
          - {labels: '{alertname="GcVeryLongPause", instance="sick"}', value: 1}
          - {labels: '{alertname="GcPausedNow", instance="sick"}', value: 1}
          - {labels: '{alertname="GcTimePaused", instance="sick"}', value: 1}
          - {labels: '{alertname="GcFindingWarning", instance="slow"}', value: 1}
          - {labels: '{alertname="GcFindingCritical", instance="sick"}', value: 1}
          - {labels: '{alertname="GcEvacuationFailure", instance="sick"}', value: 1}
          - {labels: '{alertname="GcAllocationStall", instance="sick"}', value: 1}
          - {labels: '{alertname="GcMonitorDegraded", instance="sick"}', value: 1}

  # After two minutes "stuck" stops answering, "cured" recovers (and later stops answering),
  # "retired" is taken out of the configuration, the JVM behind "served" ends, and the standalone
  # exporter "exported" loses its JVM.
  - interval: 1m
    input_series:
      - {series: 'up{instance="stuck"}', values: 1 1 1 0x30}
      - {series: 'gcphase_target_up{instance="stuck"}', values: 1 1 1 stale}
      - {series: 'gcphase_finding{instance="stuck", code="LIVE_SET_GROWING"}', values: 2 2 2 stale}
      - {series: 'gcphase_recent_pause_ratio{instance="stuck"}', values: 0.5 0.5 0.5 stale}
      - {series: 'up{instance="cured"}', values: 1x9 0x20}
      - {series: 'gcphase_target_up{instance="cured"}', values: 1x9 stale}
      - {series: 'gcphase_finding{instance="cured", code="LIVE_SET_GROWING"}', values: 2 2 2 stale}
      - {series: 'up{instance="retired"}', values: 1 1 1 stale}
      - {series: 'gcphase_target_up{instance="retired"}', values: 1 1 1 stale}
      - {series: 'gcphase_finding{instance="retired", code="LIVE_SET_GROWING"}', values: 2 2 2 stale}
      - {series: 'up{instance="served"}', values: 1x30}
      - {series: 'gcphase_target_up{instance="served"}', values: 1 1 1 0x30}
      - {series: 'up{instance="exported"}', values: 1x30}
      - {series: 'gcphase_target_up{instance="exported"}', values: 1 1 1 stale}
      - {series: 'jmx_scrape_error{instance="exported"}', values: 0 0 0 1x30}
      - {series: 'up{instance="no JVM"}', values: 1 1 1 0x30}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - {labels: '{alertname="GcFindingCritical", instance="stuck"}', value: 1}
          - {labels: '{alertname="GcTimePaused", instance="stuck"}', value: 1}
          - {labels: '{alertname="GcNoAnswer", instance="stuck"}', value: 1}
          - {labels: '{alertname="GcNoAnswer", instance="cured"}', value: 1}
          - {labels: '{alertname="GcNoAnswer", instance="served"}', value: 1}
          - {labels: '{alertname="GcNoAnswer", instance="exported"}', value: 1}
    alert_rule_test:
      - alertname: GcFindingCritical
        eval_time: 25m
        exp_alerts:
          - exp_labels: {instance: stuck, code: LIVE_SET_GROWING, severity: critical}
            exp_annotations:
              summary: LIVE_SET_GROWING on stuck. gcphase diagnose prints the evidence and what to change
              runbook_url: docs/alerts.md#live_set_growing

  # No scrape fails. "a" ran out of heap, "b" was redeployed with a finding open, and "c" runs out of
  # heap so soon after each start that it answers only once.
  - name: restarts
    interval: 1m
    input_series:
      - {series: 'up{instance="a"}', values: 1x30}
      - {series: 'gcphase_target_up{instance="a"}', values: 1x30}
      - {series: 'gcphase_since_full_heap_ending_seconds{instance="a"}', values: _x3 5+60x27}
      - {series: 'up{instance="b"}', values: 1x30}
      - {series: 'gcphase_target_up{instance="b"}', values: 1x30}
      - {series: 'gcphase_finding{instance="b", code="GC_OVERHEAD"}', values: 2x2 stale}
      - {series: 'gcphase_recent_pause_max_seconds{instance="b"}', values: 3x2 stale}
      - {series: 'up{instance="c"}', values: 0 0 0 1 0x26}
      - {series: 'gcphase_target_up{instance="c"}', values: _x3 1 stale}
      - {series: 'gcphase_since_full_heap_ending_seconds{instance="c"}', values: _x3 2 stale}
    promql_expr_test:
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="GcFindingCritical", instance="b"}', value: 1}
          - {labels: '{alertname="GcVeryLongPause", instance="b"}', value: 1}
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="GcEndedWithFullHeap", instance="a"}', value: 1}
          - {labels: '{alertname="GcEndedWithFullHeap", instance="c"}', value: 1}
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 17m
        exp_samples:
          - {labels: '{alertname="GcEndedWithFullHeap", instance="a"}', value: 1}
          - {labels: '{alertname="GcEndedWithFullHeap", instance="c"}', value: 1}
          - {labels: '{alertname="GcNoAnswer", instance="c"}', value: 1}
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 18m
        exp_samples:
          - {labels: '{alertname="GcEndedWithFullHeap", instance="c"}', value: 1}
          - {labels: '{alertname="GcNoAnswer", instance="c"}', value: 1}

  # The pod stops answering just before it is removed.
  - name: scale-down
    interval: 1m
    input_series:
      - {series: 'up{instance="a"}', values: 1x2 0 stale}
      - {series: 'gcphase_target_up{instance="a"}', values: 1x2 stale}
      - {series: 'gcphase_finding{instance="a", code="GC_OVERHEAD"}', values: 2x2 stale}
      - {series: 'gcphase_recent_pause_max_seconds{instance="a"}', values: 3x2 stale}
    promql_expr_test:
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="GcFindingCritical", instance="a"}', value: 1}
          - {labels: '{alertname="GcVeryLongPause", instance="a"}', value: 1}
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples: []
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: []

  # A healthy pod takes over the address of "a" at once. That of "b" goes, a minute later and with the
  # same labels, to a pod that does not listen; that of "c" at once to one that is no JVM.
  - name: address reuse
    interval: 1m
    input_series:
      - {series: 'up{instance="a", pod="old"}', values: 1x2 stale}
      - {series: 'gcphase_target_up{instance="a", pod="old"}', values: 1x2 stale}
      - {series: 'gcphase_finding{instance="a", pod="old", code="GC_OVERHEAD"}', values: 2x2 stale}
      - {series: 'gcphase_recent_pause_max_seconds{instance="a", pod="old"}', values: 3x2 stale}
      - {series: 'up{instance="a", pod="new"}', values: _x3 1x30}
      - {series: 'gcphase_target_up{instance="a", pod="new"}', values: _x3 1x30}
      - {series: 'up{instance="b"}', values: 1x2 stale 0x30}
      - {series: 'gcphase_target_up{instance="b"}', values: 1x2 stale}
      - {series: 'gcphase_finding{instance="b", code="GC_OVERHEAD"}', values: 2x2 stale}
      - {series: 'gcphase_recent_pause_max_seconds{instance="b"}', values: 3x2 stale}
      - {series: 'up{instance="c"}', values: 1x30}
      - {series: 'gcphase_target_up{instance="c"}', values: 1x2 stale}
      - {series: 'gcphase_finding{instance="c", code="GC_OVERHEAD"}', values: 2x2 stale}
      - {series: 'gcphase_recent_pause_max_seconds{instance="c"}', values: 3x2 stale}
    promql_expr_test:
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="GcFindingCritical", instance="a", pod="old"}', value: 1}
          - {labels: '{alertname="GcVeryLongPause", instance="a", pod="old"}', value: 1}
          - {labels: '{alertname="GcFindingCritical", instance="b"}', value: 1}
          - {labels: '{alertname="GcVeryLongPause", instance="b"}', value: 1}
          - {labels: '{alertname="GcFindingCritical", instance="c"}', value: 1}
          - {labels: '{alertname="GcVeryLongPause", instance="c"}', value: 1}
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: []
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: []

  # It is silent for over a day, and then restarted.
  - name: a JVM that hangs
    interval: 4m
    input_series:
      - {series: 'up{instance="a"}', values: 1x2 0x400 1x9}
      - {series: 'gcphase_target_up{instance="a"}', values: 1x2 stale _x400 1x9}
      - {series: 'gcphase_finding{instance="a", code="GC_OVERHEAD"}', values: 2x2 stale}
      - {series: 'gcphase_recent_pause_max_seconds{instance="a"}', values: 3x2 stale}
    promql_expr_test:
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 26h
        exp_samples:
          - {labels: '{alertname="GcFindingCritical", instance="a"}', value: 1}
          - {labels: '{alertname="GcVeryLongPause", instance="a"}', value: 1}
          - {labels: '{alertname="GcNoAnswer", instance="a"}', value: 1}
      - expr: count by (alertname, instance, pod) (ALERTS{alertstate="firing"})
        eval_time: 27h
        exp_samples: []
