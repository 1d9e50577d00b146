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
      1;
  for (const std::string& file :
       {cluster.files.write("old.json", old.dump()), std::string(REPO "/crds/batchjobqueues.yaml"),
        std::string(REPO "/crds/batchjobpages.yaml"), std::string(REPO "/crds/batchjobdefinitions.yaml"),
        std::string(REPO "/crds/batchcomputeenvironments.yaml"), std::string(REPO "/crds/batchschedulingpolicies.yaml"),
        std::string(REPO "/crds/batchconsumableresources.yaml")}) {
    output_of(cluster.command({"kubectl", "create", "-f", file}));
  }
  Operator refused(cluster, {});
  ASSERT_TRUE(eventually([&] { return !refused.running(); }));
  EXPECT_THAT(refused.log(), HasSubstr("the CRDs are older than this operator"));
}

}  // namespace
}  // namespace batchjob::test
