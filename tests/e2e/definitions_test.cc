#include "support/scenario.h"

namespace batchjob::test {
namespace {

class Definitions : public Scenario {
 protected:
  Json pod_of(const std::string& job) {
    await_end(job, "Complete");
    return get("pods", history().of(job).back().name);
  }
  static const Json& main_of(const Json& pod) { return element_with(at(pod, "spec", "containers"), "name", "main"); }
};

TEST_F(Definitions, ABareNameIsTheHighestActiveRevisionAndAJobKeepsItsCopy) {
  apply("BatchJobDefinition", "one", "jobDefinitionName: D, containerProperties: {image: one}");
  apply("BatchJobDefinition", "two", "jobDefinitionName: D, revision: 2, containerProperties: {image: two}");
  apply("BatchJobDefinition", "three",
        "jobDefinitionName: D, revision: 3, state: INACTIVE, containerProperties: {image: three}");
  submit("pinned", "jobDefinition: 'arn:aws:batch:r:1:job-definition/D:1'");
  submit("inactive", "jobDefinition: 'D:3'");
  submit("bare", "jobDefinition: D, jobQueue: later");
  await("bare", "jobDefinition: 'D:2'");
  await_reason("inactive", "job definition D:3 is INACTIVE");
  kubectl({"delete", "bjd", "two"});
  start_operator();
  apply("BatchJobQueue", "later", "");
  EXPECT_EQ(text(main_of(pod_of("bare")), "image"), "two");
  EXPECT_EQ(text(main_of(pod_of("pinned")), "image"), "one");
}

TEST_F(Definitions, RivalsAreReportedAndNeitherIsUsed) {
  apply("BatchJobDefinition", "left", "jobDefinitionName: D, containerProperties: {image: left}");
  apply("BatchJobDefinition", "right", "jobDefinitionName: D, containerProperties: {image: right}");
  submit("a", "jobDefinition: 'D:1'");
  await_reason("a", "job definition D:1 is claimed by several objects (left, right)");
  await_event("left", "Conflict");
  kubectl({"delete", "bjd", "left"});
  EXPECT_EQ(text(main_of(pod_of("a")), "image"), "right");
}

TEST_F(Definitions, AMistakeFailsTheJobWithItsCause) {
  submit("parameter", "containerProperties: {image: x, command: ['Ref::missing']}");
  submit("typo", "podTemplate: {spec: {containers: [{name: main, image: x, comand: [y]}]}}");
  submit("imageless", "containerProperties: {command: [y]}");
  submit("huge", fmt::format("containerProperties: {{image: x, command: [{}]}}", std::string(140'000, 'x')));
  EXPECT_THAT(text(await_end("parameter", "Failed"), "statusReason"),
              HasSubstr("No parameter found for reference missing"));
  EXPECT_THAT(text(await_end("typo", "Failed"), "statusReason"), HasSubstr("comand"));
  EXPECT_THAT(text(await_end("imageless", "Failed"), "statusReason"), HasSubstr("image: Required"));
  EXPECT_THAT(text(await_end("huge", "Failed"), "statusReason"), HasSubstr("the limit is 128"));
}

TEST_F(Definitions, AnAwsDefinitionWaitsForItsMappingsAndThenRuns) {
  kubectl({"create", "serviceaccount", "runner"});
  apply("BatchJobQueue", "q", "");
  apply("BatchJobDefinition", "aws",
        R"(type: container, platformCapabilities: [EC2], tags: {team: genomics}, containerProperties: {
    image: x, vcpus: 2, memory: 2000, user: nobody, jobRoleArn: 'arn:aws:iam::1:role/r', executionRoleArn: e,
    resourceRequirements: [{type: GPU, value: "1"}], ulimits: [{name: nofile, softLimit: 1, hardLimit: 2}],
    secrets: [{name: TOKEN, valueFrom: 'arn:token'}], environment: [], instanceType: "",
    volumes: [{name: My_Data, efsVolumeConfiguration: {fileSystemId: fs-1, rootDirectory: /runs}}],
    mountPoints: [{sourceVolume: My_Data, containerPath: /data}], linuxParameters: {sharedMemorySize: 64}})");
  submit("a", "jobDefinition: aws, jobQueue: q");
  await_reason("a", R"(add {id: "fs-1", persistentVolumeClaim: NAME} to awsResources of job queue q)");
  await_reason(
      "a", R"(; also add {id: "nobody", runAsUser: NUMBER}, {id: "arn:aws:iam::1:role/r", serviceAccountName: NAME}, )"
           R"({id: "arn:token", secret: {name: NAME, key: KEY}})");
  edit("q", R"(awsResources: [{id: fs-1, persistentVolumeClaim: data}, {id: nobody, runAsUser: 65534},
    {id: 'arn:aws:iam::1:role/r', serviceAccountName: runner}, {id: 'arn:token', secret: {name: s, key: k}}])",
       "bjq");

  const Json pod = pod_of("a");
  EXPECT_EQ(text(pod, "spec", "serviceAccountName"), "runner");
  EXPECT_EQ(text(pod, "metadata", "annotations", "team"), "genomics");
  EXPECT_EQ(at(main_of(pod), "resources", "requests"), yaml("{cpu: '2', memory: 2000Mi, nvidia.com/gpu: '1'}"));
  EXPECT_EQ(at(main_of(pod), "securityContext", "runAsUser"), 65534);
  EXPECT_EQ(at(status("a"), "ignoredFields"), yaml("[containerProperties.ulimits]"));
  EXPECT_THAT(await_event("a", "IgnoredFields"), HasSubstr("Warning IgnoredFields"));
}

TEST_F(Definitions, AManifestMayGiveAmountsAsQuantities) {
  submit(
      "a",
      "containerProperties: {image: x, resourceRequirements: [{type: MEMORY, value: 2Gi}, {type: VCPU, value: 250m}]}");
  EXPECT_EQ(at(main_of(pod_of("a")), "resources", "requests"), yaml("{cpu: 250m, memory: 2Gi}"));
}

TEST_F(Definitions, EksPropertiesAndTheirOverrideRun) {
  apply("BatchJobDefinition", "eks",
        R"(eksProperties: {podProperties: {containers: [{image: x, command: [run], args: [a],
    resources: {limits: {cpu: 0.5, memory: 64Mi}}}]}})");
  submit("a",
         "jobDefinition: eks, eksPropertiesOverride: {podProperties: {containers: [{args: [b]}], metadata: {labels: "
         "{x: z}}}}");
  const Json pod = pod_of("a");
  EXPECT_EQ(at(main_of(pod), "args"), yaml("[b]"));
  EXPECT_EQ(text(main_of(pod), "resources", "requests", "cpu"), "500m");
  EXPECT_EQ(text(pod, "metadata", "labels", "x"), "z");
  EXPECT_FALSE(flag(pod, "spec", "hostNetwork"));
}

}  // namespace
}  // namespace batchjob::test
