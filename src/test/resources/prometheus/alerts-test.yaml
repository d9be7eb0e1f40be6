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
      - {series: 'gcphase_recent_full_collections{instance="calm"}', values: 0x9}
      - {series: 'gcphase_recent_full_collections{instance="sick"}', values: 1x9}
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
          - {labels: '{alertname="GcFullCollection", instance="sick"}', value: 1}
          - {labels: '{alertname="GcEvacuationFailure", instance="sick"}', value: 1}
          - {labels: '{alertname="GcAllocationStall", instance="sick"}', value: 1}
          - {labels: '{alertname="GcMonitorDegraded", instance="sick"}', value: 1}
