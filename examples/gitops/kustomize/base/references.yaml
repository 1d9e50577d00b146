# Has dependsOn follow when a job is renamed.
nameReference:
  - kind: BatchJob
    fieldSpecs: [{kind: BatchJob, path: spec/dependsOn/jobId}]
