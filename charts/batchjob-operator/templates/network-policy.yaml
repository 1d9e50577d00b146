{{- if .Values.networkPolicy.enabled }}
{{- $peers := dict "batchjob-operator" .Values.networkPolicy.metricsFrom }}
{{- if .Values.gateway.enabled }}
{{- $_ := set $peers "batchjob-gateway" .Values.networkPolicy.gatewayFrom }}
{{- end }}
{{- range $program, $from := $peers }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include (print $program ".metadata") $ | nindent 2 }}
  namespace: {{ $.Release.Namespace | quote }}
spec:
  podSelector:
    matchLabels:
      {{- include (print $program ".selector") $ | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- with $from }}
  ingress:
    - from: {{ toJson . }}
  {{- end }}
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
        {{- range $.Values.networkPolicy.apiServerPorts }}
        - {port: {{ . }}, protocol: TCP}
        {{- end }}
{{- end }}
{{- end }}
