image:
  # Where you pushed the image that `make image` built.
  repository: localhost/batchjob-operator
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The image from which packs get their runner. Every namespace with packed jobs must be able to pull it. Default: the above.
runnerImage: ""

# One works and the others stand by.
replicas: 1

# Serves only these namespaces, with a Role in each and no cluster-wide rights. Empty: the whole cluster.
watchNamespaces: []

crds:
  # Installs and upgrades the CRDs. They stay after an uninstall, since deleting them would delete every job.
  enabled: true

userRoles:
  # Adds to Kubernetes' own roles: view reads everything, edit manages jobs and definitions, admin also queues and
  # compute environments. Left out with watchNamespaces and crds.enabled=false, when nothing is cluster-wide.
  enabled: true

# Flags for batchjob-operator, such as --start-timeout=10m.
extraArgs: []

resources:
  requests:
    cpu: 100m
    memory: 64Mi

# For the operator's pods and the gateway's.
nodeSelector:
  kubernetes.io/os: linux
tolerations: []
affinity: {}
priorityClassName: ""
podLabels: {}
podAnnotations: {}

podDisruptionBudget:
  enabled: false
  maxUnavailable: 1

# These two need the Prometheus operator's CRDs. `labels` are for its selectors.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

# A ConfigMap for Grafana's sidecar.
dashboard:
  enabled: false
  labels:
    grafana_dashboard: "1"

networkPolicy:
  enabled: false
  # Who may read /metrics, and who may call the gateway, as NetworkPolicy peers. Empty: nobody.
  metricsFrom: []
  gatewayFrom: []
  # The API server's ports. Nothing else may be reached, but DNS.
  apiServerPorts: [443, 6443]

gateway:
  # Serves AWS Batch's API. It needs both Secrets below, in the release's namespace.
  enabled: false
  # Where its jobs run. Required: each key may run any pod there, so give it a namespace of its own. It cannot be the
  # release's, where a job could mount those Secrets.
  namespace: ""
  # Its key `credentials` holds the access keys, in AWS's INI format.
  credentialsSecret: ""
  # Of type kubernetes.io/tls.
  tlsSecret: ""
  # On a cluster with only IPv6, "[::]".
  listenHost: 0.0.0.0
  service:
    type: ClusterIP
    port: 443
    annotations: {}
  # Flags for batchjob-gateway, such as --job-ttl=1d.
  extraArgs: []
  resources:
    requests:
      cpu: 100m
      memory: 128Mi
