"""What a job and a job definition have in common."""

from collections.abc import Iterable

import container
import nodes
import pod
import task
from limits import MAX_ATTEMPTS, MAX_BACKOFF_SECONDS
from schema import INT_OR_STRING, Schema, added, array, at_most_one_of, count, decimal, flag, mapping, record, rule, stored, text

TAGS = mapping("Annotations for the pods. A key that Kubernetes refuses is rewritten.", most=50)


def pattern(what: str) -> Schema:
    return text(f"Matches {what}: the exact text, or its start followed by one *.", maxLength=512,
                pattern=r"^[^*]*\*?$")


RULE = record(
    "", "action",
    action=text("RETRY or EXIT, in any letter case.", pattern="^([Rr][Ee][Tt][Rr][Yy]|[Ee][Xx][Ii][Tt])$"),
    onExitCode={"description": "Matches the exit code: digits, which may end in one *.", **INT_OR_STRING,
                "pattern": r"^[0-9]{0,10}\*?$"},
    onReason=pattern("the container's reason, such as OutOfMemoryError*"),
    onStatusReason=pattern("the attempt's reason. Host EC2* matches an eviction, a preemption and a lost node"),
    memoryFactor=added(decimal("From 1 to 16. The retry gets this many times the memory of the attempt that matched.",
                               pattern=r"^(([1-9]|1[0-5])(\.[0-9]{1,9})?|16)$", minimum=1, maximum=16)))

RETRY_STRATEGY = rule(record(
    "How often each child may be tried. A job's strategy replaces its definition's whole.",
    attempts=count("Attempts in all. Default: 1.", 1, MAX_ATTEMPTS),
    backoffSeconds=added(count("The wait before the second attempt. It doubles with each further one, up to a day, and "
                               "holds no vCPUs.", 0, MAX_BACKOFF_SECONDS)),
    evaluateOnExit=array("The first rule whose conditions all match decides. If none does, the child is retried.",
                         RULE, 5)),
    "has(self.attempts) || !has(self.evaluateOnExit) || size(self.evaluateOnExit) == 0",
    "evaluateOnExit needs attempts too", "attempts")

POLICY = {
    "parameters": mapping("Values for Ref::name in a command. A job's override its definition's, key by key. "
                          "Quote numbers: YAML would turn 007 into 7."),
    "retryStrategy": RETRY_STRATEGY,
    "timeout": record("A limit on each attempt.", attemptDurationSeconds=count(
        "Counted from the container's start. An attempt that passes it is stopped and not retried.", 1)),
    "tags": TAGS,
    "propagateTags": stored(flag("Tags always reach the pods.")),
}

PROPERTIES = {"containerProperties": container.PROPERTIES, "eksProperties": pod.EKS_PROPERTIES,
              "ecsProperties": task.PROPERTIES, "nodeProperties": nodes.PROPERTIES}
WHAT_TO_RUN = {**PROPERTIES, "podTemplate": pod.POD_TEMPLATE}


def has_any(names: Iterable[str]) -> str:
    return " || ".join(f"has(self.{name})" for name in names)


def one_kind_of_properties(spec: Schema) -> Schema:
    return at_most_one_of(spec, *PROPERTIES)


def priority(description: str) -> Schema:
    return count(f"{description} Higher goes first, within one share of a fair-share queue.", 0, 9999)
