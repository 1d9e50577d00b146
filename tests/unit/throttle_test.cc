#include "unit/world.h"

namespace batchjob::test {
namespace {

using Creates = World;

TEST_F(Creates, ARefusalCostsOneRequestAndNoAttempt) {
  create_result = {plan::Created::Kind::Refused, "exceeded quota"};
  submit("a", "arrayProperties: {size: 100}");
  pass(50ms);
  pass(50ms);
  EXPECT_EQ(launches.size(), 2);
  EXPECT_EQ(field("a", "statusReason"), "Pods cannot be created: exceeded quota");
  create_result.reset();
  pass(50ms);
  EXPECT_EQ(live().size(), 100);
  EXPECT_EQ(launches.at(2).attempt, 1);
}

TEST_F(Creates, AnInvalidPodFailsTheJob) {
  create_result = {plan::Created::Kind::Invalid, "spec.nonsense is invalid"};
  submit("a", "arrayProperties: {size: 100}");
  EXPECT_EQ(field("a", "statusReason"), "spec.nonsense is invalid");
  EXPECT_EQ(launches.size(), 1);
}

TEST_F(Creates, APodThatIsRejectedIsReplacedAfterAPause) {
  submit("a");
  report("a:0", [](PodState& pod) {
    pod.terminal = true;
    pod.stop = Stop{.reason = "OutOfcpu"};
  });
  EXPECT_EQ(field("a", "statusReason"), "A pod was lost before it started: OutOfcpu");
  pass(1s);
  EXPECT_EQ(launches.back().attempt, 1);
  EXPECT_EQ(launches.back().pod.ordinal, 1);
}

TEST_F(Creates, StopAtThePendingWindow) {
  limits.max_pending_pods = 2;
  restart();
  submit("a", "arrayProperties: {size: 5}");
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("--max-pending-pods"));
  start("a:1");
  EXPECT_THAT(live(), ElementsAre("a:0", "a:1", "a:2"));
}

}  // namespace
}  // namespace batchjob::test
