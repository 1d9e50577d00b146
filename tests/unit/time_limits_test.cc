#include "model/ignored_fields.h"
#include "model/read_pod.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

class TimeLimits : public World {
 protected:
  TimeLimits() {
    environment("env", "computeResources: {maxvCpus: 2}");
    queue("q", R"(computeEnvironmentOrder: [{computeEnvironment: env}], jobStateTimeLimitActions: [
      {reason: 'MISCONFIGURATION:COMPUTE_ENVIRONMENT_MAX_RESOURCE', state: RUNNABLE, maxTimeSeconds: 600, action: CANCEL},
      {reason: 'CAPACITY:INSUFFICIENT_INSTANCE_CAPACITY', state: RUNNABLE, maxTimeSeconds: 900, action: CANCEL}])");
  }
  void find_no_node(const std::string& child) {
    report(child, [](ObservedPod& pod) { pod.obstacle = {Obstacle::Kind::NoNode}; });
  }
};

TEST_F(TimeLimits, CancelAJobThatCanNeverFitOnTimeThroughARestart) {
  submit("a", "jobQueue: q", 3000);
  pass(599s);
  restart();
  EXPECT_EQ(field("a", "phase"), "RUNNABLE");
  pass(1s);
  EXPECT_EQ(field("a", "statusReason"),
            "Canceled by JobStateTimeLimit action due to reason: MISCONFIGURATION:COMPUTE_ENVIRONMENT_MAX_RESOURCE");
  environment("env", "computeResources: {maxvCpus: 3}");
  edit("a", "rerun: 1");
  EXPECT_THAT(live(), ElementsAre("a:0"));
}

TEST_F(TimeLimits, CancelAJobThatFindsNoNodeAndSpareOneThatWaitsItsTurn) {
  submit("stuck", "jobQueue: q", 2000);
  submit("behind", "jobQueue: q");
  find_no_node("stuck:0");
  pass(900s);
  EXPECT_THAT(field("stuck", "statusReason"), HasSubstr("due to reason: CAPACITY:"));
  EXPECT_EQ(launches.back().job.name, "behind");
}

TEST_F(TimeLimits, SpareAnArrayWhileAChildRuns) {
  submit("a", "jobQueue: q, arrayProperties: {size: 2}");
  find_no_node("a:1");
  start("a:0");
  pass(1h);
  end("a:0");
  pass(899s);
  EXPECT_THAT(stops, IsEmpty());
}

TEST_F(TimeLimits, SpareAPodThatWaitsInKueue) {
  const Json gated = yaml(R"({metadata: {name: a}, spec: {containers: [{name: main}]},
    status: {conditions: [{type: PodScheduled, status: 'False', reason: SchedulingGated}]}})");
  submit("a", "jobQueue: q");
  report("a:0", [&](ObservedPod& pod) { pod.obstacle = read_pod(gated, {}).obstacle.value(); });
  pass(1h);
  EXPECT_THAT(stops, IsEmpty());
}

class TimeLimitsOfNodes : public TimeLimits {
 protected:
  TimeLimitsOfNodes() {
    submit("a", "jobQueue: q, nodeProperties: {numNodes: 2, mainNode: 0, nodeRangeProperties: [{targetNodes: ':'}]}");
  }
  void fail_to_place() {
    start("a:0");
    find_no_node("a#1");
    pass(limits.start_timeout);
    end("a:0", 143);
  }
};

TEST_F(TimeLimitsOfNodes, GoOnFromTryToTryAndThroughARestart) {
  fail_to_place();
  pass(890s);
  restart();
  fail_to_place();
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("due to reason: CAPACITY:"));
}

TEST_F(TimeLimitsOfNodes, SpareAJobThatWaitsItsTurnAfterATry) {
  submit("b", "jobQueue: q", 2000);
  fail_to_place();
  start("b:0");
  for (int minute = 0; minute < 60; ++minute) pass(1min);
  end("b:0");
  for (const char* pod : {"a:0", "a#1"}) start(pod);
  end("a:0");
  EXPECT_EQ(field("a", "phase"), "SUCCEEDED");
}

TEST(IgnoredFields, IncludeAPolicyThatIsMissingAndALimitThatCannotAct) {
  const Json queue = yaml("{schedulingPolicyArn: p, jobStateTimeLimitActions: [{reason: other, maxTimeSeconds: 600}]}");
  EXPECT_THAT(ignored_queue_fields(queue, {}), ElementsAre("schedulingPolicyArn", "jobStateTimeLimitActions[0]"));
  EXPECT_THAT(ignored_queue_fields(queue, Json::object()), ElementsAre("jobStateTimeLimitActions[0]"));
}

}  // namespace
}  // namespace batchjob::test
