{{- $name := include "batchjob-operator.name" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "batchjob-operator.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
{{- range $namespace := .Values.watchNamespaces | default (list "") }}
{{- $kind := empty $namespace | ternary "ClusterRole" "Role" }}
{{- $role := empty $namespace | ternary $name (print $name "-jobs") }}
{{- range list $kind (print $kind "Binding") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ . }}
metadata:
  name: {{ $role }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "batchjob-operator.labels" $ | nindent 4 }}
{{- if ne . $kind }}
{{ include "batchjob-operator.binding" (list $kind $role $name $) }}
{{- else }}
rules:
  - apiGroups: [batchjob.dev]
    resources: [batchjobs]
    verbs: [get, list, watch, delete] # delete is for deleteAfterTTL
  - apiGroups: [batchjob.dev]
    resources: [batchjobdefinitions, batchjobqueues, batchcomputeenvironments, batchschedulingpolicies, batchconsumableresources]
    verbs: [list, watch]
  - apiGroups: [batchjob.dev]
    resources: [batchjobpages]
    verbs: [get, create, patch, delete] # some clusters ask for delete before a restored page may get its owner back
  - apiGroups: [batchjob.dev]
    resources: [batchjobs/status]
    verbs: [update, patch]
  - apiGroups: [batchjob.dev]
    resources: [batchjobqueues/status, batchcomputeenvironments/status, batchconsumableresources/status]
    verbs: [patch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [batch]
    resources: [jobs/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get] # for arrayProperties.items
  - apiGroups: [""]
    resources: [events]
    verbs: [create, list, watch] # only events tell of some evictions, and of failed mounts
  # Some clusters ask for these before an owner reference may hold up a foreground deletion.
  - apiGroups: [batchjob.dev]
    resources: [batchjobs/finalizers]
    verbs: [update]
  - apiGroups: [batch]
    resources: [jobs/finalizers]
    verbs: [update]
{{- end }}
{{- end }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "batchjob-operator.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [batchjob-operator]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "batchjob-operator.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
{{ include "batchjob-operator.binding" (list "Role" $name $name .) }}
