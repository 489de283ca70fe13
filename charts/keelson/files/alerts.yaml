# Prometheus rules. The chart replaces the job's selector with one for its own release.
# Every replica counts the objects, and only the leader calls clouds.
groups:
  - name: keelson
    rules:
      - alert: KeelsonHasNoLeader
        expr: absent(keelson_leader{job="keelson"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No Keelson process is acting.
          description: None can be scraped, or none holds the Lease with synced caches. Read the pods' logs.
      - alert: KeelsonObjectsFailed
        expr: max by (namespace, group, kind) (keelson_objects{job="keelson", state="failed"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Objects have failed, and will not be tried again until they change.
          description: "{{ $value }} of the kind {{ $labels.kind }}.{{ $labels.group }}. Their conditions say why."
      - alert: KeelsonObjectsStuck
        expr: max by (namespace, group, kind, state) (keelson_objects{job="keelson", state=~"deleting|progressing"}) > 0
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: A kind has had unfinished objects for two hours.
          description: "{{ $value }} of the kind {{ $labels.kind }}.{{ $labels.group }} are {{ $labels.state }}."
      - alert: KeelsonCloudCallsFailing
        expr: |-
          sum by (namespace, service) (rate(keelson_cloud_calls_total{job="keelson", status=~"5..|429|error"}[10m]))
            / sum by (namespace, service) (rate(keelson_cloud_calls_total{job="keelson"}[10m])) > 0.2
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A cloud service is failing or out of reach.
          description: "{{ $value | humanizePercentage }} of the calls to {{ $labels.service }} fail."
      - alert: KeelsonQueueBacklog
        expr: max by (namespace) (keelson_queue_depth{job="keelson"} * keelson_leader{job="keelson"}) > 100
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Keelson is not keeping up.
          description: "{{ $value }} objects wait for a pass. Look for a slow cloud, or a resync period that is too short."
