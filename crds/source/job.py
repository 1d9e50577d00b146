"""BatchJob."""

import arrays
import consumable
import container
import nodes
import pod
import task
import work
from kind import AGE, IGNORED_FIELDS, Kind, column
from limits import CHECKPOINT_FORMAT, MAX_EARLIER_ORDERS
from schema import (INT_OR_STRING, Schema, added, anything, array, aws_name, choice, count, flag, given,
                    integer, keyed_by, mapping, number, record, rule, rule_with_number, text, time, unchanged)

PHASES = ["SUBMITTED", "PENDING", "RUNNABLE", "STARTING", "RUNNING", "SUCCEEDED", "FAILED"]

MUTABLE = ["suspend", "cancel", "terminate", "rerun", "ttlSecondsAfterFinished", "deleteAfterTTL"]
MUTABLE_WITH_RERUN = ["jobDefinition", *work.WHAT_TO_RUN, "containerOverrides", "eksPropertiesOverride",
                      "ecsPropertiesOverride", "consumableResourceProperties", "consumableResourcePropertiesOverride",
                      "nodeOverrides", "parameters", "jobQueue", "retryStrategy", "timeout"]
# These have rules of their own.
MUTABLE_AT_TIMES = ["arrayProperties", "dependsOn", "rerunIndexes"]

RANGE = "[0-9]{1,6}( *- *[0-9]{1,6})?"
RANGES = f"{RANGE}( *, *{RANGE})*"

DEPENDENCY = rule(record(
    jobId=text("The prerequisite's metadata.name, or name:3 or name:ITEM for one of its children. It need not exist "
               "yet.", maxLength=320, pattern=f"^({arrays.OBJECT_NAME}(:([0-9]{{1,5}}|.*[^0-9].*))?)?$"),
    type=choice("Unset: every child waits for the whole prerequisite. N_TO_N: child i waits for its child i. "
                "SEQUENTIAL, with no jobId: child i waits for this job's own child i-1.", "N_TO_N", "SEQUENTIAL", ""),
    condition=added(choice("How the prerequisite must end. Default: SUCCEEDED. A child whose condition can no longer "
                           "hold is skipped, unless a prerequisite that had to succeed failed.",
                           "SUCCEEDED", "FAILED", "FINISHED", "")),
    outputs=added(array("Outputs of the prerequisite, a plain job, that this job takes as parameters.",
                        text(maxLength=64, pattern="^[-._A-Za-z0-9]+$"), 32))),
    f"{given('self.jobId')} || (has(self.type) && self.type == 'SEQUENTIAL')",
    "name the prerequisite; only SEQUENTIAL has no jobId", "jobId")
DEPENDENCY = rule(
    DEPENDENCY, f"!has(self.outputs) || size(self.outputs) == 0 || ({given('self.jobId')} && !self.jobId.contains(':') && "
    f"!{given('self.type')} && (!{given('self.condition')} || self.condition == 'SUCCEEDED'))",
    "outputs come from a whole job that has succeeded; remove the :index, the type or the condition", "outputs")


def stop_order(description: str) -> Schema:
    reason = text("Becomes the children's reason for failing.", minLength=1, maxLength=1024)
    ranges = {**INT_OR_STRING, "maxLength": 65536, "pattern": f"^{RANGES}$"}
    return added(record(
        f"{description} Removing this field undoes nothing: remove it and raise rerun.", "reason",
        reason=reason,
        indexes={"description": 'Only these children, such as "3,7-9". Default: all.', **ranges},
        earlier=array("Reasons that some of those children were given before, and keep. The plugin and the gateway fill it in.",
                      record("", "reason indexes", reason=reason, indexes={"description": "Which children.", **ranges}),
                      MAX_EARLIER_ORDERS)))


def spec() -> Schema:
    result = work.one_kind_of_properties(record(
        "AWS Batch's SubmitJob request, with additions. A field is immutable unless it says otherwise; what to run, "
        "overrides, parameters, jobQueue, retryStrategy, timeout and packing may change in an edit that raises rerun.",
        jobName=aws_name("job"),
        jobQueue=text("A BatchJobQueue's name or ARN. Without one, no queue limit applies.", maxLength=512),
        jobDefinition=text("A BatchJobDefinition, as name, name:revision or ARN. A bare name is the highest ACTIVE "
                           "revision. The job keeps its own copy.", maxLength=512,
                           pattern="^((arn:[^/]+/)?[A-Za-z0-9][A-Za-z0-9._-]*(:[0-9]{1,9})?)?$"),
        **{name: added(schema) for name, schema in work.WHAT_TO_RUN.items()},
        containerOverrides=container.OVERRIDES,
        eksPropertiesOverride=pod.EKS_OVERRIDE,
        ecsPropertiesOverride=task.OVERRIDE,
        nodeOverrides=nodes.OVERRIDES,
        consumableResourceProperties=added(consumable.PROPERTIES),
        consumableResourcePropertiesOverride=consumable.OVERRIDE,
        arrayProperties=arrays.PROPERTIES,
        dependsOn=array("Prerequisites. A child gets a pod only when every entry holds. Until a child has started, this "
                        "may change in an edit that raises rerun.", DEPENDENCY, 100),
        **work.POLICY,
        shareIdentifier=text("The job's share of a fair-share queue. Default: default.", maxLength=255),
        schedulingPriorityOverride=work.priority("Replaces the definition's schedulingPriority."),
        runId=added(text("Dependencies bind only to jobs with the same one, so that tonight's run never takes "
                         "yesterday's result. Pods have it as BATCHJOB_RUN_ID.", maxLength=253)),
        suspend=added(flag("While true, no pod is created; running ones go on. It may change.")),
        cancel=stop_order("Fails the children that have not reached a node. It may change."),
        terminate=stop_order("Fails the children that have not ended, and stops their pods. It may change."),
        rerun=added(count("Raise it to give the failed children a fresh set of attempts, even in mid-run. Children that "
                          "failed by a dependency on them come back too. A value used before does nothing.", default=0)),
        rerunIndexes=added({
            "description": 'Whenever rerun rises, these children run again even if they succeeded: "3,7-9", or all. '
                           "Set it in the edit that raises rerun. It may be removed at any time.",
            **INT_OR_STRING, "minimum": 0, "maxLength": 65536, "pattern": f"^(all|{RANGES})$"}),
        ttlSecondsAfterFinished=added(count("Removes the Job and pods this long after the job ends. The BatchJob stays, "
                                            "or GitOps would run it again. It may change.")),
        deleteAfterTTL=added(flag("Removes the BatchJob too, once no unfinished job depends on it. It may change."))))

    inline = work.has_any(work.PROPERTIES)
    result = rule(result, f"{given('self.jobDefinition')} || {inline} || has(self.podTemplate)",
                  f"say what to run: give jobDefinition, or one of {', '.join(work.WHAT_TO_RUN)}")
    result = rule(result, f"!({given('self.jobDefinition')} && ({inline}))",
                  "give jobDefinition or inline properties, not both; containerOverrides changes a definition's container",
                  "jobDefinition")
    result = rule(result, "!has(self.arrayProperties) || !(has(self.nodeProperties) || has(self.nodeOverrides))",
                  "an array cannot be a multi-node job", "arrayProperties")
    for kind, wrong, message in [
            ("SEQUENTIAL", given("d.jobId"), "SEQUENTIAL takes no jobId; give the prerequisite an entry of its own"),
            ("N_TO_N", "has(d.jobId) && d.jobId.contains(':')", "N_TO_N takes a whole job; remove the :index or the type")]:
        result = rule(result, "!has(self.arrayProperties) || !has(self.dependsOn) || "
                      f"!self.dependsOn.exists(d, has(d.type) && d.type == '{kind}' && {wrong})", message, "dependsOn")
    result = rule(result, "!has(self.deleteAfterTTL) || !self.deleteAfterTTL || has(self.ttlSecondsAfterFinished)",
                  "deleteAfterTTL needs ttlSecondsAfterFinished", "deleteAfterTTL")

    # A job stores all the outputs that it takes.
    result = rule(result, "!has(self.dependsOn) || size(self.dependsOn.filter(d, has(d.outputs))) <= 16",
                  "16 entries at most may take outputs", "dependsOn")
    source = "self.?arrayProperties.?items.?jobId"
    result = rule(result, f"!{source}.hasValue() || (has(self.dependsOn) && "
                  "self.dependsOn.exists(d, has(d.jobId) && d.jobId == self.arrayProperties.items.jobId))",
                  "items.jobId must be a prerequisite; add it to dependsOn", "arrayProperties")

    result = rule(result, "has(self.arrayProperties) == has(oldSelf.arrayProperties) && "
                  "int(self.?arrayProperties.?size.orValue(0)) == int(oldSelf.?arrayProperties.?size.orValue(0))",
                  "arrayProperties.size is immutable; create a job with another name", "arrayProperties")
    result = rule(result, unchanged_in_array("toleratedFailures", "self", "oldSelf"),
                  "arrayProperties.toleratedFailures is immutable; create a job with another name", "arrayProperties")
    for name in result["properties"]:
        if name not in [*MUTABLE, *MUTABLE_WITH_RERUN, *MUTABLE_AT_TIMES]:
            result = rule(result, unchanged(name), f"{name} is immutable; create a job with another name", name)
    return result


def unchanged_in_array(field: str, new: str = "self.spec", old: str = "oldSelf.spec") -> str:
    same = unchanged(field, f"{new}.arrayProperties", f"{old}.arrayProperties")
    return f"(!has({new}.arrayProperties) || !has({old}.arrayProperties) || {same})"


def with_rules_on_reruns(root: Schema) -> Schema:
    """These stand at the root, since only the status tells which values of rerun have been used."""
    acted_on, asked = "oldSelf.?status.?checkpoint.?rerun.orValue(0)", "int(oldSelf.spec.rerun)"
    highest = f"({acted_on} > {asked} ? {acted_on} : {asked})"
    same = {name: unchanged(name, "self.spec", "oldSelf.spec") for name in [*MUTABLE_WITH_RERUN, "dependsOn"]}
    same |= {f"arrayProperties.{name}": unchanged_in_array(name) for name in ["packing", "stopAfterFailures", "items"]}
    # A manifest that is older than the plugin's last rerun may put its own rerunIndexes back.
    same["rerunIndexes"] = (f"!has(self.spec.rerunIndexes) || int(self.spec.rerun) < {asked} || "
                            + unchanged("rerunIndexes", "self.spec", "oldSelf.spec"))
    for name, sign, when in [("dependsOn", "startedAt", "a child has started"),
                             ("arrayProperties.items", "size", "the job has its copy")]:
        root = rule(root, f"{same[name]} || !oldSelf.?status.?{sign}.hasValue()",
                    f"{name} is immutable once {when}; create a job with another name", f"spec.{name}")
        same[name] += f" || oldSelf.?status.?{sign}.hasValue()"  # to ask for a rerun as well would mislead
    for name, is_same in same.items():
        root = rule_with_number(root, f"{is_same} || int(self.spec.rerun) > {highest}",
                                f"{name} is immutable, unless rerun rises in the same edit; set rerun to %d",
                                f"{highest} + 1", f"spec.{name}")
    return root


FAILURE = record(
    reason=text("The cause."), exitCode=integer("The exit code, if a container ran."),
    count=integer("How many children."), indexes=text("Which children. A long list is cut short."),
    sample=record("One of their attempts.", pod=text("Its pod."), node=text("Its node."), time=time("When it ended."),
                  log=text("The end of its log.")))

STATUS = record(
    "Written by the operator alone. It is the only record of the job's progress.",
    phase=choice("An unfinished array shows its furthest live child's state, or else PENDING.", *PHASES),
    statusReason=text("Why the job failed, or what it is waiting for."),
    waitingFor=text("What that wait is about: Definition, Queue, Job, Resume, Parallelism, PodCreation, Pods, "
                    "Prerequisites, History, Items, Retry or ConsumableResource."),
    progress=text("Children that succeeded, out of all."),
    size=integer("How many items it has, once that is known."),
    outputs=mapping("The key=value lines that a plain job wrote to the file BATCHJOB_OUTPUT, once it has succeeded.",
                    most=4096),
    failedBy=text("The prerequisite that failed it, if no child failed on its own account."),
    statusSummary=record("Children per state. Skipped ones are in none.", **{phase: integer() for phase in PHASES}),
    succeededIndexes=text("Ranges, such as 0-4,7. A plain job is index 0."),
    failedIndexes=text("Ranges, as in succeededIndexes."),
    skippedIndexes=text("Children whose dependency's condition can no longer hold."),
    indexesCutShort=flag("Until the job ends, each of those three lists stops after 8 KiB. This is true if one does."),
    usage=record("What its attempts requested, times how long they ran. One counts when it ends, and reruns add to it.",
                 vcpuSeconds=number("A pod that requests no CPU counts as 1 vCPU."),
                 gpuSeconds=integer("Of every resource whose name ends in /gpu.")),
    failures=array("Failed children, grouped by cause.", FAILURE, 16),
    ignoredFields=IGNORED_FIELDS,
    jobDefinition=text("The definition in use, as name:revision."),
    run=integer("Rises with each rerun or revival. Each run has a Job of its own."),
    startedAt=time("When the first container started."),
    stoppedAt=time("When the last child ended."),
    dependencies=array("What each entry of dependsOn is bound to, in the same order.", record(
        jobId=text("The prerequisite's name."), uid=text("Its UID, once seen."), run=integer("Its run when it ended."),
        phase=choice("How it ended. DELETED: it was deleted unfinished.", "SUCCEEDED", "FAILED", "DELETED"),
        child=integer("The index of the child that the entry names by its item."),
        met=flag("Whether the entry then held for every child.")), 100),
    conditions=keyed_by("type", array(
        "Complete and Failed for kubectl wait; Ready, Reconciling and Stalled for Flux and Helm. Outdated, while some "
        "results are older than the spec or than a prerequisite's.", record(
            "", "type status", type=text(), status=text(), reason=text(), message=text(), lastTransitionTime=time("")), 8)),
    observedGeneration=integer("The generation of the spec that this status answers."),
    checkpoint=record(
        "What the operator resumes from. Do not edit it.",
        format=integer("The version of this layout.", maximum=CHECKPOINT_FORMAT),
        write=text("Names the write that stored it."),
        children=text("Each child's outcome and next pod, the newest attempts, and the rest of the job's progress."),
        rerun=integer("The highest spec.rerun that has been acted on."),
        admitted=flag("In format 1, whether the queue has taken the job."),
        reason=text("In format 1, what failed the job as a whole."),
        definition=anything("The job's own copy of its definition.")))

ROOT = record("A job, or an array of jobs, that runs when its prerequisites have succeeded.", "spec",
              # Atomic, so that managedFields does not spell out each field: that slows every write and every list.
              spec=spec(), status={**STATUS, "default": {"observedGeneration": -1}, "x-kubernetes-map-type": "atomic"})
ROOT = rule(ROOT, "size(self.metadata.name) <= 63", "metadata.name must have 63 characters at most")
ROOT = with_rules_on_reruns(ROOT)

KIND = Kind("BatchJob", "bj", "SubmitJob", ROOT, [
    column("Phase", ".status.phase"), column("Succeeded", ".status.progress"),
    column("Running", ".status.statusSummary.RUNNING", "integer"),
    column("Failed", ".status.statusSummary.FAILED", "integer"), column("Run ID", ".spec.runId"),
    column("Queue", ".spec.jobQueue", wide=True), column("Definition", ".status.jobDefinition", wide=True), AGE,
    column("Reason", ".status.statusReason")])
