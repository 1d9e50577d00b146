# Generated from crds/source by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: batchjobpages.batchjob.dev
spec:
  group: batchjob.dev
  scope: Namespaced
  names:
    kind: BatchJobPage
    singular: batchjobpage
    plural: batchjobpages
    shortNames:
    - bjp
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Job
      jsonPath: .metadata.labels.batchjob\.dev/job-name
      type: string
    - name: Number
      jsonPath: .spec.number
      type: integer
    - name: From
      jsonPath: .spec.lowestIndex
      type: integer
    - name: To
      jsonPath: .spec.highestIndex
      type: integer
    - name: Age
      jsonPath: .metadata.creationTimestamp
      type: date
    schema:
      openAPIV3Schema:
        description: 'What a job''s status has no room for: records of its attempts, or its items. It is deleted with its
          job.'
        type: object
        properties:
          spec:
            description: Written by the operator alone. `kubectl batchjob children` reads it.
            type: object
            properties:
              number:
                description: Its place among its job's pages, from 0.
                type: integer
                minimum: 0
              lowestIndex:
                description: The lowest child that it has a record of.
                type: integer
              highestIndex:
                description: The highest.
                type: integer
              attempts:
                description: The records, deflated, in base64.
                type: string
                maxLength: 524288
              items:
                description: 'In place of records: the job''s copy of its items, in the same form.'
                type: string
                maxLength: 1433600
            required:
            - number
            x-kubernetes-validations:
            - rule: self == oldSelf
              message: a page is immutable
        required:
        - spec
