"""BatchConsumableResource, and what a job asks of one."""
from kind import AGE, Kind, column
from limits import MAX_QUANTITY, MAX_UNSTARTED_PODS
from schema import Schema, array, aws_name, choice, count, integer, mapping, record, rule, stored, text


def requirements(description: str) -> Schema:
    return record(description, consumableResourceList=array("No pod is created until all of these are free.", record(
        "", "consumableResource quantity",
        consumableResource=text("A BatchConsumableResource's name or ARN. It need not exist yet.", maxLength=512,
                                pattern="^(arn:[^/]+/)?[A-Za-z0-9][A-Za-z0-9._-]*$"),
        quantity=count("How many each pod takes.", 0, MAX_QUANTITY)), 5))


PROPERTIES = requirements("Licences and other counts that each child holds while it runs.")
OVERRIDE = requirements("Changes to those, resource by resource. A quantity of 0 takes one away.")

SPEC = record(
    "AWS Batch's CreateConsumableResource request. All but resourceType may change.",
    consumableResourceName=aws_name("resource"),
    totalQuantity=count("How many there are. Lowering it stops no pod.", 0, MAX_QUANTITY, default=0),
    resourceType=rule(choice("REPLENISHABLE: a pod gives its quantity back when it ends. NON_REPLENISHABLE: a pod that "
                             "starts uses it up.", "REPLENISHABLE", "NON_REPLENISHABLE", default="REPLENISHABLE"),
                      "self == oldSelf", "resourceType is immutable; create a resource with another name"),
    tags=stored(mapping(most=50)))

STATUS = record(
    "Usage, a few seconds behind at most.",
    inUseQuantity=integer("What pods hold, or have used up."),
    availableQuantity=integer("What is left."),
    statusReason=text("What is wrong with it, if anything."),
    ledger=record(
        "Of a NON_REPLENISHABLE resource: what the operator resumes from. It is stored before each pod is created.",
        spent=integer("By all pods so far."),
        unstarted=array("The pods among those that have not started. One that never does gives its quantity back.", record(
            pod=text("Its name."), jobUid=text("Its job."), quantity=integer("What it took.")), 2 * MAX_UNSTARTED_PODS)))

KIND = Kind("BatchConsumableResource", "bcr", "CreateConsumableResource",
            record("A count that jobs share, such as licences.", spec={**SPEC, "default": {}}, status=STATUS),
            [column("Resource", ".spec.consumableResourceName"), column("Type", ".spec.resourceType"),
             column("Total", ".spec.totalQuantity"), column("In use", ".status.inUseQuantity", "integer"), AGE,
             column("Reason", ".status.statusReason")], name_field="consumableResourceName")
