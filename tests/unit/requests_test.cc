#include "client/documents.h"
#include "client/manifests.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

Json converted(const std::string& content, const std::string& name = "stdin") {
  std::vector<client::Manifest> manifests;
  for (const Json& document : client::read_documents(content, name)) {
    std::ranges::move(client::from_document(document), std::back_inserter(manifests));
  }
  client::rename_jobs(manifests, [](const client::Manifest& job) { return text(job.object, "metadata", "name"); });
  Json objects = Json::array();
  for (const client::Manifest& manifest : manifests) objects.push_back(manifest.object);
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
  for (const char* stray : {" }", "\n]", "}", "\"unexpected string expected '}'"})
    EXPECT_THAT(refusal_of(stray, "a.json"), StartsWith("a.json:"));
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
  EXPECT_EQ(client::read_documents(client::to_yaml(value), "a.yaml").at(0), value);
  EXPECT_THAT(client::to_yaml(value), AllOf(HasSubstr("\"y\":"), HasSubstr("\"no\""), HasSubstr("\"1e3\"")));
}

}  // namespace
}  // namespace batchjob::test
