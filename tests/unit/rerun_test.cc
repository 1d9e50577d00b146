#include "unit/world.h"

namespace batchjob::test {
namespace {

using Reruns = World;

TEST_F(Reruns, RunOnlyTheFailedChildrenAndReviveThePipeline) {
  submit("a", "arrayProperties: {size: 2}");
  submit("b", "arrayProperties: {size: 2}, dependsOn: [{jobId: a, type: N_TO_N}]");
  submit("c", "dependsOn: [{jobId: b}]");
  submit("handler", "dependsOn: [{jobId: a, condition: FAILED}]");
  end("a:0");
  end("a:1", 1);
  end("b:0");
  end("handler:0");
  restart([&] { edit("a", "rerun: 1"); });
  EXPECT_THAT(live(), ElementsAre("a:1"));
  EXPECT_EQ(launches.back().attempt, 1);
  EXPECT_EQ(launches.back().pod.attempt().ordinal, 1);
  EXPECT_EQ(field("c", "phase"), "PENDING");
  EXPECT_EQ(at(status("c"), "run"), 1);
  EXPECT_FALSE(announced("c"));
  for (const char* child : {"a:1", "b:1", "c:0"}) end(child);
  EXPECT_THAT(live(), IsEmpty());
  EXPECT_EQ(field("c", "phase"), "SUCCEEDED");
}

TEST_F(Reruns, AChildComesBackOnlyWhenNoEntryIsFailed) {
  submit("a");
  submit("b");
  submit("c", "dependsOn: [{jobId: a}, {jobId: b}]");
  end("a:0", 1);
  end("b:0", 1);
  edit("a", "rerun: 1");
  edit("c", "rerun: 1");
  EXPECT_EQ(field("c", "phase"), "FAILED");
  edit("b", "rerun: 1");
  EXPECT_EQ(field("c", "phase"), "PENDING");
}

TEST_F(Reruns, ReplaceAPodThatCannotBeScheduled) {
  submit("a", "arrayProperties: {size: 2}");
  start("a:0");
  report("a:1", [](ObservedPod& pod) {
    pod.obstacle = {Obstacle::Kind::NoNode, {Cause::Kind::Unschedulable, "Insufficient nvidia.com/gpu"}};
  });
  edit("a", "rerun: 1");
  pass(1s);
  EXPECT_EQ(stops.size(), 1);
  EXPECT_EQ(launches.back().run, 1);
  EXPECT_EQ(launches.back().attempt, 1);
}

TEST_F(Reruns, ReachChildrenWhosePodsAreStillStopping) {
  submit("a", "arrayProperties: {size: 2}");
  start("a:0");
  start("a:1");
  edit("a", "terminate: {reason: wrong input}");
  edit("a", "terminate: null, rerun: 1");
  end("a:0");
  restart([&] { end("a:1", 143); });
  EXPECT_THAT(live(), ElementsAre("a:0", "a:1"));
  EXPECT_EQ(launches.back().attempt, 1);
  EXPECT_FALSE(status("a").contains("failures"));
}

TEST_F(Reruns, AreNotUsedUpByAPodThatHadEndedUnseen) {
  submit("a", "suspend: true");
  edit("a", "cancel: {reason: wrong input}");
  holder_of_name = {.run = 0, .terminal = true, .any_started = true, .exit = Exit{.code = 1}};
  edit("a", "cancel: null, suspend: false, rerun: 1");
  EXPECT_THAT(live(), ElementsAre("a:0"));
  EXPECT_EQ(launches.back().pod.attempt().ordinal, 1);
  EXPECT_EQ(launches.back().attempt, 1);
}

TEST_F(Reruns, AreNotUsedUpByAPodThatHadEndedUnseenThoughARestartComesBetween) {
  submit("a", "suspend: true");
  edit("a", "cancel: {reason: wrong input}");
  holder_of_name = {.run = 0, .terminal = true, .any_started = true, .exit = Exit{.code = 1, .at = now}};
  pass(1min);
  edit("a", "cancel: null, rerun: 1");
  restart();
  edit("a", "suspend: false");
  EXPECT_THAT(live(), ElementsAre("a:0"));
  EXPECT_EQ(launches.back().pod.attempt().ordinal, 1);
}

TEST_F(Reruns, DoNotUndoAnOrderThatCameAfterThem) {
  submit("a");
  start("a:0");
  edit("a", "rerun: 1");
  edit("a", "terminate: {reason: enough}");
  edit("a", "terminate: null");
  end("a:0");
  EXPECT_EQ(field("a", "statusReason"), "enough");
}

TEST_F(Reruns, AValueThatWasUsedDoesNothing) {
  submit("a", "rerun: 2");
  end("a:0", 1);
  edit("a", "rerun: 1");
  edit("a", "rerun: 2");
  EXPECT_EQ(launches.size(), 1);
}

TEST_F(Reruns, ReviveTheRestOfASequence) {
  submit("a", "arrayProperties: {size: 3}, dependsOn: [{type: SEQUENTIAL}]");
  end("a:0", 1);
  edit("a", "rerun: 1");
  EXPECT_EQ(at(status("a"), "run"), 1);
  EXPECT_EQ(at(status("a"), "statusSummary", "PENDING"), 2);
  EXPECT_FALSE(status("a").contains("failures"));
}

TEST_F(Reruns, BindAgainAPrerequisiteThatIsGone) {
  submit("a");
  submit("b", "dependsOn: [{jobId: a}]");
  end("a:0", 1);
  remove("a");
  submit("a");
  EXPECT_EQ(field("b", "phase"), "FAILED");
  edit("b", "rerun: 1");
  end("a:0");
  EXPECT_THAT(live(), ElementsAre("b:0"));
}

TEST_F(Reruns, DoNotWaitForAPrerequisiteThatSucceededAndWasTidiedAway) {
  submit("a");
  submit("b", "dependsOn: [{jobId: a}]");
  end("a:0");
  end("b:0", 1);
  remove("a");
  edit("b", "rerun: 1");
  EXPECT_THAT(live(), ElementsAre("b:0"));
}

}  // namespace
}  // namespace batchjob::test
