apiVersion: v2
name: batchjob-operator
description: AWS Batch's job model on Kubernetes, with per-index dependencies between array jobs
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.32.0-0"
