# Generated from crds/source by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: batchconsumableresources.batchjob.dev
spec:
  group: batchjob.dev
  scope: Namespaced
  names:
    kind: BatchConsumableResource
    singular: batchconsumableresource
    plural: batchconsumableresources
    shortNames:
    - bcr
    categories:
    - batchjob-all
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Resource
      jsonPath: .spec.consumableResourceName
      type: string
    - name: Type
      jsonPath: .spec.resourceType
      type: string
    - name: Total
      jsonPath: .spec.totalQuantity
      type: string
    - name: In use
      jsonPath: .status.inUseQuantity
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
        description: A count that jobs share, such as licences.
        type: object
        properties:
          spec:
            description: AWS Batch's CreateConsumableResource request. All but resourceType may change.
            type: object
            properties:
              consumableResourceName:
                description: 'The resource''s name in AWS''s spelling (letters, digits, - and _). Default: metadata.name.'
                type: string
                maxLength: 128
                pattern: ^([A-Za-z0-9][A-Za-z0-9_-]*)?$
              totalQuantity:
                description: How many there are. Lowering it stops no pod.
                x-kubernetes-int-or-string: true
                pattern: ^[0-9]{1,10}$
                default: 0
                x-kubernetes-validations:
                - rule: int(self) >= 0 && int(self) <= 1000000000000000
                  message: must be from 0 to 1000000000000000
              resourceType:
                description: 'REPLENISHABLE: a pod gives its quantity back when it ends. NON_REPLENISHABLE: a pod that starts
                  uses it up.'
                type: string
                enum:
                - REPLENISHABLE
                - NON_REPLENISHABLE
                default: REPLENISHABLE
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: resourceType is immutable; create a resource with another name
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
              inUseQuantity:
                description: What pods hold, or have used up.
                type: integer
              availableQuantity:
                description: What is left.
                type: integer
              statusReason:
                description: What is wrong with it, if anything.
                type: string
              ledger:
                description: 'Of a NON_REPLENISHABLE resource: what the operator resumes from. It is stored before each pod
                  is created.'
                type: object
                properties:
                  spent:
                    description: By all pods so far.
                    type: integer
                  unstarted:
                    description: The pods among those that have not started. One that never does gives its quantity back.
                    type: array
                    maxItems: 4000
                    items:
                      type: object
                      properties:
                        pod:
                          description: Its name.
                          type: string
                        jobUid:
                          description: Its job.
                          type: string
                        quantity:
                          description: What it took.
                          type: integer
    selectableFields:
    - jsonPath: .spec.consumableResourceName
