#include "client/changes.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

using Stopping = World;
using Event = PodEvent::Kind;

TEST_F(Stopping, ATimeoutCountsFromTheContainersStart) {
  submit("a", "timeout: {attemptDurationSeconds: 10}, retryStrategy: {attempts: 2}");
  pass(1h);
  start("a:0");
  EXPECT_EQ(planner->next_alarm(clocks()), 11s);
  pass(10s);
  EXPECT_THAT(stops, IsEmpty());
  pass(1s);
  restart([&] { end("a:0"); });
  EXPECT_EQ(field("a", "statusReason"), "Job attempt duration exceeded timeout");
  EXPECT_EQ(launches.size(), 1);
}

TEST_F(Stopping, APodThatCannotStartGetsTheStartTimeout) {
  submit("a");
  report("a:0", [](ObservedPod& pod) {
    pod.node = "node";
    pod.obstacle = {Obstacle::Kind::CannotStart, {Cause::Kind::CannotStart, "no"}};
  });
  pass(limits.start_timeout - 1s);
  EXPECT_THAT(stops, IsEmpty());
  pass(1s);
  report("a:0", [](ObservedPod& pod) { pod.terminal = true; });
  EXPECT_EQ(field("a", "statusReason"), "CannotStartContainerError: no");
}

TEST_F(Stopping, APodStuckTerminatingIsLostAfterAStatedTime) {
  submit("a", "retryStrategy: {attempts: 2}");
  start("a:0");
  report("a:0", [&](ObservedPod& pod) {
    pod.deleted = now + 30s;
    pod.stop = Stop{.cause = {Cause::Kind::Disruption, "DeletionByTaintManager"}, .at = now};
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
  EXPECT_EQ(stops.back().by, plan::StopPod::By::Deletion);
  pass(limits.lost_timeout);
  EXPECT_EQ(field("a", "statusReason"), "enough");
}

TEST_F(Stopping, AnEvictionThatOnlyAnEventTellsOfIsNoSuccess) {
  submit("a");
  start("a:0");
  tell("a", {.kind = Event::Evicted, .cause = {Cause::Kind::Disruption, "Evicted: disk"}, .first = now});
  end("a:0");
  EXPECT_EQ(field("a", "statusReason"), "Evicted: disk");
}

TEST_F(Stopping, AnInitContainerThatHangsTimesOut) {
  submit("a", "timeout: {attemptDurationSeconds: 10}");
  report("a:0", [&](ObservedPod& pod) { pod.init_started = now; });
  pass(11s);
  EXPECT_EQ(field("a", "statusReason"), "Job attempt duration exceeded timeout");
}

TEST_F(Stopping, AWarningThatIsNotRepeatedStopsNothing) {
  submit("a");
  report("a:0", [](ObservedPod& pod) { pod.node = "node"; });
  tell("a", {.kind = Event::CannotSetUp,
             .cause = {Cause::Kind::CannotStart, "FailedMount"},
             .first = now,
             .last = now + 10s});
  pass(1h);
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("cannot start: CannotStartContainerError: FailedMount"));
  start("a:0");
  EXPECT_EQ(field("a", "statusReason"), "");
  EXPECT_THAT(stops, IsEmpty());
}

TEST_F(Stopping, WarningsThatDifferCountTogether) {
  submit("a");
  report("a:0", [](ObservedPod& pod) { pod.node = "node"; });
  tell("a", {.kind = Event::CannotSetUp, .cause = {Cause::Kind::CannotStart, "one"}, .first = now, .last = now});
  pass(limits.start_timeout);
  tell("a", {.kind = Event::CannotSetUp, .cause = {Cause::Kind::CannotStart, "another"}, .first = now, .last = now});
  EXPECT_EQ(stops.at(0).stop.cause.detail, "another");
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
  report("a:0", [](ObservedPod& pod) { pod.exit = Exit{.code = 1}; });
  EXPECT_EQ(stops.at(0).stop.kind, Stop::Kind::Cleanup);
  restart();
  EXPECT_EQ(launches.size(), 1);
  end("a:0", 1);
  EXPECT_EQ(launches.size(), 2);
}

TEST_F(Stopping, AnEventFromAnotherNamespaceIsNotAboutOurPod) {
  submit("a");
  start("a:0");
  tell("a", {.kind = Event::Evicted, .ns = "other", .cause = {Cause::Kind::Disruption, "Evicted: disk"}, .first = now});
  end("a:0");
  EXPECT_EQ(field("a", "phase"), "SUCCEEDED");
}

class ExitWithTheSandboxDown : public World {
 protected:
  ExitWithTheSandboxDown() {
    submit("a");
    start("a:0");
    report("a:0", [&](ObservedPod& pod) {
      pod.sandbox = Sandbox::Down;
      pod.terminal = true;
      pod.exit = Exit{.code = 0, .at = now};
    });
  }
};

TEST_F(ExitWithTheSandboxDown, CountsAfterAShortGrace) {
  EXPECT_EQ(field("a", "phase"), "RUNNING");
  pass(2s);
  EXPECT_EQ(field("a", "phase"), "SUCCEEDED");
}

TEST_F(ExitWithTheSandboxDown, DoesNotCountIfAnEvictionsEventFollows) {
  pass(1s);
  tell("a", {.kind = Event::Evicted, .cause = {Cause::Kind::Disruption, "Evicted: disk"}, .first = now - 2s});
  EXPECT_EQ(field("a", "statusReason"), "Evicted: disk");
}

TEST_F(ExitWithTheSandboxDown, WaitsForEventsThatAreBehindButNotForEver) {
  observe(plan::PodEventsCurrent{false});
  pass(30s);
  EXPECT_EQ(field("a", "phase"), "RUNNING");
  pass(30s);
  EXPECT_EQ(field("a", "phase"), "SUCCEEDED");
}

class FailedPull : public World {
 protected:
  FailedPull() {
    submit("a");
    show(Obstacle::Kind::PullFailed);
    pass(1s);
    show(Obstacle::Kind::PullBackOff);
    pass(limits.start_timeout);
  }
  void show(Obstacle::Kind kind) {
    report("a:0", [&](ObservedPod& pod) {
      pod.node = "node";
      pod.obstacle = {kind, {Cause::Kind::CannotPull}};
    });
  }
};

TEST_F(FailedPull, IsNoReasonToStopTheNextOneHoweverLongItTakes) {
  pass(1h);
  start("a:0");
  EXPECT_THAT(stops, IsEmpty());
}

TEST_F(FailedPull, StopsThePodIfItsStatusShowsAnotherAfterTheStartTimeout) {
  show(Obstacle::Kind::PullFailed);
  EXPECT_EQ(stops.at(0).stop.kind, Stop::Kind::CannotStart);
}

TEST_F(FailedPull, StopsThePodIfItsEventIsRepeatedForThatLong) {
  tell("a", {.kind = Event::ContainerFailed, .first = now - limits.start_timeout, .last = now});
  EXPECT_EQ(stops.at(0).stop.cause.kind, Cause::Kind::CannotPull);
}

TEST_F(Stopping, AVolumeThatCannotBeAttachedNeedsSayingOnlyOnce) {
  for (const char* job : {"stuck", "attached"}) {
    submit(job);
    report(std::string(job) + ":0", [](ObservedPod& pod) { pod.node = "node"; });
    tell(job, {.kind = Event::CannotAttach,
               .cause = {Cause::Kind::CannotStart, "Multi-Attach"},
               .first = now,
               .last = now,
               .volume = "v"});
  }
  tell("stuck", {.kind = Event::Attached, .first = now, .last = now, .volume = "another"});
  tell("attached", {.kind = Event::Attached, .first = now, .last = now, .volume = "v"});
  pass(limits.start_timeout);
  ASSERT_EQ(stops.size(), 1);
  EXPECT_EQ(stops[0].pod.job.name, "stuck");
  EXPECT_EQ(stops[0].by, plan::StopPod::By::Deletion);
}

TEST_F(Stopping, AStopWhoseNoteIsErasedKeepsItsCause) {
  notes_stick = false;
  submit("a", "retryStrategy: {attempts: 2}");
  start("a:0");
  edit("a", "terminate: {reason: enough}");
  end("a:0");
  EXPECT_EQ(at(status("a"), "failures").at(0)["reason"], "enough");
}

TEST_F(Stopping, ADeletionAfterTheTimeoutIsThatTimeoutThoughNobodyRemembersIt) {
  submit("a", "retryStrategy: {attempts: 2}, timeout: {attemptDurationSeconds: 10}");
  start("a:0");
  restart([&] {
    pass(11s);
    report("a:0",
           [&](ObservedPod& pod) { pod.stop = Stop{Stop::Kind::Deletion, {Cause::Kind::Disruption, "deleted"}, now}; });
    end("a:0");
  });
  EXPECT_EQ(field("a", "statusReason"), "Job attempt duration exceeded timeout");
}

TEST_F(Stopping, EachOrderKeepsItsOwnReason) {
  submit("a", "arrayProperties: {size: 4}, suspend: true");
  Json object = {{"spec", {{"arrayProperties", {{"size", 4}}}}}};
  for (const auto& [reason, indexes] : {std::pair("first", "0"), {"second", "0-1"}, {"second", "2"}, {"rest", ""}}) {
    const auto children = *indexes == '\0' ? std::nullopt : IndexSet::parse(indexes);
    object.merge_patch(client::stop_patch(object, "cancel", reason, children));
  }
  edit("a", "cancel: " + at(object, "spec", "cancel").dump());
  EXPECT_EQ(at(status("a"), "failures"), yaml(R"([{reason: first, indexes: '0', count: 1},
      {reason: second, indexes: 1-2, count: 2}, {reason: rest, indexes: '3', count: 1}])"));
}

}  // namespace
}  // namespace batchjob::test
