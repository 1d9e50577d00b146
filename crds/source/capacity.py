"""BatchJobQueue, BatchSchedulingPolicy and BatchComputeEnvironment."""

from kind import AGE, IGNORED_FIELDS, Kind, column
from limits import MAX_SHARES
from schema import (PRESERVE, Schema, added, anything, array, aws_name, choice, count, decimal, flag, integer, keyed_by,
                    mapping, number, record, reported, rule, stored, text, texts, time)


def root(description: str, spec: Schema, **status: Schema) -> Schema:
    return record(description, spec={**spec, "default": {}}, status=record(
        "Usage, a few seconds behind at most.", vcpus=number("vCPUs that pods hold."),
        pods=integer("Live pods."), **status, ignoredFields=IGNORED_FIELDS,
        statusReason=text("What is wrong with it, if anything.")))


def state(when_disabled: str) -> Schema:
    return choice(f"DISABLED: {when_disabled}", "ENABLED", "DISABLED", default="ENABLED")


def pod_metadata(description: str) -> Schema:
    ours = "key.startsWith('batchjob.dev/') || key.startsWith('batch.kubernetes.io/') || key in ['job-name', 'controller-uid']"
    return added(rule(mapping(description, most=64), f"!self.exists(key, {ours})",
                      "the operator sets job-name, controller-uid, and keys under batchjob.dev/ and batch.kubernetes.io/"))


USAGE = [column("vCPUs", ".status.vcpus", "number"), column("Pods", ".status.pods", "integer")]
REASON = column("Reason", ".status.statusReason")

FAIR_SHARE = record(
    "Serves the share that has used least, in place of first come, first served.",
    shareDecaySeconds=count("How long past use counts. Default, and 0: 600.", 0, 604_800),
    computeReservation=count("Keeps (value/100)^(active shares) of the vCPUs for shares that are not active.", 0, 99),
    shareDistribution=keyed_by("shareIdentifier", array("Weights. A share with none has 1.", record(
        "", "shareIdentifier",
        shareIdentifier=text("A share, or the start of several followed by *.", maxLength=255, pattern=r"^[^*]*\*?$"),
        weightFactor=decimal("From 0.0001 to 999.9999. Lower gets more: 0.25 gets four times what 1 gets.",
                             exclusiveMinimum=True, maximum=999.9999,
                             pattern=r"^([1-9][0-9]{0,2}(\.[0-9]+)?|0\.0{0,3}[1-9][0-9]*)$")),
        500)))

POLICY = Kind("BatchSchedulingPolicy", "bsp", "CreateSchedulingPolicy", record(
    "Fair share, for each queue that names it in schedulingPolicyArn.",
    spec={"default": {}, **record(
        "AWS Batch's CreateSchedulingPolicy request. Every field is optional and may change.",
        name=aws_name("policy"), fairsharePolicy=FAIR_SHARE, quotaSharePolicy=stored(anything("For SageMaker jobs.")),
        tags=stored(mapping(most=50)))}),
    [column("Policy", ".spec.name"), column("Decay", ".spec.fairsharePolicy.shareDecaySeconds"), AGE], name_field="name")

# 0.1.0 took any entry, so none is refused. One that cannot act is reported.
TIME_LIMIT = {**PRESERVE, **record(
    reason=text("CAPACITY:INSUFFICIENT_INSTANCE_CAPACITY, MISCONFIGURATION:COMPUTE_ENVIRONMENT_MAX_RESOURCE or "
                "MISCONFIGURATION:JOB_RESOURCE_REQUIREMENT."),
    state=text("RUNNABLE."), maxTimeSeconds=count("How long the job may be blocked for that reason."),
    action=text("CANCEL."))}

TARGETS = ["serviceAccountName", "secret", "persistentVolumeClaim", "runAsUser"]

AWS_RESOURCE = rule(record(
    "", "id",
    id=text("As the job definition spells it: an ARN, a file system or access point, or a user.", maxLength=2048),
    serviceAccountName=text("For a jobRoleArn."),
    secret=record("For a secret, or with no key for repositoryCredentials.", "name", name=text("The Secret."),
                  key=text("The key within it.")),
    persistentVolumeClaim=text("For an EFS or S3 Files volume: the claim's name."),
    runAsUser=count("For a user or a group by name: its number.")),
    " + ".join(f"(has(self.{name}) ? 1 : 0)" for name in TARGETS) + " == 1", "give exactly one of " + ", ".join(TARGETS))

QUEUE = Kind("BatchJobQueue", "bjq", "CreateJobQueue", root(
    "Decides which waiting child gets vCPUs next, and where.",
    record(
        "AWS Batch's CreateJobQueue request, with additions. Every field is optional and may change.",
        jobQueueName=aws_name("queue"),
        state=state("new jobs wait in SUBMITTED; those already taken go on."),
        priority=count("Of queues that share a compute environment, the higher goes first.", default=1),
        computeEnvironmentOrder=array(
            "Each child goes to the first with room. With none, it may use the whole cluster.",
            record("", "computeEnvironment", order=count("Lower is tried first."),
                   computeEnvironment=text("A BatchComputeEnvironment's name or ARN.", minLength=1)), 16),
        fairsharePolicy=added(FAIR_SHARE),
        awsResources=added(keyed_by("id", array("What AWS's roles, secrets, file systems and users stand for here.",
                                                AWS_RESOURCE, 1024))),
        schedulingPolicyArn=text("A BatchSchedulingPolicy's name or ARN. It is listed in status.ignoredFields while "
                                 "there is no such policy, or the queue has a fairsharePolicy of its own."),
        jobStateTimeLimitActions=array("Cancels a job that is blocked for too long. An entry with other values than "
                                       "these is listed in status.ignoredFields.", TIME_LIMIT, 16),
        serviceEnvironmentOrder=reported(array("For SageMaker jobs.", anything(), 16)),
        jobQueueType=stored(text()),
        tags=stored(mapping(most=50))),
    waitingJobs=integer("Jobs with children that wait for vCPUs."),
    shares=array("The shares that hold vCPUs and, under a fairsharePolicy, those that did lately.", record(
        shareIdentifier=text("The share."), vcpus=number("vCPUs that its pods hold."),
        recentVcpuSeconds=number("Its use until asOf, faded by shareDecaySeconds. Fair share resumes from it."),
        asOf=time("When vcpus last changed.")), MAX_SHARES)),
    [column("Queue", ".spec.jobQueueName"), column("State", ".spec.state"), column("Priority", ".spec.priority"), *USAGE,
     column("Waiting", ".status.waitingJobs", "integer"), AGE, REASON], name_field="jobQueueName")

COMPUTE_RESOURCES = record(
    "Only maxvCpus acts: nodes are the cluster's to provide.",
    maxvCpus=count("The most vCPUs that pods may hold, over all its queues. A child that requests none holds 1."),
    type=reported(text("When it is SPOT or FARGATE_SPOT: use nodeSelector and tolerations.")),
    instanceTypes=reported(texts("Use nodeSelector.")),
    **{name: stored(count("")) for name in ["minvCpus", "desiredvCpus", "bidPercentage"]},
    **{name: stored(text()) for name in ["allocationStrategy", "imageId", "ec2KeyPair", "instanceRole", "placementGroup",
                                         "spotIamFleetRole"]},
    subnets=stored(texts()), securityGroupIds=stored(texts()), tags=stored(mapping()), launchTemplate=stored(anything()),
    scalingPolicy=stored(anything()), ec2Configuration=stored(array("", anything(), 16)),
    managedInstancesProvider=stored(anything()), capacityTags=stored(mapping(most=50)))

ENVIRONMENT = Kind("BatchComputeEnvironment", "bce", "CreateComputeEnvironment", root(
    "A part of the cluster, with a limit on vCPUs.",
    record(
        "AWS Batch's CreateComputeEnvironment request, with additions. Every field is optional and may change.",
        computeEnvironmentName=aws_name("compute environment"),
        state=state("it gets no new pods; running ones go on."),
        computeResources=COMPUTE_RESOURCES,
        nodeSelector=added(mapping("Added to each pod's. A job that selects another value for a key does not go here.")),
        tolerations=added(array("Added to each pod's.", record(
            key=text(), operator=choice("", "Exists", "Equal", ""), value=text(),
            effect=choice("", "NoSchedule", "PreferNoSchedule", "NoExecute", ""), tolerationSeconds=integer()), 64)),
        priorityClassName=added(text("For pods that name none.")),
        imagePullPolicy=added(choice("For containers that state none. ECS pulls at each start, so an environment that is "
                                     "made from a request for ECS gets Always.", "Always", "IfNotPresent", "Never")),
        podLabels=pod_metadata("Added to each pod's labels, in place of any with the same key."),
        podAnnotations=pod_metadata("Added to each pod's annotations, in place of any with the same key."),
        unmanagedvCpus=reported(count("Use computeResources.maxvCpus.")),
        type=stored(text()), serviceRole=stored(text()), context=stored(text()), tags=stored(mapping(most=50)),
        eksConfiguration=stored(anything()), ecsSettings=stored(anything()),
        updatePolicy=stored(record(terminateJobsOnUpdate=flag(), jobExecutionTimeoutMinutes=count(""))))),
    [column("Environment", ".spec.computeEnvironmentName"), column("State", ".spec.state"),
     column("Max vCPUs", ".spec.computeResources.maxvCpus"), *USAGE, AGE, REASON], name_field="computeEnvironmentName")
