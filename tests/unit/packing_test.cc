// The planner's rules for packs.
#include "unit/world.h"

namespace batchjob::test {
namespace {

using End = PackReport::End;
using Row = PackReport::Row;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

Row exits(size_t count, int code = 0) { return {count, {End::Exited, code}}; }

class Packs : public World {
 protected:
  static std::string array(int size, int per_pod, const std::string& more = "") {
    return fmt::format("arrayProperties: {{size: {}, packing: {{childrenPerPod: {}}}, {}}}, ", size, per_pod, more);
  }

  /// The runner ends and leaves this report. `change` has the pod show more than an exit with 0.
  void finish(
      const std::string& pack, const std::optional<std::vector<Row>>& rows,
      const std::function<void(ObservedPod&)>& change = [](ObservedPod&) {}) {
    start(pack);
    report(pack, [&](ObservedPod& pod) {
      pod.terminal = pod.containers_done = true;
      pod.sandbox = Sandbox::Unreported;
      pod.exit = Exit{.code = 0, .at = now};
      change(pod);
      if (!rows) return;
      PackReport written(std::chrono::floor<std::chrono::seconds>(now));
      for (const auto& [count, result] : *rows) {
        for (size_t i = 0; i < count; ++i) written.add(result, kMaxReportBytes);
      }
      pod.report = std::make_shared<const PackReport>(written);
    });
  }

  static void evict(ObservedPod& pod) { pod.stop = Stop{.cause = {Cause::Kind::Disruption, "Evicted"}}; }

  [[nodiscard]] std::vector<unsigned> attempts_used(const std::string& job) const {
    const Checkpoint stored = checkpoint(job);
    std::vector<unsigned> used(stored.children.size());
    for (Index index = 0; index < used.size(); ++index) used[index] = stored.children[index].attempts;
    return used;
  }

  [[nodiscard]] std::string reason_of(const std::string& job, Index index) const {
    return client::to_text(children(job).at(index, {}, nullptr).end);
  }
};

TEST_F(Packs, WithNoLimitAreAsFewAsCanBeAndOfEvenSize) {
  submit("a", array(21, 10));
  EXPECT_THAT(live(), ElementsAre("a:0-6", "a:14-20", "a:7-13"));
}

TEST_F(Packs, HoldNoMoreThanFitsInTheirTimeOnceThatIsKnown) {
  submit("a", array(28, 1000));
  finish("a:0-27", {{{7, {End::Exited, 0, 9s}}}});
  EXPECT_THAT(live(), ElementsAre("a:14-20", "a:21-27", "a:7-13"));
}

TEST_F(Packs, AreNotMadeTinyByAStragglerOrByAnEarlierRun) {
  submit("a", array(20, 1000));
  finish("a:0-19", {{exits(9, 1), {1, {End::Exited, 1, 1h}}}});
  EXPECT_THAT(live(), ElementsAre("a:10-19"));
  finish("a:10-19", {{{10, {End::Exited, 1, 30s}}}});
  edit("a", "rerun: 1");
  EXPECT_THAT(live(), ElementsAre("a:0-19"));
}

TEST_F(Packs, AreSpreadOverTheParallelism) {
  submit("a", array(20, 1000, "parallelism: 4"));
  EXPECT_THAT(live(), ElementsAre("a:0-4", "a:10-14", "a:15-19", "a:5-9"));
}

TEST_F(Packs, AreSpreadOverAQueuesVcpus) {
  environment("env", "computeResources: {maxvCpus: 2}");
  queue("q", "computeEnvironmentOrder: [{computeEnvironment: env}]");
  submit("a", array(10, 1000) + "jobQueue: q");
  EXPECT_THAT(live(), ElementsAre("a:0-4", "a:5-9"));
}

TEST_F(Packs, TheFirstPodToComeFreeDoesNotTakeAllThatIsLeft) {
  submit("a", array(28, 10, "parallelism: 2"));
  start("a:10-19");
  finish("a:0-9", {{exits(10)}});
  finish("a:10-19", {{exits(10)}});
  EXPECT_THAT(live(), ElementsAre("a:20-23", "a:24-27"));
}

TEST_F(Packs, WhatOthersAreAboutToGiveBackCountsInTheShare) {
  submit("a", array(20, 1000, "parallelism: 2"));
  start("a:0-9");
  start("a:10-19");
  pass(60s);
  const Row six_of_ten_seconds{6, {End::Exited, 0, 10s}};
  finish("a:0-9", {{six_of_ten_seconds}});
  finish("a:10-19", {{six_of_ten_seconds}});
  EXPECT_THAT(live(), ElementsAre("a:16-19", "a:6-9"));
}

TEST_F(Packs, NToNGoesChildByChildInBothDirections) {
  submit("a", "arrayProperties: {size: 3}");
  submit("b", array(3, 10) + "dependsOn: [{jobId: a, type: N_TO_N}]");
  submit("c", "arrayProperties: {size: 3}, dependsOn: [{jobId: b, type: N_TO_N}]");
  end("a:1");
  EXPECT_THAT(live(), ElementsAre("a:0", "a:2", "b:1"));
  finish("b:1", {{exits(1)}});
  EXPECT_THAT(live(), ElementsAre("a:0", "a:2", "c:1"));
}

TEST_F(Packs, EachChildHasItsOwnResultRetryAndRecord) {
  submit("a", array(5, 5) + "retryStrategy: {attempts: 2, evaluateOnExit: [{onExitCode: 7, action: EXIT}]}");
  finish("a:0-4", {{exits(1), {1, {End::Exited, 7, 3s, "no input"}}, exits(1, 1), {1, {End::TimedOut, 0}}}});
  EXPECT_THAT(live(), ElementsAre("a:2,4"));
  EXPECT_THAT(attempts_used("a"), ElementsAre(1, 1, 1, 1, 0));
  EXPECT_THAT(launches.back().pack->children, ElementsAre(Pack::Child{2, 1, 2}, Pack::Child{4, 1, 1}));
  EXPECT_EQ(launches.front().first_attempts(), 5);
  EXPECT_EQ(field("a", "failedIndexes"), "1,3");

  const client::Attempt second = children("a").records_of(1).at(0);
  EXPECT_EQ(second.result.exit.log, "no input");
  EXPECT_EQ(duration_of(second), 3s);
  EXPECT_EQ(children("a").pod_of(second), name_stem(id("a")) + "-pack-0");
  EXPECT_THAT(children("a").records_of(4), IsEmpty());
}

TEST_F(Packs, AnEvictionCostsOnlyTheRunningChildAnAttempt) {
  submit("a", array(4, 4) + "retryStrategy: {attempts: 2}");
  finish("a:0-3", {{exits(1), {1, {End::Interrupted, 0}}}}, evict);
  EXPECT_EQ(field("a", "succeededIndexes"), "0");
  EXPECT_THAT(attempts_used("a"), ElementsAre(1, 1, 0, 0));
  EXPECT_THAT(live(), ElementsAre("a:1-3"));
}

TEST_F(Packs, AKillOfTheWholeContainerForMemoryFailsOnlyTheRunningChild) {
  submit("a", array(3, 3));
  finish("a:0-2", {{exits(1), {1, {End::Running}}}},
         [&](ObservedPod& pod) { pod.exit = Exit{137, Cause{Cause::Kind::OutOfMemory}, "the report", now}; });
  EXPECT_EQ(field("a", "failedIndexes"), "1");
  EXPECT_EQ(reason_of("a", 1), to_text(Cause{Cause::Kind::OutOfMemory}));
  EXPECT_EQ(children("a").records_of(1).at(0).result.exit.log, "");
  EXPECT_THAT(live(), ElementsAre("a:2"));
}

TEST_F(Packs, WithNoSoundReportEachChildUsesAnAttemptAndNoneSucceeds) {
  submit("a", array(3, 3));
  finish("a:0-2", std::nullopt);
  EXPECT_EQ(field("a", "failedIndexes"), "0-2");
  EXPECT_EQ(reason_of("a", 2), to_text(Cause{Cause::Kind::NoReport}));
}

TEST_F(Packs, ALostSequenceIsRunAgainInOrder) {
  submit("a", array(3, 3) + "dependsOn: [{type: SEQUENTIAL}], retryStrategy: {attempts: 2}");
  finish("a:0-2", std::nullopt, evict);
  EXPECT_THAT(attempts_used("a"), ElementsAre(1, 1, 1));
  EXPECT_THAT(live(), ElementsAre("a:0-2"));
  finish("a:0-2", {{exits(1, 1)}});
  EXPECT_EQ(reason_of("a", 1), to_text(Cause{Cause::Kind::DependencyFailed}));
  EXPECT_THAT(live(), IsEmpty());
}

TEST_F(Packs, ASequenceGoesOnAsItsRuleSays) {
  submit("succeeded", array(3, 3) + "dependsOn: [{type: SEQUENTIAL}]");
  submit("finished", array(3, 3) + "dependsOn: [{type: SEQUENTIAL, condition: FINISHED}]");
  submit("retried", array(3, 3) + "dependsOn: [{type: SEQUENTIAL, condition: FINISHED}], retryStrategy: {attempts: 2}");
  submit("failed", array(3, 3) + "dependsOn: [{type: SEQUENTIAL, condition: FAILED}]");
  EXPECT_THAT(live(), ElementsAre("failed:0", "finished:0-2", "retried:0-2", "succeeded:0-2"));
  EXPECT_EQ(launches.at(0).pack->after_failure, Pack::AfterFailure::Stop);
  EXPECT_EQ(launches.at(1).pack->after_failure, Pack::AfterFailure::GoOn);
  EXPECT_EQ(launches.at(2).pack->after_failure, Pack::AfterFailure::Stop);
}

TEST_F(Packs, AnImageThatCannotBePulledFailsEachChild) {
  submit("a", array(3, 3));
  report("a:0-2", [](ObservedPod& pod) {
    pod.node = "node";
    pod.any_started = true;  // an init container has
    pod.obstacle = {Obstacle::Kind::Hopeless, {Cause::Kind::CannotPull, "InvalidImageName"}};
  });
  report("a:0-2", [](ObservedPod& pod) { pod.terminal = true; });
  EXPECT_EQ(field("a", "failedIndexes"), "0-2");
  EXPECT_EQ(reason_of("a", 2), "CannotPullContainerError: InvalidImageName");
}

TEST_F(Packs, AnInitContainerThatFailsCostsOneChildAnAttempt) {
  submit("a", array(3, 3));
  report("a:0-2", [&](ObservedPod& pod) {
    pod.node = "node";
    pod.any_started = pod.terminal = true;
    pod.exit = Exit{.code = 1, .at = now};
  });
  EXPECT_EQ(field("a", "failedIndexes"), "0");
  EXPECT_THAT(live(), ElementsAre("a:1-2"));
}

TEST_F(Packs, OneThatIsLostAndOutlastsTheTimeoutIsRetried) {
  submit("a", array(3, 3) + "timeout: {attemptDurationSeconds: 60}, retryStrategy: {attempts: 2}");
  start("a:0-2");
  pass(3min);
  ASSERT_THAT(stops, SizeIs(1));
  report("a:0-2", [](ObservedPod& pod) { pod.terminal = true; });
  EXPECT_THAT(attempts_used("a"), ElementsAre(1, 1, 1));
  EXPECT_THAT(live(), ElementsAre("a:0-2"));
}

TEST_F(Packs, AnOrderForSomeChildrenReachesThemByANote) {
  submit("a", array(5, 5));
  start("a:0-4");
  edit("a", "terminate: {reason: hangs, indexes: 1}, cancel: {reason: unneeded, indexes: 3}");
  pass(1min);
  EXPECT_THAT(end_notes, ElementsAre("stop: 1"));
  EXPECT_THAT(stops, IsEmpty());
  finish("a:0-4", {{exits(1), {1, {End::Terminated, 0}}}});
  EXPECT_EQ(reason_of("a", 1), "hangs");
  EXPECT_EQ(reason_of("a", 3), "unneeded");
  EXPECT_THAT(live(), ElementsAre("a:2,4"));
}

TEST_F(Packs, IfTheNoteNeverShowsThePodIsStoppedAndNoOtherChildPays) {
  notes_stick = false;
  submit("a", array(3, 3));
  start("a:0-2");
  edit("a", "terminate: {reason: hangs, indexes: 2}");
  EXPECT_THAT(stops, IsEmpty());
  pass(10s);
  ASSERT_THAT(stops, SizeIs(1));
  finish("a:0-2", {{{1, {End::Interrupted, 143}}}});
  EXPECT_EQ(field("a", "failedIndexes"), "2");
  EXPECT_THAT(attempts_used("a"), ElementsAre(0, 0, 0));
  EXPECT_THAT(live(), ElementsAre("a:0-1"));
}

TEST_F(Packs, ARerunEndsThemAndReachesTheFailuresThatTheyHold) {
  submit("a", array(3, 3));
  start("a:0-2");
  edit("a", "rerun: 1, arrayProperties: {packing: null}");
  EXPECT_THAT(end_notes, ElementsAre("stop:"));
  finish("a:0-2", {{exits(1), exits(1, 1)}});
  EXPECT_THAT(live(), ElementsAre("a:1", "a:2"));
}

TEST_F(Packs, ACreateThatMeetsAnEarlierPackAdoptsItsChildren) {
  holder_of_name = ObservedPod{.pack = std::make_shared<const Pack>(Pack{.children = {{1}, {2}, {3}}})};
  submit("a", array(4, 2));
  EXPECT_THAT(live(), ElementsAre("a:0", "a:1-3"));
}

TEST_F(Packs, ARestartTakesUpLivePacksAndUsesNoNumberAgain) {
  submit("a", array(8, 2, "parallelism: 2"));
  finish("a:2-3", {{exits(2)}});
  restart();
  EXPECT_THAT(live(), ElementsAre("a:0-1", "a:4-5"));
  finish("a:4-5", {{exits(2)}});
  EXPECT_EQ(launches.back().pod, PodId::of_pack(3));
}

}  // namespace
}  // namespace batchjob::test
