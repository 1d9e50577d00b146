#include "containers/real_node.h"

namespace batchjob::test {
namespace {

/// The operator as a pod.
class Release : public RealNode {
 protected:
  void SetUp() override {
    RealNode::SetUp();
    running_operator.reset();
    cluster().load_operator_image();
  }
  void TearDown() override {
    cluster().install_chart();
    RealNode::TearDown();
  }
  void upgrade(const std::string& flag) {
    ASSERT_EQ(cluster().upgrade_chart({"--set=extraArgs={--namespace=" + ns + "," + flag + "}"}).errors, "");
  }
};

TEST_F(Release, RunningPodsSurviveAnUpgradeAndAnUninstall) {
  upgrade("--log-level=info");
  submit("a", shell("until [ -e /tmp/go ]; do sleep 0.1; done") +
                  "arrayProperties: {size: 3}, dependsOn: [{type: SEQUENTIAL}]");
  const auto let_go = [&] { try_kubectl({"exec", history().of("a").back().name, "--", "touch", "/tmp/go"}); };
  await("a", "phase: RUNNING");
  upgrade("--log-level=debug");
  let_go();
  await("a", "phase: RUNNING, succeededIndexes: '0'");
  output_of(cluster().command({"helm", "uninstall", "batchjob-operator", "--namespace=batchjob-system", "--wait"}));
  EXPECT_EQ(at(get("pods", history().of("a").back().name), "status", "phase"), "Running");
  let_go();
  upgrade("--log-level=info");
  await("a", "phase: RUNNING, succeededIndexes: 0-1");
  let_go();
  await_end("a", "Complete");
  EXPECT_THAT(history().indexes_of("a"), ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace batchjob::test
