#include <csignal>

#include "support/scenario.h"

namespace batchjob::test {
namespace {

/// A leader and a standby, with the third child of five running.
class Leadership : public Scenario {
 protected:
  void SetUp() override {
    Scenario::SetUp();
    running_operator.reset();
    leader.emplace(cluster(), std::vector{"--namespace=" + ns});
    leader->await_log("Caught up");
    standby.emplace(cluster(), std::vector<std::string>{"--namespace=" + ns, "--log-format=json"});
    standby->await_log("Waiting for the lease");
    script([](const PodLife& pod) { return Fate{.held = pod.index == 2}; });
    submit("a", "arrayProperties: {size: 5}, dependsOn: [{type: SEQUENTIAL}]");
    await("a", "succeededIndexes: 0-1, phase: RUNNING");
    EXPECT_THAT(standby->log(), Not(HasSubstr("Caught up")));
  }

  void TearDown() override {
    EXPECT_EQ(history().of("a").size(), 5);
    EXPECT_EQ(standby->end(SIGTERM), 0);
    Scenario::TearDown();
  }

  void finish() {
    script(succeed);
    await_end("a", "Complete");
  }

  std::optional<Operator> leader;
  std::optional<Operator> standby;
};

TEST_F(Leadership, AStandbyIsReadyAndIsHandedTheLease) {
  EXPECT_EQ(text(parse_json(standby->log().substr(0, standby->log().find('\n'))), "level"), "info");
  const std::string url = "http://" + standby->address();
  EXPECT_EQ(output_of({{"curl", "-s", "--noproxy", "*", url + "/readyz", url + "/healthz", url + "/"}}),
            "OK\nOK\nNot Found\n");
  EXPECT_EQ(leader->end(SIGTERM), 0);
  finish();
}

TEST_F(Leadership, AKilledLeaderIsReplaced) {
  leader->end(SIGKILL);
  finish();
}

TEST_F(Leadership, ALeaderThatWakesPastItsLeaseWritesNothing) {
  leader->signal(SIGSTOP);
  finish();
  // With the pods gone, their names would not stop it from creating them again.
  kubectl({"delete", "pods", "--all"});
  const Json before = get("batchjobs", "a");
  EXPECT_EQ(leader->end(SIGCONT), 1);
  EXPECT_THAT(leader->log(), HasSubstr("Lost the lease"));
  EXPECT_EQ(get("batchjobs", "a"), before);
}

}  // namespace
}  // namespace batchjob::test
