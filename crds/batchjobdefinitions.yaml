# Generated from crds/source by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: batchjobdefinitions.batchjob.dev
spec:
  group: batchjob.dev
  scope: Namespaced
  names:
    kind: BatchJobDefinition
    singular: batchjobdefinition
    plural: batchjobdefinitions
    shortNames:
    - bjd
    categories:
    - batchjob-all
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Definition
      jsonPath: .spec.jobDefinitionName
      type: string
    - name: Revision
      jsonPath: .spec.revision
      type: string
    - name: State
      jsonPath: .spec.state
      type: string
    - name: Image
      jsonPath: .spec.containerProperties.image
      type: string
    - name: Age
      jsonPath: .metadata.creationTimestamp
      type: date
    schema:
      openAPIV3Schema:
        description: One revision of what jobs run.
        type: object
        properties:
          spec:
            description: AWS Batch's RegisterJobDefinition request, with additions. Only state may change, unless revision
              rises in the same edit.
            type: object
            properties:
              jobDefinitionName:
                description: 'The definition''s name in AWS''s spelling (letters, digits, - and _). Default: metadata.name.'
                type: string
                maxLength: 128
                pattern: ^([A-Za-z0-9][A-Za-z0-9_-]*)?$
              revision:
                description: Several objects may hold the revisions of one name.
                x-kubernetes-int-or-string: true
                pattern: ^[0-9]{1,10}$
                default: 1
                x-kubernetes-validations:
                - rule: int(self) >= 1 && int(self) <= 999999999
                  message: must be from 1 to 999999999
              state:
                description: New jobs cannot use an INACTIVE revision.
                type: string
                enum:
                - ACTIVE
                - INACTIVE
                default: ACTIVE
              type:
                description: multinode goes with nodeProperties.
                type: string
                enum:
                - container
                - multinode
                default: container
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
              schedulingPriority:
                description: The priority of its jobs. Higher goes first, within one share of a fair-share queue.
                x-kubernetes-int-or-string: true
                pattern: ^[0-9]{1,10}$
                x-kubernetes-validations:
                - rule: int(self) >= 0 && int(self) <= 9999
                  message: must be from 0 to 9999
              platformCapabilities:
                type: array
                maxItems: 8
                items:
                  type: string
                description: 'AWS plumbing: stored, with no effect.'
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
            x-kubernetes-validations:
            - rule: '(has(self.containerProperties) ? 1 : 0) + (has(self.eksProperties) ? 1 : 0) + (has(self.ecsProperties)
                ? 1 : 0) + (has(self.nodeProperties) ? 1 : 0) <= 1'
              message: give only one of containerProperties, eksProperties, ecsProperties, nodeProperties
            - rule: has(self.containerProperties) || has(self.eksProperties) || has(self.ecsProperties) || has(self.nodeProperties)
                || has(self.podTemplate)
              message: 'say what to run: give one of containerProperties, eksProperties, ecsProperties, nodeProperties, podTemplate'
            - rule: (self.type == 'multinode') == has(self.nodeProperties)
              message: 'type: multinode and nodeProperties go together'
              fieldPath: .type
            - rule: int(self.revision) >= int(oldSelf.revision)
              message: revision may only rise
              fieldPath: .revision
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.jobDefinitionName) ? has(oldSelf.jobDefinitionName)
                && self.jobDefinitionName == oldSelf.jobDefinitionName : !has(oldSelf.jobDefinitionName))'
              message: jobDefinitionName is immutable, unless revision rises in the same edit
              fieldPath: .jobDefinitionName
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.containerProperties) ? has(oldSelf.containerProperties)
                && self.containerProperties == oldSelf.containerProperties : !has(oldSelf.containerProperties))'
              message: containerProperties is immutable, unless revision rises in the same edit
              fieldPath: .containerProperties
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.eksProperties) ? has(oldSelf.eksProperties) &&
                self.eksProperties == oldSelf.eksProperties : !has(oldSelf.eksProperties))'
              message: eksProperties is immutable, unless revision rises in the same edit
              fieldPath: .eksProperties
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.ecsProperties) ? has(oldSelf.ecsProperties) &&
                self.ecsProperties == oldSelf.ecsProperties : !has(oldSelf.ecsProperties))'
              message: ecsProperties is immutable, unless revision rises in the same edit
              fieldPath: .ecsProperties
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.nodeProperties) ? has(oldSelf.nodeProperties)
                && self.nodeProperties == oldSelf.nodeProperties : !has(oldSelf.nodeProperties))'
              message: nodeProperties is immutable, unless revision rises in the same edit
              fieldPath: .nodeProperties
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.podTemplate) ? has(oldSelf.podTemplate) && self.podTemplate
                == oldSelf.podTemplate : !has(oldSelf.podTemplate))'
              message: podTemplate is immutable, unless revision rises in the same edit
              fieldPath: .podTemplate
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.parameters) ? has(oldSelf.parameters) && self.parameters
                == oldSelf.parameters : !has(oldSelf.parameters))'
              message: parameters is immutable, unless revision rises in the same edit
              fieldPath: .parameters
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.retryStrategy) ? has(oldSelf.retryStrategy) &&
                self.retryStrategy == oldSelf.retryStrategy : !has(oldSelf.retryStrategy))'
              message: retryStrategy is immutable, unless revision rises in the same edit
              fieldPath: .retryStrategy
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.timeout) ? has(oldSelf.timeout) && self.timeout
                == oldSelf.timeout : !has(oldSelf.timeout))'
              message: timeout is immutable, unless revision rises in the same edit
              fieldPath: .timeout
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.tags) ? has(oldSelf.tags) && self.tags == oldSelf.tags
                : !has(oldSelf.tags))'
              message: tags is immutable, unless revision rises in the same edit
              fieldPath: .tags
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.propagateTags) ? has(oldSelf.propagateTags) &&
                self.propagateTags == oldSelf.propagateTags : !has(oldSelf.propagateTags))'
              message: propagateTags is immutable, unless revision rises in the same edit
              fieldPath: .propagateTags
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.schedulingPriority) ? has(oldSelf.schedulingPriority)
                && self.schedulingPriority == oldSelf.schedulingPriority : !has(oldSelf.schedulingPriority))'
              message: schedulingPriority is immutable, unless revision rises in the same edit
              fieldPath: .schedulingPriority
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.platformCapabilities) ? has(oldSelf.platformCapabilities)
                && self.platformCapabilities == oldSelf.platformCapabilities : !has(oldSelf.platformCapabilities))'
              message: platformCapabilities is immutable, unless revision rises in the same edit
              fieldPath: .platformCapabilities
            - rule: 'int(self.revision) > int(oldSelf.revision) || (has(self.consumableResourceProperties) ? has(oldSelf.consumableResourceProperties)
                && self.consumableResourceProperties == oldSelf.consumableResourceProperties : !has(oldSelf.consumableResourceProperties))'
              message: consumableResourceProperties is immutable, unless revision rises in the same edit
              fieldPath: .consumableResourceProperties
        required:
        - spec
    selectableFields:
    - jsonPath: .spec.jobDefinitionName
