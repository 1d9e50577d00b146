#include <thread>

#include "support/pod_facts.h"
#include "support/recall.h"
#include "support/scenario.h"

namespace batchjob::test {
namespace {

class Attempts : public Scenario {
 protected:
  /// Child i takes 10 i seconds on 2 vCPUs and a GPU. Children 1 to 3 fail with one exit code, at both their attempts.
  void run_five_children() {
    script([](const PodLife& pod) {
      const bool fails = pod.index >= 1 && pod.index <= 3;
      return Fate{.exit_code = fails ? 3 : 0,
                  .in_one_write = true,
                  .claims_to_take = pod.index * 10s,
                  .output = pod.index == 3 ? "=HYPERLINK(\"x\")" : "reading\nno such file"};
    });
    apply("BatchJobQueue", "q", "");
    submit("a", R"(jobQueue: q, shareIdentifier: lab, arrayProperties: {size: 5}, retryStrategy: {attempts: 2},
        containerProperties: {image: x, resourceRequirements: [{type: VCPU, value: 2}, {type: GPU, value: 1}]})");
    await_end("a", "Failed");
    delete_pods();
  }

  Json data(std::vector<std::string> arguments) {
    arguments.emplace_back("--output=json");
    return parse_json(plugin(std::move(arguments)));
  }

  std::vector<int64_t> indexes(std::vector<std::string> arguments) {
    std::vector<int64_t> found;
    for (const Json& row : data(std::move(arguments))) found.push_back(integer(row, "index").value());
    return found;
  }
};

TEST_F(Attempts, AreExactThroughKillsAndWithEveryPodDeleted) {
  script(scattered_fate);
  ASSERT_EQ(try_apply("BatchJob", "a", scattered_spec(1200)).errors, "");
  for (int kills = 0; kills < 12; ++kills) {
    running_operator->await_log("Caught up");
    std::this_thread::sleep_for(200ms + (kills * 30ms));
    start_operator();
  }
  await_end("a", "Failed");
  const PodHistory pods = history();
  delete_pods();
  EXPECT_GT(get("batchjobpages").size(), 1);
  check_plugin_recalls(cluster(), ns, "a", pods);
  GatewayClient gateway(cluster(), ns);
  check_gateway_recalls(gateway, "a", pods);

  const std::string page = text(get("batchjobpages").at(0), "metadata", "name");
  EXPECT_THAT(try_kubectl({"patch", "bjp", page, "--type=merge", "-p", R"({"spec": {"attempts": ""}})"}).errors,
              HasSubstr("a page is immutable"));
  kubectl({"delete", "bjp", page});
  EXPECT_THAT(try_plugin({"children", "a"}).errors, HasSubstr("BatchJobPages of a are missing"));
  EXPECT_THAT(gateway.call("describejobs", {{"jobs", {"a:0"}}}), HasSubstr("a:0"));
  kubectl({"delete", "bj", "a"});
  EXPECT_TRUE(eventually([&] { return get("batchjobpages").empty(); }));
}

TEST_F(Attempts, AreListedSortedAndDescribed) {
  run_five_children();
  EXPECT_THAT(indexes({"children", "a", "--sort=duration"}), ElementsAre(4, 3, 2, 1, 0));
  EXPECT_THAT(indexes({"children", "a", "--failed", "--sort=start"}), ElementsAre(3, 2, 1));
  EXPECT_THAT(indexes({"children", "a:0-2", "--attempts"}), ElementsAre(0, 1, 1, 2, 2));
  EXPECT_THAT(indexes({"children", "a", "--state=succeeded,running"}), ElementsAre(0, 4));
  EXPECT_EQ(data({"children", "a", "--state=PENDING"}), Json::array());
  EXPECT_THAT(
      plugin({"children", "a:3", "-o", "csv"}),
      AllOf(StartsWith("index,state,attempts,startedAt,stoppedAt,seconds,node,exitCode,reason,lastLine\n3,FAILED,2,"),
            HasSubstr(R"csv(,30,,3,Essential container in task exited,"'=HYPERLINK(""x"")")csv")));
  EXPECT_THAT(plugin({"children", "a"}), AllOf(StartsWith("INDEX  STATE"), HasSubstr("no such file")));

  const Json child = data({"describe", "a:2"});
  EXPECT_EQ(pick(child, {"job", "index", "exitCode"}), yaml("{job: a, index: 2, exitCode: 3}"));
  EXPECT_EQ(pick(at(child, "attempts").at(1), {"attempt", "seconds", "vcpus", "gpus", "lastLine"}),
            yaml("{attempt: 2, seconds: 20, vcpus: 2, gpus: 1, lastLine: no such file}"));
  EXPECT_THAT(plugin({"describe", "a:2"}), AllOf(HasSubstr("attempt 2"), HasSubstr("20s from"),
                                                 HasSubstr("│ no such file"), Not(HasSubstr("logs"))));
  EXPECT_THAT(plugin({"describe", "a"}),
              AllOf(HasSubstr("median           20s"), HasSubstr("child 4 (40s), child 3 (30s)"),
                    HasSubstr("2 × last line \"no such file\": children 1-2")));

  const CommandResult logs = try_plugin({"logs", "a:0-2"});
  EXPECT_EQ(logs.output, "[1] no such file\n[2] no such file\n");
  EXPECT_THAT(logs.errors,
              AllOf(HasSubstr("children 1-2 (2 in all): the pod is gone"), HasSubstr("child 0: left out")));
  EXPECT_EQ(try_plugin({"logs", "a:0"}).exit_code, 1);
}

TEST_F(Attempts, LogsGivesTheStoredLineOfAnInitContainer) {
  script([](const PodLife&) { return Fate{.stuck_starting = true}; });
  submit("a", "podTemplate: {spec: {initContainers: [{name: fetch, image: x}], containers: [{name: main, image: x}]}}");
  Json fetch = main_container("Failed", "terminated",
                              yaml("{exitCode: 2, message: no such bucket, startedAt: '2020-01-01T00:00:00Z'}"));
  fetch["containerStatuses"][0]["name"] = "fetch";
  report(await_pod("a", "STARTING"), {{"phase", "Failed"}, {"initContainerStatuses", fetch["containerStatuses"]}});
  await_end("a", "Failed");
  delete_pods();
  EXPECT_EQ(plugin({"logs", "a"}), "no such bucket\n");
}

TEST_F(Attempts, AddUpToWhatAJobCost) {
  run_five_children();
  EXPECT_EQ(at(status("a"), "usage"), yaml("{vcpuSeconds: 320, gpuSeconds: 160}"));
  for (const auto& [by, name] : {std::pair("queue", "q"), {"share", "lab"}, {"job", "a"}}) {
    const Json rows = data({"usage", "--since=24h", "--by", by});
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(at(rows[0], by), name);
    EXPECT_EQ(pick(rows[0], {"jobs", "attempts", "vcpuSeconds", "gpuSeconds"}),
              yaml("{jobs: 1, attempts: 8, vcpuSeconds: 320, gpuSeconds: 160}"));
  }
  EXPECT_THAT(plugin({"list", "--since=1h", "-o", "wide"}), AllOf(HasSubstr("VCPU-HOURS"), HasSubstr("0.089")));
  EXPECT_TRUE(eventually([&] { return plugin({"list", "--since=1s"}).empty(); }));
}

TEST_F(Attempts, AQueueShowsUseByShareAndKeepsItAcrossARestart) {
  script(hold);
  apply("BatchJobQueue", "q", "fairsharePolicy: {}");
  submit("a", "jobQueue: q, shareIdentifier: lab, arrayProperties: {size: 2}");
  const auto share = [&] {
    return element_with(at(get("batchjobqueues", "q"), "status", "shares"), "shareIdentifier", "lab");
  };
  ASSERT_TRUE(eventually([&] { return at(share(), "vcpus") == 2; }));
  script(succeed);
  ASSERT_TRUE(eventually([&] { return at(share(), "vcpus") == 0; }));
  const Json before = share();
  EXPECT_GT(at(before, "recentVcpuSeconds"), 0);

  start_operator();
  script(hold);
  submit("b", "jobQueue: q");
  await("q", "pods: 1", "batchjobqueues");
  EXPECT_EQ(share(), before);
}

}  // namespace
}  // namespace batchjob::test
