"""AWS's containerProperties and containerOverrides."""

from schema import (AMOUNT_PATTERN, INT_OR_STRING, anything, array, choice, count, decimal, flag, keyed_by, mapped, record,
                    reported, rule, stored, text, texts)

OUR_VARIABLES = ["AWS_BATCH_JOB_ID", "AWS_BATCH_JOB_ATTEMPT", "AWS_BATCH_JQ_NAME", "AWS_BATCH_CE_NAME",
                 "AWS_BATCH_JOB_ARRAY_INDEX", "AWS_BATCH_JOB_ARRAY_SIZE", "JOB_COMPLETION_INDEX"]

VARIABLE = record(
    "", "name",
    name=rule(text("The variable's name.", maxLength=256), f"!(self in {OUR_VARIABLES})",
              "the operator sets this variable; choose another name"),
    value=text("Its value. Quote numbers: YAML would turn 007 into 7."))

RESOURCES = keyed_by("type", array(
    "What each child asks for. An override replaces only the types that it names.",
    record("", "type value",
           type=choice("VCPU is a request, MEMORY is request and limit, GPU is nvidia.com/gpu.", "VCPU", "MEMORY", "GPU"),
           value=decimal("vCPUs (0.25 will do, or 250m), memory (in MiB, or as 2Gi) or devices, bare or quoted.",
                         pattern=AMOUNT_PATTERN)),
    3))

SHARED = {
    "command": texts("Docker's CMD: the image's ENTRYPOINT stays. An element that is exactly Ref::name is replaced "
                     "by that parameter. `$` reaches the process unchanged."),
    "environment": array("Variables, merged by name. `$` reaches the process unchanged.", VARIABLE, 1024),
    "resourceRequirements": RESOURCES,
    "vcpus": count("The older spelling of VCPU. As on AWS, it gives way to resourceRequirements, and is then reported."),
    "memory": {"description": "The older spelling of MEMORY. As on AWS, it gives way to resourceRequirements, and is then "
                              "reported.", **INT_OR_STRING, "pattern": AMOUNT_PATTERN, "minimum": 0},
    "instanceType": reported(text("Use nodeSelector.")),
}

OVERRIDES = record("Changes to the container `main`, or else to the first one.", **SHARED)

ROOT_DIRECTORY = text("The folder within the claim to mount.")

VOLUME = record(
    "", "name",
    name=text("What mountPoints call it. A name that Kubernetes refuses is rewritten."),
    host=record("A folder on the node.",
                sourcePath=text("Created if absent. Without it, the volume is an empty folder that ends with the pod.")),
    efsVolumeConfiguration=mapped(record(
        "An EFS volume, known by its accessPointId or else its fileSystemId.", "fileSystemId",
        fileSystemId=text(), rootDirectory=ROOT_DIRECTORY, transitEncryption=stored(text()),
        transitEncryptionPort=stored(count("")), authorizationConfig=record(accessPointId=text(), iam=stored(text()))),
        "persistentVolumeClaim"),
    s3filesVolumeConfiguration=mapped(record(
        "An S3 Files volume, known by its accessPointArn or else its fileSystemArn.", "fileSystemArn",
        fileSystemArn=text(), accessPointArn=text(), rootDirectory=ROOT_DIRECTORY,
        transitEncryptionPort=stored(count(""))), "persistentVolumeClaim"))

LINUX = record(
    "Linux settings.",
    sharedMemorySize=count("The size of /dev/shm in MiB."),
    tmpfs=array("Folders kept in memory.", record(
        "", "containerPath size", containerPath=text("Where to mount it."), size=count("Its size in MiB.", 1),
        mountOptions=reported(texts("Kubernetes has no such options.", 64))), 64),
    initProcessEnabled=flag("Shares the pod's process namespace, so that its first process reaps orphans."),
    devices=reported(array("Kubernetes hands out devices through device plugins.", anything(), 64)),
    maxSwap=reported(count("Swap is the node's to set.")),
    swappiness=reported(count("Swap is the node's to set.", 0, 100)))

PROPERTIES = record(
    "One container, in AWS's terms. In the pod it is named `main`.",
    image=text("The image to run."),
    **SHARED,
    volumes=array("Volumes for mountPoints.", VOLUME, 256),
    mountPoints=array("Where volumes appear in the container.", record(
        "", "containerPath sourceVolume", containerPath=text("The path in the container."),
        sourceVolume=text("The volume's name."), readOnly=flag("Mounts it read-only.")), 256),
    user=mapped({"description": "uid or uid:gid. Numbers and `root` need no entry.", **INT_OR_STRING}, "runAsUser"),
    privileged=flag("Runs a privileged container, if the namespace allows it."),
    readonlyRootFilesystem=flag("Mounts the image read-only."),
    linuxParameters=LINUX,
    ephemeralStorage=record("Scratch disk.", "sizeInGiB", sizeInGiB=count("The ephemeral-storage request.", 1)),
    runtimePlatform=record(
        "The kind of node to run on.",
        cpuArchitecture=choice("Selects on kubernetes.io/arch.", "X86_64", "ARM64", ""),
        operatingSystemFamily=text("LINUX or WINDOWS_…; selects on kubernetes.io/os.", pattern="^(LINUX|WINDOWS.*)?$")),
    jobRoleArn=mapped(text("The job's identity."), "serviceAccountName"),
    secrets=mapped(array("Variables from secrets, each known by its valueFrom.",
                         record("", "name valueFrom", name=text(), valueFrom=text()), 256), "secret"),
    repositoryCredentials=mapped(record("A registry login.", credentialsParameter=text()), "secret"),
    ulimits=reported(array("Kubernetes has no ulimits.", anything(), 64)),
    logConfiguration=reported(anything("Logs go where the cluster sends them.")),
    enableExecuteCommand=stored(flag()),
    executionRoleArn=stored(text()),
    networkConfiguration=stored(anything()),
    fargatePlatformConfiguration=stored(anything()))
