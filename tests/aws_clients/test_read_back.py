"""Walks botocore's model, sends a value in every field of every request, and finds each in the description."""

import itertools

from gateway import MODEL_IS_CURRENT, GatewayTest, batch, call, unique

MODEL = batch.meta.service_model
NUMBERS = itertools.count(4)
FOREIGN = "arn:aws:batch:us-west-2:123456789012:"
KINDS_OF_WORK = ["containerProperties", "eksProperties", "ecsProperties", "nodeProperties"]

# For the fields that do not take just any value, by name or by shape and name.
VALUES = {
    "attempts": 2, "computeReservation": 10, "swappiness": 50, "onExitCode": "1*", "cpuArchitecture": "ARM64",
    "operatingSystemFamily": "LINUX", "imagePullPolicy": "Always", "ipcMode": "task", "pidMode": "task", "essential": True,
    "weightFactor": 0.25, "resourceType": "NON_REPLENISHABLE", "targetNodes": "0:", "mainNode": 0, "numNodes": 3,
    "ResourceRequirement.value": "8", "limits": {"cpu": "1"}, "requests": {"cpu": "1"}, "TaskContainerDependency.condition": "START",
    "sourceVolume": "volume", "Volume.name": "volume", "EksContainer.name": "work", "EksContainerOverride.name": "work",
    "TaskContainerProperties.name": "work", "TaskContainerOverrides.name": "work", "state": "ENABLED",
    "JobStateTimeLimitAction.state": "RUNNABLE",
}
# A namespace is refused, and the other is an order and no setting.
NOT_SENT = {"EksMetadata.namespace", "ComputeResourceUpdate.updateToLatestImageVersion"}


def filled(shape, values):
    if shape.type_name == "structure":
        def value_of(name, member):
            key = f"{shape.name}.{name}" if f"{shape.name}.{name}" in values else name
            return values[key] if key in values else filled(member, values)
        members = {name: value_of(name, member) for name, member in shape.members.items() if f"{shape.name}.{name}" not in NOT_SENT}
        return {name: value for name, value in members.items() if value is not None}
    if shape.type_name == "list":
        return [filled(shape.member, values)]
    if shape.type_name == "map":
        return {f"key{next(NUMBERS)}": filled(shape.value, values)}
    if shape.type_name == "string":
        return shape.enum[-1] if shape.enum else f"text{next(NUMBERS)}"
    return True if shape.type_name == "boolean" else 4 + next(NUMBERS) % 90


def request_for(operation, **values):
    """None leaves a field out."""
    return filled(MODEL.operation_model(operation).input_shape, {**VALUES, **values})


def leaves(value, path=""):
    if isinstance(value, dict):
        return {leaf for name, inner in value.items() for leaf in leaves(inner, f"{path}.{name}")}
    if isinstance(value, list):
        return {leaf for inner in value for leaf in leaves(inner, path + "[]")}
    return {(path, value)}


class ReadBack(GatewayTest):
    def assert_has(self, description, sent):
        self.assertGreater(len(leaves(sent)), 1)
        self.assertEqual(leaves(sent) - leaves(description), set())

    def assert_replaced(self, description, before, sent):
        """Each map that an update sends takes the old one's place."""
        self.assert_has(description, sent)
        for path, _ in leaves(before) - leaves(sent):
            if ".key" in path and not path.startswith(".tags"):
                self.assertNotIn(path, dict(leaves(description)))

    def test_compute_environments(self):
        name = unique("Every")
        created = request_for("CreateComputeEnvironment", computeEnvironmentName=name)
        call("create_compute_environment", **created)

        def described():
            return call("describe_compute_environments", computeEnvironments=[name])["computeEnvironments"][0]

        self.assert_has(described(), created)
        change = request_for("UpdateComputeEnvironment", computeEnvironment=None)
        call("update_compute_environment", computeEnvironment=name, **change)
        self.assert_replaced(described(), created, change)
        call("update_compute_environment", computeEnvironment=name, computeResources={
            "ec2KeyPair": "", "tags": {}, "securityGroupIds": [], "launchTemplate": {"launchTemplateId": ""}})
        self.assertEqual({"ec2KeyPair", "tags", "securityGroupIds", "launchTemplate", "subnets"} & set(described()["computeResources"]), {"subnets"})

    def test_scheduling_policies_and_queues(self):
        created = request_for("CreateSchedulingPolicy")
        arn = call("create_scheduling_policy", **created)["arn"]
        self.assert_has(call("describe_scheduling_policies", arns=[arn])["schedulingPolicies"][0], created)
        change = request_for("UpdateSchedulingPolicy", arn=arn, computeReservation=None)
        call("update_scheduling_policy", **change)
        (policy,) = call("describe_scheduling_policies", arns=[arn])["schedulingPolicies"]
        self.assertEqual(policy["fairsharePolicy"], change["fairsharePolicy"])

        name = unique("Every")
        references = {"schedulingPolicyArn": FOREIGN + arn.split(":")[-1], "computeEnvironment": f"{FOREIGN}compute-environment/{self.environment}"}
        created = request_for("CreateJobQueue", jobQueueName=name, **references)
        call("create_job_queue", **created)
        self.assert_has(call("describe_job_queues", jobQueues=[name])["jobQueues"][0], created)
        change = request_for("UpdateJobQueue", jobQueue=None, **references)
        call("update_job_queue", jobQueue=name, **change)
        self.assert_has(call("describe_job_queues", jobQueues=[name])["jobQueues"][0], change)

    def test_consumable_resources(self):
        if not MODEL_IS_CURRENT:
            self.skipTest("this model has none")
        created = request_for("CreateConsumableResource")
        arn = call("create_consumable_resource", **created)["consumableResourceArn"]
        self.assert_has(call("describe_consumable_resource", consumableResource=arn), created)

    def definitions(self, **values):
        """One request for each kind of work, on its own and as the nodes' work."""
        members = MODEL.shape_for("RegisterJobDefinitionRequest").members
        for kind in [kind for kind in KINDS_OF_WORK if kind in members]:
            others = {f"RegisterJobDefinitionRequest.{other}": None for other in KINDS_OF_WORK if other != kind}
            of_nodes = [each for each in ["container", "eksProperties", "ecsProperties"] if each in MODEL.shape_for("NodeRangeProperty").members]
            for work in of_nodes if kind == "nodeProperties" else [kind]:
                others_of_nodes = {f"NodeRangeProperty.{other}": None for other in of_nodes if other != work}
                kind_of_job = {"RegisterJobDefinitionRequest.type": "multinode" if kind == "nodeProperties" else "container"}
                yield work, request_for("RegisterJobDefinition", **others, **others_of_nodes, **kind_of_job, **values)

    def test_definitions(self):
        for _, request in self.definitions():
            arn = call("register_job_definition", **request)["jobDefinitionArn"]
            self.assert_has(call("describe_job_definitions", jobDefinitions=[arn])["jobDefinitions"][0], request)

    def test_jobs(self):
        resource = call("create_consumable_resource", consumableResourceName=unique("Seats"))["consumableResourceArn"]
        values = {"consumableResource": resource, "TaskContainerProperties.dependsOn": None}
        overrides = {"container": "containerOverrides", "containerProperties": "containerOverrides",
                     "eksProperties": "eksPropertiesOverride", "ecsProperties": "ecsPropertiesOverride"}
        for work, definition in self.definitions(**values):
            call("register_job_definition", **definition)
            has_nodes = "nodeProperties" in definition
            left_out = [f"{holder}.{each}" for holder in ["SubmitJobRequest", "NodePropertyOverride"] for each in overrides.values()
                        if each != overrides[work] or (has_nodes and holder == "SubmitJobRequest")]
            request = request_for(
                "SubmitJob", **values, **dict.fromkeys([*left_out, "arrayProperties" if has_nodes else "nodeOverrides"]),
                jobQueue=f"{FOREIGN}job-queue/{self.queue}", jobDefinition=f"{FOREIGN}job-definition/{definition['jobDefinitionName']}:1",
                dependsOn=[{"jobId": self.submit()}])
            job = self.describe(call("submit_job", **request)["jobId"])
            self.assertEqual(job["platformCapabilities"], definition["platformCapabilities"])
            self.assert_has(job, as_described(request))


def as_described(request):
    """A description has each override in the place of what it changes."""
    names = {"containerOverrides": "container", "eksPropertiesOverride": "eksProperties", "ecsPropertiesOverride": "ecsProperties",
             "nodeOverrides": "nodeProperties", "nodePropertyOverrides": "nodeRangeProperties",
             "consumableResourcePropertiesOverride": "consumableResourceProperties", "schedulingPriorityOverride": "schedulingPriority"}
    if isinstance(request, list):
        return [as_described(inner) for inner in request]
    return {names.get(name, name): as_described(inner) for name, inner in request.items()} if isinstance(request, dict) else request
