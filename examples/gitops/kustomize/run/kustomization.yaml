apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base]
# Change this, and the whole pipeline runs again as new jobs.
nameSuffix: -run-1
