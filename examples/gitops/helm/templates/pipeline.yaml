{{- $previous := "" }}
{{- range list "extract" "load" }}
{{- $name := printf "%s-%s-%s" $.Release.Name . (toJson $.Values.run | trimAll "\"") }}
---
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata:
  name: {{ $name }}
spec:
  arrayProperties: {size: {{ int $.Values.parts }}}
  {{- with $previous }}
  dependsOn: [{jobId: {{ . }}, type: N_TO_N}]
  {{- end }}
  containerProperties:
    image: {{ quote $.Values.image }}
    command: [sh, -c, 'echo "{{ . }}: part $AWS_BATCH_JOB_ARRAY_INDEX"']
{{- $previous = $name }}
{{- end }}
