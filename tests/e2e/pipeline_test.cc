// Items, outputs, failure policies and runs, through the API server's rules and the plugin.
#include "support/gateway_client.h"
#include "support/scenario.h"

#include <future>

namespace batchjob::test {
namespace {

class Pipelines : public Scenario {
 protected:
  std::string refusal_of_edit(const std::string& job, const std::string& spec) {
    return try_kubectl({"patch", "batchjob", job, "--type=merge", "-p", Json{{"spec", yaml("{" + spec + "}")}}.dump()})
        .errors;
  }

  std::string refusal_of(const std::string& spec) {
    return try_apply("BatchJob", "x", yaml("{jobDefinition: d, " + spec + "}")).errors;
  }

  /// Returns the suffix of its jobs.
  std::string submit_run(const std::string& id) {
    const std::string pipeline = cluster().files.write(ns + ".yaml", R"(
- {jobName: a, containerProperties: {image: x}, arrayProperties: {items: {configMap: {name: any, key: any}}}}
- {jobName: b, containerProperties: {image: x}, arrayProperties: {items: {jobId: a}}, dependsOn: [{jobId: a, type: N_TO_N}]}
- {jobName: report, containerProperties: {image: x}, dependsOn: [{jobId: b, condition: FINISHED}]})");
    const std::string sheet = cluster().files.write(ns + ".csv", "Title\r\npath;Name\r\n1;liver\r\n2;lung\r\n");
    const std::string names = plugin({"submit", "-f", pipeline, "--items", sheet, "--run-id", id, "--label", "team=x",
                                      "--parameter", "p=1", "-o", "name"});
    return trim(names.substr(names.rfind('-')));
  }
};

TEST_F(Pipelines, ARunIsSubmittedFollowedRerunAndDeletedAsAUnit) {
  script([](const PodLife& pod) { return Fate{.exit_code = pod.job.starts_with("a-") && pod.index == 1 ? 1 : 0}; });
  submit("bystander");
  const std::string id = "may,1=x";
  const std::string suffix = submit_run(id);
  EXPECT_THAT(try_plugin({"wait", "--run-id", id}).errors, HasSubstr("describe a" + suffix));
  EXPECT_EQ(at(get("batchjobs", "b" + suffix), "spec", "parameters"), yaml("{p: '1'}"));
  EXPECT_THAT(plugin({"list", "-l", "team=x"}), AllOf(HasSubstr("Failed by a" + suffix), Not(HasSubstr("bystander"))));
  EXPECT_THAT(plugin({"list", "--runs"}), AllOf(HasSubstr(id), HasSubstr("Failed: a" + suffix)));
  EXPECT_THAT(plugin({"describe", "a" + suffix}), HasSubstr("lung (child 1)"));
  EXPECT_EQ(at(parse_json(plugin({"describe", "b" + suffix + ":lung", "-o", "json"})), "item"),
            yaml("{path: '2', Name: lung}"));
  EXPECT_THAT(plugin({"children", "--run-id", id, "--failed", "-o", "csv"}),
              HasSubstr("b" + suffix + ",1,lung,FAILED"));
  GatewayClient gateway(cluster(), ns);
  const Json described = parse_json(gateway.call("describejobs", {{"jobs", {"a" + suffix + ":lung"}}}));
  EXPECT_EQ(text(at(described, "jobs").at(0), "jobId"), "a" + suffix + ":1");

  script(succeed);
  start_operator();
  plugin({"rerun", "--run-id", id});
  plugin({"wait", "--run-id", id});
  EXPECT_THAT(history().indexes_of("a" + suffix), ElementsAre(0, 1, 1));
  EXPECT_THAT(history().indexes_of("b" + suffix), ElementsAre(0, 1));
  EXPECT_THAT(history().indexes_of("report" + suffix), ElementsAre(0, 0));
  EXPECT_THAT(plugin({"list"}), Not(HasSubstr("Outdated")));
  EXPECT_FALSE(at(get("batchjobs", "report" + suffix), "spec").contains("rerunIndexes"));

  EXPECT_THAT(try_plugin({"delete"}).errors, HasSubstr("name the jobs"));
  EXPECT_THAT(try_plugin({"delete", "--run-id", ""}).errors, HasSubstr("--run-id: its value is empty"));
  plugin({"delete", "--all", "--dry-run"});
  EXPECT_EQ(get("batchjobs").size(), 4);
  plugin({"delete", "--run-id", id});
  EXPECT_EQ(get("batchjobs").size(), 1);
  EXPECT_TRUE(eventually(
      [&] { return kubectl({"get", "configmaps,batchjobpages", "-o", "name"}).find(suffix) == std::string::npos; }));
}

TEST_F(Pipelines, AForcedRerunMarksWhatItOutdatesUnlessThatFollows) {
  script(succeed);
  const std::string suffix = submit_run("r");
  plugin({"wait", "--all"});
  EXPECT_THAT(try_plugin({"rerun", "a" + suffix + ":liver"}).errors, HasSubstr("give --force"));
  plugin({"rerun", "a" + suffix + ":liver", "--force"});
  kubectl({"wait", "--for=condition=Outdated", "batchjob/b" + suffix});
  EXPECT_THAT(await_event("b" + suffix, "Outdated"), HasSubstr("1 of 2 children ran before a"));
  EXPECT_THAT(plugin({"graph"}), HasSubstr("outdated"));
  EXPECT_THAT(plugin({"list"}), HasSubstr("Outdated: 1 of 2"));
  EXPECT_THAT(plugin({"describe", "b" + suffix}), HasSubstr("rerun b" + suffix + ":index=0 --force --downstream"));

  plugin({"rerun", "b" + suffix + ":0", "--force", "--downstream"});
  plugin({"wait", "--all"});
  EXPECT_THAT(history().indexes_of("b" + suffix), ElementsAre(0, 0, 1));
  EXPECT_EQ(history().of("report" + suffix).size(), 2);
  EXPECT_THAT(plugin({"graph"}), Not(HasSubstr("outdated")));
}

TEST_F(Pipelines, TheJobOfAnArrayThatToleratesAFailureIsComplete) {
  script([](const PodLife& pod) { return Fate{.exit_code = pod.index == 1 ? 1 : 0}; });
  submit("a", "arrayProperties: {items: {matrix: {x: [a, b], z: [c, d]}}, toleratedFailures: 25%}");
  EXPECT_EQ(text(await_end("a", "Complete"), "failedIndexes"), "1");
  kubectl({"wait", "--for=condition=Complete", "jobs", "--all", "--timeout=60s"});
}

TEST_F(Pipelines, DependsOnAndItemsAreMendedOnlyUntilTheyHaveBeenUsed) {
  script(hold);
  submit("a", "arrayProperties: {items: {configMap: {name: typo, key: k}}}");
  submit("b", "dependsOn: [{jobId: typo}]");
  await_reason("a", "ConfigMap typo does not exist yet");
  EXPECT_THAT(refusal_of_edit("b", "dependsOn: null"), HasSubstr("set rerun to 1"));
  EXPECT_THAT(refusal_of_edit("b", "rerunIndexes: all"), HasSubstr("set rerun to 1"));
  kubectl({"create", "configmap", "lines", "--from-literal=k=x"});
  edit("a", "rerun: 1, arrayProperties: {items: {configMap: {name: lines}}}");
  edit("b", "rerun: 1, dependsOn: null");
  await("a", "phase: RUNNING");
  await("b", "phase: RUNNING");
  EXPECT_THAT(refusal_of_edit("a", "rerun: 2, arrayProperties: {items: {configMap: {name: other}}}"),
              HasSubstr("once the job has its copy"));
  EXPECT_THAT(refusal_of_edit("b", "rerun: 2, dependsOn: [{jobId: a}]"), HasSubstr("once a child has started"));
}

TEST_F(Pipelines, AfterMoreMemoryThePluginSaysWhatTheManifestNeeds) {
  script([](const PodLife&) { return Fate{.exit_code = 1}; });
  submit("a", "containerOverrides: {resourceRequirements: [{type: MEMORY, value: 64}]}");
  await_end("a", "Failed");
  const std::string advice = try_plugin({"rerun", "a", "--memory", "128"}).errors;
  EXPECT_EQ(at(yaml(advice.substr(advice.find("spec:"))), "spec"),
            pick(at(get("batchjobs", "a"), "spec"), {"rerun", "containerOverrides"}));
  EXPECT_THAT(error_of([&] { submit("a", "containerOverrides: {resourceRequirements: [{type: MEMORY, value: 64}]}"); }),
              HasSubstr("set rerun to 2"));
}

TEST_F(Pipelines, ListPrintsARowAgainWhenItChanges) {
  script(hold);
  submit("a", "runId: r");
  submit("other");
  await("a", "phase: RUNNING");
  const std::string output = cluster().files.path(ns + ".out");
  // The list goes on until the row that it awaits, or for as long as the command may take.
  auto list = std::async(
      std::launch::async, run_command,
      cluster().command(
          {"/bin/sh", "-c",
           R"(kubectl batchjob list -w --run-id r -n "$0" > "$1" & for i in $(seq 600); do grep -q 1/1 "$1" && break; sleep 0.1; done; kill $!)",
           ns, output}));
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(output) && !read_file(output).empty(); }));
  script(succeed);
  list.get();
  EXPECT_THAT(read_file(output), AllOf(HasSubstr("0/1"), HasSubstr("1/1"), Not(HasSubstr("other"))));
}

TEST_F(Pipelines, MistakesInTheNewFieldsAreRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"arrayProperties: {size: 2, items: {matrix: {a: [b]}}}", "give exactly one of size, items"},
      {"arrayProperties: {items: {}}", "give exactly one of configMap, matrix, jobId"},
      {"arrayProperties: {items: {jobId: a}}", "add it to dependsOn"},
      {"arrayProperties: {items: {matrix: {a: [1]}}}", "must be of type string"},
      {"arrayProperties: {items: {matrix: {a: []}}}", "at least 1 items"},
      {"arrayProperties: {size: 2, toleratedFailures: 101%}", "toleratedFailures"},
      {"arrayProperties: {size: 2, stopAfterFailures: 0}", "stopAfterFailures"},
      {"dependsOn: [{jobId: a, condition: FAILED, outputs: [k]}]", "outputs come from a whole job"},
      {"retryStrategy: {attempts: 2, evaluateOnExit: [{action: RETRY, memoryFactor: 0.5}]}", "memoryFactor"},
      {"rerunIndexes: some", "rerunIndexes"}};
  for (const auto& [spec, message] : cases) EXPECT_THAT(refusal_of(spec), HasSubstr(message)) << spec;
}

TEST_F(Pipelines, JobsFollowTheNameThatKustomizeGivesASheet) {
  script(succeed);
  TempDir base;
  base.write("samples.csv", "name\nx\ny\n");
  base.write("references.yaml", read_file(REPO "/examples/gitops/kustomize/base/references.yaml"));
  base.write("kustomization.yaml",
             "{resources: [jobs.yaml], nameSuffix: '-1', configurations: [references.yaml],"
             " configMapGenerator: [{name: samples, files: [samples.csv]}]}");
  base.write("jobs.yaml", R"(
{apiVersion: batchjob.dev/v1alpha1, kind: BatchJob, metadata: {name: a}, spec: {containerProperties: {image: x},
  arrayProperties: {items: {configMap: {name: samples, key: samples.csv}}}}}
---
{apiVersion: batchjob.dev/v1alpha1, kind: BatchJob, metadata: {name: b}, spec: {containerProperties: {image: x},
  arrayProperties: {items: {jobId: a}}, dependsOn: [{jobId: a}]}})");
  kubectl({"apply", "-k", base.path()});
  EXPECT_EQ(text(await_end("b-1", "Complete"), "progress"), "2/2");
}

}  // namespace
}  // namespace batchjob::test
