"""AWS's nodeProperties and nodeOverrides."""
import consumable
import container
import pod
import task
from limits import MAX_NODES
from schema import INT_OR_STRING, array, at_most_one_of, count, record, reported, same_as, texts

TARGET = {"description": 'Which nodes, with both ends counted: "0:3", "4:", ":3", ":" or 0. Of nested ranges, the inner '
                         "one holds.", **INT_OR_STRING, "minimum": 0, "pattern": "^([0-9]{1,4}|[0-9]{0,4}:[0-9]{0,4})$"}
INSTANCE_TYPES = reported(texts("Use nodeSelector.", 64))

RANGE = at_most_one_of(record(
    "", "targetNodes", targetNodes=TARGET,
    container=same_as("containerProperties", container.PROPERTIES),
    eksProperties=same_as("eksProperties", pod.EKS_PROPERTIES),
    ecsProperties=same_as("ecsProperties", task.PROPERTIES),
    consumableResourceProperties=same_as("consumableResourceProperties", consumable.PROPERTIES),
    instanceTypes=INSTANCE_TYPES),
    "container", "eksProperties", "ecsProperties")

PROPERTIES = record(
    "Makes this a multi-node job: a pod for each node, all at once.", "numNodes mainNode nodeRangeProperties",
    numNodes=count("How many nodes.", 1, MAX_NODES),
    mainNode=count("The node that starts first, and alone decides the result.", 0, MAX_NODES - 1),
    nodeRangeProperties=array("What the nodes run. Each node must be in a range.", RANGE, 5, minItems=1))

OVERRIDES = record(
    "Changes to nodeProperties.",
    numNodes=count("Another number of nodes. A range with an open end follows it.", 1, MAX_NODES),
    nodePropertyOverrides=array("Changes to some nodes.", record(
        "", "targetNodes", targetNodes=TARGET,
        containerOverrides=same_as("containerOverrides", container.OVERRIDES),
        eksPropertiesOverride=same_as("eksPropertiesOverride", pod.EKS_OVERRIDE),
        ecsPropertiesOverride=same_as("ecsPropertiesOverride", task.OVERRIDE),
        consumableResourcePropertiesOverride=same_as("consumableResourcePropertiesOverride", consumable.OVERRIDE),
        instanceTypes=INSTANCE_TYPES), 5))
