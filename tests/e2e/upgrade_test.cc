// Stored jobs across releases, and across a backup.
#include <set>

#include "base/text.h"
#include "support/recall.h"
#include "support/scenario.h"

namespace batchjob::test {
namespace {

/// Children below `limit` end as `scattered_fate` says, and the others run on.
Script ending_below(int limit) {
  return [limit](const PodLife& pod) {
    Fate fate = scattered_fate(pod);
    fate.held = pod.index >= limit;
    return fate;
  };
}

class Releases : public OnOwnCluster {
 protected:
  /// Helm puts back that release's CRDs and rights too.
  void go_to_release_010() {
    running_operator.reset();
    output_of(cluster().command({"helm", "upgrade", "batchjob-operator", released_ + "/charts/batchjob-operator",
                                 "--namespace=batchjob-system", "--set=replicas=0"}));
    ASSERT_TRUE(eventually([&] { return try_kubectl({"explain", "batchjob.status.usage"}).exit_code != 0; }));
    running_operator =
        std::make_unique<Operator>(cluster(), std::vector<std::string>{"--namespace=" + ns, "--leader-elect=false"},
                                   released_ + "/build/bin/batchjob-operator");
  }

  void go_to_this_release() {
    running_operator.reset();
    cluster().install_chart();
    start_operator();
  }

  Json children(const std::string& job) { return parse_json(plugin({"children", job, "--attempts", "-o", "json"})); }

  /// Waits until that many children of the job have ended.
  void await_results(const std::string& job, int count) {
    ASSERT_TRUE(eventually([&] {
      const Json summary = at(status(job), "statusSummary");
      return integer(summary, "SUCCEEDED").value_or(0) + integer(summary, "FAILED").value_or(0) == count;
    }));
  }

 private:
  std::string released_ = trim(output_of({.arguments = {REPO "/hack/released"}, .timeout = 20min}));
};

TEST_F(Releases, JobsOf010GoOnAndARollbackLosesNothingAndRunsNothingTwice) {
  constexpr int kSize = 500;
  go_to_release_010();
  script(ending_below(100));
  ASSERT_EQ(try_apply("BatchJob", "done", scattered_spec(60)).errors, "");
  const Json done = await_end("done", "Failed");
  Json spec = scattered_spec(kSize);
  ASSERT_EQ(try_apply("BatchJob", "a", spec).errors, "");
  spec["dependsOn"] = yaml("[{jobId: a, type: N_TO_N}]");
  ASSERT_EQ(try_apply("BatchJob", "b", spec).errors, "");
  await_results("b", 100);
  ASSERT_EQ(at(status("b"), "checkpoint", "format"), 1);

  go_to_this_release();
  const Json upgraded = await("done", "checkpoint: {format: 2}");
  for (const char* field :
       {"phase", "conditions", "failures", "failedIndexes", "succeededIndexes", "startedAt", "stoppedAt"}) {
    EXPECT_EQ(at(upgraded, field), at(done, field)) << field;
  }
  EXPECT_EQ(children("done").size(), history().of("done").size()) << "its pods tell what has no record";
  script(ending_below(400));
  await_results("b", 400);
  ASSERT_THAT(get("batchjobpages"), Not(IsEmpty()));
  const Json usage = at(status("a"), "usage");

  // 0.1.0 says that it cannot read them, with a write through its own CRD. Meanwhile their pods end.
  go_to_release_010();
  for (const char* job : {"done", "a", "b"}) await_reason(job, "a later release of the operator wrote it");
  const size_t pods_at_rollback = history().of().size();
  script(scattered_fate);
  submit("meanwhile");
  await_end("meanwhile", "Complete");
  EXPECT_EQ(history().of().size(), pods_at_rollback + 1);

  go_to_this_release();
  await_end("b", "Failed");
  await_end("meanwhile", "Complete");
  EXPECT_EQ(pick(await_end("done", "Failed"), {"conditions", "failures"}), pick(done, {"conditions", "failures"}));
  EXPECT_GT(at(status("a"), "usage", "vcpuSeconds"), at(usage, "vcpuSeconds"));

  // With the pods gone, each that this release took in still has its exact record.
  std::map<std::string, PodLife> pods;
  std::set<std::pair<int, int>> attempts;
  for (const PodLife& pod : history().of("a")) {
    EXPECT_TRUE(attempts.emplace(pod.index, pod.attempt).second) << pod.name << " ran twice";
    if (pod.index >= 100) pods[pod.name] = pod;
  }
  delete_pods();
  int64_t vcpu_seconds = 0;
  for (const Json& attempt : children("a")) {
    if (integer(attempt, "index") < 100) continue;
    const PodLife pod = pods.extract(text(attempt, "pod")).mapped();
    EXPECT_EQ(
        std::tuple(integer(attempt, "exitCode"), timestamp(attempt, "startedAt"), timestamp(attempt, "stoppedAt")),
        std::tuple(pod.exit_code, pod.started_at, pod.stopped_at));
    vcpu_seconds += 2 * integer(attempt, "seconds").value();
  }
  EXPECT_THAT(pods, IsEmpty());
  EXPECT_EQ(at(status("a"), "usage", "vcpuSeconds"), vcpu_seconds);
}

TEST_F(Releases, APackThatEndsDuringARollbackKeepsItsResults) {
  script(hold);
  submit("a", "arrayProperties: {size: 5, parallelism: 1, packing: {childrenPerPod: 3, entrypoint: [x]}}");
  await("a", "statusSummary: {RUNNING: 3}");
  go_to_release_010();
  await_reason("a", "a later release of the operator wrote it");
  script(succeed);
  go_to_this_release();
  await_end("a", "Complete");
  EXPECT_THAT(history().indexes_of("a"), ::testing::ElementsAre(0, 1, 2, 3, 4));
  EXPECT_EQ(get("pods").size(), 3) << "one pack, and a pod for each child that was left";
}

TEST_F(Releases, ALaterFormatIsNamedAndLeftAsItIs) {
  submit("a", "suspend: true");
  await_reason("a", "Suspended");
  kubectl({"patch", "crd", "batchjobs.batchjob.dev", "--type=json", "-p", R"([{"op": "remove", "path":
      "/spec/versions/0/schema/openAPIV3Schema/properties/status/properties/checkpoint/properties/format/maximum"}])"});
  ASSERT_TRUE(eventually([&] {
    const char* later = R"({"status": {"checkpoint": {"format": 3}}})";
    return try_kubectl({"patch", "bj", "a", "--subresource=status", "--type=merge", "-p", later}).exit_code == 0;
  }));
  const Json stored = get("batchjobs", "a");

  constexpr const char* kWords = "a later release stored its status in format 3";
  EXPECT_THAT(await_event("a", "Unreadable"), HasSubstr(kWords));
  for (const char* command : {"describe", "children", "logs", "cancel", "rerun", "resume"}) {
    const CommandResult result = try_plugin({command, "a"});
    EXPECT_EQ(result.exit_code, 1) << command;
    EXPECT_THAT(result.errors, HasSubstr(kWords)) << command;
  }
  EXPECT_THAT(plugin({"list"}), HasSubstr(kWords));
  GatewayClient gateway(cluster(), ns);
  EXPECT_THAT(gateway.call("describejobs", {{"jobs", {"a"}}}), HasSubstr(kWords));
  EXPECT_THAT(error_of([&] { gateway.call("terminatejob", {{"jobId", "a"}, {"reason", "no"}}); }), HasSubstr("400"));
  EXPECT_EQ(get("batchjobs", "a"), stored);
}

class Backup : public Scenario {
 protected:
  /// As Velero does it: with no UID and no owner, and the status in a second request.
  void restore(Json object) {
    const Resource resource{"batchjob.dev/v1alpha1", "",
                            text(object, "kind") == "BatchJob" ? "batchjobs" : "batchjobpages"};
    object["metadata"] = pick(at(object, "metadata"), {"name", "labels", "annotations"});
    object["metadata"]["labels"]["velero.io/restore-name"] = "test";
    const kube::Response created = cluster().send(kube::post(resource.path(ns), object));
    ASSERT_TRUE(created.ok()) << kube::message_of(created);
    if (!object.contains("status")) return;
    await_event(text(object, "metadata", "name"), "Waiting");
    object["metadata"] = at(parse_json(created.body), "metadata");
    const kube::Response updated =
        cluster().send(kube::put(resource.path(ns, text(object, "metadata", "name")) + "/status", object));
    ASSERT_TRUE(updated.ok()) << kube::message_of(updated);
  }
};

TEST_F(Backup, AHalfRunPipelineCarriesOnUnderNewUids) {
  script(ending_below(300));
  Json spec = scattered_spec(310);
  ASSERT_EQ(try_apply("BatchJob", "a", spec).errors, "");
  submit("b", "dependsOn: [{jobId: a, condition: FINISHED}]");
  await("a", "statusSummary: {PENDING: 0, RUNNABLE: 0, STARTING: 10}");
  const Json before = parse_json(plugin({"children", "a:0-299", "--attempts", "-o", "json"}));
  const Json jobs = get("batchjobs");
  const Json pages = get("batchjobpages");
  ASSERT_THAT(pages, Not(IsEmpty()));
  for (const char* plural : {"jobs", "pods"}) {
    EXPECT_EQ(text(get(plural).at(0), "metadata", "labels", "velero.io/exclude-from-backup"), "true");
  }
  kubectl({"delete", "bj", "--all"});
  ASSERT_TRUE(eventually([&] { return get("batchjobpages").empty() && get("pods").empty(); }));
  kubectl({"delete", "events", "--all"});
  const size_t pods_before = history().of("a").size();

  // In the worst order, with the operator running.
  restore(jobs.at(1));
  await_reason("b", "has not been restored");
  restore(jobs.at(0));
  for (const Json& page : pages) restore(page);
  script(scattered_fate);
  await_end("b", "Complete");

  const std::vector<PodLife> pods = history().of("a");
  for (size_t i = pods_before; i < pods.size(); ++i) EXPECT_GE(pods[i].index, 300);
  EXPECT_EQ(parse_json(plugin({"children", "a:0-299", "--attempts", "-o", "json"})), before);
  ASSERT_TRUE(eventually([&] {
    return std::ranges::all_of(get("batchjobpages"),
                               [](const Json& page) { return at(page, "metadata").contains("ownerReferences"); });
  }));
  kubectl({"delete", "bj", "a"});
  EXPECT_TRUE(eventually([&] { return get("batchjobpages").empty(); }));
}

}  // namespace
}  // namespace batchjob::test
