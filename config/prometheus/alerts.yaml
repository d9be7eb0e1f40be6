# Alerts for Prometheus on the metrics of jmx-exporter.yaml and of serve --metrics-port.
# Put the address of your copy of the manual into runbook_url.
groups:
  - name: gcphase
    rules:
      # A JVM in trouble often stops answering, and its series then end. No alert may resolve for
      # that reason, so these rules repeat their own last value while it is silent. They match all
      # of a target's labels, and end with the target: a later pod at its address inherits nothing.
      - record: gcphase:target
        expr: up and (gcphase_target_up or gcphase:target)
      - record: gcphase:no_answer
        expr: (up == 0 or gcphase_target_up == 0 or jmx_scrape_error == 1) and gcphase:target
      - record: gcphase:finding:held
        expr: gcphase_finding or (gcphase:finding:held and ignoring (code) gcphase:no_answer)
      - record: gcphase:recent_pause_max_seconds:held
        expr: >-
          gcphase_recent_pause_max_seconds
          or (gcphase:recent_pause_max_seconds:held and gcphase:no_answer)
      - record: gcphase:recent_pause_ratio:held
        expr: gcphase_recent_pause_ratio or (gcphase:recent_pause_ratio:held and gcphase:no_answer)
      - record: gcphase:since_full_heap_ending_seconds:held
        expr: >-
          gcphase_since_full_heap_ending_seconds
          or (gcphase:since_full_heap_ending_seconds:held and gcphase:no_answer)

      # The next life reports it, so a restart between two scrapes is seen too.
      - alert: GcEndedWithFullHeap
        expr: gcphase:since_full_heap_ending_seconds:held < 15 * 60
        labels: {severity: critical}
        annotations:
          summary: "The JVM {{ $labels.instance }} ran out of heap and ended. gcphase diagnose begins with how, and why"
          runbook_url: "docs/alerts.md#out_of_memory"
      - alert: GcFindingWarning
        expr: gcphase:finding:held == 1
        labels: {severity: warning}
        annotations: &finding
          summary: "{{ $labels.code }} on {{ $labels.instance }}. gcphase diagnose prints the evidence and what to change"
          runbook_url: "docs/alerts.md#{{ $labels.code | toLower }}"
      - alert: GcFindingCritical
        expr: gcphase:finding:held == 2
        labels: {severity: critical}
        annotations: *finding
      - alert: GcLongPause
        expr: gcphase:recent_pause_max_seconds:held > 0.5 <= 2
        labels: {severity: warning}
        annotations: &pause
          summary: "{{ $labels.instance }} paused for {{ $value | humanizeDuration }}"
          runbook_url: "docs/alerts.md#long_pause"
      - alert: GcVeryLongPause
        expr: gcphase:recent_pause_max_seconds:held > 2
        labels: {severity: critical}
        annotations: *pause
      # Only serve can answer during a pause.
      - alert: GcPausedNow
        expr: gcphase_current_pause_seconds > 5
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has been paused for {{ $value | humanizeDuration }}"
      - alert: GcTimePaused
        expr: gcphase:recent_pause_ratio:held > 0.1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is paused {{ $value | humanizePercentage }} of the time"
      - alert: GcNoAnswer
        expr: gcphase:no_answer
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The JVM {{ $labels.instance }} does not answer: it is down, in a long pause, or out of memory"
      # These do not page: a finding does, once they cost time.
      - alert: GcEvacuationFailure
        expr: increase(gcphase_evacuation_failures_total[10m]) > 0
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.instance }} ran out of space to copy live objects to"
          runbook_url: "docs/alerts.md#evacuation_failure"
      - alert: GcAllocationStall
        expr: increase(gcphase_allocation_stalls_total[10m]) > 0
        labels: {severity: info}
        annotations:
          summary: "Threads of {{ $labels.instance }} waited for ZGC to free memory"
          runbook_url: "docs/alerts.md#allocation_stall"
      - alert: GcMonitorDegraded
        expr: gcphase_degraded == 1
        for: 5m
        labels: {severity: info}
        annotations:
          summary: "gcphase on {{ $labels.instance }} is degraded, so some figures are unknown or old. The attribute Status says why"
