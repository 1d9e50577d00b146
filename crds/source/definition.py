"""BatchJobDefinition."""

import consumable
import work
from kind import AGE, Kind, column
from schema import Schema, added, aws_name, choice, count, record, rule, stored, texts, unchanged


def spec() -> Schema:
    result = work.one_kind_of_properties(record(
        "AWS Batch's RegisterJobDefinition request, with additions. Only state may change, unless revision rises in "
        "the same edit.",
        jobDefinitionName=aws_name("definition"),
        revision=added(count("Several objects may hold the revisions of one name.", 1, 999_999_999, default=1)),
        state=added(choice("New jobs cannot use an INACTIVE revision.", "ACTIVE", "INACTIVE", default="ACTIVE")),
        type=choice("multinode goes with nodeProperties.", "container", "multinode", default="container"),
        **work.WHAT_TO_RUN,
        **work.POLICY,
        schedulingPriority=work.priority("The priority of its jobs."),
        platformCapabilities=stored(texts(most=8)),
        consumableResourceProperties=consumable.PROPERTIES))
    result = rule(result, work.has_any(work.WHAT_TO_RUN), f"say what to run: give one of {', '.join(work.WHAT_TO_RUN)}")
    result = rule(result, "(self.type == 'multinode') == has(self.nodeProperties)",
                  "type: multinode and nodeProperties go together", "type")
    result = rule(result, "int(self.revision) >= int(oldSelf.revision)", "revision may only rise", "revision")
    for name in result["properties"]:
        if name not in ["revision", "state", "type"]:
            result = rule(result, f"int(self.revision) > int(oldSelf.revision) || {unchanged(name)}",
                          f"{name} is immutable, unless revision rises in the same edit", name)
    return result


KIND = Kind("BatchJobDefinition", "bjd", "RegisterJobDefinition",
            record("One revision of what jobs run.", "spec", spec=spec()),
            [column("Definition", ".spec.jobDefinitionName"), column("Revision", ".spec.revision"),
             column("State", ".spec.state"), column("Image", ".spec.containerProperties.image"), AGE],
            name_field="jobDefinitionName")
