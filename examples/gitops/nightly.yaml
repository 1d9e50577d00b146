# A pipeline that runs every night. Each submission makes new jobs, and has dependsOn name those.
apiVersion: v1
kind: ConfigMap
metadata: {name: nightly}
data:
  pipeline.yaml: |
    - jobName: extract
      arrayProperties: {size: 2}
      containerProperties: {image: "busybox:stable", command: [echo, extracting]}
      <<: &keep-for-a-week {ttlSecondsAfterFinished: 604800, deleteAfterTTL: true}
    - jobName: load
      arrayProperties: {size: 2}
      dependsOn: [{jobId: extract, type: N_TO_N}]
      containerProperties: {image: "busybox:stable", command: [echo, loading]}
      <<: *keep-for-a-week
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: "0 2 * * *"
  concurrencyPolicy: Forbid # with --wait, a night is passed over while the last one still runs
  jobTemplate:
    spec:
      backoffLimit: 0 # a second try would submit the pipeline again
      template:
        spec:
          serviceAccountName: nightly
          restartPolicy: Never
          volumes: [{name: pipeline, configMap: {name: nightly}}]
          containers:
            - name: submit
              image: localhost/batchjob-operator:0.1.0 # the operator's image holds the plugin too
              command: [/kubectl-batchjob, submit, -f, /pipeline/pipeline.yaml, --wait]
              volumeMounts: [{name: pipeline, mountPath: /pipeline}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: nightly}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: nightly}
rules: [{apiGroups: [batchjob.dev], resources: [batchjobs], verbs: [create, get, list, watch]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: nightly}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: nightly}
subjects: [{kind: ServiceAccount, name: nightly}]
