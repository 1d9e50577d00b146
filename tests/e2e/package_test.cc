#include "support/scenario.h"

namespace batchjob::test {
namespace {

using Package = OnOwnCluster;

TEST_F(Package, ItsProgramsAndItsChartRunTheWorkflow) {
  const std::string work = cluster().files.path("package");
  output_of(
      {{"sh", "-ec",
        R"(cpack --config "$0/CPackConfig.cmake" -B "$1"; dpkg-deb --extract "$1"/*.deb "$1/root"; dpkg-deb --field "$1"/*.deb Depends >"$1/needs")",
        BUILD, work}});
  EXPECT_THAT(read_file(work + "/needs"), HasSubstr("libcpprest"));
  const std::string bin = work + "/root/usr/bin/";
  const std::string share = work + "/root/usr/share/batchjob-operator/";
  output_of(cluster().command({"helm", "upgrade", "batchjob-operator", share + "charts/batchjob-operator",
                               "--namespace=batchjob-system", "--set=replicas=0"}));
  running_operator = std::make_unique<Operator>(cluster(), std::vector<std::string>{"--leader-elect=false"},
                                                bin + "batchjob-operator");
  kubectl({"apply", "-f", share + "examples/workflow-small.yaml"});
  EXPECT_THAT(output_of(cluster().command({bin + "kubectl-batchjob", "wait", "job-e", "-n", ns})),
              HasSubstr("job-e SUCCEEDED"));
  EXPECT_EQ(history().of().size(), 17);
  EXPECT_EQ(output_of({{bin + "batchjob-gateway", "--version"}}), BATCHJOB_VERSION "\n");
  EXPECT_THAT(read_file(work + "/root/usr/share/doc/batchjob-operator/LICENSE"), HasSubstr("Apache License"));
}

}  // namespace
}  // namespace batchjob::test
