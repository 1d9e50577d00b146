#include "support/scenario.h"

namespace batchjob::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

class Validation : public Scenario {
 protected:
  /// What kubectl says of `base` with `change` merged into it.
  std::string refusal(const std::string& kind, const std::string& name, const std::string& base,
                      const std::string& change) {
    Json spec = yaml("{" + base + "}");
    spec.merge_patch(yaml("{" + change + "}"));
    return try_apply(kind, name, spec).errors;
  }

  void expect_refused(const std::string& kind, const std::string& base, const Cases& cases) {
    for (const auto& [change, message] : cases) {
      EXPECT_THAT(refusal(kind, "x", base, change), HasSubstr(message)) << change;
    }
  }
};

TEST_F(Validation, RefusesJobsThatCannotWork) {
  const std::string array = "arrayProperties: {size: 2}, ";
  std::string too_many;
  for (int i = 0; i <= 100; ++i) too_many += "{jobId: a},";
  expect_refused(
      "BatchJob", "jobDefinition: d",
      {{"jobDefinition: null", "say what to run: give jobDefinition"},
       {"containerProperties: {image: x}", "spec.jobDefinition: Invalid"},
       {"jobDefinition: null, containerProperties: {}, eksProperties: {}",
        "give only one of containerProperties, eksProperties"},
       {array + "nodeOverrides: {numNodes: 2}", "an array cannot be a multi-node job"},
       {"nodeOverrides: {numNodes: 1001}", "must be from 1 to 1000"},
       {"nodeOverrides: {nodePropertyOverrides: [{targetNodes: 0-3}]}", "nodePropertyOverrides[0].targetNodes"},
       {"consumableResourcePropertiesOverride: {consumableResourceList: [{consumableResource: a, quantity: -1}]}",
        "must be from 0 to"},
       {"eksPropertiesOverride: {podProperties: {metadata: {namespace: other}}}",
        "podProperties.metadata.namespace: Invalid"},
       {"podTemplate: {metadata: {namespace: other}}", "a pod in another namespace is not supported"},
       {"podTemplate: {spec: {restartPolicy: Always}}", "must be Never; retryStrategy sets retries"},
       {array + "dependsOn: [{jobId: a, type: SEQUENTIAL}]", "SEQUENTIAL takes no jobId"},
       {array + "dependsOn: [{jobId: 'a:1', type: N_TO_N}]", "N_TO_N takes a whole job"},
       {array + "dependsOn: [{type: N_TO_N}]", "spec.dependsOn[0].jobId: Invalid"},
       {"dependsOn: [{jobId: JobA}]", "spec.dependsOn[0].jobId"},
       {"dependsOn: [" + too_many + "]", "spec.dependsOn: Too many"},
       {"arrayProperties: {size: 0}", "spec.arrayProperties.size: Invalid"},
       {"arrayProperties: {size: '100001'}", "must be from 1 to 100000"},
       {"retryStrategy: {attempts: 11}", "must be from 1 to 10"},
       {"retryStrategy: {evaluateOnExit: [{action: EXIT}]}", "evaluateOnExit needs attempts"},
       {"retryStrategy: {attempts: 2, evaluateOnExit: [{action: EXIT, onReason: '*x'}]}", "evaluateOnExit[0].onReason"},
       {"timeout: {attemptDurationSeconds: 0}", "spec.timeout.attemptDurationSeconds"},
       {"terminate: {reason: r, indexes: ''}", "spec.terminate.indexes"},
       {"deleteAfterTTL: true", "deleteAfterTTL needs ttlSecondsAfterFinished"},
       {"containerOverrides: {resourceRequirements: [{type: MEMORY, value: lots}]}", "resourceRequirements[0].value"},
       {"containerOverrides: {environment: [{name: AWS_BATCH_JOB_ID}]}", "the operator sets this variable"},
       {"arrayPropertys: {}", "unknown field \"spec.arrayPropertys\""}});
  EXPECT_THAT(refusal("BatchJob", std::string(64, 'x'), "jobDefinition: d", ""),
              HasSubstr("metadata.name must have 63"));
  EXPECT_EQ(refusal("BatchJob", "plain", "jobDefinition: d", "jobQueue: '', dependsOn: [{jobId: a, type: SEQUENTIAL}]"),
            "");
}

TEST_F(Validation, RefusesDefinitionsAndQueuesThatCannotWork) {
  expect_refused("BatchJobDefinition", "containerProperties: {image: x}",
                 {{"containerProperties: null", "say what to run"},
                  {"type: multinode", "type: multinode and nodeProperties go together"},
                  {"containerProperties: null, ecsProperties: {taskProperties: [{containers: [{image: x, dependsOn: "
                   "[{containerName: a, condition: COMPLETE}]}]}]}",
                   "must be START or SUCCESS"},
                  {"containerProperties: null, eksProperties: {podProperties: {metadata: {namespace: x}}}",
                   "metadata.namespace: Invalid"}});
  expect_refused("BatchComputeEnvironment", "", {{"podLabels: {batchjob.dev/tracked: x}", "the operator sets"}});
  expect_refused("BatchJobQueue", "",
                 {{"awsResources: [{id: a}]", "give exactly one of"},
                  {"fairsharePolicy: {shareDistribution: [{shareIdentifier: a, weightFactor: 0}]}", "weightFactor"}});
}

TEST_F(Validation, AJobIsImmutableButForItsControls) {
  const std::string base =
      R"(suspend: true, arrayProperties: {size: 2}, podTemplate: {spec: {containers: [{name: main}]}},
    containerProperties: {image: x, resourceRequirements: [{type: VCPU, value: 0.25}]})";
  apply("BatchJob", "x", base);
  const Cases with_rerun = {
      {"containerProperties: {resourceRequirements: [{type: VCPU, value: 0.5}]}", "containerProperties"},
      {"podTemplate: {spec: {containers: [{name: main, image: y}]}}", "podTemplate"},
      {"containerProperties: null, jobDefinition: d", "jobDefinition"},
      {"containerProperties: null, eksProperties: {}", "eksProperties"},
      {"containerOverrides: {command: [a]}", "containerOverrides"},
      {"eksPropertiesOverride: {}", "eksPropertiesOverride"},
      {"parameters: {a: b}", "parameters"},
      {"jobQueue: q", "jobQueue"},
      {"retryStrategy: {attempts: 2}", "retryStrategy"},
      {"timeout: {attemptDurationSeconds: 5}", "timeout"}};
  const Cases never = {{"arrayProperties: {size: 3}", "arrayProperties.size"},
                       {"arrayProperties: null", "arrayProperties.size"},
                       {"arrayProperties: {size: 2, toleratedFailures: 1}", "arrayProperties.toleratedFailures"},
                       {"runId: r", "runId"},
                       {"jobName: N", "jobName"},
                       {"tags: {a: b}", "tags"},
                       {"shareIdentifier: s", "shareIdentifier"},
                       {"propagateTags: true", "propagateTags"},
                       {"schedulingPriorityOverride: 1", "schedulingPriorityOverride"}};
  for (const auto& [change, field] : with_rerun) {
    EXPECT_THAT(refusal("BatchJob", "x", base, change), HasSubstr(field + " is immutable, unless rerun rises"));
  }
  for (const auto& [change, field] : never) {
    EXPECT_THAT(refusal("BatchJob", "x", base, change + ", rerun: 1"), HasSubstr(field + " is immutable"));
  }
  EXPECT_EQ(refusal("BatchJob", "x", base, "arrayProperties: {size: '2', parallelism: 1}, ttlSecondsAfterFinished: 5"),
            "");
  for (int rerun = 0; const auto& [change, field] : with_rerun) {
    EXPECT_EQ(refusal("BatchJob", "x", base, fmt::format("{}, rerun: {}", change, ++rerun)), "");
  }
  await("x", "checkpoint: {rerun: 10}");
  edit("x", "rerun: 0");
  EXPECT_THAT(refusal("BatchJob", "x", base, "rerun: 1"), HasSubstr("set rerun to 11"));
}

TEST_F(Validation, ADefinitionChangesOnlyItsStateUnlessItsRevisionRises) {
  const std::string base = "revision: 2, containerProperties: {image: x}";
  apply("BatchJobDefinition", "x", base);
  expect_refused("BatchJobDefinition", base,
                 {{"containerProperties: {image: y}", "containerProperties is immutable, unless revision rises"},
                  {"parameters: {a: b}", "parameters is immutable"},
                  {"retryStrategy: {attempts: 2}", "retryStrategy is immutable"},
                  {"timeout: {}", "timeout is immutable"},
                  {"podTemplate: {}", "podTemplate is immutable"},
                  {"jobDefinitionName: Y", "jobDefinitionName is immutable"},
                  {"tags: {a: b}", "tags is immutable"},
                  {"schedulingPriority: 1", "schedulingPriority is immutable"},
                  {"revision: 1", "revision may only rise"}});
  EXPECT_EQ(refusal("BatchJobDefinition", "x", base, "state: INACTIVE"), "");
  EXPECT_EQ(refusal("BatchJobDefinition", "x", base, "revision: 3, containerProperties: {image: y}"), "");
}

TEST_F(Validation, ANodeThatCannotWorkFailsItsJobBeforeAnyPod) {
  submit("a", R"(nodeProperties: {numNodes: 2, mainNode: 0, nodeRangeProperties: [
    {targetNodes: 0, container: {image: x}},
    {targetNodes: 1, eksProperties: {podProperties: {metadata: {labels: {team: a b}}, containers: [{image: x}]}}}]})");
  await_end("a", "Failed");
  await_reason("a", "a b");
  EXPECT_THAT(history().of("a"), IsEmpty());
}

TEST_F(Validation, KubectlExplainIsAManual) {
  EXPECT_THAT(kubectl({"explain", "bj.spec.dependsOn.type"}), HasSubstr("waits for the whole prerequisite"));
  EXPECT_THAT(kubectl({"explain", "bjd.spec.containerProperties.resourceRequirements"}), HasSubstr("0.25 will do"));
}

}  // namespace
}  // namespace batchjob::test
