apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [pipeline.yaml]
configurations: [references.yaml]
