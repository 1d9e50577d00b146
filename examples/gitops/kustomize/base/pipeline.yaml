apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: extract}
spec:
  arrayProperties: {size: 2}
  containerProperties:
    image: busybox:stable
    command: [sh, -c, 'echo "extracting part $AWS_BATCH_JOB_ARRAY_INDEX"']
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: load}
spec:
  arrayProperties: {size: 2}
  dependsOn: [{jobId: extract, type: N_TO_N}]
  containerProperties:
    image: busybox:stable
    command: [sh, -c, 'echo "loading part $AWS_BATCH_JOB_ARRAY_INDEX"']
