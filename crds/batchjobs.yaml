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
    - name: Run ID
      jsonPath: .spec.runId
      type: string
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
                    description: Use nodeSelector. It has no effect, and is listed in status.ignoredFields.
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
              ecsProperties:
                description: Several containers, in ECS's terms.
                type: object
                properties:
                  taskProperties:
                    description: The one task.
                    type: array
                    maxItems: 1
                    items:
                      type: object
                      properties:
                        containers:
                          description: One at least must be essential.
                          type: array
                          maxItems: 10
                          items:
                            type: object
                            properties:
                              image:
                                description: The image to run.
                                type: string
                              name:
                                description: 'The container''s name. Default: main.'
                                type: string
                              command:
                                description: As containerProperties.command.
                                type: array
                                maxItems: 4096
                                items:
                                  type: string
                              environment:
                                description: As containerProperties.environment.
                                type: array
                                maxItems: 1024
                                items:
                                  type: object
                                  properties:
                                    name:
                                      type: string
                                      maxLength: 256
                                      x-kubernetes-validations:
                                      - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                          ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                          ''JOB_COMPLETION_INDEX''])'
                                        message: the operator sets this variable; choose another name
                                    value:
                                      type: string
                                  required:
                                  - name
                              resourceRequirements:
                                description: As containerProperties.resourceRequirements.
                                type: array
                                maxItems: 3
                                items:
                                  type: object
                                  properties:
                                    type:
                                      type: string
                                      enum:
                                      - VCPU
                                      - MEMORY
                                      - GPU
                                    value:
                                      x-kubernetes-preserve-unknown-fields: true
                                      pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                                      minimum: 0
                                  required:
                                  - type
                                  - value
                                x-kubernetes-list-type: map
                                x-kubernetes-list-map-keys:
                                - type
                              essential:
                                description: 'Default: true. The first essential container to exit ends the attempt, and gives
                                  its result.'
                                type: boolean
                              dependsOn:
                                description: What must hold before it starts.
                                type: array
                                maxItems: 10
                                items:
                                  type: object
                                  properties:
                                    containerName:
                                      description: Another container of the task.
                                      type: string
                                    condition:
                                      description: START, or SUCCESS of one that is not essential.
                                      type: string
                                      maxLength: 16
                                      x-kubernetes-validations:
                                      - rule: self in ['START', 'SUCCESS']
                                        message: must be START or SUCCESS; for COMPLETE, have that container exit with 0 and
                                          use SUCCESS
                                  required:
                                  - containerName
                                  - condition
                              stopTimeout:
                                description: Seconds between SIGTERM and SIGKILL. The longest holds for all containers.
                                x-kubernetes-int-or-string: true
                                pattern: ^[0-9]{1,10}$
                                x-kubernetes-validations:
                                - rule: int(self) >= 0 && int(self) <= 2147483647
                                  message: must be from 0 to 2147483647
                              mountPoints:
                                description: As containerProperties.mountPoints.
                                type: array
                                maxItems: 256
                                items:
                                  type: object
                                  properties:
                                    containerPath:
                                      type: string
                                    sourceVolume:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - containerPath
                                  - sourceVolume
                              user:
                                description: As containerProperties.user.
                                x-kubernetes-int-or-string: true
                              privileged:
                                description: As containerProperties.privileged.
                                type: boolean
                              readonlyRootFilesystem:
                                description: As containerProperties.readonlyRootFilesystem.
                                type: boolean
                              linuxParameters:
                                description: As containerProperties.linuxParameters.
                                type: object
                                properties:
                                  sharedMemorySize:
                                    x-kubernetes-int-or-string: true
                                    pattern: ^[0-9]{1,10}$
                                    x-kubernetes-validations:
                                    - rule: int(self) >= 0 && int(self) <= 2147483647
                                      message: must be from 0 to 2147483647
                                  tmpfs:
                                    type: array
                                    maxItems: 64
                                    items:
                                      type: object
                                      properties:
                                        containerPath:
                                          type: string
                                        size:
                                          x-kubernetes-int-or-string: true
                                          pattern: ^[0-9]{1,10}$
                                          x-kubernetes-validations:
                                          - rule: int(self) >= 1 && int(self) <= 2147483647
                                            message: must be from 1 to 2147483647
                                        mountOptions:
                                          type: array
                                          maxItems: 64
                                          items:
                                            type: string
                                      required:
                                      - containerPath
                                      - size
                                  initProcessEnabled:
                                    type: boolean
                                  devices:
                                    type: array
                                    maxItems: 64
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                  maxSwap:
                                    x-kubernetes-int-or-string: true
                                    pattern: ^[0-9]{1,10}$
                                    x-kubernetes-validations:
                                    - rule: int(self) >= 0 && int(self) <= 2147483647
                                      message: must be from 0 to 2147483647
                                  swappiness:
                                    x-kubernetes-int-or-string: true
                                    pattern: ^[0-9]{1,10}$
                                    x-kubernetes-validations:
                                    - rule: int(self) >= 0 && int(self) <= 100
                                      message: must be from 0 to 100
                              secrets:
                                description: As containerProperties.secrets.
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
                                description: As containerProperties.repositoryCredentials.
                                type: object
                                properties:
                                  credentialsParameter:
                                    type: string
                              ulimits:
                                description: As containerProperties.ulimits.
                                type: array
                                maxItems: 64
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                              logConfiguration:
                                description: As containerProperties.logConfiguration.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              startTimeout:
                                description: Use timeout. It has no effect, and is listed in status.ignoredFields.
                                x-kubernetes-int-or-string: true
                                pattern: ^[0-9]{1,10}$
                                x-kubernetes-validations:
                                - rule: int(self) >= 0 && int(self) <= 2147483647
                                  message: must be from 0 to 2147483647
                              firelensConfiguration:
                                description: Logs go where the cluster sends them. It has no effect, and is listed in status.ignoredFields.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            required:
                            - image
                          minItems: 1
                        taskRoleArn:
                          description: As containerProperties.jobRoleArn.
                          type: string
                        volumes:
                          description: As containerProperties.volumes.
                          type: array
                          maxItems: 256
                          items:
                            type: object
                            properties:
                              name:
                                type: string
                              host:
                                type: object
                                properties:
                                  sourcePath:
                                    type: string
                              efsVolumeConfiguration:
                                type: object
                                properties:
                                  fileSystemId:
                                    type: string
                                  rootDirectory:
                                    type: string
                                  transitEncryption:
                                    type: string
                                  transitEncryptionPort:
                                    x-kubernetes-int-or-string: true
                                    pattern: ^[0-9]{1,10}$
                                    x-kubernetes-validations:
                                    - rule: int(self) >= 0 && int(self) <= 2147483647
                                      message: must be from 0 to 2147483647
                                  authorizationConfig:
                                    type: object
                                    properties:
                                      accessPointId:
                                        type: string
                                      iam:
                                        type: string
                                required:
                                - fileSystemId
                              s3filesVolumeConfiguration:
                                type: object
                                properties:
                                  fileSystemArn:
                                    type: string
                                  accessPointArn:
                                    type: string
                                  rootDirectory:
                                    type: string
                                  transitEncryptionPort:
                                    x-kubernetes-int-or-string: true
                                    pattern: ^[0-9]{1,10}$
                                    x-kubernetes-validations:
                                    - rule: int(self) >= 0 && int(self) <= 2147483647
                                      message: must be from 0 to 2147483647
                                required:
                                - fileSystemArn
                            required:
                            - name
                        ephemeralStorage:
                          description: As containerProperties.ephemeralStorage.
                          type: object
                          properties:
                            sizeInGiB:
                              x-kubernetes-int-or-string: true
                              pattern: ^[0-9]{1,10}$
                              x-kubernetes-validations:
                              - rule: int(self) >= 1 && int(self) <= 2147483647
                                message: must be from 1 to 2147483647
                          required:
                          - sizeInGiB
                        runtimePlatform:
                          description: As containerProperties.runtimePlatform.
                          type: object
                          properties:
                            cpuArchitecture:
                              type: string
                              enum:
                              - X86_64
                              - ARM64
                              - ''
                            operatingSystemFamily:
                              type: string
                              pattern: ^(LINUX|WINDOWS.*)?$
                        pidMode:
                          description: 'task: the containers see each other''s processes. host: they see the node''s.'
                          type: string
                          enum:
                          - task
                          - host
                          - ''
                        ipcMode:
                          description: 'host: the node''s IPC namespace. Otherwise the containers share the pod''s.'
                          type: string
                          enum:
                          - task
                          - host
                          - none
                          - ''
                        networkMode:
                          description: A pod has an address of its own. For the node's, use hostNetwork in podTemplate. It
                            has no effect, and is listed in status.ignoredFields.
                          type: string
                        executionRoleArn:
                          type: string
                          description: 'AWS plumbing: stored, with no effect.'
                        platformVersion:
                          type: string
                          description: 'AWS plumbing: stored, with no effect.'
                        networkConfiguration:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          description: 'AWS plumbing: stored, with no effect.'
                        enableExecuteCommand:
                          type: boolean
                          description: 'AWS plumbing: stored, with no effect.'
                      required:
                      - containers
                    minItems: 1
                required:
                - taskProperties
              nodeProperties:
                description: 'Makes this a multi-node job: a pod for each node, all at once.'
                type: object
                properties:
                  numNodes:
                    description: How many nodes.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 1 && int(self) <= 1000
                      message: must be from 1 to 1000
                  mainNode:
                    description: The node that starts first, and alone decides the result.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 999
                      message: must be from 0 to 999
                  nodeRangeProperties:
                    description: What the nodes run. Each node must be in a range.
                    type: array
                    maxItems: 5
                    items:
                      type: object
                      properties:
                        targetNodes:
                          description: 'Which nodes, with both ends counted: "0:3", "4:", ":3", ":" or 0. Of nested ranges,
                            the inner one holds.'
                          x-kubernetes-int-or-string: true
                          minimum: 0
                          pattern: ^([0-9]{1,4}|[0-9]{0,4}:[0-9]{0,4})$
                        container:
                          description: As containerProperties.
                          type: object
                          properties:
                            image:
                              type: string
                            command:
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            environment:
                              type: array
                              maxItems: 1024
                              items:
                                type: object
                                properties:
                                  name:
                                    type: string
                                    maxLength: 256
                                    x-kubernetes-validations:
                                    - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                        ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                        ''JOB_COMPLETION_INDEX''])'
                                      message: the operator sets this variable; choose another name
                                  value:
                                    type: string
                                required:
                                - name
                            resourceRequirements:
                              type: array
                              maxItems: 3
                              items:
                                type: object
                                properties:
                                  type:
                                    type: string
                                    enum:
                                    - VCPU
                                    - MEMORY
                                    - GPU
                                  value:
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
                              x-kubernetes-int-or-string: true
                              pattern: ^[0-9]{1,10}$
                              x-kubernetes-validations:
                              - rule: int(self) >= 0 && int(self) <= 2147483647
                                message: must be from 0 to 2147483647
                            memory:
                              x-kubernetes-int-or-string: true
                              pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                              minimum: 0
                            instanceType:
                              type: string
                            volumes:
                              type: array
                              maxItems: 256
                              items:
                                type: object
                                properties:
                                  name:
                                    type: string
                                  host:
                                    type: object
                                    properties:
                                      sourcePath:
                                        type: string
                                  efsVolumeConfiguration:
                                    type: object
                                    properties:
                                      fileSystemId:
                                        type: string
                                      rootDirectory:
                                        type: string
                                      transitEncryption:
                                        type: string
                                      transitEncryptionPort:
                                        x-kubernetes-int-or-string: true
                                        pattern: ^[0-9]{1,10}$
                                        x-kubernetes-validations:
                                        - rule: int(self) >= 0 && int(self) <= 2147483647
                                          message: must be from 0 to 2147483647
                                      authorizationConfig:
                                        type: object
                                        properties:
                                          accessPointId:
                                            type: string
                                          iam:
                                            type: string
                                    required:
                                    - fileSystemId
                                  s3filesVolumeConfiguration:
                                    type: object
                                    properties:
                                      fileSystemArn:
                                        type: string
                                      accessPointArn:
                                        type: string
                                      rootDirectory:
                                        type: string
                                      transitEncryptionPort:
                                        x-kubernetes-int-or-string: true
                                        pattern: ^[0-9]{1,10}$
                                        x-kubernetes-validations:
                                        - rule: int(self) >= 0 && int(self) <= 2147483647
                                          message: must be from 0 to 2147483647
                                    required:
                                    - fileSystemArn
                                required:
                                - name
                            mountPoints:
                              type: array
                              maxItems: 256
                              items:
                                type: object
                                properties:
                                  containerPath:
                                    type: string
                                  sourceVolume:
                                    type: string
                                  readOnly:
                                    type: boolean
                                required:
                                - containerPath
                                - sourceVolume
                            user:
                              x-kubernetes-int-or-string: true
                            privileged:
                              type: boolean
                            readonlyRootFilesystem:
                              type: boolean
                            linuxParameters:
                              type: object
                              properties:
                                sharedMemorySize:
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[0-9]{1,10}$
                                  x-kubernetes-validations:
                                  - rule: int(self) >= 0 && int(self) <= 2147483647
                                    message: must be from 0 to 2147483647
                                tmpfs:
                                  type: array
                                  maxItems: 64
                                  items:
                                    type: object
                                    properties:
                                      containerPath:
                                        type: string
                                      size:
                                        x-kubernetes-int-or-string: true
                                        pattern: ^[0-9]{1,10}$
                                        x-kubernetes-validations:
                                        - rule: int(self) >= 1 && int(self) <= 2147483647
                                          message: must be from 1 to 2147483647
                                      mountOptions:
                                        type: array
                                        maxItems: 64
                                        items:
                                          type: string
                                    required:
                                    - containerPath
                                    - size
                                initProcessEnabled:
                                  type: boolean
                                devices:
                                  type: array
                                  maxItems: 64
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                maxSwap:
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[0-9]{1,10}$
                                  x-kubernetes-validations:
                                  - rule: int(self) >= 0 && int(self) <= 2147483647
                                    message: must be from 0 to 2147483647
                                swappiness:
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[0-9]{1,10}$
                                  x-kubernetes-validations:
                                  - rule: int(self) >= 0 && int(self) <= 100
                                    message: must be from 0 to 100
                            ephemeralStorage:
                              type: object
                              properties:
                                sizeInGiB:
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[0-9]{1,10}$
                                  x-kubernetes-validations:
                                  - rule: int(self) >= 1 && int(self) <= 2147483647
                                    message: must be from 1 to 2147483647
                              required:
                              - sizeInGiB
                            runtimePlatform:
                              type: object
                              properties:
                                cpuArchitecture:
                                  type: string
                                  enum:
                                  - X86_64
                                  - ARM64
                                  - ''
                                operatingSystemFamily:
                                  type: string
                                  pattern: ^(LINUX|WINDOWS.*)?$
                            jobRoleArn:
                              type: string
                            secrets:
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
                              type: object
                              properties:
                                credentialsParameter:
                                  type: string
                            ulimits:
                              type: array
                              maxItems: 64
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            logConfiguration:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            enableExecuteCommand:
                              type: boolean
                            executionRoleArn:
                              type: string
                            networkConfiguration:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            fargatePlatformConfiguration:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                        eksProperties:
                          description: As eksProperties.
                          type: object
                          properties:
                            podProperties:
                              type: object
                              properties:
                                containers:
                                  type: array
                                  maxItems: 10
                                  items:
                                    type: object
                                    properties:
                                      name:
                                        type: string
                                      image:
                                        type: string
                                      command:
                                        type: array
                                        maxItems: 4096
                                        items:
                                          type: string
                                      args:
                                        type: array
                                        maxItems: 4096
                                        items:
                                          type: string
                                      env:
                                        type: array
                                        maxItems: 1024
                                        items:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                              maxLength: 256
                                              x-kubernetes-validations:
                                              - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                                  ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                                  ''JOB_COMPLETION_INDEX''])'
                                                message: the operator sets this variable; choose another name
                                            value:
                                              type: string
                                          required:
                                          - name
                                      resources:
                                        type: object
                                        properties:
                                          requests:
                                            type: object
                                            maxProperties: 32
                                            additionalProperties:
                                              x-kubernetes-preserve-unknown-fields: true
                                              pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                          limits:
                                            type: object
                                            maxProperties: 32
                                            additionalProperties:
                                              x-kubernetes-preserve-unknown-fields: true
                                              pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                      imagePullPolicy:
                                        type: string
                                        enum:
                                        - Always
                                        - IfNotPresent
                                        - Never
                                        - ''
                                      volumeMounts:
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
                                  type: array
                                  maxItems: 10
                                  items:
                                    type: object
                                    properties:
                                      name:
                                        type: string
                                      image:
                                        type: string
                                      command:
                                        type: array
                                        maxItems: 4096
                                        items:
                                          type: string
                                      args:
                                        type: array
                                        maxItems: 4096
                                        items:
                                          type: string
                                      env:
                                        type: array
                                        maxItems: 1024
                                        items:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                              maxLength: 256
                                              x-kubernetes-validations:
                                              - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                                  ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                                  ''JOB_COMPLETION_INDEX''])'
                                                message: the operator sets this variable; choose another name
                                            value:
                                              type: string
                                          required:
                                          - name
                                      resources:
                                        type: object
                                        properties:
                                          requests:
                                            type: object
                                            maxProperties: 32
                                            additionalProperties:
                                              x-kubernetes-preserve-unknown-fields: true
                                              pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                          limits:
                                            type: object
                                            maxProperties: 32
                                            additionalProperties:
                                              x-kubernetes-preserve-unknown-fields: true
                                              pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                      imagePullPolicy:
                                        type: string
                                        enum:
                                        - Always
                                        - IfNotPresent
                                        - Never
                                        - ''
                                      volumeMounts:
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
                                  type: object
                                  properties:
                                    labels:
                                      type: object
                                      maxProperties: 1024
                                      additionalProperties:
                                        type: string
                                    annotations:
                                      type: object
                                      maxProperties: 1024
                                      additionalProperties:
                                        type: string
                                    namespace:
                                      type: string
                                      maxLength: 63
                                      x-kubernetes-validations:
                                      - rule: self == ''
                                        message: a pod in another namespace is not supported; remove this field, and pods
                                          run beside their BatchJob
                                volumes:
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
                                  type: string
                                hostNetwork:
                                  type: boolean
                                dnsPolicy:
                                  type: string
                                shareProcessNamespace:
                                  type: boolean
                                imagePullSecrets:
                                  type: array
                                  maxItems: 32
                                  items:
                                    type: object
                                    properties:
                                      name:
                                        type: string
                                    required:
                                    - name
                        ecsProperties:
                          description: As ecsProperties.
                          type: object
                          properties:
                            taskProperties:
                              type: array
                              maxItems: 1
                              items:
                                type: object
                                properties:
                                  containers:
                                    type: array
                                    maxItems: 10
                                    items:
                                      type: object
                                      properties:
                                        image:
                                          type: string
                                        name:
                                          type: string
                                        command:
                                          type: array
                                          maxItems: 4096
                                          items:
                                            type: string
                                        environment:
                                          type: array
                                          maxItems: 1024
                                          items:
                                            type: object
                                            properties:
                                              name:
                                                type: string
                                                maxLength: 256
                                                x-kubernetes-validations:
                                                - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                                    ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                                    ''JOB_COMPLETION_INDEX''])'
                                                  message: the operator sets this variable; choose another name
                                              value:
                                                type: string
                                            required:
                                            - name
                                        resourceRequirements:
                                          type: array
                                          maxItems: 3
                                          items:
                                            type: object
                                            properties:
                                              type:
                                                type: string
                                                enum:
                                                - VCPU
                                                - MEMORY
                                                - GPU
                                              value:
                                                x-kubernetes-preserve-unknown-fields: true
                                                pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                                                minimum: 0
                                            required:
                                            - type
                                            - value
                                          x-kubernetes-list-type: map
                                          x-kubernetes-list-map-keys:
                                          - type
                                        essential:
                                          type: boolean
                                        dependsOn:
                                          type: array
                                          maxItems: 10
                                          items:
                                            type: object
                                            properties:
                                              containerName:
                                                type: string
                                              condition:
                                                type: string
                                                maxLength: 16
                                                x-kubernetes-validations:
                                                - rule: self in ['START', 'SUCCESS']
                                                  message: must be START or SUCCESS; for COMPLETE, have that container exit
                                                    with 0 and use SUCCESS
                                            required:
                                            - containerName
                                            - condition
                                        stopTimeout:
                                          x-kubernetes-int-or-string: true
                                          pattern: ^[0-9]{1,10}$
                                          x-kubernetes-validations:
                                          - rule: int(self) >= 0 && int(self) <= 2147483647
                                            message: must be from 0 to 2147483647
                                        mountPoints:
                                          type: array
                                          maxItems: 256
                                          items:
                                            type: object
                                            properties:
                                              containerPath:
                                                type: string
                                              sourceVolume:
                                                type: string
                                              readOnly:
                                                type: boolean
                                            required:
                                            - containerPath
                                            - sourceVolume
                                        user:
                                          x-kubernetes-int-or-string: true
                                        privileged:
                                          type: boolean
                                        readonlyRootFilesystem:
                                          type: boolean
                                        linuxParameters:
                                          type: object
                                          properties:
                                            sharedMemorySize:
                                              x-kubernetes-int-or-string: true
                                              pattern: ^[0-9]{1,10}$
                                              x-kubernetes-validations:
                                              - rule: int(self) >= 0 && int(self) <= 2147483647
                                                message: must be from 0 to 2147483647
                                            tmpfs:
                                              type: array
                                              maxItems: 64
                                              items:
                                                type: object
                                                properties:
                                                  containerPath:
                                                    type: string
                                                  size:
                                                    x-kubernetes-int-or-string: true
                                                    pattern: ^[0-9]{1,10}$
                                                    x-kubernetes-validations:
                                                    - rule: int(self) >= 1 && int(self) <= 2147483647
                                                      message: must be from 1 to 2147483647
                                                  mountOptions:
                                                    type: array
                                                    maxItems: 64
                                                    items:
                                                      type: string
                                                required:
                                                - containerPath
                                                - size
                                            initProcessEnabled:
                                              type: boolean
                                            devices:
                                              type: array
                                              maxItems: 64
                                              items:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                            maxSwap:
                                              x-kubernetes-int-or-string: true
                                              pattern: ^[0-9]{1,10}$
                                              x-kubernetes-validations:
                                              - rule: int(self) >= 0 && int(self) <= 2147483647
                                                message: must be from 0 to 2147483647
                                            swappiness:
                                              x-kubernetes-int-or-string: true
                                              pattern: ^[0-9]{1,10}$
                                              x-kubernetes-validations:
                                              - rule: int(self) >= 0 && int(self) <= 100
                                                message: must be from 0 to 100
                                        secrets:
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
                                          type: object
                                          properties:
                                            credentialsParameter:
                                              type: string
                                        ulimits:
                                          type: array
                                          maxItems: 64
                                          items:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                        logConfiguration:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        startTimeout:
                                          x-kubernetes-int-or-string: true
                                          pattern: ^[0-9]{1,10}$
                                          x-kubernetes-validations:
                                          - rule: int(self) >= 0 && int(self) <= 2147483647
                                            message: must be from 0 to 2147483647
                                        firelensConfiguration:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                      required:
                                      - image
                                    minItems: 1
                                  taskRoleArn:
                                    type: string
                                  volumes:
                                    type: array
                                    maxItems: 256
                                    items:
                                      type: object
                                      properties:
                                        name:
                                          type: string
                                        host:
                                          type: object
                                          properties:
                                            sourcePath:
                                              type: string
                                        efsVolumeConfiguration:
                                          type: object
                                          properties:
                                            fileSystemId:
                                              type: string
                                            rootDirectory:
                                              type: string
                                            transitEncryption:
                                              type: string
                                            transitEncryptionPort:
                                              x-kubernetes-int-or-string: true
                                              pattern: ^[0-9]{1,10}$
                                              x-kubernetes-validations:
                                              - rule: int(self) >= 0 && int(self) <= 2147483647
                                                message: must be from 0 to 2147483647
                                            authorizationConfig:
                                              type: object
                                              properties:
                                                accessPointId:
                                                  type: string
                                                iam:
                                                  type: string
                                          required:
                                          - fileSystemId
                                        s3filesVolumeConfiguration:
                                          type: object
                                          properties:
                                            fileSystemArn:
                                              type: string
                                            accessPointArn:
                                              type: string
                                            rootDirectory:
                                              type: string
                                            transitEncryptionPort:
                                              x-kubernetes-int-or-string: true
                                              pattern: ^[0-9]{1,10}$
                                              x-kubernetes-validations:
                                              - rule: int(self) >= 0 && int(self) <= 2147483647
                                                message: must be from 0 to 2147483647
                                          required:
                                          - fileSystemArn
                                      required:
                                      - name
                                  ephemeralStorage:
                                    type: object
                                    properties:
                                      sizeInGiB:
                                        x-kubernetes-int-or-string: true
                                        pattern: ^[0-9]{1,10}$
                                        x-kubernetes-validations:
                                        - rule: int(self) >= 1 && int(self) <= 2147483647
                                          message: must be from 1 to 2147483647
                                    required:
                                    - sizeInGiB
                                  runtimePlatform:
                                    type: object
                                    properties:
                                      cpuArchitecture:
                                        type: string
                                        enum:
                                        - X86_64
                                        - ARM64
                                        - ''
                                      operatingSystemFamily:
                                        type: string
                                        pattern: ^(LINUX|WINDOWS.*)?$
                                  pidMode:
                                    type: string
                                    enum:
                                    - task
                                    - host
                                    - ''
                                  ipcMode:
                                    type: string
                                    enum:
                                    - task
                                    - host
                                    - none
                                    - ''
                                  networkMode:
                                    type: string
                                  executionRoleArn:
                                    type: string
                                  platformVersion:
                                    type: string
                                  networkConfiguration:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  enableExecuteCommand:
                                    type: boolean
                                required:
                                - containers
                              minItems: 1
                          required:
                          - taskProperties
                        consumableResourceProperties:
                          description: As consumableResourceProperties.
                          type: object
                          properties:
                            consumableResourceList:
                              type: array
                              maxItems: 5
                              items:
                                type: object
                                properties:
                                  consumableResource:
                                    type: string
                                    maxLength: 512
                                    pattern: ^(arn:[^/]+/)?[A-Za-z0-9][A-Za-z0-9._-]*$
                                  quantity:
                                    x-kubernetes-int-or-string: true
                                    pattern: ^[0-9]{1,10}$
                                    x-kubernetes-validations:
                                    - rule: int(self) >= 0 && int(self) <= 1000000000000000
                                      message: must be from 0 to 1000000000000000
                                required:
                                - consumableResource
                                - quantity
                        instanceTypes:
                          description: Use nodeSelector. It has no effect, and is listed in status.ignoredFields.
                          type: array
                          maxItems: 64
                          items:
                            type: string
                      required:
                      - targetNodes
                      x-kubernetes-validations:
                      - rule: '(has(self.container) ? 1 : 0) + (has(self.eksProperties) ? 1 : 0) + (has(self.ecsProperties)
                          ? 1 : 0) <= 1'
                        message: give only one of container, eksProperties, ecsProperties
                    minItems: 1
                required:
                - numNodes
                - mainNode
                - nodeRangeProperties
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
                    description: Use nodeSelector. It has no effect, and is listed in status.ignoredFields.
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
              ecsPropertiesOverride:
                description: Changes to the task.
                type: object
                properties:
                  taskProperties:
                    description: The one task.
                    type: array
                    maxItems: 1
                    items:
                      type: object
                      properties:
                        containers:
                          description: They are picked by name, or else by position.
                          type: array
                          maxItems: 10
                          items:
                            type: object
                            properties:
                              name:
                                description: 'The container''s name. Default: main.'
                                type: string
                              command:
                                description: As containerProperties.command.
                                type: array
                                maxItems: 4096
                                items:
                                  type: string
                              environment:
                                description: As containerProperties.environment.
                                type: array
                                maxItems: 1024
                                items:
                                  type: object
                                  properties:
                                    name:
                                      type: string
                                      maxLength: 256
                                      x-kubernetes-validations:
                                      - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                          ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                          ''JOB_COMPLETION_INDEX''])'
                                        message: the operator sets this variable; choose another name
                                    value:
                                      type: string
                                  required:
                                  - name
                              resourceRequirements:
                                description: As containerProperties.resourceRequirements.
                                type: array
                                maxItems: 3
                                items:
                                  type: object
                                  properties:
                                    type:
                                      type: string
                                      enum:
                                      - VCPU
                                      - MEMORY
                                      - GPU
                                    value:
                                      x-kubernetes-preserve-unknown-fields: true
                                      pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                                      minimum: 0
                                  required:
                                  - type
                                  - value
                                x-kubernetes-list-type: map
                                x-kubernetes-list-map-keys:
                                - type
              nodeOverrides:
                description: Changes to nodeProperties.
                type: object
                properties:
                  numNodes:
                    description: Another number of nodes. A range with an open end follows it.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 1 && int(self) <= 1000
                      message: must be from 1 to 1000
                  nodePropertyOverrides:
                    description: Changes to some nodes.
                    type: array
                    maxItems: 5
                    items:
                      type: object
                      properties:
                        targetNodes:
                          description: 'Which nodes, with both ends counted: "0:3", "4:", ":3", ":" or 0. Of nested ranges,
                            the inner one holds.'
                          x-kubernetes-int-or-string: true
                          minimum: 0
                          pattern: ^([0-9]{1,4}|[0-9]{0,4}:[0-9]{0,4})$
                        containerOverrides:
                          description: As containerOverrides.
                          type: object
                          properties:
                            command:
                              type: array
                              maxItems: 4096
                              items:
                                type: string
                            environment:
                              type: array
                              maxItems: 1024
                              items:
                                type: object
                                properties:
                                  name:
                                    type: string
                                    maxLength: 256
                                    x-kubernetes-validations:
                                    - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                        ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                        ''JOB_COMPLETION_INDEX''])'
                                      message: the operator sets this variable; choose another name
                                  value:
                                    type: string
                                required:
                                - name
                            resourceRequirements:
                              type: array
                              maxItems: 3
                              items:
                                type: object
                                properties:
                                  type:
                                    type: string
                                    enum:
                                    - VCPU
                                    - MEMORY
                                    - GPU
                                  value:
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
                              x-kubernetes-int-or-string: true
                              pattern: ^[0-9]{1,10}$
                              x-kubernetes-validations:
                              - rule: int(self) >= 0 && int(self) <= 2147483647
                                message: must be from 0 to 2147483647
                            memory:
                              x-kubernetes-int-or-string: true
                              pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                              minimum: 0
                            instanceType:
                              type: string
                        eksPropertiesOverride:
                          description: As eksPropertiesOverride.
                          type: object
                          properties:
                            podProperties:
                              type: object
                              properties:
                                containers:
                                  type: array
                                  maxItems: 10
                                  items:
                                    type: object
                                    properties:
                                      name:
                                        type: string
                                      image:
                                        type: string
                                      command:
                                        type: array
                                        maxItems: 4096
                                        items:
                                          type: string
                                      args:
                                        type: array
                                        maxItems: 4096
                                        items:
                                          type: string
                                      env:
                                        type: array
                                        maxItems: 1024
                                        items:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                              maxLength: 256
                                              x-kubernetes-validations:
                                              - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                                  ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                                  ''JOB_COMPLETION_INDEX''])'
                                                message: the operator sets this variable; choose another name
                                            value:
                                              type: string
                                          required:
                                          - name
                                      resources:
                                        type: object
                                        properties:
                                          requests:
                                            type: object
                                            maxProperties: 32
                                            additionalProperties:
                                              x-kubernetes-preserve-unknown-fields: true
                                              pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                          limits:
                                            type: object
                                            maxProperties: 32
                                            additionalProperties:
                                              x-kubernetes-preserve-unknown-fields: true
                                              pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                initContainers:
                                  type: array
                                  maxItems: 10
                                  items:
                                    type: object
                                    properties:
                                      name:
                                        type: string
                                      image:
                                        type: string
                                      command:
                                        type: array
                                        maxItems: 4096
                                        items:
                                          type: string
                                      args:
                                        type: array
                                        maxItems: 4096
                                        items:
                                          type: string
                                      env:
                                        type: array
                                        maxItems: 1024
                                        items:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                              maxLength: 256
                                              x-kubernetes-validations:
                                              - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                                  ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                                  ''JOB_COMPLETION_INDEX''])'
                                                message: the operator sets this variable; choose another name
                                            value:
                                              type: string
                                          required:
                                          - name
                                      resources:
                                        type: object
                                        properties:
                                          requests:
                                            type: object
                                            maxProperties: 32
                                            additionalProperties:
                                              x-kubernetes-preserve-unknown-fields: true
                                              pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                          limits:
                                            type: object
                                            maxProperties: 32
                                            additionalProperties:
                                              x-kubernetes-preserve-unknown-fields: true
                                              pattern: ^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$
                                metadata:
                                  type: object
                                  properties:
                                    labels:
                                      type: object
                                      maxProperties: 1024
                                      additionalProperties:
                                        type: string
                                    annotations:
                                      type: object
                                      maxProperties: 1024
                                      additionalProperties:
                                        type: string
                                    namespace:
                                      type: string
                                      maxLength: 63
                                      x-kubernetes-validations:
                                      - rule: self == ''
                                        message: a pod in another namespace is not supported; remove this field, and pods
                                          run beside their BatchJob
                        ecsPropertiesOverride:
                          description: As ecsPropertiesOverride.
                          type: object
                          properties:
                            taskProperties:
                              type: array
                              maxItems: 1
                              items:
                                type: object
                                properties:
                                  containers:
                                    type: array
                                    maxItems: 10
                                    items:
                                      type: object
                                      properties:
                                        name:
                                          type: string
                                        command:
                                          type: array
                                          maxItems: 4096
                                          items:
                                            type: string
                                        environment:
                                          type: array
                                          maxItems: 1024
                                          items:
                                            type: object
                                            properties:
                                              name:
                                                type: string
                                                maxLength: 256
                                                x-kubernetes-validations:
                                                - rule: '!(self in [''AWS_BATCH_JOB_ID'', ''AWS_BATCH_JOB_ATTEMPT'', ''AWS_BATCH_JQ_NAME'',
                                                    ''AWS_BATCH_CE_NAME'', ''AWS_BATCH_JOB_ARRAY_INDEX'', ''AWS_BATCH_JOB_ARRAY_SIZE'',
                                                    ''JOB_COMPLETION_INDEX''])'
                                                  message: the operator sets this variable; choose another name
                                              value:
                                                type: string
                                            required:
                                            - name
                                        resourceRequirements:
                                          type: array
                                          maxItems: 3
                                          items:
                                            type: object
                                            properties:
                                              type:
                                                type: string
                                                enum:
                                                - VCPU
                                                - MEMORY
                                                - GPU
                                              value:
                                                x-kubernetes-preserve-unknown-fields: true
                                                pattern: ^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$
                                                minimum: 0
                                            required:
                                            - type
                                            - value
                                          x-kubernetes-list-type: map
                                          x-kubernetes-list-map-keys:
                                          - type
                        consumableResourcePropertiesOverride:
                          description: As consumableResourcePropertiesOverride.
                          type: object
                          properties:
                            consumableResourceList:
                              type: array
                              maxItems: 5
                              items:
                                type: object
                                properties:
                                  consumableResource:
                                    type: string
                                    maxLength: 512
                                    pattern: ^(arn:[^/]+/)?[A-Za-z0-9][A-Za-z0-9._-]*$
                                  quantity:
                                    x-kubernetes-int-or-string: true
                                    pattern: ^[0-9]{1,10}$
                                    x-kubernetes-validations:
                                    - rule: int(self) >= 0 && int(self) <= 1000000000000000
                                      message: must be from 0 to 1000000000000000
                                required:
                                - consumableResource
                                - quantity
                        instanceTypes:
                          description: Use nodeSelector. It has no effect, and is listed in status.ignoredFields.
                          type: array
                          maxItems: 64
                          items:
                            type: string
                      required:
                      - targetNodes
              consumableResourceProperties:
                description: Licences and other counts that each child holds while it runs.
                type: object
                properties:
                  consumableResourceList:
                    description: No pod is created until all of these are free.
                    type: array
                    maxItems: 5
                    items:
                      type: object
                      properties:
                        consumableResource:
                          description: A BatchConsumableResource's name or ARN. It need not exist yet.
                          type: string
                          maxLength: 512
                          pattern: ^(arn:[^/]+/)?[A-Za-z0-9][A-Za-z0-9._-]*$
                        quantity:
                          description: How many each pod takes.
                          x-kubernetes-int-or-string: true
                          pattern: ^[0-9]{1,10}$
                          x-kubernetes-validations:
                          - rule: int(self) >= 0 && int(self) <= 1000000000000000
                            message: must be from 0 to 1000000000000000
                      required:
                      - consumableResource
                      - quantity
              consumableResourcePropertiesOverride:
                description: Changes to those, resource by resource. A quantity of 0 takes one away.
                type: object
                properties:
                  consumableResourceList:
                    description: No pod is created until all of these are free.
                    type: array
                    maxItems: 5
                    items:
                      type: object
                      properties:
                        consumableResource:
                          description: A BatchConsumableResource's name or ARN. It need not exist yet.
                          type: string
                          maxLength: 512
                          pattern: ^(arn:[^/]+/)?[A-Za-z0-9][A-Za-z0-9._-]*$
                        quantity:
                          description: How many each pod takes.
                          x-kubernetes-int-or-string: true
                          pattern: ^[0-9]{1,10}$
                          x-kubernetes-validations:
                          - rule: int(self) >= 0 && int(self) <= 1000000000000000
                            message: must be from 0 to 1000000000000000
                      required:
                      - consumableResource
                      - quantity
              arrayProperties:
                description: Makes this an array job, whose children differ only in AWS_BATCH_JOB_ARRAY_INDEX and in their
                  items.
                type: object
                properties:
                  size:
                    description: How many children.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 1 && int(self) <= 100000
                      message: must be from 1 to 100000
                  items:
                    description: 'In place of size: a child for each item. Each column is a parameter, Ref::path, and a variable,
                      ITEM_PATH. The job keeps its own copy. Until it has one, this may change in an edit that raises rerun.'
                    type: object
                    properties:
                      configMap:
                        description: A table with a header, or plain lines.
                        type: object
                        properties:
                          name:
                            description: The ConfigMap. It need not exist yet.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9][-.a-z0-9]*$
                          key:
                            description: Its key. One that ends in .csv or .tsv always has a header.
                            type: string
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                        required:
                        - name
                        - key
                      matrix:
                        description: Every combination of these values. Quote numbers.
                        type: object
                        maxProperties: 128
                        additionalProperties:
                          type: array
                          maxItems: 100000
                          items:
                            type: string
                          minItems: 1
                        minProperties: 1
                      jobId:
                        description: 'One of its prerequisites: an array''s items, or as many children as a plain job''s output
                          size says.'
                        type: string
                        maxLength: 63
                        pattern: ^[a-z0-9]([-.a-z0-9]{0,61}[a-z0-9])?$
                    x-kubernetes-validations:
                    - rule: '(has(self.configMap) ? 1 : 0) + (has(self.matrix) ? 1 : 0) + (has(self.jobId) ? 1 : 0) == 1'
                      message: give exactly one of configMap, matrix, jobId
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
                  toleratedFailures:
                    description: The array succeeds with this many failed children, such as 3 or "5%". A share is rounded
                      down.
                    x-kubernetes-int-or-string: true
                    minimum: 0
                    maxLength: 8
                    pattern: ^([0-9][0-9]{0,5}|(100|[0-9]{1,2}(\.[0-9]{1,3})?)%)$
                  stopAfterFailures:
                    description: Once this many children have failed, the rest are cancelled. A share is rounded up. It may
                      change in an edit that raises rerun.
                    x-kubernetes-int-or-string: true
                    minimum: 1
                    maxLength: 8
                    pattern: ^([1-9][0-9]{0,5}|(100|[0-9]{1,2}(\.[0-9]{1,3})?)%)$
                x-kubernetes-validations:
                - rule: '(has(self.size) ? 1 : 0) + (has(self.items) ? 1 : 0) == 1'
                  message: give exactly one of size, items
              dependsOn:
                description: Prerequisites. A child gets a pod only when every entry holds. Until a child has started, this
                  may change in an edit that raises rerun.
                type: array
                maxItems: 100
                items:
                  type: object
                  properties:
                    jobId:
                      description: The prerequisite's metadata.name, or name:3 or name:ITEM for one of its children. It need
                        not exist yet.
                      type: string
                      maxLength: 320
                      pattern: ^([a-z0-9]([-.a-z0-9]{0,61}[a-z0-9])?(:([0-9]{1,5}|.*[^0-9].*))?)?$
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
                    outputs:
                      description: Outputs of the prerequisite, a plain job, that this job takes as parameters.
                      type: array
                      maxItems: 32
                      items:
                        type: string
                        maxLength: 64
                        pattern: ^[-._A-Za-z0-9]+$
                  x-kubernetes-validations:
                  - rule: (has(self.jobId) && self.jobId != '') || (has(self.type) && self.type == 'SEQUENTIAL')
                    message: name the prerequisite; only SEQUENTIAL has no jobId
                    fieldPath: .jobId
                  - rule: '!has(self.outputs) || size(self.outputs) == 0 || ((has(self.jobId) && self.jobId != '''') && !self.jobId.contains('':'')
                      && !(has(self.type) && self.type != '''') && (!(has(self.condition) && self.condition != '''') || self.condition
                      == ''SUCCEEDED''))'
                    message: outputs come from a whole job that has succeeded; remove the :index, the type or the condition
                    fieldPath: .outputs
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
                  backoffSeconds:
                    description: The wait before the second attempt. It doubles with each further one, up to a day, and holds
                      no vCPUs.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 86400
                      message: must be from 0 to 86400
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
                        memoryFactor:
                          description: From 1 to 16. The retry gets this many times the memory of the attempt that matched.
                          x-kubernetes-preserve-unknown-fields: true
                          pattern: ^(([1-9]|1[0-5])(\.[0-9]{1,9})?|16)$
                          minimum: 1
                          maximum: 16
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
                  result. Pods have it as BATCHJOB_RUN_ID.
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
              rerunIndexes:
                description: 'Whenever rerun rises, these children run again even if they succeeded: "3,7-9", or all. Set
                  it in the edit that raises rerun. It may be removed at any time.'
                x-kubernetes-int-or-string: true
                minimum: 0
                maxLength: 65536
                pattern: ^(all|[0-9]{1,6}( *- *[0-9]{1,6})?( *, *[0-9]{1,6}( *- *[0-9]{1,6})?)*)$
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
            x-kubernetes-validations:
            - rule: '(has(self.containerProperties) ? 1 : 0) + (has(self.eksProperties) ? 1 : 0) + (has(self.ecsProperties)
                ? 1 : 0) + (has(self.nodeProperties) ? 1 : 0) <= 1'
              message: give only one of containerProperties, eksProperties, ecsProperties, nodeProperties
            - rule: (has(self.jobDefinition) && self.jobDefinition != '') || has(self.containerProperties) || has(self.eksProperties)
                || has(self.ecsProperties) || has(self.nodeProperties) || has(self.podTemplate)
              message: 'say what to run: give jobDefinition, or one of containerProperties, eksProperties, ecsProperties,
                nodeProperties, podTemplate'
            - rule: '!((has(self.jobDefinition) && self.jobDefinition != '''') && (has(self.containerProperties) || has(self.eksProperties)
                || has(self.ecsProperties) || has(self.nodeProperties)))'
              message: give jobDefinition or inline properties, not both; containerOverrides changes a definition's container
              fieldPath: .jobDefinition
            - rule: '!has(self.arrayProperties) || !(has(self.nodeProperties) || has(self.nodeOverrides))'
              message: an array cannot be a multi-node job
              fieldPath: .arrayProperties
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
            - rule: '!has(self.dependsOn) || size(self.dependsOn.filter(d, has(d.outputs))) <= 16'
              message: 16 entries at most may take outputs
              fieldPath: .dependsOn
            - rule: '!self.?arrayProperties.?items.?jobId.hasValue() || (has(self.dependsOn) && self.dependsOn.exists(d, has(d.jobId)
                && d.jobId == self.arrayProperties.items.jobId))'
              message: items.jobId must be a prerequisite; add it to dependsOn
              fieldPath: .arrayProperties
            - rule: has(self.arrayProperties) == has(oldSelf.arrayProperties) && int(self.?arrayProperties.?size.orValue(0))
                == int(oldSelf.?arrayProperties.?size.orValue(0))
              message: arrayProperties.size is immutable; create a job with another name
              fieldPath: .arrayProperties
            - rule: '(!has(self.arrayProperties) || !has(oldSelf.arrayProperties) || (has(self.arrayProperties.toleratedFailures)
                ? has(oldSelf.arrayProperties.toleratedFailures) && self.arrayProperties.toleratedFailures == oldSelf.arrayProperties.toleratedFailures
                : !has(oldSelf.arrayProperties.toleratedFailures)))'
              message: arrayProperties.toleratedFailures is immutable; create a job with another name
              fieldPath: .arrayProperties
            - rule: '(has(self.jobName) ? has(oldSelf.jobName) && self.jobName == oldSelf.jobName : !has(oldSelf.jobName))'
              message: jobName is immutable; create a job with another name
              fieldPath: .jobName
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
                description: 'What that wait is about: Definition, Queue, Job, Resume, Parallelism, PodCreation, Pods, Prerequisites,
                  History, Items, Retry or ConsumableResource.'
                type: string
              progress:
                description: Children that succeeded, out of all.
                type: string
              size:
                description: How many items it has, once that is known.
                type: integer
              outputs:
                description: The key=value lines that a plain job wrote to the file BATCHJOB_OUTPUT, once it has succeeded.
                type: object
                maxProperties: 4096
                additionalProperties:
                  type: string
              failedBy:
                description: The prerequisite that failed it, if no child failed on its own account.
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
                    child:
                      description: The index of the child that the entry names by its item.
                      type: integer
                    met:
                      description: Whether the entry then held for every child.
                      type: boolean
              conditions:
                description: Complete and Failed for kubectl wait; Ready, Reconciling and Stalled for Flux and Helm. Outdated,
                  while some results are older than the spec or than a prerequisite's.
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
        - rule: '(has(self.spec.dependsOn) ? has(oldSelf.spec.dependsOn) && self.spec.dependsOn == oldSelf.spec.dependsOn
            : !has(oldSelf.spec.dependsOn)) || !oldSelf.?status.?startedAt.hasValue()'
          message: dependsOn is immutable once a child has started; create a job with another name
          fieldPath: .spec.dependsOn
        - rule: '(!has(self.spec.arrayProperties) || !has(oldSelf.spec.arrayProperties) || (has(self.spec.arrayProperties.items)
            ? has(oldSelf.spec.arrayProperties.items) && self.spec.arrayProperties.items == oldSelf.spec.arrayProperties.items
            : !has(oldSelf.spec.arrayProperties.items))) || !oldSelf.?status.?size.hasValue()'
          message: arrayProperties.items is immutable once the job has its copy; create a job with another name
          fieldPath: .spec.arrayProperties.items
        - rule: '(has(self.spec.jobDefinition) ? has(oldSelf.spec.jobDefinition) && self.spec.jobDefinition == oldSelf.spec.jobDefinition
            : !has(oldSelf.spec.jobDefinition)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) >
            int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: jobDefinition is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.jobDefinition
          messageExpression: '''jobDefinition is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.containerProperties) ? has(oldSelf.spec.containerProperties) && self.spec.containerProperties
            == oldSelf.spec.containerProperties : !has(oldSelf.spec.containerProperties)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: containerProperties is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.containerProperties
          messageExpression: '''containerProperties is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.eksProperties) ? has(oldSelf.spec.eksProperties) && self.spec.eksProperties == oldSelf.spec.eksProperties
            : !has(oldSelf.spec.eksProperties)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) >
            int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: eksProperties is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.eksProperties
          messageExpression: '''eksProperties is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.ecsProperties) ? has(oldSelf.spec.ecsProperties) && self.spec.ecsProperties == oldSelf.spec.ecsProperties
            : !has(oldSelf.spec.ecsProperties)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) >
            int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: ecsProperties is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.ecsProperties
          messageExpression: '''ecsProperties is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.nodeProperties) ? has(oldSelf.spec.nodeProperties) && self.spec.nodeProperties == oldSelf.spec.nodeProperties
            : !has(oldSelf.spec.nodeProperties)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: nodeProperties is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.nodeProperties
          messageExpression: '''nodeProperties is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.podTemplate) ? has(oldSelf.spec.podTemplate) && self.spec.podTemplate == oldSelf.spec.podTemplate
            : !has(oldSelf.spec.podTemplate)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun)
            ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: podTemplate is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.podTemplate
          messageExpression: '''podTemplate is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.containerOverrides) ? has(oldSelf.spec.containerOverrides) && self.spec.containerOverrides
            == oldSelf.spec.containerOverrides : !has(oldSelf.spec.containerOverrides)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: containerOverrides is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.containerOverrides
          messageExpression: '''containerOverrides is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.eksPropertiesOverride) ? has(oldSelf.spec.eksPropertiesOverride) && self.spec.eksPropertiesOverride
            == oldSelf.spec.eksPropertiesOverride : !has(oldSelf.spec.eksPropertiesOverride)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: eksPropertiesOverride is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.eksPropertiesOverride
          messageExpression: '''eksPropertiesOverride is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.ecsPropertiesOverride) ? has(oldSelf.spec.ecsPropertiesOverride) && self.spec.ecsPropertiesOverride
            == oldSelf.spec.ecsPropertiesOverride : !has(oldSelf.spec.ecsPropertiesOverride)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: ecsPropertiesOverride is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.ecsPropertiesOverride
          messageExpression: '''ecsPropertiesOverride is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.consumableResourceProperties) ? has(oldSelf.spec.consumableResourceProperties) && self.spec.consumableResourceProperties
            == oldSelf.spec.consumableResourceProperties : !has(oldSelf.spec.consumableResourceProperties)) || int(self.spec.rerun)
            > (oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0)
            : int(oldSelf.spec.rerun))'
          message: consumableResourceProperties is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.consumableResourceProperties
          messageExpression: '''consumableResourceProperties is immutable, unless rerun rises in the same edit; set rerun
            to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0)
            : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.consumableResourcePropertiesOverride) ? has(oldSelf.spec.consumableResourcePropertiesOverride)
            && self.spec.consumableResourcePropertiesOverride == oldSelf.spec.consumableResourcePropertiesOverride : !has(oldSelf.spec.consumableResourcePropertiesOverride))
            || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0)
            : int(oldSelf.spec.rerun))'
          message: consumableResourcePropertiesOverride is immutable, unless rerun rises in the same edit; set rerun to a
            higher value
          fieldPath: .spec.consumableResourcePropertiesOverride
          messageExpression: '''consumableResourcePropertiesOverride is immutable, unless rerun rises in the same edit; set
            rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0)
            : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.nodeOverrides) ? has(oldSelf.spec.nodeOverrides) && self.spec.nodeOverrides == oldSelf.spec.nodeOverrides
            : !has(oldSelf.spec.nodeOverrides)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) >
            int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: nodeOverrides is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.nodeOverrides
          messageExpression: '''nodeOverrides is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.parameters) ? has(oldSelf.spec.parameters) && self.spec.parameters == oldSelf.spec.parameters
            : !has(oldSelf.spec.parameters)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun)
            ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: parameters is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.parameters
          messageExpression: '''parameters is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.jobQueue) ? has(oldSelf.spec.jobQueue) && self.spec.jobQueue == oldSelf.spec.jobQueue : !has(oldSelf.spec.jobQueue))
            || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0)
            : int(oldSelf.spec.rerun))'
          message: jobQueue is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.jobQueue
          messageExpression: '''jobQueue is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.retryStrategy) ? has(oldSelf.spec.retryStrategy) && self.spec.retryStrategy == oldSelf.spec.retryStrategy
            : !has(oldSelf.spec.retryStrategy)) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) >
            int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: retryStrategy is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.retryStrategy
          messageExpression: '''retryStrategy is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.timeout) ? has(oldSelf.spec.timeout) && self.spec.timeout == oldSelf.spec.timeout : !has(oldSelf.spec.timeout))
            || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0)
            : int(oldSelf.spec.rerun))'
          message: timeout is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.timeout
          messageExpression: '''timeout is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(has(self.spec.dependsOn) ? has(oldSelf.spec.dependsOn) && self.spec.dependsOn == oldSelf.spec.dependsOn
            : !has(oldSelf.spec.dependsOn)) || oldSelf.?status.?startedAt.hasValue() || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: dependsOn is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.dependsOn
          messageExpression: '''dependsOn is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(!has(self.spec.arrayProperties) || !has(oldSelf.spec.arrayProperties) || (has(self.spec.arrayProperties.packing)
            ? has(oldSelf.spec.arrayProperties.packing) && self.spec.arrayProperties.packing == oldSelf.spec.arrayProperties.packing
            : !has(oldSelf.spec.arrayProperties.packing))) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: arrayProperties.packing is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.arrayProperties.packing
          messageExpression: '''arrayProperties.packing is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(!has(self.spec.arrayProperties) || !has(oldSelf.spec.arrayProperties) || (has(self.spec.arrayProperties.stopAfterFailures)
            ? has(oldSelf.spec.arrayProperties.stopAfterFailures) && self.spec.arrayProperties.stopAfterFailures == oldSelf.spec.arrayProperties.stopAfterFailures
            : !has(oldSelf.spec.arrayProperties.stopAfterFailures))) || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: arrayProperties.stopAfterFailures is immutable, unless rerun rises in the same edit; set rerun to a higher
            value
          fieldPath: .spec.arrayProperties.stopAfterFailures
          messageExpression: '''arrayProperties.stopAfterFailures is immutable, unless rerun rises in the same edit; set rerun
            to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0)
            : int(oldSelf.spec.rerun)) + 1])'
        - rule: '(!has(self.spec.arrayProperties) || !has(oldSelf.spec.arrayProperties) || (has(self.spec.arrayProperties.items)
            ? has(oldSelf.spec.arrayProperties.items) && self.spec.arrayProperties.items == oldSelf.spec.arrayProperties.items
            : !has(oldSelf.spec.arrayProperties.items))) || oldSelf.?status.?size.hasValue() || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun))'
          message: arrayProperties.items is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.arrayProperties.items
          messageExpression: '''arrayProperties.items is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
        - rule: '!has(self.spec.rerunIndexes) || int(self.spec.rerun) < int(oldSelf.spec.rerun) || (has(self.spec.rerunIndexes)
            ? has(oldSelf.spec.rerunIndexes) && self.spec.rerunIndexes == oldSelf.spec.rerunIndexes : !has(oldSelf.spec.rerunIndexes))
            || int(self.spec.rerun) > (oldSelf.?status.?checkpoint.?rerun.orValue(0) > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0)
            : int(oldSelf.spec.rerun))'
          message: rerunIndexes is immutable, unless rerun rises in the same edit; set rerun to a higher value
          fieldPath: .spec.rerunIndexes
          messageExpression: '''rerunIndexes is immutable, unless rerun rises in the same edit; set rerun to %d''.format([(oldSelf.?status.?checkpoint.?rerun.orValue(0)
            > int(oldSelf.spec.rerun) ? oldSelf.?status.?checkpoint.?rerun.orValue(0) : int(oldSelf.spec.rerun)) + 1])'
    selectableFields:
    - jsonPath: .spec.runId
