# The five-job workflow at full size: 20,012 children, in some 25 pods. Each child reads what its prerequisites wrote, so
# one that runs early, or not at all, gives a wrong answer.
# The pods share one volume: on a cluster with several nodes, give the claim a class that offers ReadWriteMany.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: workflow-data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: full-a}
spec:
  containerProperties:
    image: busybox:stable
    resourceRequirements: [{type: VCPU, value: 0.1}, {type: MEMORY, value: 64}]
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        rm -rf /data/full
        mkdir /data/full
        for i in $(seq 0 9999); do echo $((i + 1)) >/data/full/input-$i; done
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: full-b}
spec:
  arrayProperties:
    size: 10000
    packing: {childrenPerPod: 1000, entrypoint: []}
  dependsOn: [{jobId: full-a}]
  containerProperties:
    image: busybox:stable
    resourceRequirements: [{type: VCPU, value: 0.1}, {type: MEMORY, value: 64}]
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        i=$AWS_BATCH_JOB_ARRAY_INDEX
        read n </data/full/input-$i
        echo $((n * n)) >/data/full/square-$i
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: full-c}
spec:
  arrayProperties:
    size: 10000
    packing: {childrenPerPod: 1000, entrypoint: []}
  dependsOn: [{jobId: full-b, type: N_TO_N}]
  containerProperties:
    image: busybox:stable
    resourceRequirements: [{type: VCPU, value: 0.1}, {type: MEMORY, value: 64}]
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        i=$AWS_BATCH_JOB_ARRAY_INDEX
        read square </data/full/square-$i
        echo $((square + 1)) >/data/full/part-$i
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: full-d}
spec:
  arrayProperties:
    size: 10
    packing: {childrenPerPod: 1000, entrypoint: []}
  dependsOn: [{jobId: full-c}, {type: SEQUENTIAL}]
  containerProperties:
    image: busybox:stable
    resourceRequirements: [{type: VCPU, value: 0.1}, {type: MEMORY, value: 64}]
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        i=$AWS_BATCH_JOB_ARRAY_INDEX
        total=0
        [ $i = 0 ] || read total </data/full/total-$((i - 1))
        total=$((total * 31)) # another order gives another number
        for j in $(seq $((i * 1000)) $((i * 1000 + 999))); do
          read part </data/full/part-$j
          total=$(((total + part) % 1000003))
        done
        echo $total >/data/full/total-$i
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata: {name: full-e}
spec:
  dependsOn: [{jobId: full-d}]
  containerProperties:
    image: busybox:stable
    resourceRequirements: [{type: VCPU, value: 0.1}, {type: MEMORY, value: 64}]
    mountPoints: [{sourceVolume: data, containerPath: /data}]
    command:
      - sh
      - -ec
      - |
        read total </data/full/total-9
        echo "The result of 20,012 children is $total (expected 374471)"
        [ "$total" = 374471 ]
        rm -r /data/full
  podTemplate:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: workflow-data}}]
