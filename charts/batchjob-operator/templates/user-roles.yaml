{{- if and .Values.userRoles.enabled (or .Values.crds.enabled (empty .Values.watchNamespaces)) }}
{{- $work := list "batchjobs" "batchjobdefinitions" }}
{{- $capacity := list "batchjobqueues" "batchcomputeenvironments" "batchschedulingpolicies" "batchconsumableresources" }}
{{- /* Kubernetes gives edit all that view has, and admin all that edit has. Nobody may write a status or a page. */}}
{{- range $role, $resources := dict "view" (concat $work $capacity (list "batchjobpages")) "edit" $work "admin" $capacity }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "batchjob-operator.name" $ }}-{{ $role }}
  labels:
    {{- include "batchjob-operator.labels" $ | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
  - apiGroups: [batchjob.dev]
    resources: {{ toJson $resources }}
    verbs: [get, list, watch{{ if ne $role "view" }}, create, update, patch, delete, deletecollection{{ end }}]
{{- end }}
{{- end }}
