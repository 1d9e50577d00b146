{{- define "batchjob-operator.name" -}}
{{ contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "batchjob-operator.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "batchjob-operator.labels" -}}
{{ include "batchjob-operator.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{- define "batchjob-operator.metadata" -}}
name: {{ include "batchjob-operator.name" . }}
labels:
  {{- include "batchjob-operator.labels" . | nindent 2 }}
{{- end }}

{{- define "batchjob-gateway.name" -}}
{{ include "batchjob-operator.name" . | trimSuffix "-operator" | trunc 55 | trimSuffix "-" }}-gateway
{{- end }}

{{- define "batchjob-gateway.selector" -}}
app.kubernetes.io/name: batchjob-gateway
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "batchjob-gateway.metadata" -}}
name: {{ include "batchjob-gateway.name" . }}
labels:
  {{- include "batchjob-gateway.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{/* What the operator's pods and the gateway's share. It meets the restricted Pod Security level. */}}
{{- define "batchjob-operator.pod" -}}
imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
affinity: {{ toJson .Values.affinity }}
priorityClassName: {{ quote .Values.priorityClassName }}
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "batchjob-operator.container" -}}
image: {{ include "batchjob-operator.image" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* The rest of a RoleBinding or a ClusterRoleBinding. It takes a list: the role's kind and name, the account, the root. */}}
{{- define "batchjob-operator.binding" -}}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ index . 0 }}
  name: {{ index . 1 }}
subjects:
  - kind: ServiceAccount
    name: {{ index . 2 }}
    namespace: {{ (index . 3).Release.Namespace | quote }}
{{- end }}

{{- define "batchjob-operator.image" -}}
{{- $tag := .Values.image.tag | default .Chart.AppVersion -}}
{{ printf "%s:%v" .Values.image.repository (kindIs "string" $tag | ternary $tag (int64 $tag)) }}
{{- end }}
