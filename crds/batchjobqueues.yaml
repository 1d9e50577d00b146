# Generated from crds/source by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: batchjobqueues.batchjob.dev
spec:
  group: batchjob.dev
  scope: Namespaced
  names:
    kind: BatchJobQueue
    singular: batchjobqueue
    plural: batchjobqueues
    shortNames:
    - bjq
    categories:
    - batchjob-all
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Queue
      jsonPath: .spec.jobQueueName
      type: string
    - name: State
      jsonPath: .spec.state
      type: string
    - name: Priority
      jsonPath: .spec.priority
      type: string
    - name: vCPUs
      jsonPath: .status.vcpus
      type: number
    - name: Pods
      jsonPath: .status.pods
      type: integer
    - name: Waiting
      jsonPath: .status.waitingJobs
      type: integer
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
        description: Decides which waiting child gets vCPUs next, and where.
        type: object
        properties:
          spec:
            description: AWS Batch's CreateJobQueue request, with additions. Every field is optional and may change.
            type: object
            properties:
              jobQueueName:
                description: 'The queue''s name in AWS''s spelling (letters, digits, - and _). Default: metadata.name.'
                type: string
                maxLength: 128
                pattern: ^([A-Za-z0-9][A-Za-z0-9_-]*)?$
              state:
                description: 'DISABLED: new jobs wait in SUBMITTED; those already taken go on.'
                type: string
                enum:
                - ENABLED
                - DISABLED
                default: ENABLED
              priority:
                description: Of queues that share a compute environment, the higher goes first.
                x-kubernetes-int-or-string: true
                pattern: ^[0-9]{1,10}$
                default: 1
                x-kubernetes-validations:
                - rule: int(self) >= 0 && int(self) <= 2147483647
                  message: must be from 0 to 2147483647
              computeEnvironmentOrder:
                description: Each child goes to the first with room. With none, it may use the whole cluster.
                type: array
                maxItems: 16
                items:
                  type: object
                  properties:
                    order:
                      description: Lower is tried first.
                      x-kubernetes-int-or-string: true
                      pattern: ^[0-9]{1,10}$
                      x-kubernetes-validations:
                      - rule: int(self) >= 0 && int(self) <= 2147483647
                        message: must be from 0 to 2147483647
                    computeEnvironment:
                      description: A BatchComputeEnvironment's name or ARN.
                      type: string
                      minLength: 1
                  required:
                  - computeEnvironment
              fairsharePolicy:
                description: Serves the share that has used least, in place of first come, first served.
                type: object
                properties:
                  shareDecaySeconds:
                    description: 'How long past use counts. Default, and 0: 600.'
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 604800
                      message: must be from 0 to 604800
                  computeReservation:
                    description: Keeps (value/100)^(active shares) of the vCPUs for shares that are not active.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 99
                      message: must be from 0 to 99
                  shareDistribution:
                    description: Weights. A share with none has 1.
                    type: array
                    maxItems: 500
                    items:
                      type: object
                      properties:
                        shareIdentifier:
                          description: A share, or the start of several followed by *.
                          type: string
                          maxLength: 255
                          pattern: ^[^*]*\*?$
                        weightFactor:
                          description: 'From 0.0001 to 999.9999. Lower gets more: 0.25 gets four times what 1 gets.'
                          x-kubernetes-preserve-unknown-fields: true
                          pattern: ^([1-9][0-9]{0,2}(\.[0-9]+)?|0\.0{0,3}[1-9][0-9]*)$
                          minimum: 0
                          exclusiveMinimum: true
                          maximum: 999.9999
                      required:
                      - shareIdentifier
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - shareIdentifier
              awsResources:
                description: What AWS's roles, secrets, file systems and users stand for here.
                type: array
                maxItems: 1024
                items:
                  type: object
                  properties:
                    id:
                      description: 'As the job definition spells it: an ARN, a file system or access point, or a user.'
                      type: string
                      maxLength: 2048
                    serviceAccountName:
                      description: For a jobRoleArn.
                      type: string
                    secret:
                      description: For a secret, or with no key for repositoryCredentials.
                      type: object
                      properties:
                        name:
                          description: The Secret.
                          type: string
                        key:
                          description: The key within it.
                          type: string
                      required:
                      - name
                    persistentVolumeClaim:
                      description: 'For an EFS or S3 Files volume: the claim''s name.'
                      type: string
                    runAsUser:
                      description: 'For a user or a group by name: its number.'
                      x-kubernetes-int-or-string: true
                      pattern: ^[0-9]{1,10}$
                      x-kubernetes-validations:
                      - rule: int(self) >= 0 && int(self) <= 2147483647
                        message: must be from 0 to 2147483647
                  required:
                  - id
                  x-kubernetes-validations:
                  - rule: '(has(self.serviceAccountName) ? 1 : 0) + (has(self.secret) ? 1 : 0) + (has(self.persistentVolumeClaim)
                      ? 1 : 0) + (has(self.runAsUser) ? 1 : 0) == 1'
                    message: give exactly one of serviceAccountName, secret, persistentVolumeClaim, runAsUser
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - id
              schedulingPolicyArn:
                description: A BatchSchedulingPolicy's name or ARN. It is listed in status.ignoredFields while there is no
                  such policy, or the queue has a fairsharePolicy of its own.
                type: string
              jobStateTimeLimitActions:
                description: Cancels a job that is blocked for too long. An entry with other values than these is listed in
                  status.ignoredFields.
                type: array
                maxItems: 16
                items:
                  x-kubernetes-preserve-unknown-fields: true
                  type: object
                  properties:
                    reason:
                      description: CAPACITY:INSUFFICIENT_INSTANCE_CAPACITY, MISCONFIGURATION:COMPUTE_ENVIRONMENT_MAX_RESOURCE
                        or MISCONFIGURATION:JOB_RESOURCE_REQUIREMENT.
                      type: string
                    state:
                      description: RUNNABLE.
                      type: string
                    maxTimeSeconds:
                      description: How long the job may be blocked for that reason.
                      x-kubernetes-int-or-string: true
                      pattern: ^[0-9]{1,10}$
                      x-kubernetes-validations:
                      - rule: int(self) >= 0 && int(self) <= 2147483647
                        message: must be from 0 to 2147483647
                    action:
                      description: CANCEL.
                      type: string
              serviceEnvironmentOrder:
                description: For SageMaker jobs. It has no effect, and is listed in status.ignoredFields.
                type: array
                maxItems: 16
                items:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
              jobQueueType:
                type: string
                description: 'AWS plumbing: stored, with no effect.'
              tags:
                type: object
                maxProperties: 50
                additionalProperties:
                  type: string
                description: 'AWS plumbing: stored, with no effect.'
            default: {}
          status:
            description: Usage, a few seconds behind at most.
            type: object
            properties:
              vcpus:
                description: vCPUs that pods hold.
                type: number
              pods:
                description: Live pods.
                type: integer
              waitingJobs:
                description: Jobs with children that wait for vCPUs.
                type: integer
              shares:
                description: The shares that hold vCPUs and, under a fairsharePolicy, those that did lately.
                type: array
                maxItems: 500
                items:
                  type: object
                  properties:
                    shareIdentifier:
                      description: The share.
                      type: string
                    vcpus:
                      description: vCPUs that its pods hold.
                      type: number
                    recentVcpuSeconds:
                      description: Its use until asOf, faded by shareDecaySeconds. Fair share resumes from it.
                      type: number
                    asOf:
                      description: When vcpus last changed.
                      type: string
                      format: date-time
              ignoredFields:
                description: Fields that are set, have no effect here, and may be missed.
                type: array
                maxItems: 64
                items:
                  type: string
              statusReason:
                description: What is wrong with it, if anything.
                type: string
    selectableFields:
    - jsonPath: .spec.jobQueueName
