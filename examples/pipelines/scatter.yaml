# A first step finds files, a child takes each, and a last step gathers. See docs/outputs.md.
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: find}
spec:
  runId: inbox
  podTemplate:
    spec:
      volumes: [{name: inbox, configMap: {name: inbox}}]
      containers:
        - name: main
          image: busybox:stable
          command: [sh, -c, 'set -- $(ls /inbox); printf "size=%s\nfiles=%s\n" $# "$*" > "$BATCHJOB_OUTPUT"']
          volumeMounts: [{name: inbox, mountPath: /inbox}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: scatter}
spec:
  runId: inbox
  dependsOn: [{jobId: find, outputs: [files]}]
  arrayProperties:
    items: {jobId: find}
  containerProperties:
    image: busybox:stable
    command: [sh, -c, 'set -- $BATCHJOB_INPUT_FILES; shift "$AWS_BATCH_JOB_ARRAY_INDEX"; echo "converted $1"']
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: gather}
spec:
  runId: inbox
  dependsOn: [{jobId: find, outputs: [size]}, {jobId: scatter}]
  containerProperties: {image: busybox:stable, command: [echo, gathered, Ref::size, files]}
