#include "model/make_pod.h"
#include "model/pod_template.h"
#include "model/read_pod.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

Json task_with(const std::string& containers, const std::string& more = "") {
  return build_pod_template(
      yaml(fmt::format("{{ecsProperties: {{taskProperties: [{{containers: [{}]}}]}}, {}}}", containers, more)), {});
}

std::vector<std::string> names_in(const Json& containers) {
  std::vector<std::string> names;
  for (const Json& container : containers) names.push_back(text(container, "name") + text(container, "restartPolicy"));
  return names;
}

TEST(Task, ItsDependenciesBecomeThePodsOrder) {
  const Json pod = task_with(
      R"({name: work, dependsOn: [{containerName: fetch, condition: SUCCESS}, {containerName: db, condition: START}]},
    {name: fetch, essential: false, dependsOn: [{containerName: proxy, condition: START}]},
    {name: proxy, essential: false}, {name: db, stopTimeout: 90}, {name: watcher, essential: false, stopTimeout: 5})",
      "ecsPropertiesOverride: {taskProperties: [{containers: [{name: fetch, command: [get]}]}]}");
  EXPECT_THAT(names_in(at(pod, "spec", "initContainers")), ElementsAre("proxyAlways", "fetch"));
  EXPECT_THAT(names_in(at(pod, "spec", "containers")), ElementsAre("db", "work", "watcher"));
  EXPECT_EQ(at(at(pod, "spec", "initContainers")[1], "args"), yaml("[get]"));
  EXPECT_EQ(at(pod, "spec", "terminationGracePeriodSeconds"), 90);
}

TEST(Task, WhatAPodCannotExpressIsNamed) {
  const std::string after_a = "dependsOn: [{containerName: a, condition: START}]";
  const std::string after_b = "dependsOn: [{containerName: b, condition: SUCCESS}]";
  for (const auto& [containers, words] : std::map<std::string, std::string>{
           {"{essential: false}", "must be essential"},
           {"{name: a}, {name: a}", "two containers are named a"},
           {"{" + after_a + "}", "which is not in the task"},
           {"{name: a, " + after_a + "}", "in a cycle"},
           {"{name: b}, {" + after_b + "}", "needs essential: false"},
           {"{name: a}, {name: b, essential: false, " + after_a + "}, {" + after_b + "}", "before the essential a"}}) {
    const auto build = [&given = containers] { task_with(given); };
    EXPECT_THAT(build, ::testing::ThrowsMessage<InputError>(HasSubstr(words))) << containers;
  }
}

/// `exits` has the name, the exit code and the second of each container that has ended.
std::optional<int> result_after(const std::vector<std::tuple<std::string, int, int>>& exits) {
  Json pod = task_with("{name: a}, {name: b}, {name: beside, essential: false}");
  for (const auto& [name, code, second] : exits) {
    const Json end = {{"exitCode", code}, {"finishedAt", format_time(Time(second * 1s))}};
    pod["status"]["containerStatuses"].push_back({{"name", name}, {"state", {{"terminated", end}}}});
  }
  return read_pod(pod, {}).exit.value_or(Exit()).code;
}

TEST(Task, TheFirstEssentialContainerToExitGivesTheResult) {
  EXPECT_EQ(result_after({{"beside", 1, 1}}), std::nullopt);
  EXPECT_EQ(result_after({{"beside", 1, 1}, {"a", 0, 2}}), 0);
  EXPECT_EQ(result_after({{"a", 0, 2}, {"b", 143, 3}}), 0);
  EXPECT_EQ(result_after({{"a", 0, 2}, {"b", 7, 2}}), 7);
}

TEST(PullPolicy, OfAnEnvironmentReachesTheContainersThatStateNone) {
  Json pod = build_pod_template(
      yaml("{eksProperties: {podProperties: {containers: [{name: a}, {name: b, imagePullPolicy: Never}]}}}"), {});
  pod["spec"]["containers"][0]["imagePullPolicy"] = "IfNotPresent";  // the API server's default
  place_pod(pod, yaml("{imagePullPolicy: Always}"));
  EXPECT_EQ(text(pod["spec"]["containers"][0], "imagePullPolicy"), "Always");
  EXPECT_EQ(text(pod["spec"]["containers"][1], "imagePullPolicy"), "Never");
}

TEST(ExecutionEnvironment, IsSetUnlessTheJobSetsIt) {
  const auto value_with = [](const std::string& environment) {
    const Json pod_template =
        build_pod_template(yaml("{containerProperties: {environment: [" + environment + "]}}"), {});
    const Json pod = make_pod({.job = {"ns", "a", "uid"}}, "", pod_template, {}, "");
    return text(element_with(at(at(pod, "spec", "containers").at(0), "env"), "name", "AWS_EXECUTION_ENV"), "value");
  };
  EXPECT_EQ(value_with(""), "AWS_ECS_EC2");
  EXPECT_EQ(value_with("{name: AWS_EXECUTION_ENV, value: own}"), "own");
}

}  // namespace
}  // namespace batchjob::test
