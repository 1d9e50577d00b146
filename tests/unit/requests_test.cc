#include "client/documents.h"
#include "client/manifest_list.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

Json converted(const std::string& content, const std::string& name = "stdin") {
  client::ManifestList manifests;
  for (const Json& document : documents_in(content, name)) {
    for (const client::Manifest& manifest : client::from_document(document)) manifests.add(manifest);
  }
  manifests.rename_jobs([](const client::Manifest& job) { return text(job.object, "metadata", "name"); });
  Json objects = Json::array();
  manifests.for_each([&](const client::Manifest& manifest) { objects.push_back(manifest.object); });
  return objects;
}

Json spec_of(const std::string& content) { return at(converted(content).at(0), "spec"); }

std::string refusal_of(const std::string& content, const std::string& name = "stdin") {
  return error_of([&] { converted(content, name); });
}

TEST(Requests, HoweverAFileIsSavedItGivesTheSameObject) {
  const std::string clean =
      "{\"jobName\": \"a\",\n \"arrayProperties\": {\"size\": 3},\n \"parameters\": {\"n\": \"7\"}}\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) utf16 += std::string{c, '\0'};
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + clean, utf16, "[" + clean + "]",
        std::string("{\"jobName\": \"a\",\r\n\t\"arrayProperties\": {\"size\": \"3\"}, \"parameters\": {\"n\": 7}, "
                    "\"tags\": {}}\r\n"),
        std::string(
            "---\r\njobName: a\r\narrayProperties: {size: 3}\r\nparameters:\r\n  n: 7\r\ntimeout:\r\n---\r\n")}) {
    EXPECT_EQ(converted(variant), converted(clean)) << variant;
  }
  EXPECT_EQ(converted(clean + clean).size(), 2);
}

TEST(Requests, TextThatLooksLikeANumberKeepsItsSpelling) {
  EXPECT_EQ(at(spec_of("{jobName: a, containerOverrides: {command: [007, 1.10, 1e3, true, no, 0x1F, -0]}}"),
               "containerOverrides", "command"),
            Json({"007", "1.10", "1e3", "true", "no", "0x1F", "-0"}));
  EXPECT_THAT(refusal_of(R"({"jobName": "a", "parameters": {"version": 1.10}})"),
              HasSubstr("parameters.version must be in quotes"));
  EXPECT_THAT(refusal_of("{jobName: a, parameters: {empty: }}"), HasSubstr("parameters.empty must be text"));
}

TEST(Requests, ASyntaxErrorGivesFileLineAndColumn) {
  EXPECT_EQ(refusal_of("{\n  \"jobName\": \"a\"\n  \"jobQueue\": \"q\"\n}", "a.json"),
            "a.json:2:17: a comma is missing here");
  EXPECT_EQ(refusal_of("{\"jobName\": \"a\"}\n{\n  \"jobName\": \"b\",\n}", "a.json"),
            "a.json:3:17: remove this trailing comma");
  EXPECT_EQ(refusal_of(R"({"dependsOn": [{"jobId": "a"} {"jobId": "b"}]})"), "stdin:1:30: a comma is missing here");
  EXPECT_THAT(refusal_of("{\"jobName\": \"a\",\n\"jobName\": \"b\"}"),
              StartsWith("stdin:2:9: \"jobName\" is given twice"));
  EXPECT_THAT(refusal_of("jobName: a\narrayProperties:\n\tsize: 2"), HasSubstr("not tabs"));
  for (const char* stray : {" }", "\n]", "}", "\"unexpected string expected '}'"}) {
    EXPECT_THAT(refusal_of(stray, "a.json"), StartsWith("a.json:"));
  }
  EXPECT_THAT(refusal_of("{jobName: a},", "a.yaml"), StartsWith("a.yaml:1:13: a stray comma"));
  EXPECT_THAT(refusal_of("jobName: a\njobName: b"), StartsWith("stdin:2:1: jobName is given twice"));
  EXPECT_THAT(refusal_of("jobName: a\n  jobQueue: [q", "a.yaml"), StartsWith("a.yaml:2:"));
  EXPECT_THAT(refusal_of("{\"jobName\": \"caf\xE9\"}"), HasSubstr("not text in UTF-8"));
}

TEST(Requests, AnUnknownFieldGivesTheNearestKnownOne) {
  EXPECT_EQ(refusal_of("{jobName: a, dependson: []}"), "unknown field dependson; did you mean dependsOn?");
  EXPECT_EQ(refusal_of("{jobName: a, dependsOn: [{jobId: b}, {tpye: N_TO_N}]}"),
            "unknown field dependsOn[1].tpye; did you mean type?");
  EXPECT_THAT(refusal_of("{jobname: a, jobQueue: q}"), HasSubstr("did you mean jobName for jobname?"));
  EXPECT_EQ(refusal_of("{jobName: a, dependsOn: [{type: n_to_n}]}"),
            "dependsOn[0].type must be N_TO_N or SEQUENTIAL, not \"n_to_n\"");
  EXPECT_THAT(refusal_of("{apiVersion: v1}"), HasSubstr("use kubectl apply"));
}

TEST(Requests, WhatPassesALimitIsRefused) {
  for (const char* name : {"a.json", "a.yaml"}) {
    EXPECT_THAT(refusal_of(std::string(100'000, '[') + std::string(100'000, ']'), name),
                HasSubstr("nested more than 64"));
  }
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  EXPECT_THAT(refusal_of(bomb), HasSubstr("aliases"));
  EXPECT_THAT(refusal_of(std::string(2 << 20, '['), "a.yaml"), HasSubstr("too long for one value"));
  EXPECT_THAT(refusal_of("jobName: " + std::string(3 << 20, 'x')), HasSubstr("one request may take 2 MiB"));
  EXPECT_THAT(refusal_of("&a [*a]"), HasSubstr("within what it names"));
}

TEST(Requests, CommentsCapitalsAndQuantitiesGiveTheCleanFilesObject) {
  const Json clean = converted(R"({"jobName": "a", "parameters": {"Key": "v"}, "containerOverrides": {"memory": 1536,
      "resourceRequirements": [{"type": "MEMORY", "value": "2048"}, {"type": "VCPU", "value": "0.25"}]}})");
  EXPECT_EQ(converted(R"(// nightly
      { /* from Step Functions */ "JobName": "a", "Parameters": {"Key": "v"}, "ContainerOverrides": {"Memory": "1.5Gi",
      "ResourceRequirements": [{"Type": "MEMORY", "Value": "2Gi"}, {"Type": "VCPU", "Value": "250m"}]}} // end)"),
            clean);
}

TEST(Requests, ANullIsUnsetOnlyInAnOptionalField) {
  EXPECT_EQ(refusal_of("jobName: a\narrayProperties:\n  size:"),
            "arrayProperties.size is required, and has no value; or else give items");
  EXPECT_EQ(spec_of("{jobName: a, arrayProperties: null, timeout: {attemptDurationSeconds: null}, nodeOverrides: {}}"),
            yaml("{jobName: a}"));
}

TEST(Requests, APodTemplateIsReadAsKubectlReadsIt) {
  const Json spec = spec_of(R"(
jobName: a
parameters: {mode: &mode 0755, flag: no}
podTemplate:
  metadata: {labels: {version: 1.10, fast: yes}}
  spec:
    automountServiceAccountToken: no
    hostNetwork: "no"
    containers: [{name: y, args: [007, on, 5], stdin: On, resources: {requests: {cpu: 0.5}}}]
    volumes: [{configMap: {defaultMode: *mode, items: [{mode: 0o400}, {mode: 0x1F}]}}])");
  EXPECT_EQ(at(spec, "parameters"), yaml("{mode: '0755', flag: 'no'}"));
  EXPECT_EQ(at(spec, "podTemplate"), yaml(R"({metadata: {labels: {version: '1.10', fast: 'yes'}}, spec: {
      automountServiceAccountToken: false, hostNetwork: 'no',
      containers: [{name: 'y', args: ['007', 'on', '5'], stdin: true, resources: {requests: {cpu: '0.5'}}}],
      volumes: [{configMap: {defaultMode: 493, items: [{mode: 256}, {mode: 31}]}}]}})"));
}

TEST(Requests, WhatAnotherToolWasToFillInIsNamed) {
  for (const auto& [content, message] : std::map<std::string, std::string>{
           {"jobName: a\nparameters:\n  p: !Ref Harvest", "stdin:3:6: the tag !Ref has no meaning here"},
           {"jobName: a\nparameters: !GetAtt {a: b}", "the tag !GetAtt"},
           {"{jobName: a, jobQueue: {Ref: Queue}}", "Ref is for CloudFormation to fill in"},
           {R"({"JobName": "a", "JobQueue.$": "$.q"})", "JobQueue.$ is for Step Functions to fill in"},
           {"jobName: a\narrayProperties:\n  size: ${COUNT}", "${COUNT} is a variable that was never filled in"},
           {"jobName: a\narrayProperties: {size: ${COUNT}}", "${COUNT} is a variable"},
           {R"({"jobName": "a", "arrayProperties": {"size": ${COUNT}}})", "stdin:1:46: ${COUNT} is a variable"},
           {"jobName: a\ncontainerProperties:\n  image: app:${TAG}", "containerProperties.image: ${TAG} is a variable"},
           {"jobName: {{ .Values.name }}", "{{ .Values.name }} is a variable"}}) {
    EXPECT_THAT(refusal_of(content), HasSubstr(message)) << content;
  }
  EXPECT_EQ(at(spec_of("{jobName: !!str a, containerOverrides: {command: ['echo ${HOME}']}}"), "containerOverrides",
               "command"),
            Json({"echo ${HOME}"}));
}

TEST(Requests, ANeighbouringFormatIsKnownByItsShape) {
  for (const auto& [content, message] : std::map<std::string, std::string>{
           {R"({"image": "x", "environment": []})", "these are only a container's properties"},
           {"Resources: {Press: {Type: AWS::Batch::JobDefinition}}", "CloudFormation"},
           {R"({"StartAt": "a", "States": {}})", "Step Functions"},
           {"resource \"aws_batch_job_definition\" \"press\" {\n}", "Terraform"},
           {"{apiVersion: batch/v1, kind: Job}", "put its spec.template under podTemplate"},
           {"{\"jobName\": \"a\"\n# note\n}", "JSON has no comments"}}) {
    EXPECT_THAT(refusal_of(content), AllOf(HasSubstr(message), Not(HasSubstr("did you mean")))) << content;
  }
  EXPECT_THAT(refusal_of("{jobName: a, timestamp: 1}"), Not(HasSubstr("did you mean")));
}

TEST(Requests, EveryFaultOfEveryRequestIsNamedAndTheRestAreKept) {
  client::ManifestList manifests;
  client::Rejects rejects;
  client::read_requests(R"({"jobDefinitions": [
      {"jobDefinitionName": "swarm", "nodeProperties": {"numNodes": 2}, "retryStrategy": {"attempts": 0}},
      {"jobDefinitionName": "peel", "containerProperties": {"image": "x"}},
      {"jobDefinitionName": "idle"}]})",
                        "a.json", manifests, rejects);
  EXPECT_EQ(manifests.size(), 1);
  EXPECT_THAT(rejects.messages,
              ElementsAre("a.json:2: swarm: nodeProperties.mainNode is required, and has no value\n"
                          "a.json:2: swarm: nodeProperties.nodeRangeProperties is required, and has no value\n"
                          "a.json:2: swarm: retryStrategy.attempts must be from 1 to 10, not 0",
                          StartsWith("a.json:4: idle: it has nothing to run")));
}

TEST(Requests, DescriptionsBecomeTheRequestsThatWouldMakeThem) {
  const Json definition =
      converted(R"({jobDefinitions: [{jobDefinitionName: d, jobDefinitionArn: x, revision: 3, status: INACTIVE,
      type: container, containerOrchestrationType: ECS, parameters: {}, containerProperties: {image: i}}]})")
          .at(0);
  EXPECT_EQ(at(definition, "metadata", "name"), "d.3");
  EXPECT_EQ(
      at(definition, "spec"),
      yaml("{jobDefinitionName: d, revision: 3, state: INACTIVE, type: container, containerProperties: {image: i}}"));
  EXPECT_EQ(spec_of(R"({jobQueues: [{jobQueueName: Q, jobQueueArn: x, status: VALID, statusReason: fine, priority: 1,
      computeEnvironmentOrder: [{order: 1, computeEnvironment: "arn:aws:batch:r:1:compute-environment/E"}]}]})"),
            yaml("{jobQueueName: Q, priority: 1, computeEnvironmentOrder: [{order: 1, computeEnvironment: E}]}"));
  EXPECT_EQ(spec_of("{computeEnvironments: [{computeEnvironmentName: e, ecsClusterArn: x, uuid: u, computeResources: "
                    "{maxvCpus: 4}}]}"),
            yaml("{computeEnvironmentName: e, computeResources: {maxvCpus: 4}}"));
  const Json jobs = converted(
      R"({jobs: [{jobName: a, jobId: id-1, status: FAILED, jobDefinition: "arn:aws:batch:r:1:job-definition/d:3"},
      {jobName: b, jobId: id-2, dependsOn: [{jobId: "id-1:2"}], arrayProperties: {size: 2, statusSummary: {}}, container: {image: i, command: [x]}}]})");
  EXPECT_EQ(at(jobs[0], "spec"), yaml("{jobName: a, jobDefinition: 'd:3'}"));
  EXPECT_EQ(
      at(jobs[1], "spec"),
      yaml(
          "{jobName: b, dependsOn: [{jobId: 'a:2'}], arrayProperties: {size: 2}, containerOverrides: {command: [x]}}"));
}

TEST(Requests, DependenciesFollowAJobToItsLegalName) {
  const Json jobs = converted("[{jobName: Job_A}, {jobName: b, dependsOn: [{jobId: Job_A}, {type: SEQUENTIAL}]}]");
  EXPECT_EQ(at(at(jobs[1], "spec", "dependsOn")[0], "jobId"), at(jobs[0], "metadata", "name"));
  EXPECT_EQ(spec_of("{jobName: b, dependsOn: [{jobId: Job_A}, {type: SEQUENTIAL}]}"), at(jobs[1], "spec"));
  EXPECT_THAT(refusal_of("[{jobName: a}, {jobName: a}, {jobName: b, dependsOn: [{jobId: a}]}]"), HasSubstr("several"));
}

TEST(Requests, YamlIsWrittenSoThatItReadsBackTheSame) {
  const Json value = {{"y", {"007", "no", "true", "", "a: b", "two\nlines", "~", "-", "1e3", "é\x1B", 7, false}},
                      {"none", Json::object()}};
  EXPECT_EQ(documents_in(client::to_yaml(value), "a.yaml").at(0), value);
  EXPECT_THAT(client::to_yaml(value), AllOf(HasSubstr("\"y\":"), HasSubstr("\"no\""), HasSubstr("\"1e3\"")));
}

}  // namespace
}  // namespace batchjob::test
