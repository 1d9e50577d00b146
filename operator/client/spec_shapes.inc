// Generated from crds/source by `make generate`.
R"({"BatchJob": {"jobName": "text", "jobQueue": "text", "jobDefinition": "text", "containerProperties": {"image":
"text", "command": ["text"], "environment": [{"name": "text", "value": "text", "!": ["name"]}],
"resourceRequirements": [{"type": "|VCPU|MEMORY|GPU|", "value": "amount", "!": ["type", "value"]}], "vcpus":
"count 0 2147483647", "memory": "memory", "instanceType": "text", "volumes": [{"name": "text", "host":
{"sourcePath": "text"}, "efsVolumeConfiguration": {"fileSystemId": "text", "rootDirectory": "text",
"transitEncryption": "text", "transitEncryptionPort": "count 0 2147483647", "authorizationConfig": {"accessPointId":
"text", "iam": "text"}, "!": ["fileSystemId"]}, "s3filesVolumeConfiguration": {"fileSystemArn": "text",
"accessPointArn": "text", "rootDirectory": "text", "transitEncryptionPort": "count 0 2147483647", "!":
["fileSystemArn"]}, "!": ["name"]}], "mountPoints": [{"containerPath": "text", "sourceVolume": "text", "readOnly":
"flag", "!": ["containerPath", "sourceVolume"]}], "user": "text", "privileged": "flag", "readonlyRootFilesystem":
"flag", "linuxParameters": {"sharedMemorySize": "count 0 2147483647", "tmpfs": [{"containerPath": "text", "size":
"count 1 2147483647", "mountOptions": ["text"], "!": ["containerPath", "size"]}], "initProcessEnabled": "flag",
"devices": [{"*": "any"}], "maxSwap": "count 0 2147483647", "swappiness": "count 0 100"}, "ephemeralStorage":
{"sizeInGiB": "count 1 2147483647", "!": ["sizeInGiB"]}, "runtimePlatform": {"cpuArchitecture": "|X86_64|ARM64|",
"operatingSystemFamily": "text"}, "jobRoleArn": "text", "secrets": [{"name": "text", "valueFrom": "text", "!":
["name", "valueFrom"]}], "repositoryCredentials": {"credentialsParameter": "text"}, "ulimits": [{"*": "any"}],
"logConfiguration": {"*": "any"}, "enableExecuteCommand": "flag", "executionRoleArn": "text",
"networkConfiguration": {"*": "any"}, "fargatePlatformConfiguration": {"*": "any"}}, "eksProperties":
{"podProperties": {"containers": [{"name": "text", "image": "text", "command": ["text"], "args": ["text"], "env":
[{"name": "text", "value": "text", "!": ["name"]}], "resources": {"requests": {"*": "amount"}, "limits": {"*":
"amount"}}, "imagePullPolicy": "|Always|IfNotPresent|Never|", "volumeMounts": [{"name": "text", "mountPath": "text",
"subPath": "text", "readOnly": "flag", "!": ["name", "mountPath"]}], "securityContext": {"runAsUser":
"count 0 2147483647", "runAsGroup": "count 0 2147483647", "runAsNonRoot": "flag", "privileged": "flag",
"allowPrivilegeEscalation": "flag", "readOnlyRootFilesystem": "flag"}}], "initContainers": [{"name": "text",
"image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text", "value": "text", "!": ["name"]}],
"resources": {"requests": {"*": "amount"}, "limits": {"*": "amount"}}, "imagePullPolicy":
"|Always|IfNotPresent|Never|", "volumeMounts": [{"name": "text", "mountPath": "text", "subPath": "text", "readOnly":
"flag", "!": ["name", "mountPath"]}], "securityContext": {"runAsUser": "count 0 2147483647", "runAsGroup":
"count 0 2147483647", "runAsNonRoot": "flag", "privileged": "flag", "allowPrivilegeEscalation": "flag",
"readOnlyRootFilesystem": "flag"}}], "metadata": {"labels": {"*": "text"}, "annotations": {"*": "text"},
"namespace":
"refused a pod in another namespace is not supported; remove this field, and pods run beside their BatchJob"},
"volumes": [{"name": "text", "hostPath": {"path": "text"}, "emptyDir": {"medium": "text", "sizeLimit": "text"},
"secret": {"secretName": "text", "optional": "flag", "!": ["secretName"]}, "persistentVolumeClaim": {"claimName":
"text", "readOnly": "flag", "!": ["claimName"]}, "!": ["name"]}], "serviceAccountName": "text", "hostNetwork":
"flag", "dnsPolicy": "text", "shareProcessNamespace": "flag", "imagePullSecrets": [{"name": "text", "!":
["name"]}]}}, "ecsProperties": {"taskProperties": [{"containers": [{"image": "text", "name": "text", "command":
["text"], "environment": [{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type":
"|VCPU|MEMORY|GPU|", "value": "amount", "!": ["type", "value"]}], "essential": "flag", "dependsOn":
[{"containerName": "text", "condition": "text", "!": ["containerName", "condition"]}], "stopTimeout":
"count 0 2147483647", "mountPoints": [{"containerPath": "text", "sourceVolume": "text", "readOnly": "flag", "!":
["containerPath", "sourceVolume"]}], "user": "text", "privileged": "flag", "readonlyRootFilesystem": "flag",
"linuxParameters": {"sharedMemorySize": "count 0 2147483647", "tmpfs": [{"containerPath": "text", "size":
"count 1 2147483647", "mountOptions": ["text"], "!": ["containerPath", "size"]}], "initProcessEnabled": "flag",
"devices": [{"*": "any"}], "maxSwap": "count 0 2147483647", "swappiness": "count 0 100"}, "secrets": [{"name":
"text", "valueFrom": "text", "!": ["name", "valueFrom"]}], "repositoryCredentials": {"credentialsParameter":
"text"}, "ulimits": [{"*": "any"}], "logConfiguration": {"*": "any"}, "startTimeout": "count 0 2147483647",
"firelensConfiguration": {"*": "any"}, "!": ["image"]}], "taskRoleArn": "text", "volumes": [{"name": "text", "host":
{"sourcePath": "text"}, "efsVolumeConfiguration": {"fileSystemId": "text", "rootDirectory": "text",
"transitEncryption": "text", "transitEncryptionPort": "count 0 2147483647", "authorizationConfig": {"accessPointId":
"text", "iam": "text"}, "!": ["fileSystemId"]}, "s3filesVolumeConfiguration": {"fileSystemArn": "text",
"accessPointArn": "text", "rootDirectory": "text", "transitEncryptionPort": "count 0 2147483647", "!":
["fileSystemArn"]}, "!": ["name"]}], "ephemeralStorage": {"sizeInGiB": "count 1 2147483647", "!": ["sizeInGiB"]},
"runtimePlatform": {"cpuArchitecture": "|X86_64|ARM64|", "operatingSystemFamily": "text"}, "pidMode": "|task|host|",
"ipcMode": "|task|host|none|", "networkMode": "text", "executionRoleArn": "text", "platformVersion": "text",
"networkConfiguration": {"*": "any"}, "enableExecuteCommand": "flag", "!": ["containers"]}], "!":
["taskProperties"]}, "nodeProperties": {"numNodes": "count 1 1000", "mainNode": "count 0 999",
"nodeRangeProperties": [{"targetNodes": "text", "container": {"image": "text", "command": ["text"], "environment":
[{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type": "|VCPU|MEMORY|GPU|", "value":
"amount", "!": ["type", "value"]}], "vcpus": "count 0 2147483647", "memory": "memory", "instanceType": "text",
"volumes": [{"name": "text", "host": {"sourcePath": "text"}, "efsVolumeConfiguration": {"fileSystemId": "text",
"rootDirectory": "text", "transitEncryption": "text", "transitEncryptionPort": "count 0 2147483647",
"authorizationConfig": {"accessPointId": "text", "iam": "text"}, "!": ["fileSystemId"]},
"s3filesVolumeConfiguration": {"fileSystemArn": "text", "accessPointArn": "text", "rootDirectory": "text",
"transitEncryptionPort": "count 0 2147483647", "!": ["fileSystemArn"]}, "!": ["name"]}], "mountPoints":
[{"containerPath": "text", "sourceVolume": "text", "readOnly": "flag", "!": ["containerPath", "sourceVolume"]}],
"user": "text", "privileged": "flag", "readonlyRootFilesystem": "flag", "linuxParameters": {"sharedMemorySize":
"count 0 2147483647", "tmpfs": [{"containerPath": "text", "size": "count 1 2147483647", "mountOptions": ["text"],
"!": ["containerPath", "size"]}], "initProcessEnabled": "flag", "devices": [{"*": "any"}], "maxSwap":
"count 0 2147483647", "swappiness": "count 0 100"}, "ephemeralStorage": {"sizeInGiB": "count 1 2147483647", "!":
["sizeInGiB"]}, "runtimePlatform": {"cpuArchitecture": "|X86_64|ARM64|", "operatingSystemFamily": "text"},
"jobRoleArn": "text", "secrets": [{"name": "text", "valueFrom": "text", "!": ["name", "valueFrom"]}],
"repositoryCredentials": {"credentialsParameter": "text"}, "ulimits": [{"*": "any"}], "logConfiguration": {"*":
"any"}, "enableExecuteCommand": "flag", "executionRoleArn": "text", "networkConfiguration": {"*": "any"},
"fargatePlatformConfiguration": {"*": "any"}}, "eksProperties": {"podProperties": {"containers": [{"name": "text",
"image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text", "value": "text", "!": ["name"]}],
"resources": {"requests": {"*": "amount"}, "limits": {"*": "amount"}}, "imagePullPolicy":
"|Always|IfNotPresent|Never|", "volumeMounts": [{"name": "text", "mountPath": "text", "subPath": "text", "readOnly":
"flag", "!": ["name", "mountPath"]}], "securityContext": {"runAsUser": "count 0 2147483647", "runAsGroup":
"count 0 2147483647", "runAsNonRoot": "flag", "privileged": "flag", "allowPrivilegeEscalation": "flag",
"readOnlyRootFilesystem": "flag"}}], "initContainers": [{"name": "text", "image": "text", "command": ["text"],
"args": ["text"], "env": [{"name": "text", "value": "text", "!": ["name"]}], "resources": {"requests": {"*":
"amount"}, "limits": {"*": "amount"}}, "imagePullPolicy": "|Always|IfNotPresent|Never|", "volumeMounts": [{"name":
"text", "mountPath": "text", "subPath": "text", "readOnly": "flag", "!": ["name", "mountPath"]}], "securityContext":
{"runAsUser": "count 0 2147483647", "runAsGroup": "count 0 2147483647", "runAsNonRoot": "flag", "privileged":
"flag", "allowPrivilegeEscalation": "flag", "readOnlyRootFilesystem": "flag"}}], "metadata": {"labels": {"*":
"text"}, "annotations": {"*": "text"}, "namespace":
"refused a pod in another namespace is not supported; remove this field, and pods run beside their BatchJob"},
"volumes": [{"name": "text", "hostPath": {"path": "text"}, "emptyDir": {"medium": "text", "sizeLimit": "text"},
"secret": {"secretName": "text", "optional": "flag", "!": ["secretName"]}, "persistentVolumeClaim": {"claimName":
"text", "readOnly": "flag", "!": ["claimName"]}, "!": ["name"]}], "serviceAccountName": "text", "hostNetwork":
"flag", "dnsPolicy": "text", "shareProcessNamespace": "flag", "imagePullSecrets": [{"name": "text", "!":
["name"]}]}}, "ecsProperties": {"taskProperties": [{"containers": [{"image": "text", "name": "text", "command":
["text"], "environment": [{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type":
"|VCPU|MEMORY|GPU|", "value": "amount", "!": ["type", "value"]}], "essential": "flag", "dependsOn":
[{"containerName": "text", "condition": "text", "!": ["containerName", "condition"]}], "stopTimeout":
"count 0 2147483647", "mountPoints": [{"containerPath": "text", "sourceVolume": "text", "readOnly": "flag", "!":
["containerPath", "sourceVolume"]}], "user": "text", "privileged": "flag", "readonlyRootFilesystem": "flag",
"linuxParameters": {"sharedMemorySize": "count 0 2147483647", "tmpfs": [{"containerPath": "text", "size":
"count 1 2147483647", "mountOptions": ["text"], "!": ["containerPath", "size"]}], "initProcessEnabled": "flag",
"devices": [{"*": "any"}], "maxSwap": "count 0 2147483647", "swappiness": "count 0 100"}, "secrets": [{"name":
"text", "valueFrom": "text", "!": ["name", "valueFrom"]}], "repositoryCredentials": {"credentialsParameter":
"text"}, "ulimits": [{"*": "any"}], "logConfiguration": {"*": "any"}, "startTimeout": "count 0 2147483647",
"firelensConfiguration": {"*": "any"}, "!": ["image"]}], "taskRoleArn": "text", "volumes": [{"name": "text", "host":
{"sourcePath": "text"}, "efsVolumeConfiguration": {"fileSystemId": "text", "rootDirectory": "text",
"transitEncryption": "text", "transitEncryptionPort": "count 0 2147483647", "authorizationConfig": {"accessPointId":
"text", "iam": "text"}, "!": ["fileSystemId"]}, "s3filesVolumeConfiguration": {"fileSystemArn": "text",
"accessPointArn": "text", "rootDirectory": "text", "transitEncryptionPort": "count 0 2147483647", "!":
["fileSystemArn"]}, "!": ["name"]}], "ephemeralStorage": {"sizeInGiB": "count 1 2147483647", "!": ["sizeInGiB"]},
"runtimePlatform": {"cpuArchitecture": "|X86_64|ARM64|", "operatingSystemFamily": "text"}, "pidMode": "|task|host|",
"ipcMode": "|task|host|none|", "networkMode": "text", "executionRoleArn": "text", "platformVersion": "text",
"networkConfiguration": {"*": "any"}, "enableExecuteCommand": "flag", "!": ["containers"]}], "!":
["taskProperties"]}, "consumableResourceProperties": {"consumableResourceList": [{"consumableResource": "text",
"quantity": "count 0 1000000000000000", "!": ["consumableResource", "quantity"]}]}, "instanceTypes": ["text"], "!":
["targetNodes"]}], "!": ["numNodes", "mainNode", "nodeRangeProperties"]}, "podTemplate": {"metadata": {"labels":
{"*": "text"}, "annotations": {"*": "text"}, "namespace":
"refused a pod in another namespace is not supported; remove this field, and pods run beside their BatchJob", "*":
"any"}, "spec": {"restartPolicy": "text", "*": "any"}}, "containerOverrides": {"command": ["text"], "environment":
[{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type": "|VCPU|MEMORY|GPU|", "value":
"amount", "!": ["type", "value"]}], "vcpus": "count 0 2147483647", "memory": "memory", "instanceType": "text"},
"eksPropertiesOverride": {"podProperties": {"containers": [{"name": "text", "image": "text", "command": ["text"],
"args": ["text"], "env": [{"name": "text", "value": "text", "!": ["name"]}], "resources": {"requests": {"*":
"amount"}, "limits": {"*": "amount"}}}], "initContainers": [{"name": "text", "image": "text", "command": ["text"],
"args": ["text"], "env": [{"name": "text", "value": "text", "!": ["name"]}], "resources": {"requests": {"*":
"amount"}, "limits": {"*": "amount"}}}], "metadata": {"labels": {"*": "text"}, "annotations": {"*": "text"},
"namespace":
"refused a pod in another namespace is not supported; remove this field, and pods run beside their BatchJob"}}},
"ecsPropertiesOverride": {"taskProperties": [{"containers": [{"name": "text", "command": ["text"], "environment":
[{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type": "|VCPU|MEMORY|GPU|", "value":
"amount", "!": ["type", "value"]}]}]}]}, "nodeOverrides": {"numNodes": "count 1 1000", "nodePropertyOverrides":
[{"targetNodes": "text", "containerOverrides": {"command": ["text"], "environment": [{"name": "text", "value":
"text", "!": ["name"]}], "resourceRequirements": [{"type": "|VCPU|MEMORY|GPU|", "value": "amount", "!": ["type",
"value"]}], "vcpus": "count 0 2147483647", "memory": "memory", "instanceType": "text"}, "eksPropertiesOverride":
{"podProperties": {"containers": [{"name": "text", "image": "text", "command": ["text"], "args": ["text"], "env":
[{"name": "text", "value": "text", "!": ["name"]}], "resources": {"requests": {"*": "amount"}, "limits": {"*":
"amount"}}}], "initContainers": [{"name": "text", "image": "text", "command": ["text"], "args": ["text"], "env":
[{"name": "text", "value": "text", "!": ["name"]}], "resources": {"requests": {"*": "amount"}, "limits": {"*":
"amount"}}}], "metadata": {"labels": {"*": "text"}, "annotations": {"*": "text"}, "namespace":
"refused a pod in another namespace is not supported; remove this field, and pods run beside their BatchJob"}}},
"ecsPropertiesOverride": {"taskProperties": [{"containers": [{"name": "text", "command": ["text"], "environment":
[{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type": "|VCPU|MEMORY|GPU|", "value":
"amount", "!": ["type", "value"]}]}]}]}, "consumableResourcePropertiesOverride": {"consumableResourceList":
[{"consumableResource": "text", "quantity": "count 0 1000000000000000", "!": ["consumableResource", "quantity"]}]},
"instanceTypes": ["text"], "!": ["targetNodes"]}]}, "consumableResourceProperties": {"consumableResourceList":
[{"consumableResource": "text", "quantity": "count 0 1000000000000000", "!": ["consumableResource", "quantity"]}]},
"consumableResourcePropertiesOverride": {"consumableResourceList": [{"consumableResource": "text", "quantity":
"count 0 1000000000000000", "!": ["consumableResource", "quantity"]}]}, "arrayProperties": {"size":
"count 1 100000", "items": {"configMap": {"name": "text", "key": "text", "!": ["name", "key"]}, "matrix": {"*":
["text"]}, "jobId": "text", "|": ["configMap", "matrix", "jobId"]}, "parallelism": "count 1 2147483647", "packing":
{"childrenPerPod": "count 1 1000", "maxSeconds": "count 1 86400", "entrypoint": ["text"], "!": ["childrenPerPod"]},
"toleratedFailures": "text", "stopAfterFailures": "text", "|": ["size", "items"]}, "dependsOn": [{"jobId": "text",
"type": "|N_TO_N|SEQUENTIAL|", "condition": "|SUCCEEDED|FAILED|FINISHED|", "outputs": ["text"]}], "parameters":
{"*": "text"}, "retryStrategy": {"attempts": "count 1 10", "backoffSeconds": "count 0 86400", "evaluateOnExit":
[{"action": "text", "onExitCode": "text", "onReason": "text", "onStatusReason": "text", "memoryFactor": "amount",
"!": ["action"]}]}, "timeout": {"attemptDurationSeconds": "count 1 2147483647"}, "tags": {"*": "text"},
"propagateTags": "flag", "shareIdentifier": "text", "schedulingPriorityOverride": "count 0 9999", "runId": "text",
"suspend": "flag", "cancel": {"reason": "text", "indexes": "text", "earlier": [{"reason": "text", "indexes": "text",
"!": ["reason", "indexes"]}], "!": ["reason"]}, "terminate": {"reason": "text", "indexes": "text", "earlier":
[{"reason": "text", "indexes": "text", "!": ["reason", "indexes"]}], "!": ["reason"]}, "rerun":
"count 0 2147483647", "rerunIndexes": "text", "ttlSecondsAfterFinished": "count 0 2147483647", "deleteAfterTTL":
"flag"}, "BatchJobDefinition": {"jobDefinitionName": "text", "revision": "count 1 999999999", "state":
"|ACTIVE|INACTIVE|", "type": "|container|multinode|", "containerProperties": {"image": "text", "command": ["text"],
"environment": [{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type":
"|VCPU|MEMORY|GPU|", "value": "amount", "!": ["type", "value"]}], "vcpus": "count 0 2147483647", "memory": "memory",
"instanceType": "text", "volumes": [{"name": "text", "host": {"sourcePath": "text"}, "efsVolumeConfiguration":
{"fileSystemId": "text", "rootDirectory": "text", "transitEncryption": "text", "transitEncryptionPort":
"count 0 2147483647", "authorizationConfig": {"accessPointId": "text", "iam": "text"}, "!": ["fileSystemId"]},
"s3filesVolumeConfiguration": {"fileSystemArn": "text", "accessPointArn": "text", "rootDirectory": "text",
"transitEncryptionPort": "count 0 2147483647", "!": ["fileSystemArn"]}, "!": ["name"]}], "mountPoints":
[{"containerPath": "text", "sourceVolume": "text", "readOnly": "flag", "!": ["containerPath", "sourceVolume"]}],
"user": "text", "privileged": "flag", "readonlyRootFilesystem": "flag", "linuxParameters": {"sharedMemorySize":
"count 0 2147483647", "tmpfs": [{"containerPath": "text", "size": "count 1 2147483647", "mountOptions": ["text"],
"!": ["containerPath", "size"]}], "initProcessEnabled": "flag", "devices": [{"*": "any"}], "maxSwap":
"count 0 2147483647", "swappiness": "count 0 100"}, "ephemeralStorage": {"sizeInGiB": "count 1 2147483647", "!":
["sizeInGiB"]}, "runtimePlatform": {"cpuArchitecture": "|X86_64|ARM64|", "operatingSystemFamily": "text"},
"jobRoleArn": "text", "secrets": [{"name": "text", "valueFrom": "text", "!": ["name", "valueFrom"]}],
"repositoryCredentials": {"credentialsParameter": "text"}, "ulimits": [{"*": "any"}], "logConfiguration": {"*":
"any"}, "enableExecuteCommand": "flag", "executionRoleArn": "text", "networkConfiguration": {"*": "any"},
"fargatePlatformConfiguration": {"*": "any"}}, "eksProperties": {"podProperties": {"containers": [{"name": "text",
"image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text", "value": "text", "!": ["name"]}],
"resources": {"requests": {"*": "amount"}, "limits": {"*": "amount"}}, "imagePullPolicy":
"|Always|IfNotPresent|Never|", "volumeMounts": [{"name": "text", "mountPath": "text", "subPath": "text", "readOnly":
"flag", "!": ["name", "mountPath"]}], "securityContext": {"runAsUser": "count 0 2147483647", "runAsGroup":
"count 0 2147483647", "runAsNonRoot": "flag", "privileged": "flag", "allowPrivilegeEscalation": "flag",
"readOnlyRootFilesystem": "flag"}}], "initContainers": [{"name": "text", "image": "text", "command": ["text"],
"args": ["text"], "env": [{"name": "text", "value": "text", "!": ["name"]}], "resources": {"requests": {"*":
"amount"}, "limits": {"*": "amount"}}, "imagePullPolicy": "|Always|IfNotPresent|Never|", "volumeMounts": [{"name":
"text", "mountPath": "text", "subPath": "text", "readOnly": "flag", "!": ["name", "mountPath"]}], "securityContext":
{"runAsUser": "count 0 2147483647", "runAsGroup": "count 0 2147483647", "runAsNonRoot": "flag", "privileged":
"flag", "allowPrivilegeEscalation": "flag", "readOnlyRootFilesystem": "flag"}}], "metadata": {"labels": {"*":
"text"}, "annotations": {"*": "text"}, "namespace":
"refused a pod in another namespace is not supported; remove this field, and pods run beside their BatchJob"},
"volumes": [{"name": "text", "hostPath": {"path": "text"}, "emptyDir": {"medium": "text", "sizeLimit": "text"},
"secret": {"secretName": "text", "optional": "flag", "!": ["secretName"]}, "persistentVolumeClaim": {"claimName":
"text", "readOnly": "flag", "!": ["claimName"]}, "!": ["name"]}], "serviceAccountName": "text", "hostNetwork":
"flag", "dnsPolicy": "text", "shareProcessNamespace": "flag", "imagePullSecrets": [{"name": "text", "!":
["name"]}]}}, "ecsProperties": {"taskProperties": [{"containers": [{"image": "text", "name": "text", "command":
["text"], "environment": [{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type":
"|VCPU|MEMORY|GPU|", "value": "amount", "!": ["type", "value"]}], "essential": "flag", "dependsOn":
[{"containerName": "text", "condition": "text", "!": ["containerName", "condition"]}], "stopTimeout":
"count 0 2147483647", "mountPoints": [{"containerPath": "text", "sourceVolume": "text", "readOnly": "flag", "!":
["containerPath", "sourceVolume"]}], "user": "text", "privileged": "flag", "readonlyRootFilesystem": "flag",
"linuxParameters": {"sharedMemorySize": "count 0 2147483647", "tmpfs": [{"containerPath": "text", "size":
"count 1 2147483647", "mountOptions": ["text"], "!": ["containerPath", "size"]}], "initProcessEnabled": "flag",
"devices": [{"*": "any"}], "maxSwap": "count 0 2147483647", "swappiness": "count 0 100"}, "secrets": [{"name":
"text", "valueFrom": "text", "!": ["name", "valueFrom"]}], "repositoryCredentials": {"credentialsParameter":
"text"}, "ulimits": [{"*": "any"}], "logConfiguration": {"*": "any"}, "startTimeout": "count 0 2147483647",
"firelensConfiguration": {"*": "any"}, "!": ["image"]}], "taskRoleArn": "text", "volumes": [{"name": "text", "host":
{"sourcePath": "text"}, "efsVolumeConfiguration": {"fileSystemId": "text", "rootDirectory": "text",
"transitEncryption": "text", "transitEncryptionPort": "count 0 2147483647", "authorizationConfig": {"accessPointId":
"text", "iam": "text"}, "!": ["fileSystemId"]}, "s3filesVolumeConfiguration": {"fileSystemArn": "text",
"accessPointArn": "text", "rootDirectory": "text", "transitEncryptionPort": "count 0 2147483647", "!":
["fileSystemArn"]}, "!": ["name"]}], "ephemeralStorage": {"sizeInGiB": "count 1 2147483647", "!": ["sizeInGiB"]},
"runtimePlatform": {"cpuArchitecture": "|X86_64|ARM64|", "operatingSystemFamily": "text"}, "pidMode": "|task|host|",
"ipcMode": "|task|host|none|", "networkMode": "text", "executionRoleArn": "text", "platformVersion": "text",
"networkConfiguration": {"*": "any"}, "enableExecuteCommand": "flag", "!": ["containers"]}], "!":
["taskProperties"]}, "nodeProperties": {"numNodes": "count 1 1000", "mainNode": "count 0 999",
"nodeRangeProperties": [{"targetNodes": "text", "container": {"image": "text", "command": ["text"], "environment":
[{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type": "|VCPU|MEMORY|GPU|", "value":
"amount", "!": ["type", "value"]}], "vcpus": "count 0 2147483647", "memory": "memory", "instanceType": "text",
"volumes": [{"name": "text", "host": {"sourcePath": "text"}, "efsVolumeConfiguration": {"fileSystemId": "text",
"rootDirectory": "text", "transitEncryption": "text", "transitEncryptionPort": "count 0 2147483647",
"authorizationConfig": {"accessPointId": "text", "iam": "text"}, "!": ["fileSystemId"]},
"s3filesVolumeConfiguration": {"fileSystemArn": "text", "accessPointArn": "text", "rootDirectory": "text",
"transitEncryptionPort": "count 0 2147483647", "!": ["fileSystemArn"]}, "!": ["name"]}], "mountPoints":
[{"containerPath": "text", "sourceVolume": "text", "readOnly": "flag", "!": ["containerPath", "sourceVolume"]}],
"user": "text", "privileged": "flag", "readonlyRootFilesystem": "flag", "linuxParameters": {"sharedMemorySize":
"count 0 2147483647", "tmpfs": [{"containerPath": "text", "size": "count 1 2147483647", "mountOptions": ["text"],
"!": ["containerPath", "size"]}], "initProcessEnabled": "flag", "devices": [{"*": "any"}], "maxSwap":
"count 0 2147483647", "swappiness": "count 0 100"}, "ephemeralStorage": {"sizeInGiB": "count 1 2147483647", "!":
["sizeInGiB"]}, "runtimePlatform": {"cpuArchitecture": "|X86_64|ARM64|", "operatingSystemFamily": "text"},
"jobRoleArn": "text", "secrets": [{"name": "text", "valueFrom": "text", "!": ["name", "valueFrom"]}],
"repositoryCredentials": {"credentialsParameter": "text"}, "ulimits": [{"*": "any"}], "logConfiguration": {"*":
"any"}, "enableExecuteCommand": "flag", "executionRoleArn": "text", "networkConfiguration": {"*": "any"},
"fargatePlatformConfiguration": {"*": "any"}}, "eksProperties": {"podProperties": {"containers": [{"name": "text",
"image": "text", "command": ["text"], "args": ["text"], "env": [{"name": "text", "value": "text", "!": ["name"]}],
"resources": {"requests": {"*": "amount"}, "limits": {"*": "amount"}}, "imagePullPolicy":
"|Always|IfNotPresent|Never|", "volumeMounts": [{"name": "text", "mountPath": "text", "subPath": "text", "readOnly":
"flag", "!": ["name", "mountPath"]}], "securityContext": {"runAsUser": "count 0 2147483647", "runAsGroup":
"count 0 2147483647", "runAsNonRoot": "flag", "privileged": "flag", "allowPrivilegeEscalation": "flag",
"readOnlyRootFilesystem": "flag"}}], "initContainers": [{"name": "text", "image": "text", "command": ["text"],
"args": ["text"], "env": [{"name": "text", "value": "text", "!": ["name"]}], "resources": {"requests": {"*":
"amount"}, "limits": {"*": "amount"}}, "imagePullPolicy": "|Always|IfNotPresent|Never|", "volumeMounts": [{"name":
"text", "mountPath": "text", "subPath": "text", "readOnly": "flag", "!": ["name", "mountPath"]}], "securityContext":
{"runAsUser": "count 0 2147483647", "runAsGroup": "count 0 2147483647", "runAsNonRoot": "flag", "privileged":
"flag", "allowPrivilegeEscalation": "flag", "readOnlyRootFilesystem": "flag"}}], "metadata": {"labels": {"*":
"text"}, "annotations": {"*": "text"}, "namespace":
"refused a pod in another namespace is not supported; remove this field, and pods run beside their BatchJob"},
"volumes": [{"name": "text", "hostPath": {"path": "text"}, "emptyDir": {"medium": "text", "sizeLimit": "text"},
"secret": {"secretName": "text", "optional": "flag", "!": ["secretName"]}, "persistentVolumeClaim": {"claimName":
"text", "readOnly": "flag", "!": ["claimName"]}, "!": ["name"]}], "serviceAccountName": "text", "hostNetwork":
"flag", "dnsPolicy": "text", "shareProcessNamespace": "flag", "imagePullSecrets": [{"name": "text", "!":
["name"]}]}}, "ecsProperties": {"taskProperties": [{"containers": [{"image": "text", "name": "text", "command":
["text"], "environment": [{"name": "text", "value": "text", "!": ["name"]}], "resourceRequirements": [{"type":
"|VCPU|MEMORY|GPU|", "value": "amount", "!": ["type", "value"]}], "essential": "flag", "dependsOn":
[{"containerName": "text", "condition": "text", "!": ["containerName", "condition"]}], "stopTimeout":
"count 0 2147483647", "mountPoints": [{"containerPath": "text", "sourceVolume": "text", "readOnly": "flag", "!":
["containerPath", "sourceVolume"]}], "user": "text", "privileged": "flag", "readonlyRootFilesystem": "flag",
"linuxParameters": {"sharedMemorySize": "count 0 2147483647", "tmpfs": [{"containerPath": "text", "size":
"count 1 2147483647", "mountOptions": ["text"], "!": ["containerPath", "size"]}], "initProcessEnabled": "flag",
"devices": [{"*": "any"}], "maxSwap": "count 0 2147483647", "swappiness": "count 0 100"}, "secrets": [{"name":
"text", "valueFrom": "text", "!": ["name", "valueFrom"]}], "repositoryCredentials": {"credentialsParameter":
"text"}, "ulimits": [{"*": "any"}], "logConfiguration": {"*": "any"}, "startTimeout": "count 0 2147483647",
"firelensConfiguration": {"*": "any"}, "!": ["image"]}], "taskRoleArn": "text", "volumes": [{"name": "text", "host":
{"sourcePath": "text"}, "efsVolumeConfiguration": {"fileSystemId": "text", "rootDirectory": "text",
"transitEncryption": "text", "transitEncryptionPort": "count 0 2147483647", "authorizationConfig": {"accessPointId":
"text", "iam": "text"}, "!": ["fileSystemId"]}, "s3filesVolumeConfiguration": {"fileSystemArn": "text",
"accessPointArn": "text", "rootDirectory": "text", "transitEncryptionPort": "count 0 2147483647", "!":
["fileSystemArn"]}, "!": ["name"]}], "ephemeralStorage": {"sizeInGiB": "count 1 2147483647", "!": ["sizeInGiB"]},
"runtimePlatform": {"cpuArchitecture": "|X86_64|ARM64|", "operatingSystemFamily": "text"}, "pidMode": "|task|host|",
"ipcMode": "|task|host|none|", "networkMode": "text", "executionRoleArn": "text", "platformVersion": "text",
"networkConfiguration": {"*": "any"}, "enableExecuteCommand": "flag", "!": ["containers"]}], "!":
["taskProperties"]}, "consumableResourceProperties": {"consumableResourceList": [{"consumableResource": "text",
"quantity": "count 0 1000000000000000", "!": ["consumableResource", "quantity"]}]}, "instanceTypes": ["text"], "!":
["targetNodes"]}], "!": ["numNodes", "mainNode", "nodeRangeProperties"]}, "podTemplate": {"metadata": {"labels":
{"*": "text"}, "annotations": {"*": "text"}, "namespace":
"refused a pod in another namespace is not supported; remove this field, and pods run beside their BatchJob", "*":
"any"}, "spec": {"restartPolicy": "text", "*": "any"}}, "parameters": {"*": "text"}, "retryStrategy": {"attempts":
"count 1 10", "backoffSeconds": "count 0 86400", "evaluateOnExit": [{"action": "text", "onExitCode": "text",
"onReason": "text", "onStatusReason": "text", "memoryFactor": "amount", "!": ["action"]}]}, "timeout":
{"attemptDurationSeconds": "count 1 2147483647"}, "tags": {"*": "text"}, "propagateTags": "flag",
"schedulingPriority": "count 0 9999", "platformCapabilities": ["text"], "consumableResourceProperties":
{"consumableResourceList": [{"consumableResource": "text", "quantity": "count 0 1000000000000000", "!":
["consumableResource", "quantity"]}]}}, "BatchJobQueue": {"jobQueueName": "text", "state": "|ENABLED|DISABLED|",
"priority": "count 0 2147483647", "computeEnvironmentOrder": [{"order": "count 0 2147483647", "computeEnvironment":
"text", "!": ["computeEnvironment"]}], "fairsharePolicy": {"shareDecaySeconds": "count 0 604800",
"computeReservation": "count 0 99", "shareDistribution": [{"shareIdentifier": "text", "weightFactor": "amount", "!":
["shareIdentifier"]}]}, "awsResources": [{"id": "text", "serviceAccountName": "text", "secret": {"name": "text",
"key": "text", "!": ["name"]}, "persistentVolumeClaim": "text", "runAsUser": "count 0 2147483647", "!": ["id"]}],
"schedulingPolicyArn": "text", "jobStateTimeLimitActions": [{"reason": "text", "state": "text", "maxTimeSeconds":
"count 0 2147483647", "action": "text", "*": "any"}], "serviceEnvironmentOrder": [{"*": "any"}], "jobQueueType":
"text", "tags": {"*": "text"}}, "BatchSchedulingPolicy": {"name": "text", "fairsharePolicy": {"shareDecaySeconds":
"count 0 604800", "computeReservation": "count 0 99", "shareDistribution": [{"shareIdentifier": "text",
"weightFactor": "amount", "!": ["shareIdentifier"]}]}, "quotaSharePolicy": {"*": "any"}, "tags": {"*": "text"}},
"BatchComputeEnvironment": {"computeEnvironmentName": "text", "state": "|ENABLED|DISABLED|", "computeResources":
{"maxvCpus": "count 0 2147483647", "type": "text", "instanceTypes": ["text"], "minvCpus": "count 0 2147483647",
"desiredvCpus": "count 0 2147483647", "bidPercentage": "count 0 2147483647", "allocationStrategy": "text",
"imageId": "text", "ec2KeyPair": "text", "instanceRole": "text", "placementGroup": "text", "spotIamFleetRole":
"text", "subnets": ["text"], "securityGroupIds": ["text"], "tags": {"*": "text"}, "launchTemplate": {"*": "any"},
"scalingPolicy": {"*": "any"}, "ec2Configuration": [{"*": "any"}], "managedInstancesProvider": {"*": "any"},
"capacityTags": {"*": "text"}}, "nodeSelector": {"*": "text"}, "tolerations": [{"key": "text", "operator":
"|Exists|Equal|", "value": "text", "effect": "|NoSchedule|PreferNoSchedule|NoExecute|", "tolerationSeconds":
"count"}], "priorityClassName": "text", "imagePullPolicy": "|Always|IfNotPresent|Never|", "podLabels": {"*":
"text"}, "podAnnotations": {"*": "text"}, "unmanagedvCpus": "count 0 2147483647", "type": "text", "serviceRole":
"text", "context": "text", "tags": {"*": "text"}, "eksConfiguration": {"*": "any"}, "ecsSettings": {"*": "any"},
"updatePolicy": {"terminateJobsOnUpdate": "flag", "jobExecutionTimeoutMinutes": "count 0 2147483647"}},
"BatchConsumableResource": {"consumableResourceName": "text", "totalQuantity": "count 0 1000000000000000",
"resourceType": "|REPLENISHABLE|NON_REPLENISHABLE|", "tags": {"*": "text"}}})"
