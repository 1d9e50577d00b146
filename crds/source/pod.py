"""AWS's eksProperties and its override, and our podTemplate. Their fields mean what they do in a pod."""

from container import VARIABLE
from schema import (PRESERVE, REFUSED, Schema, added, array, choice, count, flag, mapping, record, rule, text,
                    texts, with_fate)

ONE_NAMESPACE = "a pod in another namespace is not supported; remove this field, and pods run beside their BatchJob"

METADATA = record(
    "For each pod.", labels=mapping("Its labels."), annotations=mapping("Its annotations."),
    namespace=rule(with_fate(REFUSED, text(maxLength=63), f"Refused: {ONE_NAMESPACE}."), "self == ''", ONE_NAMESPACE))

QUANTITIES = mapping("By resource: cpu, memory (such as 1024Mi), nvidia.com/gpu.",
                     {**PRESERVE, "pattern": "^[0-9.]+([eE][0-9]+|[numkMGTPE]|[KMGTPE]i)?$"}, 32)

OVERRIDABLE = {
    "name": text("The container's name. Default: main."),
    "image": text("The image to run."),
    "command": texts("Replaces the image's ENTRYPOINT. Ref::name and $(VARIABLE) are expanded."),
    "args": texts("Replaces the image's CMD. Ref::name and $(VARIABLE) are expanded."),
    "env": array("Variables, merged by name.", VARIABLE, 1024),
    "resources": record("Requests and limits, merged by resource.", requests=QUANTITIES, limits=QUANTITIES),
}

CONTAINER = record(
    **OVERRIDABLE,
    imagePullPolicy=choice("When to pull the image.", "Always", "IfNotPresent", "Never", ""),
    volumeMounts=array("Where volumes appear.", record(
        "", "name mountPath", name=text(), mountPath=text(), subPath=text(), readOnly=flag()), 256),
    securityContext=record(
        "As in a container.", runAsUser=count(""), runAsGroup=count(""), runAsNonRoot=flag(), privileged=flag(),
        allowPrivilegeEscalation=flag(), readOnlyRootFilesystem=flag()))

VOLUME = record(
    "", "name", name=text(), hostPath=record(path=text()), emptyDir=record(medium=text(), sizeLimit=text()),
    secret=record("", "secretName", secretName=text(), optional=flag()),
    persistentVolumeClaim=record("", "claimName", claimName=text(), readOnly=flag()))


def containers(container: Schema) -> dict[str, Schema]:
    return {"containers": array("Every one must exit with 0.", container, 10),
            "initContainers": array("They run first, in turn.", container, 10)}


EKS_PROPERTIES = record("A pod, in AWS's terms.", podProperties=record(
    "The pod.", **containers(CONTAINER), metadata=METADATA, volumes=array("As in a pod.", VOLUME, 256),
    serviceAccountName=text("The pod's identity."), hostNetwork=flag("Off by default, unlike on AWS."),
    dnsPolicy=text("As in a pod."), shareProcessNamespace=flag("As in a pod."),
    imagePullSecrets=array("Registry logins.", record("", "name", name=text()), 32)))

EKS_OVERRIDE = record("Changes to the pod.", podProperties=record(
    "Containers are picked by name, or else by position.", **containers(record(**OVERRIDABLE)), metadata=METADATA))

POD_TEMPLATE = added(record(
    "Any pod: alone, or as the base that containerProperties or eksProperties fill in. A job's template is laid over "
    "its definition's. A mistake within it fails the job with the API server's message.",
    metadata={**METADATA, **PRESERVE},
    spec={**record("A PodSpec.", restartPolicy=rule(
        text("Each pod is one attempt.", maxLength=16), "self == 'Never'", "must be Never; retryStrategy sets retries")),
          **PRESERVE}))
