# Generated from crds/source by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: batchjobs.batchjob.dev
spec:
  group: batchjob.dev
  scope: Namespaced
  names:
    kind: BatchJob
    singular: batchjob
    plural: batchjobs
    shortNames:
    - bj
    categories:
    - batchjob-all
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Phase
      jsonPath: .status.phase
      type: string
    - name: Succeeded
      jsonPath: .status.progress
      type: string
    - name: Running
      jsonPath: .status.statusSummary.RUNNING
      type: integer
    - name: Failed
      jsonPath: .status.statusSummary.FAILED
      type: integer
    - name: Queue
      jsonPath: .spec.jobQueue
      type: string
      priority: 1
    - name: Definition
      jsonPath: .status.jobDefinition
      type: string
      priority: 1
    - name: Age
      jsonPath: .metadata.creationTimestamp
      type: date
    - name: Reason
      jsonPath: .status.statusReason
      type: string
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        description: A job, or an array of jobs, that runs when its prerequisites have succeeded.
        type: object
        properties:
          spec:
            description: AWS Batch's SubmitJob request, with additions. A field is immutable unless it says otherwise; what
              to run, overrides, parameters, jobQueue, retryStrategy, timeout and packing may change in an edit that raises
              rerun.
            type: object
            properties:
              jobName:
                description: 'The job''s name in AWS''s spelling (letters, digits, - and _). Default: metadata.name.'
                type: string
                maxLength: 128
                pattern: ^([A-Za-z0-9][A-Za-z0-9_-]*)?$
              jobQueue:
                description: A BatchJobQueue's name or ARN. Without one, no queue limit applies.
                type: string
                maxLength: 512
              jobDefinition:
                description: A BatchJobDefinition, as name, name:revision or ARN. A bare name is the highest ACTIVE revision.
                  The job keeps its own copy.
                type: string
                maxLength: 512
                pattern: ^((arn:[^/]+/)?[A-Za-z0-9][A-Za-z0-9._-]*(:[0-9]{1,9})?)?$
              containerProperties:
                description: One container, in AWS's terms. In the pod it is named `main`.
                type: object
                properties:
                  image:
                    description: The image to run.
                    type: string
                  command:
                    description: 'Docker''s CMD: the image''s ENTRYPOINT stays. An element that is exactly Ref::name is replaced
                      by that parameter. `$` reaches the process unchanged.'
                    type: array
                    maxItems: 4096
                    items:
                      type: string
                  environment:
                    description: Variables, merged by name. `$` reaches the process unchanged.
                    type: array
                    maxItems: 1024
                    items:
                      type: object
                      properties:
                        name:
                          description: The variable's name.
                          type: string
                          maxLength: 256
                          x-kubernetes-validations:
                          - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'', ''AWS_BATCH_CE_NAME'',
                              ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'', ''JOB_COMPLETION_INDEX''])'
                            message: the operator sets this variable; choose another name
                        value:
                          description: 'Its value. Quote numbers: YAML would turn 007 into 7.'
                          type: string
                      required:
                      - name
                  resourceRequirements:
                    description: What each child asks for. An override replaces only the types that it names.
                    type: array
                    maxItems: 3
                    items:
                      type: object
                      properties:
                        type:
                          description: VCPU is a request, MEMORY is request and limit, GPU is nvidia.com/gpu.
                          type: string
                          enum:
                          - VCPU
                          - MEMORY
                          - GPU
                        value:
                          description: vCPUs (0.25 will do, or 250m), memory (in MiB, or as 2Gi) or devices, bare or quoted.
                          x-kubernetes-preserve-unknown-fields: true
                          pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                          minimum: 0
                      required:
                      - type
                      - value
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - type
                  vcpus:
                    description: The older spelling of VCPU. As on AWS, it gives way to resourceRequirements, and is then
                      reported.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 2147483647
                      message: must be from 0 to 2147483647
                  memory:
                    description: The older spelling of MEMORY. As on AWS, it gives way to resourceRequirements, and is then
                      reported.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                    minimum: 0
                  instanceType:
                    description: AWS uses it only for multi-node jobs. It has no effect, and is listed in status.ignoredFields.
                    type: string
                  volumes:
                    description: Volumes for mountPoints.
                    type: array
                    maxItems: 256
                    items:
                      type: object
                      properties:
                        name:
                          description: What mountPoints call it. A name that Kubernetes refuses is rewritten.
                          type: string
                        host:
                          description: A folder on the node.
                          type: object
                          properties:
                            sourcePath:
                              description: Created if absent. Without it, the volume is an empty folder that ends with the
                                pod.
                              type: string
                        efsVolumeConfiguration:
                          description: An EFS volume, known by its accessPointId or else its fileSystemId. Mapped by an entry
                            with `persistentVolumeClaim` in the queue's awsResources.
                          type: object
                          properties:
                            fileSystemId:
                              type: string
                            rootDirectory:
                              description: The folder within the claim to mount.
                              type: string
                            transitEncryption:
                              type: string
                              description: 'AWS plumbing: stored, with no effect.'
                            transitEncryptionPort:
                              x-kubernetes-int-or-string: true
                              pattern: ^[0-9]{1,10}$
                              x-kubernetes-validations:
                              - rule: int(self) >= 0 && int(self) <= 2147483647
                                message: must be from 0 to 2147483647
                              description: 'AWS plumbing: stored, with no effect.'
                            authorizationConfig:
                              type: object
                              properties:
                                accessPointId:
                                  type: string
                                iam:
                                  type: string
                                  description: 'AWS plumbing: stored, with no effect.'
                          required:
                          - fileSystemId
                        s3filesVolumeConfiguration:
                          description: An S3 Files volume, known by its accessPointArn or else its fileSystemArn. Mapped by
                            an entry with `persistentVolumeClaim` in the queue's awsResources.
                          type: object
                          properties:
                            fileSystemArn:
                              type: string
                            accessPointArn:
                              type: string
                            rootDirectory:
                              description: The folder within the claim to mount.
                              type: string
                            transitEncryptionPort:
                              x-kubernetes-int-or-string: true
                              pattern: ^[0-9]{1,10}$
                              x-kubernetes-validations:
                              - rule: int(self) >= 0 && int(self) <= 2147483647
                                message: must be from 0 to 2147483647
                              description: 'AWS plumbing: stored, with no effect.'
                          required:
                          - fileSystemArn
                      required:
                      - name
                  mountPoints:
                    description: Where volumes appear in the container.
                    type: array
                    maxItems: 256
                    items:
                      type: object
                      properties:
                        containerPath:
                          description: The path in the container.
                          type: string
                        sourceVolume:
                          description: The volume's name.
                          type: string
                        readOnly:
                          description: Mounts it read-only.
                          type: boolean
                      required:
                      - containerPath
                      - sourceVolume
                  user:
                    description: uid or uid:gid. Numbers and `root` need no entry. Mapped by an entry with `runAsUser` in
                      the queue's awsResources.
                    x-kubernetes-int-or-string: true
                  privileged:
                    description: Runs a privileged container, if the namespace allows it.
                    type: boolean
                  readonlyRootFilesystem:
                    description: Mounts the image read-only.
                    type: boolean
                  linuxParameters:
                    description: Linux settings.
                    type: object
                    properties:
                      sharedMemorySize:
                        description: The size of /dev/shm in MiB.
                        x-kubernetes-int-or-string: true
                        pattern: ^[0-9]{1,10}$
                        x-kubernetes-validations:
                        - rule: int(self) >= 0 && int(self) <= 2147483647
                          message: must be from 0 to 2147483647
                      tmpfs:
                        description: Folders kept in memory.
                        type: array
                        maxItems: 64
                        items:
                          type: object
                          properties:
                            containerPath:
                              description: Where to mount it.
                              type: string
                            size:
                              description: Its size in MiB.
                              x-kubernetes-int-or-string: true
                              pattern: ^[0-9]{1,10}$
                              x-kubernetes-validations:
                              - rule: int(self) >= 1 && int(self) <= 2147483647
                                message: must be from 1 to 2147483647
                            mountOptions:
                              description: Kubernetes has no such options. It has no effect, and is listed in status.ignoredFields.
                              type: array
                              maxItems: 64
                              items:
                                type: string
                          required:
                          - containerPath
                          - size
                      initProcessEnabled:
                        description: Shares the pod's process namespace, so that its first process reaps orphans.
                        type: boolean
                      devices:
                        description: Kubernetes hands out devices through device plugins. It has no effect, and is listed
                          in status.ignoredFields.
                        type: array
                        maxItems: 64
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      maxSwap:
                        description: Swap is the node's to set. It has no effect, and is listed in status.ignoredFields.
                        x-kubernetes-int-or-string: true
                        pattern: ^[0-9]{1,10}$
                        x-kubernetes-validations:
                        - rule: int(self) >= 0 && int(self) <= 2147483647
                          message: must be from 0 to 2147483647
                      swappiness:
                        description: Swap is the node's to set. It has no effect, and is listed in status.ignoredFields.
                        x-kubernetes-int-or-string: true
                        pattern: ^[0-9]{1,10}$
                        x-kubernetes-validations:
                        - rule: int(self) >= 0 && int(self) <= 100
                          message: must be from 0 to 100
                  ephemeralStorage:
                    description: Scratch disk.
                    type: object
                    properties:
                      sizeInGiB:
                        description: The ephemeral-storage request.
                        x-kubernetes-int-or-string: true
                        pattern: ^[0-9]{1,10}$
                        x-kubernetes-validations:
                        - rule: int(self) >= 1 && int(self) <= 2147483647
                          message: must be from 1 to 2147483647
                    required:
                    - sizeInGiB
                  runtimePlatform:
                    description: The kind of node to run on.
                    type: object
                    properties:
                      cpuArchitecture:
                        description: Selects on kubernetes.io/arch.
                        type: string
                        enum:
                        - X86_64
                        - ARM64
                        - ''
                      operatingSystemFamily:
                        description: LINUX or WINDOWS_…; selects on kubernetes.io/os.
                        type: string
                        pattern: ^(LINUX|WINDOWS.*)?$
                  jobRoleArn:
                    description: The job's identity. Mapped by an entry with `serviceAccountName` in the queue's awsResources.
                    type: string
                  secrets:
                    description: Variables from secrets, each known by its valueFrom. Mapped by an entry with `secret` in
                      the queue's awsResources.
                    type: array
                    maxItems: 256
                    items:
                      type: object
                      properties:
                        name:
                          type: string
                        valueFrom:
                          type: string
                      required:
                      - name
                      - valueFrom
                  repositoryCredentials:
                    description: A registry login. Mapped by an entry with `secret` in the queue's awsResources.
                    type: object
                    properties:
                      credentialsParameter:
                        type: string
                  ulimits:
                    description: Kubernetes has no ulimits. It has no effect, and is listed in status.ignoredFields.
                    type: array
                    maxItems: 64
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  logConfiguration:
                    description: Logs go where the cluster sends them. It has no effect, and is listed in status.ignoredFields.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  enableExecuteCommand:
                    type: boolean
                    description: 'AWS plumbing: stored, with no effect.'
                  executionRoleArn:
                    type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  networkConfiguration:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    description: 'AWS plumbing: stored, with no effect.'
                  fargatePlatformConfiguration:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    description: 'AWS plumbing: stored, with no effect.'
              eksProperties:
                description: A pod, in AWS's terms.
                type: object
                properties:
                  podProperties:
                    description: The pod.
                    type: object
                    properties:
                      containers:
                        description: Every one must exit with 0.
                        type: array
                        maxItems: 10
                        items:
                          type: object
                          properties:
                            name:
                              description: 'The container''s name. Default: main.'
                              type: string
                            image:
                              description: The image to run.
                              type: string
                            command:
                              description: Replaces the image's ENTRYPOINT. Ref::name and $(VARIABLE) are expanded.
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            args:
                              description: Replaces the image's CMD. Ref::name and $(VARIABLE) are expanded.
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            env:
                              description: Variables, merged by name.
                              type: array
                              maxItems: 1024
                              items:
                                type: object
                                properties:
                                  name:
                                    description: The variable's name.
                                    type: string
                                    maxLength: 256
                                    x-kubernetes-validations:
                                    - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                        ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                        ''JOB_COMPLETION_INDEX''])'
                                      message: the operator sets this variable; choose another name
                                  value:
                                    description: 'Its value. Quote numbers: YAML would turn 007 into 7.'
                                    type: string
                                required:
                                - name
                            resources:
                              description: Requests and limits, merged by resource.
                              type: object
                              properties:
                                requests:
                                  description: 'By resource: cpu, memory (such as 1024Mi), nvidia.com/gpu.'
                                  type: object
                                  maxProperties: 32
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                limits:
                                  description: 'By resource: cpu, memory (such as 1024Mi), nvidia.com/gpu.'
                                  type: object
                                  maxProperties: 32
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                            imagePullPolicy:
                              description: When to pull the image.
                              type: string
                              enum:
                              - Always
                              - IfNotPresent
                              - Never
                              - ''
                            volumeMounts:
                              description: Where volumes appear.
                              type: array
                              maxItems: 256
                              items:
                                type: object
                                properties:
                                  name:
                                    type: string
                                  mountPath:
                                    type: string
                                  subPath:
                                    type: string
                                  readOnly:
                                    type: boolean
                                required:
                                - name
                                - mountPath
                            securityContext:
                              description: As in a container.
                              type: object
                              properties:
                                runAsUser:
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[0-9]{1,10}$
                                  x-kubernetes-validations:
                                  - rule: int(self) >= 0 && int(self) <= 2147483647
                                    message: must be from 0 to 2147483647
                                runAsGroup:
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[0-9]{1,10}$
                                  x-kubernetes-validations:
                                  - rule: int(self) >= 0 && int(self) <= 2147483647
                                    message: must be from 0 to 2147483647
                                runAsNonRoot:
                                  type: boolean
                                privileged:
                                  type: boolean
                                allowPrivilegeEscalation:
                                  type: boolean
                                readOnlyRootFilesystem:
                                  type: boolean
                      initContainers:
                        description: They run first, in turn.
                        type: array
                        maxItems: 10
                        items:
                          type: object
                          properties:
                            name:
                              description: 'The container''s name. Default: main.'
                              type: string
                            image:
                              description: The image to run.
                              type: string
                            command:
                              description: Replaces the image's ENTRYPOINT. Ref::name and $(VARIABLE) are expanded.
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            args:
                              description: Replaces the image's CMD. Ref::name and $(VARIABLE) are expanded.
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            env:
                              description: Variables, merged by name.
                              type: array
                              maxItems: 1024
                              items:
                                type: object
                                properties:
                                  name:
                                    description: The variable's name.
                                    type: string
                                    maxLength: 256
                                    x-kubernetes-validations:
                                    - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                        ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                        ''JOB_COMPLETION_INDEX''])'
                                      message: the operator sets this variable; choose another name
                                  value:
                                    description: 'Its value. Quote numbers: YAML would turn 007 into 7.'
                                    type: string
                                required:
                                - name
                            resources:
                              description: Requests and limits, merged by resource.
                              type: object
                              properties:
                                requests:
                                  description: 'By resource: cpu, memory (such as 1024Mi), nvidia.com/gpu.'
                                  type: object
                                  maxProperties: 32
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                limits:
                                  description: 'By resource: cpu, memory (such as 1024Mi), nvidia.com/gpu.'
                                  type: object
                                  maxProperties: 32
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                            imagePullPolicy:
                              description: When to pull the image.
                              type: string
                              enum:
                              - Always
                              - IfNotPresent
                              - Never
                              - ''
                            volumeMounts:
                              description: Where volumes appear.
                              type: array
                              maxItems: 256
                              items:
                                type: object
                                properties:
                                  name:
                                    type: string
                                  mountPath:
                                    type: string
                                  subPath:
                                    type: string
                                  readOnly:
                                    type: boolean
                                required:
                                - name
                                - mountPath
                            securityContext:
                              description: As in a container.
                              type: object
                              properties:
                                runAsUser:
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[0-9]{1,10}$
                                  x-kubernetes-validations:
                                  - rule: int(self) >= 0 && int(self) <= 2147483647
                                    message: must be from 0 to 2147483647
                                runAsGroup:
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[0-9]{1,10}$
                                  x-kubernetes-validations:
                                  - rule: int(self) >= 0 && int(self) <= 2147483647
                                    message: must be from 0 to 2147483647
                                runAsNonRoot:
                                  type: boolean
                                privileged:
                                  type: boolean
                                allowPrivilegeEscalation:
                                  type: boolean
                                readOnlyRootFilesystem:
                                  type: boolean
                      metadata:
                        description: For each pod.
                        type: object
                        properties:
                          labels:
                            description: Its labels.
                            type: object
                            maxProperties: 1024
                            additionalProperties:
                              type: string
                          annotations:
                            description: Its annotations.
                            type: object
                            maxProperties: 1024
                            additionalProperties:
                              type: string
                          namespace:
                            type: string
                            maxLength: 63
                            description: 'Refused: a pod in another namespace is not supported; remove this field, and pods
                              run beside their BatchJob.'
                            x-kubernetes-validations:
                            - rule: self == ''
                              message: a pod in another namespace is not supported; remove this field, and pods run beside
                                their BatchJob
                      volumes:
                        description: As in a pod.
                        type: array
                        maxItems: 256
                        items:
                          type: object
                          properties:
                            name:
                              type: string
                            hostPath:
                              type: object
                              properties:
                                path:
                                  type: string
                            emptyDir:
                              type: object
                              properties:
                                medium:
                                  type: string
                                sizeLimit:
                                  type: string
                            secret:
                              type: object
                              properties:
                                secretName:
                                  type: string
                                optional:
                                  type: boolean
                              required:
                              - secretName
                            persistentVolumeClaim:
                              type: object
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  type: boolean
                              required:
                              - claimName
                          required:
                          - name
                      serviceAccountName:
                        description: The pod's identity.
                        type: string
                      hostNetwork:
                        description: Off by default, unlike on AWS.
                        type: boolean
                      dnsPolicy:
                        description: As in a pod.
                        type: string
                      shareProcessNamespace:
                        description: As in a pod.
                        type: boolean
                      imagePullSecrets:
                        description: Registry logins.
                        type: array
                        maxItems: 32
                        items:
                          type: object
                          properties:
                            name:
                              type: string
                          required:
                          - name
              podTemplate:
                description: 'Any pod: alone, or as the base that containerProperties or eksProperties fill in. A job''s template
                  is laid over its definition''s. A mistake within it fails the job with the API server''s message.'
                type: object
                properties:
                  metadata:
                    description: For each pod.
                    type: object
                    properties:
                      labels:
                        description: Its labels.
                        type: object
                        maxProperties: 1024
                        additionalProperties:
                          type: string
                      annotations:
                        description: Its annotations.
                        type: object
                        maxProperties: 1024
                        additionalProperties:
                          type: string
                      namespace:
                        type: string
                        maxLength: 63
                        description: 'Refused: a pod in another namespace is not supported; remove this field, and pods run
                          beside their BatchJob.'
                        x-kubernetes-validations:
                        - rule: self == ''
                          message: a pod in another namespace is not supported; remove this field, and pods run beside their
                            BatchJob
                    x-kubernetes-preserve-unknown-fields: true
                  spec:
                    description: A PodSpec.
                    type: object
                    properties:
                      restartPolicy:
                        description: Each pod is one attempt.
                        type: string
                        maxLength: 16
                        x-kubernetes-validations:
                        - rule: self == 'Never'
                          message: must be Never; retryStrategy sets retries
                    x-kubernetes-preserve-unknown-fields: true
              containerOverrides:
                description: Changes to the container `main`, or else to the first one.
                type: object
                properties:
                  command:
                    description: 'Docker''s CMD: the image''s ENTRYPOINT stays. An element that is exactly Ref::name is replaced
                      by that parameter. `$` reaches the process unchanged.'
                    type: array
                    maxItems: 4096
                    items:
                      type: string
                  environment:
                    description: Variables, merged by name. `$` reaches the process unchanged.
                    type: array
                    maxItems: 1024
                    items:
                      type: object
                      properties:
                        name:
                          description: The variable's name.
                          type: string
                          maxLength: 256
                          x-kubernetes-validations:
                          - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'', ''AWS_BATCH_CE_NAME'',
                              ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'', ''JOB_COMPLETION_INDEX''])'
                            message: the operator sets this variable; choose another name
                        value:
                          description: 'Its value. Quote numbers: YAML would turn 007 into 7.'
                          type: string
                      required:
                      - name
                  resourceRequirements:
                    description: What each child asks for. An override replaces only the types that it names.
                    type: array
                    maxItems: 3
                    items:
                      type: object
                      properties:
                        type:
                          description: VCPU is a request, MEMORY is request and limit, GPU is nvidia.com/gpu.
                          type: string
                          enum:
                          - VCPU
                          - MEMORY
                          - GPU
                        value:
                          description: vCPUs (0.25 will do, or 250m), memory (in MiB, or as 2Gi) or devices, bare or quoted.
                          x-kubernetes-preserve-unknown-fields: true
                          pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                          minimum: 0
                      required:
                      - type
                      - value
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - type
                  vcpus:
                    description: The older spelling of VCPU. As on AWS, it gives way to resourceRequirements, and is then
                      reported.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 2147483647
                      message: must be from 0 to 2147483647
                  memory:
                    description: The older spelling of MEMORY. As on AWS, it gives way to resourceRequirements, and is then
                      reported.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                    minimum: 0
                  instanceType:
                    description: AWS uses it only for multi-node jobs. It has no effect, and is listed in status.ignoredFields.
                    type: string
              eksPropertiesOverride:
                description: Changes to the pod.
                type: object
                properties:
                  podProperties:
                    description: Containers are picked by name, or else by position.
                    type: object
                    properties:
                      containers:
                        description: Every one must exit with 0.
                        type: array
                        maxItems: 10
                        items:
                          type: object
                          properties:
                            name:
                              description: 'The container''s name. Default: main.'
                              type: string
                            image:
                              description: The image to run.
                              type: string
                            command:
                              description: Replaces the image's ENTRYPOINT. Ref::name and $(VARIABLE) are expanded.
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            args:
                              description: Replaces the image's CMD. Ref::name and $(VARIABLE) are expanded.
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            env:
                              description: Variables, merged by name.
                              type: array
                              maxItems: 1024
                              items:
                                type: object
                                properties:
                                  name:
                                    description: The variable's name.
                                    type: string
                                    maxLength: 256
                                    x-kubernetes-validations:
                                    - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                        ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                        ''JOB_COMPLETION_INDEX''])'
                                      message: the operator sets this variable; choose another name
                                  value:
                                    description: 'Its value. Quote numbers: YAML would turn 007 into 7.'
                                    type: string
                                required:
                                - name
                            resources:
                              description: Requests and limits, merged by resource.
                              type: object
                              properties:
                                requests:
                                  description: 'By resource: cpu, memory (such as 1024Mi), nvidia.com/gpu.'
                                  type: object
                                  maxProperties: 32
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                limits:
                                  description: 'By resource: cpu, memory (such as 1024Mi), nvidia.com/gpu.'
                                  type: object
                                  maxProperties: 32
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                      initContainers:
                        description: They run first, in turn.
                        type: array
                        maxItems: 10
                        items:
                          type: object
                          properties:
                            name:
                              description: 'The container''s name. Default: main.'
                              type: string
                            image:
                              description: The image to run.
                              type: string
                            command:
                              description: Replaces the image's ENTRYPOINT. Ref::name and $(VARIABLE) are expanded.
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            args:
                              description: Replaces the image's CMD. Ref::name and $(VARIABLE) are expanded.
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            env:
                              description: Variables, merged by name.
                              type: array
                              maxItems: 1024
                              items:
                                type: object
                                properties:
                                  name:
                                    description: The variable's name.
                                    type: string
                                    maxLength: 256
                                    x-kubernetes-validations:
                                    - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                        ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                        ''JOB_COMPLETION_INDEX''])'
                                      message: the operator sets this variable; choose another name
                                  value:
                                    description: 'Its value. Quote numbers: YAML would turn 007 into 7.'
                                    type: string
                                required:
                                - name
                            resources:
                              description: Requests and limits, merged by resource.
                              type: object
                              properties:
                                requests:
                                  description: 'By resource: cpu, memory (such as 1024Mi), nvidia.com/gpu.'
                                  type: object
                                  maxProperties: 32
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                limits:
                                  description: 'By resource: cpu, memory (such as 1024Mi), nvidia.com/gpu.'
                                  type: object
                                  maxProperties: 32
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                      metadata:
                        description: For each pod.
                        type: object
                        properties:
                          labels:
                            description: Its labels.
                            type: object
                            maxProperties: 1024
                            additionalProperties:
                              type: string
                          annotations:
                            description: Its annotations.
                            type: object
                            maxProperties: 1024
                            additionalProperties:
                              type: string
                          namespace:
                            type: string
                            maxLength: 63
                            description: 'Refused: a pod in another namespace is not supported; remove this field, and pods
                              run beside their BatchJob.'
                            x-kubernetes-validations:
                            - rule: self == ''
                              message: a pod in another namespace is not supported; remove this field, and pods run beside
                                their BatchJob
              arrayProperties:
                description: Makes this an array job, whose children differ only in AWS_BATCH_JOB_ARRAY_INDEX.
                type: object
                properties:
                  size:
                    description: How many children.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 1 && int(self) <= 100000
                      message: must be from 1 to 100000
                  parallelism:
                    description: The most live pods at once. It may change.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 1 && int(self) <= 2147483647
                      message: must be from 1 to 2147483647
                  packing:
                    description: Runs many children in each pod, one after another. It may change in an edit that raises rerun.
                    type: object
                    properties:
                      childrenPerPod:
                        description: The most children in one pod.
                        x-kubernetes-int-or-string: true
                        pattern: ^[0-9]{1,10}$
                        x-kubernetes-validations:
                        - rule: int(self) >= 1 && int(self) <= 1000
                          message: must be from 1 to 1000
                      maxSeconds:
                        description: 'After this long a pod starts no more children, and the rest go to another. Default:
                          60.'
                        x-kubernetes-int-or-string: true
                        pattern: ^[0-9]{1,10}$
                        x-kubernetes-validations:
                        - rule: int(self) >= 1 && int(self) <= 86400
                          message: must be from 1 to 86400
                      entrypoint:
                        description: The image's ENTRYPOINT, or [] if it has none. If the job gives no arguments, add the
                          image's CMD. Required unless the container has a Kubernetes command, which replaces both.
                        type: array
                        maxItems: 64
                        items:
                          type: string
                    required:
                    - childrenPerPod
                required:
                - size
              dependsOn:
                description: Prerequisites. A child gets a pod only when every entry holds.
                type: array
                maxItems: 100
                items:
                  type: object
                  properties:
                    jobId:
                      description: The prerequisite's metadata.name, or name:3 for one of its children. It need not exist
                        yet.
                      type: string
                      maxLength: 70
                      pattern: ^([a-z0-9]([-.a-z0-9]{0,61}[a-z0-9])?(:[0-9]{1,5})?)?$
                    type:
                      description: 'Unset: every child waits for the whole prerequisite. N_TO_N: child i waits for its child
                        i. SEQUENTIAL, with no jobId: child i waits for this job''s own child i-1.'
                      type: string
                      enum:
                      - N_TO_N
                      - SEQUENTIAL
                      - ''
                    condition:
                      description: 'How the prerequisite must end. Default: SUCCEEDED. A child whose condition can no longer
                        hold is skipped, unless a prerequisite that had to succeed failed.'
                      type: string
                      enum:
                      - SUCCEEDED
                      - FAILED
                      - FINISHED
                      - ''
                  x-kubernetes-validations:
                  - rule: (has(self.jobId) && self.jobId != '') || (has(self.type) && self.type == 'SEQUENTIAL')
                    message: name the prerequisite; only SEQUENTIAL has no jobId
                    fieldPath: .jobId
              parameters:
                description: 'Values for Ref::name in a command. A job''s override its definition''s, key by key. Quote numbers:
                  YAML would turn 007 into 7.'
                type: object
                maxProperties: 1024
                additionalProperties:
                  type: string
              retryStrategy:
                description: How often each child may be tried. A job's strategy replaces its definition's whole.
                type: object
                properties:
                  attempts:
                    description: 'Attempts in all. Default: 1.'
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 1 && int(self) <= 10
                      message: must be from 1 to 10
                  evaluateOnExit:
                    description: The first rule whose conditions all match decides. If none does, the child is retried.
                    type: array
                    maxItems: 5
                    items:
                      type: object
                      properties:
                        action:
                          description: RETRY or EXIT, in any letter case.
                          type: string
                          pattern: ^([Rr][Ee][Tt][Rr][Yy]|[Ee][Xx][Ii][Tt])$
                        onExitCode:
                          description: 'Matches the exit code: digits, which may end in one *.'
                          x-kubernetes-int-or-string: true
                          pattern: ^[0-9]{0,10}\*?$
                        onReason:
                          description: 'Matches the container''s reason, such as OutOfMemoryError*: the exact text, or its
                            start followed by one *.'
                          type: string
                          maxLength: 512
                          pattern: ^[^*]*\*?$
                        onStatusReason:
                          description: 'Matches the attempt''s reason. Host EC2* matches an eviction, a preemption and a lost
                            node: the exact text, or its start followed by one *.'
                          type: string
                          maxLength: 512
                          pattern: ^[^*]*\*?$
                      required:
                      - action
                x-kubernetes-validations:
                - rule: has(self.attempts) || !has(self.evaluateOnExit) || size(self.evaluateOnExit) == 0
                  message: evaluateOnExit needs attempts too
                  fieldPath: .attempts
              timeout:
                description: A limit on each attempt.
                type: object
                properties:
                  attemptDurationSeconds:
                    description: Counted from the container's start. An attempt that passes it is stopped and not retried.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 1 && int(self) <= 2147483647
                      message: must be from 1 to 2147483647
              tags:
                description: Annotations for the pods. A key that Kubernetes refuses is rewritten.
                type: object
                maxProperties: 50
                additionalProperties:
                  type: string
              propagateTags:
                description: 'Tags always reach the pods. AWS plumbing: stored, with no effect.'
                type: boolean
              shareIdentifier:
                description: 'The job''s share of a fair-share queue. Default: default.'
                type: string
                maxLength: 255
              schedulingPriorityOverride:
                description: Replaces the definition's schedulingPriority. Higher goes first, within one share of a fair-share
                  queue.
                x-kubernetes-int-or-string: true
                pattern: ^[0-9]{1,10}$
                x-kubernetes-validations:
                - rule: int(self) >= 0 && int(self) <= 9999
                  message: must be from 0 to 9999
              runId:
                description: Dependencies bind only to jobs with the same one, so that tonight's run never takes yesterday's
                  result.
                type: string
                maxLength: 253
              suspend:
                description: While true, no pod is created; running ones go on. It may change.
                type: boolean
              cancel:
                description: 'Fails the children that have not reached a node. It may change. Removing this field undoes nothing:
                  remove it and raise rerun.'
                type: object
                properties:
                  reason:
                    description: Becomes the children's reason for failing.
                    type: string
                    minLength: 1
                    maxLength: 1024
                  indexes:
                    description: 'Only these children, such as "3,7-9". Default: all.'
                    x-kubernetes-int-or-string: true
                    maxLength: 65536
                    pattern: ^[0-9]{1,6}( *- *[0-9]{1,6})?( *, *[0-9]{1,6}( *- *[0-9]{1,6})?)*$
                  earlier:
                    description: Reasons that some of those children were given before, and keep. The plugin and the gateway
                      fill it in.
                    type: array
                    maxItems: 256
                    items:
                      type: object
                      properties:
                        reason:
                          description: Becomes the children's reason for failing.
                          type: string
                          minLength: 1
                          maxLength: 1024
                        indexes:
                          description: Which children.
                          x-kubernetes-int-or-string: true
                          maxLength: 65536
                          pattern: ^[0-9]{1,6}( *- *[0-9]{1,6})?( *, *[0-9]{1,6}( *- *[0-9]{1,6})?)*$
                      required:
                      - reason
                      - indexes
                required:
                - reason
              terminate:
                description: 'Fails the children that have not ended, and stops their pods. It may change. Removing this field
                  undoes nothing: remove it and raise rerun.'
                type: object
                properties:
                  reason:
                    description: Becomes the children's reason for failing.
                    type: string
                    minLength: 1
                    maxLength: 1024
                  indexes:
                    description: 'Only these children, such as "3,7-9". Default: all.'
                    x-kubernetes-int-or-string: true
                    maxLength: 65536
                    pattern: ^[0-9]{1,6}( *- *[0-9]{1,6})?( *, *[0-9]{1,6}( *- *[0-9]{1,6})?)*$
                  earlier:
                    description: Reasons that some of those children were given before, and keep. The plugin and the gateway
                      fill it in.
                    type: array
                    maxItems: 256
                    items:
                      type: object
                      properties:
                        reason:
                          description: Becomes the children's reason for failing.
                          type: string
                          minLength: 1
                          maxLength: 1024
                        indexes:
                          description: Which children.
                          x-kubernetes-int-or-string: true
                          maxLength: 65536
                          pattern: ^[0-9]{1,6}( *- *[0-9]{1,6})?( *, *[0-9]{1,6}( *- *[0-9]{1,6})?)*$
                      required:
                      - reason
                      - indexes
                required:
                - reason
              rerun:
                description: Raise it to give the failed children a fresh set of attempts, even in mid-run. Children that
                  failed by a dependency on them come back too. A value used before does nothing.
                x-kubernetes-int-or-string: true
                pattern: ^[0-9]{1,10}$
                default: 0
                x-kubernetes-validations:
                - rule: int(self) >= 0 && int(self) <= 2147483647
                  message: must be from 0 to 2147483647
              ttlSecondsAfterFinished:
                description: Removes the Job and pods this long after the job ends. The BatchJob stays, or GitOps would run
                  it again. It may change.
                x-kubernetes-int-or-string: true
                pattern: ^[0-9]{1,10}$
                x-kubernetes-validations:
                - rule: int(self) >= 0 && int(self) <= 2147483647
                  message: must be from 0 to 2147483647
              deleteAfterTTL:
                description: Removes the BatchJob too, once no unfinished job depends on it. It may change.
                type: boolean
              nodeOverrides:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                description: 'Refused: multi-node jobs are not supported; remove nodeOverrides.'
                x-kubernetes-validations:
                - rule: 'false'
                  message: multi-node jobs are not supported; remove nodeOverrides
              ecsPropertiesOverride:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                description: 'Refused: ECS tasks are not supported; use containerOverrides or eksPropertiesOverride.'
                x-kubernetes-validations:
                - rule: 'false'
                  message: ECS tasks are not supported; use containerOverrides or eksPropertiesOverride
              consumableResourcePropertiesOverride:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                description: 'Refused: consumable resources are not supported; use arrayProperties.parallelism.'
                x-kubernetes-validations:
                - rule: 'false'
                  message: consumable resources are not supported; use arrayProperties.parallelism
            x-kubernetes-validations:
            - rule: '!(has(self.containerProperties) && has(self.eksProperties))'
              message: give containerProperties or eksProperties, not both
              fieldPath: .eksProperties
            - rule: (has(self.jobDefinition) && self.jobDefinition != '') || has(self.containerProperties) || has(self.eksProperties)
                || has(self.podTemplate)
              message: 'say what to run: give jobDefinition, containerProperties, eksProperties or podTemplate'
            - rule: '!((has(self.jobDefinition) && self.jobDefinition != '''') && (has(self.containerProperties) || has(self.eksProperties)))'
              message: give jobDefinition or inline properties, not both; containerOverrides changes a definition's container
              fieldPath: .jobDefinition
            - rule: '!has(self.arrayProperties) || !has(self.dependsOn) || !self.dependsOn.exists(d, has(d.type) && d.type
                == ''SEQUENTIAL'' && (has(d.jobId) && d.jobId != ''''))'
              message: SEQUENTIAL takes no jobId; give the prerequisite an entry of its own
              fieldPath: .dependsOn
            - rule: '!has(self.arrayProperties) || !has(self.dependsOn) || !self.dependsOn.exists(d, has(d.type) && d.type
                == ''N_TO_N'' && has(d.jobId) && d.jobId.contains('':''))'
              message: N_TO_N takes a whole job; remove the :index or the type
              fieldPath: .dependsOn
            - rule: '!has(self.deleteAfterTTL) || !self.deleteAfterTTL || has(self.ttlSecondsAfterFinished)'
              message: deleteAfterTTL needs ttlSecondsAfterFinished
              fieldPath: .deleteAfterTTL
            - rule: '(has(self.arrayProperties) ? int(self.arrayProperties.size) : 0) == (has(oldSelf.arrayProperties) ? int(oldSelf.arrayProperties.size)
                : 0)'
              message: arrayProperties.size is immutable; create a job with another name
              fieldPath: .arrayProperties
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (!has(self.arrayProperties) || !has(oldSelf.arrayProperties)
                || (has(self.arrayProperties.packing) ? has(oldSelf.arrayProperties.packing) && self.arrayProperties.packing
                == oldSelf.arrayProperties.packing : !has(oldSelf.arrayProperties.packing)))'
              message: arrayProperties.packing is immutable, unless rerun rises in the same edit
              fieldPath: .arrayProperties
            - rule: '(has(self.jobName) ? has(oldSelf.jobName) && self.jobName == oldSelf.jobName : !has(oldSelf.jobName))'
              message: jobName is immutable; create a job with another name
              fieldPath: .jobName
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.jobQueue) ? has(oldSelf.jobQueue) && self.jobQueue
                == oldSelf.jobQueue : !has(oldSelf.jobQueue))'
              message: jobQueue is immutable, unless rerun rises in the same edit
              fieldPath: .jobQueue
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.jobDefinition) ? has(oldSelf.jobDefinition) && self.jobDefinition
                == oldSelf.jobDefinition : !has(oldSelf.jobDefinition))'
              message: jobDefinition is immutable, unless rerun rises in the same edit
              fieldPath: .jobDefinition
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.containerProperties) ? has(oldSelf.containerProperties)
                && self.containerProperties == oldSelf.containerProperties : !has(oldSelf.containerProperties))'
              message: containerProperties is immutable, unless rerun rises in the same edit
              fieldPath: .containerProperties
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.eksProperties) ? has(oldSelf.eksProperties) && self.eksProperties
                == oldSelf.eksProperties : !has(oldSelf.eksProperties))'
              message: eksProperties is immutable, unless rerun rises in the same edit
              fieldPath: .eksProperties
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.podTemplate) ? has(oldSelf.podTemplate) && self.podTemplate
                == oldSelf.podTemplate : !has(oldSelf.podTemplate))'
              message: podTemplate is immutable, unless rerun rises in the same edit
              fieldPath: .podTemplate
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.containerOverrides) ? has(oldSelf.containerOverrides)
                && self.containerOverrides == oldSelf.containerOverrides : !has(oldSelf.containerOverrides))'
              message: containerOverrides is immutable, unless rerun rises in the same edit
              fieldPath: .containerOverrides
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.eksPropertiesOverride) ? has(oldSelf.eksPropertiesOverride)
                && self.eksPropertiesOverride == oldSelf.eksPropertiesOverride : !has(oldSelf.eksPropertiesOverride))'
              message: eksPropertiesOverride is immutable, unless rerun rises in the same edit
              fieldPath: .eksPropertiesOverride
            - rule: '(has(self.dependsOn) ? has(oldSelf.dependsOn) && self.dependsOn == oldSelf.dependsOn : !has(oldSelf.dependsOn))'
              message: dependsOn is immutable; create a job with another name
              fieldPath: .dependsOn
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.parameters) ? has(oldSelf.parameters) && self.parameters
                == oldSelf.parameters : !has(oldSelf.parameters))'
              message: parameters is immutable, unless rerun rises in the same edit
              fieldPath: .parameters
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.retryStrategy) ? has(oldSelf.retryStrategy) && self.retryStrategy
                == oldSelf.retryStrategy : !has(oldSelf.retryStrategy))'
              message: retryStrategy is immutable, unless rerun rises in the same edit
              fieldPath: .retryStrategy
            - rule: 'int(self.rerun) > int(oldSelf.rerun) || (has(self.timeout) ? has(oldSelf.timeout) && self.timeout ==
                oldSelf.timeout : !has(oldSelf.timeout))'
              message: timeout is immutable, unless rerun rises in the same edit
              fieldPath: .timeout
            - rule: '(has(self.tags) ? has(oldSelf.tags) && self.tags == oldSelf.tags : !has(oldSelf.tags))'
              message: tags is immutable; create a job with another name
              fieldPath: .tags
            - rule: '(has(self.propagateTags) ? has(oldSelf.propagateTags) && self.propagateTags == oldSelf.propagateTags
                : !has(oldSelf.propagateTags))'
              message: propagateTags is immutable; create a job with another name
              fieldPath: .propagateTags
            - rule: '(has(self.shareIdentifier) ? has(oldSelf.shareIdentifier) && self.shareIdentifier == oldSelf.shareIdentifier
                : !has(oldSelf.shareIdentifier))'
              message: shareIdentifier is immutable; create a job with another name
              fieldPath: .shareIdentifier
            - rule: '(has(self.schedulingPriorityOverride) ? has(oldSelf.schedulingPriorityOverride) && self.schedulingPriorityOverride
                == oldSelf.schedulingPriorityOverride : !has(oldSelf.schedulingPriorityOverride))'
              message: schedulingPriorityOverride is immutable; create a job with another name
              fieldPath: .schedulingPriorityOverride
            - rule: '(has(self.runId) ? has(oldSelf.runId) && self.runId == oldSelf.runId : !has(oldSelf.runId))'
              message: runId is immutable; create a job with another name
              fieldPath: .runId
          status:
            description: Written by the operator alone. It is the only record of the job's progress.
            type: object
            properties:
              phase:
                description: An unfinished array shows its furthest live child's state, or else PENDING.
                type: string
                enum:
                - SUBMITTED
                - PENDING
                - RUNNABLE
                - STARTING
                - RUNNING
                - SUCCEEDED
                - FAILED
              statusReason:
                description: Why the job failed, or what it is waiting for.
                type: string
              waitingFor:
                description: 'What that wait is about: Definition, Queue, Job, Resume, Parallelism, PodCreation, Pods, Prerequisites
                  or History.'
                type: string
              progress:
                description: Children that succeeded, out of all.
                type: string
              statusSummary:
                description: Children per state. Skipped ones are in none.
                type: object
                properties:
                  SUBMITTED:
                    type: integer
                  PENDING:
                    type: integer
                  RUNNABLE:
                    type: integer
                  STARTING:
                    type: integer
                  RUNNING:
                    type: integer
                  SUCCEEDED:
                    type: integer
                  FAILED:
                    type: integer
              succeededIndexes:
                description: Ranges, such as 0-4,7. A plain job is index 0.
                type: string
              failedIndexes:
                description: Ranges, as in succeededIndexes.
                type: string
              skippedIndexes:
                description: Children whose dependency's condition can no longer hold.
                type: string
              indexesCutShort:
                description: Until the job ends, each of those three lists stops after 8 KiB. This is true if one does.
                type: boolean
              usage:
                description: What its attempts requested, times how long they ran. One counts when it ends, and reruns add
                  to it.
                type: object
                properties:
                  vcpuSeconds:
                    description: A pod that requests no CPU counts as 1 vCPU.
                    type: number
                  gpuSeconds:
                    description: Of every resource whose name ends in /gpu.
                    type: integer
              failures:
                description: Failed children, grouped by cause.
                type: array
                maxItems: 16
                items:
                  type: object
                  properties:
                    reason:
                      description: The cause.
                      type: string
                    exitCode:
                      description: The exit code, if a container ran.
                      type: integer
                    count:
                      description: How many children.
                      type: integer
                    indexes:
                      description: Which children. A long list is cut short.
                      type: string
                    sample:
                      description: One of their attempts.
                      type: object
                      properties:
                        pod:
                          description: Its pod.
                          type: string
                        node:
                          description: Its node.
                          type: string
                        time:
                          description: When it ended.
                          type: string
                          format: date-time
                        log:
                          description: The end of its log.
                          type: string
              ignoredFields:
                description: Fields that are set, have no effect here, and may be missed.
                type: array
                maxItems: 64
                items:
                  type: string
              jobDefinition:
                description: The definition in use, as name:revision.
                type: string
              run:
                description: Rises with each rerun or revival. Each run has a Job of its own.
                type: integer
              startedAt:
                description: When the first container started.
                type: string
                format: date-time
              stoppedAt:
                description: When the last child ended.
                type: string
                format: date-time
              dependencies:
                description: What each entry of dependsOn is bound to, in the same order.
                type: array
                maxItems: 100
                items:
                  type: object
                  properties:
                    jobId:
                      description: The prerequisite's name.
                      type: string
                    uid:
                      description: Its UID, once seen.
                      type: string
                    run:
                      description: Its run when it ended.
                      type: integer
                    phase:
                      description: 'How it ended. DELETED: it was deleted unfinished.'
                      type: string
                      enum:
                      - SUCCEEDED
                      - FAILED
                      - DELETED
                    met:
                      description: Whether the entry then held for every child.
                      type: boolean
              conditions:
                description: Complete and Failed for kubectl wait; Ready, Reconciling and Stalled for Flux and Helm.
                type: array
                maxItems: 8
                items:
                  type: object
                  properties:
                    type:
                      type: string
                    status:
                      type: string
                    reason:
                      type: string
                    message:
                      type: string
                    lastTransitionTime:
                      type: string
                      format: date-time
                  required:
                  - type
                  - status
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
              observedGeneration:
                description: The generation of the spec that this status answers.
                type: integer
              checkpoint:
                description: What the operator resumes from. Do not edit it.
                type: object
                properties:
                  format:
                    description: The version of this layout.
                    type: integer
                    maximum: 2
                  write:
                    description: Names the write that stored it.
                    type: string
                  children:
                    description: Each child's outcome and next pod, the newest attempts, and the rest of the job's progress.
                    type: string
                  rerun:
                    description: The highest spec.rerun that has been acted on.
                    type: integer
                  admitted:
                    description: In format 1, whether the queue has taken the job.
                    type: boolean
                  reason:
                    description: In format 1, what failed the job as a whole.
                    type: string
                  definition:
                    description: The job's own copy of its definition.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
            default:
              observedGeneration: -1
            x-kubernetes-map-type: atomic
        required:
        - spec
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 63
          message: metadata.name must have 63 characters at most
        - rule: 'int(self.spec.rerun) <= int(oldSelf.spec.rerun) || int(self.spec.rerun) > oldSelf.?status.?checkpoint.?rerun.orValue(0)
            || (has(self.spec.jobDefinition) ? has(oldSelf.spec.jobDefinition) && self.spec.jobDefinition == oldSelf.spec.jobDefinition
            : !has(oldSelf.spec.jobDefinition)) && (has(self.spec.containerProperties) ? has(oldSelf.spec.containerProperties)
            && self.spec.containerProperties == oldSelf.spec.containerProperties : !has(oldSelf.spec.containerProperties))
            && (has(self.spec.eksProperties) ? has(oldSelf.spec.eksProperties) && self.spec.eksProperties == oldSelf.spec.eksProperties
            : !has(oldSelf.spec.eksProperties)) && (has(self.spec.podTemplate) ? has(oldSelf.spec.podTemplate) && self.spec.podTemplate
            == oldSelf.spec.podTemplate : !has(oldSelf.spec.podTemplate)) && (has(self.spec.containerOverrides) ? has(oldSelf.spec.containerOverrides)
            && self.spec.containerOverrides == oldSelf.spec.containerOverrides : !has(oldSelf.spec.containerOverrides)) &&
            (has(self.spec.eksPropertiesOverride) ? has(oldSelf.spec.eksPropertiesOverride) && self.spec.eksPropertiesOverride
            == oldSelf.spec.eksPropertiesOverride : !has(oldSelf.spec.eksPropertiesOverride)) && (has(self.spec.parameters)
            ? has(oldSelf.spec.parameters) && self.spec.parameters == oldSelf.spec.parameters : !has(oldSelf.spec.parameters))
            && (has(self.spec.jobQueue) ? has(oldSelf.spec.jobQueue) && self.spec.jobQueue == oldSelf.spec.jobQueue : !has(oldSelf.spec.jobQueue))
            && (has(self.spec.retryStrategy) ? has(oldSelf.spec.retryStrategy) && self.spec.retryStrategy == oldSelf.spec.retryStrategy
            : !has(oldSelf.spec.retryStrategy)) && (has(self.spec.timeout) ? has(oldSelf.spec.timeout) && self.spec.timeout
            == oldSelf.spec.timeout : !has(oldSelf.spec.timeout)) && (!has(self.spec.arrayProperties) || !has(oldSelf.spec.arrayProperties)
            || (has(self.spec.arrayProperties.packing) ? has(oldSelf.spec.arrayProperties.packing) && self.spec.arrayProperties.packing
            == oldSelf.spec.arrayProperties.packing : !has(oldSelf.spec.arrayProperties.packing)))'
          message: this value was used before; raise it above status.checkpoint.rerun
          fieldPath: .spec.rerun
