{{- $labels := include "batchjob-operator.labels" . -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "batchjob-operator.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  clusterIP: None
  selector:
    {{- include "batchjob-operator.selector" . | nindent 4 }}
  ports:
    - {name: metrics, port: 8080, targetPort: http}
{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "batchjob-operator.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (fromYaml $labels) .Values.serviceMonitor.labels | toJson }}
spec:
  selector:
    matchLabels:
      {{- include "batchjob-operator.selector" . | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ .Values.serviceMonitor.interval }}
      honorLabels: true # `namespace` is the jobs', not the operator's
{{- end }}
{{- if .Values.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "batchjob-operator.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (fromYaml $labels) .Values.prometheusRule.labels | toJson }}
spec:
  {{- .Files.Get "monitoring/alerts.yaml" | trim | nindent 2 }}
{{- end }}
{{- if .Values.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "batchjob-operator.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (fromYaml $labels) .Values.dashboard.labels | toJson }}
data:
  batchjob-operator.json: {{ .Files.Get "monitoring/dashboard.json" | toJson }}
{{- end }}
