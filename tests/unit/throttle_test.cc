#include <fmt/format.h>

#include "unit/world.h"

namespace batchjob::test {
namespace {

using Creates = World;

TEST_F(Creates, ARefusalCostsOneRequestAndNoAttempt) {
  create_result = {plan::PodNotCreated::Why::Refused, "exceeded quota"};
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
  create_result = {plan::PodNotCreated::Why::Invalid, "spec.nonsense is invalid"};
  submit("a", "arrayProperties: {size: 100}");
  EXPECT_EQ(field("a", "statusReason"), "spec.nonsense is invalid");
  EXPECT_EQ(launches.size(), 1);
}

TEST_F(Creates, APodThatIsRejectedIsReplacedAfterAPause) {
  submit("a");
  report("a:0", [](ObservedPod& pod) {
    pod.terminal = true;
    pod.stop = Stop{.cause = {Cause::Kind::Disruption, "OutOfcpu"}};
  });
  EXPECT_EQ(field("a", "statusReason"), "A pod was lost before it started: OutOfcpu");
  pass(1s);
  EXPECT_EQ(launches.back().attempt, 1);
  EXPECT_EQ(launches.back().pod.attempt().ordinal, 1);
}

TEST_F(Creates, OneChildThatIsAlwaysRejectedBacksOffAloneAndNeverRunsOutOfNames) {
  submit("a", "arrayProperties: {size: 100, parallelism: 2}");
  const auto reject_the_first = [&] {
    if (std::ranges::count(live(), "a:0") == 0) return;
    report("a:0", [](ObservedPod& pod) {
      pod.terminal = true;
      pod.stop = Stop{.cause = {Cause::Kind::Disruption, "UnexpectedAdmissionError"}};
    });
  };
  const auto pods_of_the_first = [&] { return checkpoint("a").children[0].ordinal; };
  for (int sibling = 1; sibling < 100; ++sibling, pass(600ms)) {
    reject_the_first();
    start(fmt::format("a:{}", sibling));
    end(fmt::format("a:{}", sibling));
  }
  EXPECT_LE(pods_of_the_first(), 8U);
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("UnexpectedAdmissionError"));
  for (; pods_of_the_first() < 600U; pass(2min)) reject_the_first();
  restart();
  EXPECT_EQ(launches.back().pod.attempt().ordinal, 600);
  end("a:0");
  EXPECT_EQ(field("a", "phase"), "SUCCEEDED");
}

TEST_F(Creates, AFullQuotaDrawsTenASecondHoweverManyJobsWait) {
  create_result = {plan::PodNotCreated::Why::OverQuota, "exceeded quota"};
  for (int job = 0; job < 300; ++job) submit(std::to_string(job));
  launches.clear();
  for (int tick = 0; tick < 1000; ++tick) pass(10ms);
  EXPECT_THAT(launches.size(), AllOf(::testing::Ge(90), ::testing::Le(101)));
  EXPECT_EQ(field("299", "statusReason"), "Pods cannot be created: exceeded quota");
  create_result.reset();
  pass(10s);
  EXPECT_EQ(live().size(), 300) << "each success lets the next job try";
}

class Admitted : public World {
 protected:
  Admitted() {
    environment("e", "computeResources: {maxvCpus: 8}");
    queue("q", "computeEnvironmentOrder: [{computeEnvironment: e}]");
  }
};

TEST_F(Admitted, PodsCountAsTheyAreAdmittedFromTheFirstOn) {
  submit("other", "jobQueue: q", 1000);
  admitted = 4000;
  submit("a", "jobQueue: q, arrayProperties: {size: 8}");
  submit("b", "jobQueue: q");
  EXPECT_THAT(live(), ElementsAre("a:0", "other:0"));
  restart();
  EXPECT_THAT(live(), ElementsAre("a:0", "other:0"));
  end("other:0");
  EXPECT_THAT(live(), ElementsAre("a:0", "a:1"));
}

TEST_F(Admitted, APodThatIsResizedCountsAtItsNewSize) {
  submit("a", "jobQueue: q");
  report("a:0", [](ObservedPod& pod) { pod.claim.millicpus = 7000; });
  submit("b", "jobQueue: q, arrayProperties: {size: 2}");
  EXPECT_THAT(live(), ElementsAre("a:0", "b:0"));
}

TEST_F(Admitted, AJobThatAdmissionMakesTooLargeSaysSoAndGoesOnWhenThatEnds) {
  admitted = 16'000;
  submit("a", "jobQueue: q");
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("needs 16 vCPUs and can never fit"));
  admitted.reset();
  pass(10s);
  EXPECT_THAT(live(), ElementsAre("a:0"));
}

TEST_F(Admitted, APodThatFindsNoNodeIsReplacedWhenItsEnvironmentChanges) {
  submit("a", "jobQueue: q");
  report("a:0", [](ObservedPod& pod) {
    pod.obstacle = {Obstacle::Kind::NoNode, {Cause::Kind::Unschedulable, "no node matches"}};
  });
  environment("e", "computeResources: {maxvCpus: 9}");
  EXPECT_THAT(stops, IsEmpty());
  environment("e", "nodeSelector: {pool: mended}");
  EXPECT_EQ(launches.back().pod.attempt().ordinal, 1);
  EXPECT_EQ(launches.back().attempt, 1);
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
