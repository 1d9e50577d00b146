# Has dependsOn and items follow when a job or a generated ConfigMap is renamed.
nameReference:
  - kind: BatchJob
    fieldSpecs:
      - {kind: BatchJob, path: spec/dependsOn/jobId}
      - {kind: BatchJob, path: spec/arrayProperties/items/jobId}
  - kind: ConfigMap
    fieldSpecs: [{kind: BatchJob, path: spec/arrayProperties/items/configMap/name}]
