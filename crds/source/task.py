"""AWS's ecsProperties and its override."""
import container
from schema import Schema, anything, array, choice, count, flag, record, reported, rule, same_as, stored, text


def from_container(*names: str) -> dict[str, Schema]:
    fields = container.PROPERTIES["properties"]
    return {name: same_as(f"containerProperties.{name}", fields[name]) for name in names}


OVERRIDABLE = {"name": text("The container's name. Default: main."),
               **from_container("command", "environment", "resourceRequirements")}

DEPENDENCY = record(
    "", "containerName condition", containerName=text("Another container of the task."),
    condition=rule(text("START, or SUCCESS of one that is not essential.", maxLength=16), "self in ['START', 'SUCCESS']",
                   "must be START or SUCCESS; for COMPLETE, have that container exit with 0 and use SUCCESS"))

CONTAINER = record(
    "", "image",
    image=text("The image to run."),
    **OVERRIDABLE,
    essential=flag("Default: true. The first essential container to exit ends the attempt, and gives its result."),
    dependsOn=array("What must hold before it starts.", DEPENDENCY, 10),
    stopTimeout=count("Seconds between SIGTERM and SIGKILL. The longest holds for all containers."),
    **from_container("mountPoints", "user", "privileged", "readonlyRootFilesystem", "linuxParameters", "secrets",
                     "repositoryCredentials", "ulimits", "logConfiguration"),
    startTimeout=reported(count("Use timeout.")),
    firelensConfiguration=reported(anything("Logs go where the cluster sends them.")))

TASK = record(
    "", "containers",
    containers=array("One at least must be essential.", CONTAINER, 10, minItems=1),
    taskRoleArn=same_as("containerProperties.jobRoleArn", container.PROPERTIES["properties"]["jobRoleArn"]),
    **from_container("volumes", "ephemeralStorage", "runtimePlatform"),
    pidMode=choice("task: the containers see each other's processes. host: they see the node's.", "task", "host", ""),
    ipcMode=choice("host: the node's IPC namespace. Otherwise the containers share the pod's.", "task", "host", "none", ""),
    networkMode=reported(text("A pod has an address of its own. For the node's, use hostNetwork in podTemplate.")),
    executionRoleArn=stored(text()), platformVersion=stored(text()), networkConfiguration=stored(anything()),
    enableExecuteCommand=stored(flag()))

PROPERTIES = record("Several containers, in ECS's terms.", "taskProperties",
                    taskProperties=array("The one task.", TASK, 1, minItems=1))

OVERRIDE = record("Changes to the task.", taskProperties=array("The one task.", record(
    containers=array("They are picked by name, or else by position.", record(**OVERRIDABLE), 10)), 1))
