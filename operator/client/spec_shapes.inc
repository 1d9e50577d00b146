// Generated from crds/source by `make generate`.
R"({"BatchJob": {"jobName": "text", "jobQueue": "text", "jobDefinition": "text", "containerProperties": {"image":
"text", "command": ["text"], "environment": [{"name": "text", "value": "text"}], "resourceRequirements": [{"type":
"|VCPU|MEMORY|GPU|", "value": "amount"}], "vcpus": "count", "memory": "count", "instanceType": "text", "volumes":
[{"name": "text", "host": {"sourcePath": "text"}, "efsVolumeConfiguration": {"fileSystemId": "text",
"rootDirectory": "text", "transitEncryption": "text", "transitEncryptionPort": "count", "authorizationConfig":
{"accessPointId": "text", "iam": "text"}}, "s3filesVolumeConfiguration": {"fileSystemArn": "text", "accessPointArn":
"text", "rootDirectory": "text", "transitEncryptionPort": "count"}}], "mountPoints": [{"containerPath": "text",
"sourceVolume": "text", "readOnly": "flag"}], "user": "text", "privileged": "flag", "readonlyRootFilesystem":
"flag", "linuxParameters": {"sharedMemorySize": "count", "tmpfs": [{"containerPath": "text", "size": "count",
"mountOptions": ["text"]}], "initProcessEnabled": "flag", "devices": [{"*": "any"}], "maxSwap": "count",
"swappiness": "count"}, "ephemeralStorage": {"sizeInGiB": "count"}, "runtimePlatform": {"cpuArchitecture":
"|X86_64|ARM64|", "operatingSystemFamily": "text"}, "jobRoleArn": "text", "secrets": [{"name": "text", "valueFrom":
"text"}], "repositoryCredentials": {"credentialsParameter": "text"}, "ulimits": [{"*": "any"}], "logConfiguration":
{"*": "any"}, "enableExecuteCommand": "flag", "executionRoleArn": "text", "networkConfiguration": {"*": "any"},
"fargatePlatformConfiguration": {"*": "any"}}, "eksProperties": {"podProperties": {"containers": [{"name": "text",
"image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text", "value": "text"}], "resources":
{"requests": {"*": "amount"}, "limits": {"*": "amount"}}, "imagePullPolicy": "|Always|IfNotPresent|Never|",
"volumeMounts": [{"name": "text", "mountPath": "text", "subPath": "text", "readOnly": "flag"}], "securityContext":
{"runAsUser": "count", "runAsGroup": "count", "runAsNonRoot": "flag", "privileged": "flag",
"allowPrivilegeEscalation": "flag", "readOnlyRootFilesystem": "flag"}}], "initContainers": [{"name": "text",
"image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text", "value": "text"}], "resources":
{"requests": {"*": "amount"}, "limits": {"*": "amount"}}, "imagePullPolicy": "|Always|IfNotPresent|Never|",
"volumeMounts": [{"name": "text", "mountPath": "text", "subPath": "text", "readOnly": "flag"}], "securityContext":
{"runAsUser": "count", "runAsGroup": "count", "runAsNonRoot": "flag", "privileged": "flag",
"allowPrivilegeEscalation": "flag", "readOnlyRootFilesystem": "flag"}}], "metadata": {"labels": {"*": "text"},
"annotations": {"*": "text"}, "namespace": "text"}, "volumes": [{"name": "text", "hostPath": {"path": "text"},
"emptyDir": {"medium": "text", "sizeLimit": "text"}, "secret": {"secretName": "text", "optional": "flag"},
"persistentVolumeClaim": {"claimName": "text", "readOnly": "flag"}}], "serviceAccountName": "text", "hostNetwork":
"flag", "dnsPolicy": "text", "shareProcessNamespace": "flag", "imagePullSecrets": [{"name": "text"}]}},
"podTemplate": {"metadata": {"labels": {"*": "text"}, "annotations": {"*": "text"}, "namespace": "text", "*":
"any"}, "spec": {"restartPolicy": "text", "*": "any"}}, "containerOverrides": {"command": ["text"], "environment":
[{"name": "text", "value": "text"}], "resourceRequirements": [{"type": "|VCPU|MEMORY|GPU|", "value": "amount"}],
"vcpus": "count", "memory": "count", "instanceType": "text"}, "eksPropertiesOverride": {"podProperties":
{"containers": [{"name": "text", "image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text",
"value": "text"}], "resources": {"requests": {"*": "amount"}, "limits": {"*": "amount"}}}], "initContainers":
[{"name": "text", "image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text", "value":
"text"}], "resources": {"requests": {"*": "amount"}, "limits": {"*": "amount"}}}], "metadata": {"labels": {"*":
"text"}, "annotations": {"*": "text"}, "namespace": "text"}}}, "arrayProperties": {"size": "count", "parallelism":
"count"}, "dependsOn": [{"jobId": "text", "type": "|N_TO_N|SEQUENTIAL|", "condition":
"|SUCCEEDED|FAILED|FINISHED|"}], "parameters": {"*": "text"}, "retryStrategy": {"attempts": "count",
"evaluateOnExit": [{"action": "text", "onExitCode": "text", "onReason": "text", "onStatusReason": "text"}]},
"timeout": {"attemptDurationSeconds": "count"}, "tags": {"*": "text"}, "propagateTags": "flag", "shareIdentifier":
"text", "schedulingPriorityOverride": "count", "runId": "text", "suspend": "flag", "cancel": {"reason": "text",
"indexes": "text"}, "terminate": {"reason": "text", "indexes": "text"}, "rerun": "count", "ttlSecondsAfterFinished":
"count", "deleteAfterTTL": "flag", "nodeOverrides": {"*": "any"}, "ecsPropertiesOverride": {"*": "any"},
"consumableResourcePropertiesOverride": {"*": "any"}}, "BatchJobDefinition": {"jobDefinitionName": "text",
"revision": "count", "state": "|ACTIVE|INACTIVE|", "type": "|container|multinode|", "containerProperties": {"image":
"text", "command": ["text"], "environment": [{"name": "text", "value": "text"}], "resourceRequirements": [{"type":
"|VCPU|MEMORY|GPU|", "value": "amount"}], "vcpus": "count", "memory": "count", "instanceType": "text", "volumes":
[{"name": "text", "host": {"sourcePath": "text"}, "efsVolumeConfiguration": {"fileSystemId": "text",
"rootDirectory": "text", "transitEncryption": "text", "transitEncryptionPort": "count", "authorizationConfig":
{"accessPointId": "text", "iam": "text"}}, "s3filesVolumeConfiguration": {"fileSystemArn": "text", "accessPointArn":
"text", "rootDirectory": "text", "transitEncryptionPort": "count"}}], "mountPoints": [{"containerPath": "text",
"sourceVolume": "text", "readOnly": "flag"}], "user": "text", "privileged": "flag", "readonlyRootFilesystem":
"flag", "linuxParameters": {"sharedMemorySize": "count", "tmpfs": [{"containerPath": "text", "size": "count",
"mountOptions": ["text"]}], "initProcessEnabled": "flag", "devices": [{"*": "any"}], "maxSwap": "count",
"swappiness": "count"}, "ephemeralStorage": {"sizeInGiB": "count"}, "runtimePlatform": {"cpuArchitecture":
"|X86_64|ARM64|", "operatingSystemFamily": "text"}, "jobRoleArn": "text", "secrets": [{"name": "text", "valueFrom":
"text"}], "repositoryCredentials": {"credentialsParameter": "text"}, "ulimits": [{"*": "any"}], "logConfiguration":
{"*": "any"}, "enableExecuteCommand": "flag", "executionRoleArn": "text", "networkConfiguration": {"*": "any"},
"fargatePlatformConfiguration": {"*": "any"}}, "eksProperties": {"podProperties": {"containers": [{"name": "text",
"image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text", "value": "text"}], "resources":
{"requests": {"*": "amount"}, "limits": {"*": "amount"}}, "imagePullPolicy": "|Always|IfNotPresent|Never|",
"volumeMounts": [{"name": "text", "mountPath": "text", "subPath": "text", "readOnly": "flag"}], "securityContext":
{"runAsUser": "count", "runAsGroup": "count", "runAsNonRoot": "flag", "privileged": "flag",
"allowPrivilegeEscalation": "flag", "readOnlyRootFilesystem": "flag"}}], "initContainers": [{"name": "text",
"image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text", "value": "text"}], "resources":
{"requests": {"*": "amount"}, "limits": {"*": "amount"}}, "imagePullPolicy": "|Always|IfNotPresent|Never|",
"volumeMounts": [{"name": "text", "mountPath": "text", "subPath": "text", "readOnly": "flag"}], "securityContext":
{"runAsUser": "count", "runAsGroup": "count", "runAsNonRoot": "flag", "privileged": "flag",
"allowPrivilegeEscalation": "flag", "readOnlyRootFilesystem": "flag"}}], "metadata": {"labels": {"*": "text"},
"annotations": {"*": "text"}, "namespace": "text"}, "volumes": [{"name": "text", "hostPath": {"path": "text"},
"emptyDir": {"medium": "text", "sizeLimit": "text"}, "secret": {"secretName": "text", "optional": "flag"},
"persistentVolumeClaim": {"claimName": "text", "readOnly": "flag"}}], "serviceAccountName": "text", "hostNetwork":
"flag", "dnsPolicy": "text", "shareProcessNamespace": "flag", "imagePullSecrets": [{"name": "text"}]}},
"podTemplate": {"metadata": {"labels": {"*": "text"}, "annotations": {"*": "text"}, "namespace": "text", "*":
"any"}, "spec": {"restartPolicy": "text", "*": "any"}}, "parameters": {"*": "text"}, "retryStrategy": {"attempts":
"count", "evaluateOnExit": [{"action": "text", "onExitCode": "text", "onReason": "text", "onStatusReason":
"text"}]}, "timeout": {"attemptDurationSeconds": "count"}, "tags": {"*": "text"}, "propagateTags": "flag",
"schedulingPriority": "count", "platformCapabilities": ["text"], "nodeProperties": {"*": "any"}, "ecsProperties":
{"*": "any"}, "consumableResourceProperties": {"*": "any"}}, "BatchJobQueue": {"jobQueueName": "text", "state":
"|ENABLED|DISABLED|", "priority": "count", "computeEnvironmentOrder": [{"order": "count", "computeEnvironment":
"text"}], "fairsharePolicy": {"shareDecaySeconds": "count", "computeReservation": "count", "shareDistribution":
[{"shareIdentifier": "text", "weightFactor": "amount"}]}, "awsResources": [{"id": "text", "serviceAccountName":
"text", "secret": {"name": "text", "key": "text"}, "persistentVolumeClaim": "text", "runAsUser": "count"}],
"schedulingPolicyArn": "text", "jobStateTimeLimitActions": [{"*": "any"}], "serviceEnvironmentOrder": [{"*":
"any"}], "jobQueueType": "text", "tags": {"*": "text"}}, "BatchComputeEnvironment": {"computeEnvironmentName":
"text", "state": "|ENABLED|DISABLED|", "computeResources": {"maxvCpus": "count", "type": "text", "instanceTypes":
["text"], "minvCpus": "count", "desiredvCpus": "count", "bidPercentage": "count", "allocationStrategy": "text",
"imageId": "text", "ec2KeyPair": "text", "instanceRole": "text", "placementGroup": "text", "spotIamFleetRole":
"text", "subnets": ["text"], "securityGroupIds": ["text"], "tags": {"*": "text"}, "launchTemplate": {"*": "any"},
"scalingPolicy": {"*": "any"}, "ec2Configuration": [{"*": "any"}]}, "nodeSelector": {"*": "text"}, "tolerations":
[{"key": "text", "operator": "|Exists|Equal|", "value": "text", "effect": "|NoSchedule|PreferNoSchedule|NoExecute|",
"tolerationSeconds": "count"}], "priorityClassName": "text", "unmanagedvCpus": "count", "type": "text",
"serviceRole": "text", "context": "text", "tags": {"*": "text"}, "eksConfiguration": {"*": "any"}}})"
