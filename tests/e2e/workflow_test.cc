#include <random>

#include "base/text.h"
#include "support/scenario.h"

namespace batchjob::test {
namespace {

/// examples/workflow.yaml, with `size` children in place of 10,000, on nodes that end pods in a shuffled order.
class Workflow : public Scenario {
 protected:
  void run(int size) {
    script([random = std::make_shared<std::mt19937>(size)](const PodLife&) {
      return Fate{.runs_for = Duration((*random)() % 500), .in_one_write = true};
    });
    std::string manifests = read_file(REPO "/examples/workflow.yaml");
    const std::string full = "size: 10000";
    for (size_t at = 0; (at = manifests.find(full, at)) != std::string::npos; ++at) {
      manifests.replace(at, full.size(), fmt::format("size: {}", size));
    }
    kubectl({"apply", "-f", cluster().files.write("workflow.yaml", manifests)});
    await_end("job-e", "Complete", 30min);
    EXPECT_EQ(history().of().size(), (2 * size) + 12);
  }
};

TEST_F(Workflow, CreatesNoPodEarlyOrTwice) {
  const int size = parse_number<int>(environment_variable("WORKFLOW_SIZE")).value_or(500);
  run(size);

  const PodHistory pods = history();
  const std::vector<PodLife> b = pods.of("job-b");
  EXPECT_FALSE(std::ranges::is_sorted(b, {}, &PodLife::succeeded)) << "the nodes did not shuffle";
  EXPECT_LT(pods.of("job-c").front().created, std::ranges::max(b, {}, &PodLife::succeeded).succeeded);
  EXPECT_EQ(b.front().vcpus, 32);
  EXPECT_EQ(at(status("job-c"), "succeededIndexes"), fmt::format("0-{}", size - 1));

  for (const Json& job : get("jobs")) {
    const Json status = await(text(job, "metadata", "name"),
                              fmt::format("succeeded: {}", at(job, "spec", "completions").dump()), "jobs");
    EXPECT_TRUE(status.contains("completionTime"));
    EXPECT_EQ(at(job, "spec", "completionMode"), "Indexed");
    if (text(job, "metadata", "labels", "batchjob.dev/job-name") != "job-c") continue;
    EXPECT_EQ(at(at(job, "spec", "template", "spec", "containers")[0], "resources"),
              yaml("{requests: {cpu: '1', memory: 32Gi}, limits: {memory: 32Gi}}"));
  }
  EXPECT_TRUE(
      eventually([&] { return kubectl({"get", "pods", "-l", "batchjob.dev/tracked", "-o", "name"}).empty(); }, 5min));
  EXPECT_THAT(await_event("job-b", "Succeeded"), HasSubstr("Normal Expanded: Created Job job-b-"));
  EXPECT_THAT(kubectl({"get", "bj", "job-d"}), AllOf(HasSubstr("SUCCEEDED"), HasSubstr("10/10")));
}

class OnKubernetes132 : public Workflow {
 protected:
  OnKubernetes132() { own_.install_chart(); }
  Cluster& cluster() override { return own_; }

 private:
  Cluster own_{Cluster::Nodes::StandIn, "1.32"};
};

TEST_F(OnKubernetes132, TheWorkflowRunsAndSoDoesARerun) {
  EXPECT_THAT(kubectl({"version"}), HasSubstr("Server Version: v1.32."));
  run(20);
  script([](const PodLife& pod) { return Fate{.exit_code = pod.name.ends_with("-1-0") ? 1 : 0}; });
  submit("a", "arrayProperties: {size: 3}");
  await_end("a", "Failed");
  edit("a", "rerun: 1");
  await_end("a", "Complete");
}

}  // namespace
}  // namespace batchjob::test
