image:
  # Where you pushed the image that `make image` built.
  repository: localhost/batchjob-operator
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# One works and the others stand by.
replicas: 1

crds:
  # Installs and upgrades the CRDs. They stay after an uninstall, since deleting them would delete every job.
  enabled: true

# Flags for batchjob-operator, such as --start-timeout=10m.
extraArgs: []

resources:
  requests:
    cpu: 100m
    memory: 64Mi

nodeSelector:
  kubernetes.io/os: linux
tolerations: []
priorityClassName: ""
