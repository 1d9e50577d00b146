# The five-job workflow in 17 pods. Each reads what its prerequisites wrote, so a wrong order gives a wrong answer.
# The pods share one volume: on a cluster with several nodes, give the claim a class that offers ReadWriteMany.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: workflow-data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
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
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        rm -f /data/*.txt
        for i in 0 1 2 3 4 5; do echo $((i + 1)) >/data/input-$i.txt; done
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobDefinition
metadata: {name: cpu-intensive}
spec:
  jobDefinitionName: JobB-CPU-Intensive-Processing
  containerProperties:
    image: busybox:stable
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        i=$AWS_BATCH_JOB_ARRAY_INDEX
        sleep $((5 - i)) # the last child ends first, and its successor need not wait for the others
        n=$(cat /data/input-$i.txt)
        echo $((n * n)) >/data/square-$i.txt
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobDefinition
metadata: {name: memory-intensive}
spec:
  jobDefinitionName: JobC-Memory-Intensive-Processing
  containerProperties:
    image: busybox:stable
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        i=$AWS_BATCH_JOB_ARRAY_INDEX
        square=$(cat /data/square-$i.txt)
        echo $((square + 1)) >/data/part-$i.txt
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobDefinition
metadata: {name: sequential-validation}
spec:
  jobDefinitionName: JobD-Sequential-Validation
  containerProperties:
    image: busybox:stable
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        i=$AWS_BATCH_JOB_ARRAY_INDEX
        total=0
        [ $i = 0 ] || total=$(cat /data/total.txt)
        first=$(cat /data/part-$((2 * i)).txt)
        second=$(cat /data/part-$((2 * i + 1)).txt)
        echo $((total * 100 + first + second)) >/data/total.txt # another order gives another number
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJobDefinition
metadata: {name: cleanup-and-notification}
spec:
  jobDefinitionName: JobE-Cleanup-and-Notification
  containerProperties:
    image: busybox:stable
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        total=$(cat /data/total.txt)
        echo "To $2: the result for $1 is $total (expected 72763)"
        [ "$total" = 72763 ]
        rm /data/*.txt
      - job-e
      - Ref::SourceBucket
      - Ref::Recipient
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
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
    resourceRequirements: [{type: VCPU, value: 0.25}, {type: MEMORY, value: 64}]
  arrayProperties: {size: 6}
  dependsOn: [{jobId: job-a}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: job-c}
spec:
  jobQueue: ProdQueue
  jobDefinition: JobC-Memory-Intensive-Processing:1
  containerOverrides:
    resourceRequirements: [{type: VCPU, value: 0.1}, {type: MEMORY, value: 128}]
  arrayProperties: {size: 6}
  dependsOn: [{jobId: job-b, type: N_TO_N}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: job-d}
spec:
  jobQueue: ProdQueue
  jobDefinition: JobD-Sequential-Validation:1
  containerOverrides:
    resourceRequirements: [{type: VCPU, value: 0.1}, {type: MEMORY, value: 128}]
  arrayProperties: {size: 3}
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
