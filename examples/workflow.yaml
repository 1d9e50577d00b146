# The five-job workflow at full size: 20,012 pods, of which 10,000 ask for 32 vCPUs.
# For a version that fits on a laptop, see workflow-small.yaml.
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobQueue
metadata: {name: prod-queue}
spec:
  jobQueueName: ProdQueue
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobDefinition
metadata: {name: list-and-validate}
spec:
  jobDefinitionName: JobA-list-and-validate
  containerProperties:
    image: busybox:stable
    command: [echo, listing and validating the input]
    resourceRequirements: [{type: VCPU, value: 1}, {type: MEMORY, value: 512}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobDefinition
metadata: {name: cpu-intensive}
spec:
  jobDefinitionName: JobB-CPU-Intensive-Processing
  containerProperties:
    image: busybox:stable
    command: [sh, -c, 'echo "computing part $AWS_BATCH_JOB_ARRAY_INDEX"']
    resourceRequirements: [{type: VCPU, value: 1}, {type: MEMORY, value: 512}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobDefinition
metadata: {name: memory-intensive}
spec:
  jobDefinitionName: JobC-Memory-Intensive-Processing
  containerProperties:
    image: busybox:stable
    command: [sh, -c, 'echo "assembling part $AWS_BATCH_JOB_ARRAY_INDEX"']
    resourceRequirements: [{type: VCPU, value: 1}, {type: MEMORY, value: 512}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobDefinition
metadata: {name: sequential-validation}
spec:
  jobDefinitionName: JobD-Sequential-Validation
  containerProperties:
    image: busybox:stable
    command: [sh, -c, 'echo "validation step $AWS_BATCH_JOB_ARRAY_INDEX"']
    resourceRequirements: [{type: VCPU, value: 1}, {type: MEMORY, value: 512}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobDefinition
metadata: {name: cleanup-and-notification}
spec:
  jobDefinitionName: JobE-Cleanup-and-Notification
  containerProperties:
    image: busybox:stable
    command: [echo, cleaning up, "Ref::SourceBucket", and notifying, "Ref::Recipient"]
    resourceRequirements: [{type: VCPU, value: 1}, {type: MEMORY, value: 512}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: job-a}
spec:
  jobQueue: ProdQueue
  jobDefinition: JobA-list-and-validate:1
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: job-b}
spec:
  jobQueue: ProdQueue
  jobDefinition: JobB-CPU-Intensive-Processing:1
  containerOverrides:
    resourceRequirements: [{type: VCPU, value: "32"}, {type: MEMORY, value: "4096"}]
  arrayProperties: {size: 10000}
  dependsOn: [{jobId: job-a}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: job-c}
spec:
  jobQueue: ProdQueue
  jobDefinition: JobC-Memory-Intensive-Processing:1
  containerOverrides:
    resourceRequirements: [{type: VCPU, value: "1"}, {type: MEMORY, value: "32768"}]
  arrayProperties: {size: 10000}
  dependsOn: [{jobId: job-b, type: N_TO_N}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: job-d}
spec:
  jobQueue: ProdQueue
  jobDefinition: JobD-Sequential-Validation:1
  containerOverrides:
    resourceRequirements: [{type: VCPU, value: "1"}, {type: MEMORY, value: "32768"}]
  arrayProperties: {size: 10}
  dependsOn: [{jobId: job-c}, {type: SEQUENTIAL}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: job-e}
spec:
  jobQueue: ProdQueue
  jobDefinition: JobE-Cleanup-and-Notification:1
  parameters: {SourceBucket: input-data, Recipient: team@example.com}
  dependsOn: [{jobId: job-d}]
