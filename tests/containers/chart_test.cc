#include "containers/release.h"

namespace batchjob::test {
namespace {

TEST_F(Release, RunningPodsSurviveAnUpgradeAndAnUninstall) {
  upgrade("--set=replicas=1");
  submit("a", shell("until [ -e /tmp/go ]; do sleep 0.1; done") +
                  "arrayProperties: {size: 3}, dependsOn: [{type: SEQUENTIAL}]");
  const auto let_go = [&] { try_kubectl({"exec", history().of("a").back().name, "--", "touch", "/tmp/go"}); };
  await("a", "phase: RUNNING");
  upgrade("--set=extraArgs={--log-level=debug}");
  let_go();
  await("a", "phase: RUNNING, succeededIndexes: '0'");
  output_of(cluster().command({"helm", "uninstall", "batchjob-operator", "--namespace=batchjob-system", "--wait"}));
  EXPECT_EQ(at(get("pods", history().of("a").back().name), "status", "phase"), "Running");
  let_go();
  upgrade("--set=replicas=1");
  await("a", "phase: RUNNING, succeededIndexes: 0-1");
  let_go();
  await_end("a", "Complete");
  EXPECT_THAT(history().indexes_of("a"), ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace batchjob::test
