"""BatchJobDefinition."""

import consumable
import work
from kind import AGE, Kind, column
from schema import (FATE, REFUSED, Schema, added, aws_name, choice, count, record, refused, rule, stored, texts,
                    unchanged)


def spec() -> Schema:
    result = work.one_kind_of_properties(record(
        "AWS Batch's RegisterJobDefinition request, with additions. Only state may change, unless revision rises in "
        "the same edit.",
        jobDefinitionName=aws_name("definition"),
        revision=added(count("Several objects may hold the revisions of one name.", 1, 999_999_999, default=1)),
        state=added(choice("New jobs cannot use an INACTIVE revision.", "ACTIVE", "INACTIVE", default="ACTIVE")),
        type=rule(choice("Only container is supported.", "container", "multinode", default="container"),
                  "self == 'container'", "multi-node jobs are not supported; use type: container"),
        **work.WHAT_TO_RUN,
        **work.POLICY,
        schedulingPriority=work.priority("The priority of its jobs."),
        platformCapabilities=stored(texts(most=8)),
        nodeProperties=refused("multi-node jobs", "remove nodeProperties"),
        consumableResourceProperties=consumable.PROPERTIES))
    result = rule(result, work.has_any(work.WHAT_TO_RUN), f"say what to run: give one of {', '.join(work.WHAT_TO_RUN)}")
    result = rule(result, "int(self.revision) >= int(oldSelf.revision)", "revision may only rise", "revision")
    for name, schema in result["properties"].items():
        if name not in ["revision", "state", "type"] and schema.get(FATE) != REFUSED:
            result = rule(result, f"int(self.revision) > int(oldSelf.revision) || {unchanged(name)}",
                          f"{name} is immutable, unless revision rises in the same edit", name)
    return result


KIND = Kind("BatchJobDefinition", "bjd", "RegisterJobDefinition",
            record("One revision of what jobs run.", "spec", spec=spec()),
            [column("Definition", ".spec.jobDefinitionName"), column("Revision", ".spec.revision"),
             column("State", ".spec.state"), column("Image", ".spec.containerProperties.image"), AGE],
            name_field="jobDefinitionName")
