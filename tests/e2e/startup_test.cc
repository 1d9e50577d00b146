#include <csignal>

#include "support/scenario.h"

namespace batchjob::test {
namespace {

TEST(Startup, RefusesKubernetes131) {
  Cluster cluster(Cluster::Nodes::StandIn, "1.31");
  output_of(cluster.command({"kubectl", "apply", "--server-side", "-f", std::string(REPO) + "/crds"}));
  Operator refused(cluster, {});
  ASSERT_TRUE(eventually([&] { return !refused.running(); }));
  EXPECT_EQ(refused.end(0), 1);
  EXPECT_THAT(refused.log(), AllOf(HasSubstr("drops a Job's spec.managedBy"), HasSubstr("Kubernetes 1.32 or later")));
  EXPECT_THAT(error_of([&] { cluster.install_chart(); }), HasSubstr("requires kubeVersion: >=1.32"));
}

TEST(Startup, RefusesCrdsOlderThanItself) {
  Cluster cluster(Cluster::Nodes::StandIn);
  Json old = yaml(read_file(REPO "/crds/batchjobs.yaml"));
  old["/spec/versions/0/schema/openAPIV3Schema/properties/status/properties/checkpoint/properties/format/maximum"_json_pointer] =
      0;
  for (const std::string& file :
       {cluster.files.write("old.json", old.dump()), std::string(REPO "/crds/batchjobqueues.yaml"),
        std::string(REPO "/crds/batchjobdefinitions.yaml"), std::string(REPO "/crds/batchcomputeenvironments.yaml")}) {
    output_of(cluster.command({"kubectl", "create", "-f", file}));
  }
  Operator refused(cluster, {});
  ASSERT_TRUE(eventually([&] { return !refused.running(); }));
  EXPECT_THAT(refused.log(), HasSubstr("the CRDs are older than this operator"));
}

using Leadership = Scenario;

TEST_F(Leadership, AStandbyIsReadyAndTakesOverInMidRun) {
  running_operator.reset();
  const auto says = [](const Operator& process, const std::string& words) {
    return process.log().find(words) != std::string::npos;
  };
  Operator leader(cluster(), {"--namespace=" + ns});
  ASSERT_TRUE(eventually([&] { return says(leader, "Caught up"); }));
  Operator standby(cluster(), {"--namespace=" + ns, "--log-format=json"});
  ASSERT_TRUE(eventually([&] { return says(standby, "Waiting for the lease"); }));

  const std::string first = text(parse_json(standby.log().substr(0, standby.log().find('\n'))), "message");
  const std::string address = "http://" + first.substr(first.rfind(' ') + 1);
  EXPECT_EQ(output_of({{"curl", "-s", "--noproxy", "*", address + "/readyz", address + "/healthz", address + "/"}}),
            "OK\nOK\nNot Found\n");

  script([](const PodLife& pod) { return Fate{.held = pod.index == 2}; });
  submit("a", "arrayProperties: {size: 5}, dependsOn: [{type: SEQUENTIAL}]");
  await("a", "succeededIndexes: 0-1, phase: RUNNING");
  EXPECT_FALSE(says(standby, "Caught up"));
  EXPECT_EQ(leader.end(SIGTERM), 0);
  script([](const PodLife&) { return Fate{}; });
  await_end("a", "Complete");
  EXPECT_EQ(history().of("a").size(), 5);
  EXPECT_EQ(standby.end(SIGTERM), 0);
}

}  // namespace
}  // namespace batchjob::test
