# Generated from crds/source by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: batchcomputeenvironments.batchjob.dev
spec:
  group: batchjob.dev
  scope: Namespaced
  names:
    kind: BatchComputeEnvironment
    singular: batchcomputeenvironment
    plural: batchcomputeenvironments
    shortNames:
    - bce
    categories:
    - batchjob-all
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Environment
      jsonPath: .spec.computeEnvironmentName
      type: string
    - name: State
      jsonPath: .spec.state
      type: string
    - name: Max vCPUs
      jsonPath: .spec.computeResources.maxvCpus
      type: string
    - name: vCPUs
      jsonPath: .status.vcpus
      type: number
    - name: Pods
      jsonPath: .status.pods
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
        description: A part of the cluster, with a limit on vCPUs.
        type: object
        properties:
          spec:
            description: AWS Batch's CreateComputeEnvironment request, with additions. Every field is optional and may change.
            type: object
            properties:
              computeEnvironmentName:
                description: 'The compute environment''s name in AWS''s spelling (letters, digits, - and _). Default: metadata.name.'
                type: string
                maxLength: 128
                pattern: ^([A-Za-z0-9][A-Za-z0-9_-]*)?$
              state:
                description: 'DISABLED: it gets no new pods; running ones go on.'
                type: string
                enum:
                - ENABLED
                - DISABLED
                default: ENABLED
              computeResources:
                description: 'Only maxvCpus acts: nodes are the cluster''s to provide.'
                type: object
                properties:
                  maxvCpus:
                    description: The most vCPUs that pods may hold, over all its queues. A child that requests none holds
                      1.
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 2147483647
                      message: must be from 0 to 2147483647
                  type:
                    description: 'When it is SPOT or FARGATE_SPOT: use nodeSelector and tolerations. It has no effect, and
                      is listed in status.ignoredFields.'
                    type: string
                  instanceTypes:
                    description: Use nodeSelector. It has no effect, and is listed in status.ignoredFields.
                    type: array
                    maxItems: 4096
                    items:
                      type: string
                  minvCpus:
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 2147483647
                      message: must be from 0 to 2147483647
                    description: 'AWS plumbing: stored, with no effect.'
                  desiredvCpus:
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 2147483647
                      message: must be from 0 to 2147483647
                    description: 'AWS plumbing: stored, with no effect.'
                  bidPercentage:
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 2147483647
                      message: must be from 0 to 2147483647
                    description: 'AWS plumbing: stored, with no effect.'
                  allocationStrategy:
                    type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  imageId:
                    type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  ec2KeyPair:
                    type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  instanceRole:
                    type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  placementGroup:
                    type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  spotIamFleetRole:
                    type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  subnets:
                    type: array
                    maxItems: 4096
                    items:
                      type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  securityGroupIds:
                    type: array
                    maxItems: 4096
                    items:
                      type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  tags:
                    type: object
                    maxProperties: 1024
                    additionalProperties:
                      type: string
                    description: 'AWS plumbing: stored, with no effect.'
                  launchTemplate:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    description: 'AWS plumbing: stored, with no effect.'
                  scalingPolicy:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    description: 'AWS plumbing: stored, with no effect.'
                  ec2Configuration:
                    type: array
                    maxItems: 16
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    description: 'AWS plumbing: stored, with no effect.'
                  managedInstancesProvider:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    description: 'AWS plumbing: stored, with no effect.'
                  capacityTags:
                    type: object
                    maxProperties: 50
                    additionalProperties:
                      type: string
                    description: 'AWS plumbing: stored, with no effect.'
              nodeSelector:
                description: Added to each pod's. A job that selects another value for a key does not go here.
                type: object
                maxProperties: 1024
                additionalProperties:
                  type: string
              tolerations:
                description: Added to each pod's.
                type: array
                maxItems: 64
                items:
                  type: object
                  properties:
                    key:
                      type: string
                    operator:
                      type: string
                      enum:
                      - Exists
                      - Equal
                      - ''
                    value:
                      type: string
                    effect:
                      type: string
                      enum:
                      - NoSchedule
                      - PreferNoSchedule
                      - NoExecute
                      - ''
                    tolerationSeconds:
                      type: integer
              priorityClassName:
                description: For pods that name none.
                type: string
              imagePullPolicy:
                description: For containers that state none. ECS pulls at each start, so an environment that is made from
                  a request for ECS gets Always.
                type: string
                enum:
                - Always
                - IfNotPresent
                - Never
              podLabels:
                description: Added to each pod's labels, in place of any with the same key.
                type: object
                maxProperties: 64
                additionalProperties:
                  type: string
                x-kubernetes-validations:
                - rule: '!self.exists(key, key.startsWith(''batchjob.dev/'') || key.startsWith(''batch.kubernetes.io/'') ||
                    key in [''job-name'', ''controller-uid''])'
                  message: the operator sets job-name, controller-uid, and keys under batchjob.dev/ and batch.kubernetes.io/
              podAnnotations:
                description: Added to each pod's annotations, in place of any with the same key.
                type: object
                maxProperties: 64
                additionalProperties:
                  type: string
                x-kubernetes-validations:
                - rule: '!self.exists(key, key.startsWith(''batchjob.dev/'') || key.startsWith(''batch.kubernetes.io/'') ||
                    key in [''job-name'', ''controller-uid''])'
                  message: the operator sets job-name, controller-uid, and keys under batchjob.dev/ and batch.kubernetes.io/
              unmanagedvCpus:
                description: Use computeResources.maxvCpus. It has no effect, and is listed in status.ignoredFields.
                x-kubernetes-int-or-string: true
                pattern: ^[0-9]{1,10}$
                x-kubernetes-validations:
                - rule: int(self) >= 0 && int(self) <= 2147483647
                  message: must be from 0 to 2147483647
              type:
                type: string
                description: 'AWS plumbing: stored, with no effect.'
              serviceRole:
                type: string
                description: 'AWS plumbing: stored, with no effect.'
              context:
                type: string
                description: 'AWS plumbing: stored, with no effect.'
              tags:
                type: object
                maxProperties: 50
                additionalProperties:
                  type: string
                description: 'AWS plumbing: stored, with no effect.'
              eksConfiguration:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                description: 'AWS plumbing: stored, with no effect.'
              ecsSettings:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                description: 'AWS plumbing: stored, with no effect.'
              updatePolicy:
                type: object
                properties:
                  terminateJobsOnUpdate:
                    type: boolean
                  jobExecutionTimeoutMinutes:
                    x-kubernetes-int-or-string: true
                    pattern: ^[0-9]{1,10}$
                    x-kubernetes-validations:
                    - rule: int(self) >= 0 && int(self) <= 2147483647
                      message: must be from 0 to 2147483647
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
    - jsonPath: .spec.computeEnvironmentName
