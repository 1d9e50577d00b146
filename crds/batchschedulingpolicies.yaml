# Generated from crds/source by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: batchschedulingpolicies.batchjob.dev
spec:
  group: batchjob.dev
  scope: Namespaced
  names:
    kind: BatchSchedulingPolicy
    singular: batchschedulingpolicy
    plural: batchschedulingpolicies
    shortNames:
    - bsp
    categories:
    - batchjob-all
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Policy
      jsonPath: .spec.name
      type: string
    - name: Decay
      jsonPath: .spec.fairsharePolicy.shareDecaySeconds
      type: string
    - name: Age
      jsonPath: .metadata.creationTimestamp
      type: date
    schema:
      openAPIV3Schema:
        description: Fair share, for each queue that names it in schedulingPolicyArn.
        type: object
        properties:
          spec:
            default: {}
            description: AWS Batch's CreateSchedulingPolicy request. Every field is optional and may change.
            type: object
            properties:
              name:
                description: 'The policy''s name in AWS''s spelling (letters, digits, - and _). Default: metadata.name.'
                type: string
                maxLength: 128
                pattern: ^([A-Za-z0-9][A-Za-z0-9_-]*)?$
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
              quotaSharePolicy:
                description: 'For SageMaker jobs. AWS plumbing: stored, with no effect.'
                type: object
                x-kubernetes-preserve-unknown-fields: true
              tags:
                type: object
                maxProperties: 50
                additionalProperties:
                  type: string
                description: 'AWS plumbing: stored, with no effect.'
    selectableFields:
    - jsonPath: .spec.name
