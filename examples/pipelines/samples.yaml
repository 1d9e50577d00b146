# Three steps for each sample, and a report. See docs/runs.md.
- jobName: trim
  arrayProperties:
    items: {configMap: {name: samples, key: samples.csv}}
  containerProperties: {image: busybox:stable, command: [echo, trimmed, Ref::reads]}

- jobName: align
  dependsOn: [{jobId: trim, type: N_TO_N}]
  arrayProperties:
    items: {jobId: trim}
  podTemplate:
    spec:
      volumes: [{name: genomes, configMap: {name: genomes}}]
      containers:
        - name: main
          image: busybox:stable
          command: [sh, -c, 'cat "/genomes/$ITEM_GENOME"']
          volumeMounts: [{name: genomes, mountPath: /genomes}]

- jobName: call
  dependsOn: [{jobId: align, type: N_TO_N}]
  arrayProperties:
    items: {jobId: align}
  containerProperties: {image: busybox:stable, command: [echo, called, Ref::name]}

- jobName: report
  dependsOn:
    - {jobId: trim, condition: FINISHED}
    - {jobId: align, condition: FINISHED}
    - {jobId: call, condition: FINISHED}
  containerProperties:
    image: busybox:stable
    command: [sh, -c, 'echo "$BATCHJOB_RUN_ID: failed steps: ${BATCHJOB_FAILED_PREREQUISITES:-none}"']
