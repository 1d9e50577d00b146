# One object is a whole job: three children, each of which prints its index.
#   kubectl apply -f first-job.yaml
#   kubectl wait --for=condition=Complete batchjob/hello
#   kubectl logs -l batchjob.dev/job-name=hello
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata:
  name: hello
spec:
  arrayProperties:
    size: 3
  containerProperties:
    image: busybox:stable
    command: [sh, -c, 'echo "Hello from child $AWS_BATCH_JOB_ARRAY_INDEX"']
    resourceRequirements:
      - {type: VCPU, value: 0.1}
      - {type: MEMORY, value: 32}
