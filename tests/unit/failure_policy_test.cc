#include "model/make_pod.h"
#include "model/pod_template.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

const Cause kOutOfMemory{Cause::Kind::OutOfMemory};
const std::string kMoreMemory =
    "retryStrategy: {attempts: 4, evaluateOnExit: [{onReason: 'OutOfMemory*', action: RETRY, memoryFactor: 1.5}]}, ";

using FailurePolicies = World;

TEST_F(FailurePolicies, ToleratedFailuresFailOnlyTheirSuccessorsAndCanBeRerun) {
  submit("a", "arrayProperties: {size: 3, toleratedFailures: '50%'}");
  submit("b", "arrayProperties: {size: 3}, dependsOn: [{jobId: a, type: N_TO_N}]");
  submit("gather", "dependsOn: [{jobId: a}]");
  end("a:0");
  end("a:1", 1);
  end("a:2");
  EXPECT_EQ(field("a", "phase"), "SUCCEEDED");
  EXPECT_EQ(field("a", "statusReason"), "1 of 3 children failed, which toleratedFailures allows");
  EXPECT_THAT(live(), ::testing::UnorderedElementsAre("b:0", "b:2", "gather:0"));
  edit("a", "rerun: 1");
  end("a:1");
  EXPECT_THAT(live(), Contains("b:1"));
}

TEST_F(FailurePolicies, NeitherOneFailureMoreNorAnEndOfTheWholeJobIsTolerated) {
  submit("a", "arrayProperties: {size: 3, toleratedFailures: '66%'}");
  submit("b", "arrayProperties: {size: 2, toleratedFailures: 2}");
  submit("c", "arrayProperties: {size: 2, toleratedFailures: '100%'}, dependsOn: [{jobId: a}]");
  for (const char* child : {"a:0", "b:0"}) end(child);
  for (const char* child : {"a:1", "a:2"}) end(child, 1);
  edit("b", "cancel: {reason: enough}");
  for (const char* job : {"a", "b", "c"}) EXPECT_EQ(field(job, "phase"), "FAILED") << job;
}

TEST_F(FailurePolicies, AnEarlyStopCancelsTheRestAndARerunLiftsIt) {
  submit("a", "arrayProperties: {size: 9, parallelism: 2, stopAfterFailures: 2}, cancel: {reason: r, indexes: '7-8'}");
  end("a:0", 1);
  start("a:2");
  restart([&] { end("a:1", 1); });
  EXPECT_THAT(live(), ElementsAre("a:2")) << "one that is running goes on";
  end("a:2");
  EXPECT_EQ(field("a", "statusReason"), "Cancelled by stopAfterFailures, since 2 children failed");
  EXPECT_EQ(field("a", "failedIndexes"), "0-1,3-8");
  edit("a", "rerun: 1");
  EXPECT_THAT(live(), ElementsAre("a:0", "a:1"));
}

TEST_F(FailurePolicies, ABackoffDoublesHoldsNoPodAndSurvivesARestart) {
  submit("a", "arrayProperties: {size: 2, parallelism: 1}, retryStrategy: {attempts: 3, backoffSeconds: 10}");
  end("a:0", 1);
  end("a:1");
  EXPECT_EQ(field("a", "waitingFor"), "Retry");
  pass(9s);
  EXPECT_THAT(live(), IsEmpty());
  pass(1s);
  end("a:0", 1);
  pass(15s);
  restart();
  pass(4s);
  EXPECT_THAT(live(), IsEmpty());
  pass(2s);
  EXPECT_THAT(live(), ElementsAre("a:0"));
}

TEST_F(FailurePolicies, MemoryGrowsOnlyByTheAttemptsThatMatched) {
  submit("a", kMoreMemory);
  end("a:0", 137, kOutOfMemory);
  end("a:0", 1);
  EXPECT_EQ(launches.back().memory_factor, 1.5);
  restart([&] { end("a:0", 137, kOutOfMemory); });
  const Json pod_template = build_pod_template(yaml("{containerProperties: {memory: 100}}"), {});
  const Json pod = make_pod(launches.back(), "uid", pod_template, {}, "");
  EXPECT_EQ(at(at(pod, "spec", "containers").at(0), "resources"),
            yaml("{requests: {memory: 225Mi}, limits: {memory: 225Mi}}"));
  EXPECT_THAT(error_of([] { build_pod_template(yaml("{" + kMoreMemory + "}"), {}); }),
              HasSubstr("memoryFactor has nothing to multiply"));
}

TEST_F(FailurePolicies, ARefusalOfMoreMemoryHoldsUpNoOtherChild) {
  submit("a", kMoreMemory + "arrayProperties: {size: 2, parallelism: 1}, suspend: false");
  edit("a", "suspend: true");
  end("a:0", 137, kOutOfMemory);
  most_memory_factor = 1;
  edit("a", "suspend: false");
  EXPECT_THAT(live(), ElementsAre("a:1"));
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("memoryFactor asks for: too much"));
}

}  // namespace
}  // namespace batchjob::test
