#include "unit/world.h"

namespace batchjob::test {
namespace {

using Stopping = World;

TEST_F(Stopping, ATimeoutCountsFromTheContainersStart) {
  submit("a", "timeout: {attemptDurationSeconds: 10}, retryStrategy: {attempts: 2}");
  pass(1h);
  start("a:0");
  EXPECT_EQ(planner->next_wake(), now + 11s);
  pass(10s);
  EXPECT_THAT(stops, IsEmpty());
  pass(1s);
  restart([&] { end("a:0"); });
  EXPECT_EQ(field("a", "statusReason"), "Job attempt duration exceeded timeout");
  EXPECT_EQ(launches.size(), 1);
}

TEST_F(Stopping, APodThatCannotStartGetsTheStartTimeout) {
  submit("a");
  report("a:0", [](PodState& pod) {
    pod.node = "node";
    pod.obstacle = "CannotPullContainerError: no";
  });
  pass(limits.start_timeout - 1s);
  EXPECT_THAT(stops, IsEmpty());
  pass(1s);
  report("a:0", [](PodState& pod) { pod.terminal = true; });
  EXPECT_EQ(field("a", "statusReason"), "CannotPullContainerError: no");
}

TEST_F(Stopping, APodStuckTerminatingIsLostAfterAStatedTime) {
  submit("a", "retryStrategy: {attempts: 2}");
  start("a:0");
  report("a:0", [&](PodState& pod) {
    pod.deleted = now + 30s;
    pod.stop = Stop{.reason = "DeletionByTaintManager", .at = now};
  });
  pass(30s + limits.lost_timeout - 1s);
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("to stop on node node"));
  pass(1s);
  EXPECT_EQ(launches.back().attempt, 2);
}

TEST_F(Stopping, AStopThatNoKubeletObeysEndsInALoss) {
  submit("a");
  start("a:0");
  edit("a", "terminate: {reason: enough}");
  pass(limits.lost_timeout);
  EXPECT_TRUE(stops.back().by_deletion);
  pass(limits.lost_timeout);
  EXPECT_EQ(field("a", "statusReason"), "enough");
}

TEST_F(Stopping, AnEvictionThatOnlyAnEventTellsOfIsNoSuccess) {
  submit("a");
  start("a:0");
  planner->set_eviction(job("a").pods.begin()->second.pod.uid, Stop{.reason = "Evicted: disk", .at = now});
  end("a:0");
  EXPECT_EQ(field("a", "statusReason"), "Evicted: disk");
}

TEST_F(Stopping, AnInitContainerThatHangsTimesOut) {
  submit("a", "timeout: {attemptDurationSeconds: 10}");
  report("a:0", [&](PodState& pod) { pod.init_started = now; });
  pass(11s);
  EXPECT_EQ(field("a", "statusReason"), "Job attempt duration exceeded timeout");
}

TEST_F(Stopping, AWarningThatIsNotRepeatedStopsNothing) {
  submit("a");
  report("a:0", [](PodState& pod) { pod.node = "node"; });
  planner->observe_warning({job("a").pods.begin()->second.pod.uid, "FailedMount", now, now + 10s});
  pass(1h);
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("cannot start: FailedMount"));
  start("a:0");
  EXPECT_EQ(field("a", "statusReason"), "");
  EXPECT_THAT(stops, IsEmpty());
}

TEST_F(Stopping, WarningsThatDifferCountTogether) {
  submit("a");
  report("a:0", [](PodState& pod) { pod.node = "node"; });
  const std::string uid = job("a").pods.begin()->second.pod.uid;
  planner->observe_warning({uid, "one", now, now});
  pass(limits.start_timeout);
  planner->observe_warning({uid, "another", now, now});
  run();
  EXPECT_EQ(stops.at(0).stop.reason, "another");
}

TEST_F(Stopping, CancelLetsARunningChildEndButNotRetry) {
  submit("a", "arrayProperties: {size: 3}, retryStrategy: {attempts: 2}");
  start("a:0");
  start("a:1");
  edit("a", "cancel: {reason: enough}");
  EXPECT_THAT(live(), ElementsAre("a:0", "a:1"));
  end("a:0");
  end("a:1", 1);
  EXPECT_EQ(field("a", "failedIndexes"), "1-2");
  EXPECT_EQ(field("a", "statusReason"), "enough");
}

TEST_F(Stopping, TerminateByIndexReachesWaitingAndRunningChildren) {
  submit("a", "arrayProperties: {size: 4, parallelism: 2}");
  start("a:0");
  start("a:1");
  edit("a", "terminate: {reason: no, indexes: '3, 1'}");
  ASSERT_EQ(stops.size(), 1);
  for (const char* child : {"a:1", "a:0", "a:2"}) end(child);
  EXPECT_EQ(field("a", "failedIndexes"), "1,3");
  EXPECT_EQ(field("a", "statusReason"), "Array Child Job failed");
}

TEST_F(Stopping, ARetryWaitsUntilTheWholePodHasEnded) {
  submit("a", "retryStrategy: {attempts: 2}");
  start("a:0");
  report("a:0", [](PodState& pod) { pod.exit = Exit{.code = 1}; });
  EXPECT_EQ(stops.at(0).stop.cause, Stop::Cause::Cleanup);
  restart();
  EXPECT_EQ(launches.size(), 1);
  end("a:0", 1);
  EXPECT_EQ(launches.size(), 2);
}

}  // namespace
}  // namespace batchjob::test
