groups:
  - name: batchjob-operator
    rules:
      - alert: BatchJobOperatorHasNoLeader
        expr: absent(batchjob_leader == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No operator holds the lease, so no pod is created. Running pods go on.
      - alert: BatchJobOperatorRequestsFail
        expr: >-
          sum(rate(batchjob_api_requests_total{code=~"0|401|403|429|5.."}[5m]))
          / sum(rate(batchjob_api_requests_total[5m])) > 0.1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The API server fails or refuses more than a tenth of the operator's requests.
      - alert: BatchJobWatchFails
        expr: batchjob_watch_failing == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The operator cannot watch {{ $labels.namespace }}, so no job there goes on. Its /readyz says why.
      - alert: BatchJobStatusUnreadable
        expr: max(batchjob_unreadable_jobs) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A job is stopped by a damaged status. `kubectl batchjob list -A` shows which.
      - alert: BatchJobQueueStalled
        expr: >-
          sum by (namespace, queue) (batchjob_children{state="RUNNABLE"}) > 0
          and sum by (namespace, queue) (batchjob_children{state=~"STARTING|RUNNING"}) == 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Children are ready in {{ $labels.namespace }}/{{ $labels.queue }}, and none runs.
      - alert: BatchJobFailed
        # A series that is new has nothing to increase from, as when a queue's first job fails between two scrapes.
        expr: >-
          sum by (namespace, queue) (increase(batchjob_jobs_ended_total{state="FAILED"}[15m]) > 0
          or (batchjob_jobs_ended_total{state="FAILED"} > 0 unless batchjob_jobs_ended_total{state="FAILED"} offset 15m))
        labels: {severity: warning}
        annotations:
          summary: >-
            A job has failed in {{ $labels.namespace }}/{{ $labels.queue }}.
            `kubectl batchjob list --phase FAILED --since 1h` shows which.
