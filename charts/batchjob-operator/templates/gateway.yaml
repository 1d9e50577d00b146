{{- if .Values.gateway.enabled }}
{{- $gateway := .Values.gateway }}
{{- $name := include "batchjob-gateway.name" . }}
{{- if eq $gateway.namespace .Release.Namespace }}
{{- fail "gateway.namespace must differ from the release's, where a job could mount the gateway's keys" }}
{{- end }}
{{- $missing := list }}
{{- range list "credentialsSecret" "tlsSecret" }}
{{- if not (get $gateway .) }}
{{- $missing = append $missing (printf "gateway.%s is required" .) }}
{{- end }}
{{- end }}
{{- if not $gateway.namespace }}
{{- $missing = append $missing "gateway.namespace is required: each key may run any pod there, so give the gateway one of its own" }}
{{- end }}
{{- if $missing }}
{{- fail (join "; " $missing) }}
{{- end }}
{{- if and .Values.watchNamespaces (not (has $gateway.namespace .Values.watchNamespaces)) }}
{{- fail "gateway.namespace must be among watchNamespaces, or its jobs would never run" }}
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "batchjob-gateway.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "batchjob-gateway.metadata" . | nindent 2 }}
  namespace: {{ quote $gateway.namespace }}
rules:
  - apiGroups: [batchjob.dev]
    resources: [batchjobs, batchjobdefinitions]
    verbs: [get, list, watch, create, patch]
  - apiGroups: [batchjob.dev]
    resources: [batchjobqueues, batchcomputeenvironments, batchschedulingpolicies, batchconsumableresources]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [batchjob.dev]
    resources: [batchjobpages]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "batchjob-gateway.metadata" . | nindent 2 }}
  namespace: {{ quote $gateway.namespace }}
{{ include "batchjob-operator.binding" (list "Role" $name $name .) }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "batchjob-gateway.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
  annotations: {{ toJson $gateway.service.annotations }}
spec:
  type: {{ $gateway.service.type }}
  selector:
    {{- include "batchjob-gateway.selector" . | nindent 4 }}
  ports:
    - {name: https, port: {{ $gateway.service.port }}, targetPort: https}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "batchjob-gateway.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  # One, so that each call sees the effect of the call before it.
  replicas: 1
  selector:
    matchLabels:
      {{- include "batchjob-gateway.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{ merge (include "batchjob-gateway.selector" . | fromYaml) .Values.podLabels | toJson }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      serviceAccountName: {{ $name }}
      {{- include "batchjob-operator.pod" . | nindent 6 }}
      volumes:
        - name: keys
          secret: {secretName: {{ quote $gateway.credentialsSecret }}}
        - name: tls
          secret: {secretName: {{ quote $gateway.tlsSecret }}}
      containers:
        - name: gateway
          {{- include "batchjob-operator.container" . | nindent 10 }}
          command: [/batchjob-gateway]
          args:
            - {{ printf "--listen=%s:8443" $gateway.listenHost | quote }}
            - --namespace={{ $gateway.namespace }}
            - --credentials-file=/keys/credentials
            - --tls-cert-file=/tls/tls.crt
            - --tls-key-file=/tls/tls.key
            {{- range $gateway.extraArgs }}
            - {{ quote . }}
            {{- end }}
          volumeMounts:
            - {name: keys, mountPath: /keys, readOnly: true}
            - {name: tls, mountPath: /tls, readOnly: true}
          ports:
            - {name: https, containerPort: 8443}
          readinessProbe:
            httpGet: {path: /readyz, port: https, scheme: HTTPS}
            periodSeconds: 2
            timeoutSeconds: 5
          resources: {{ toJson $gateway.resources }}
{{- end }}
