#include "plan/attempt_result.h"
#include "model/indexed_job.h"
#include "model/make_pod.h"
#include "model/read_pod.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

using Kind = plan::AttemptResult::Kind;

PodState pod_with(const std::string& change) {
  const JobId job{"ns", "a", "uid"};
  const Json indexed_job = make_indexed_job(job, 0, {}, yaml("{spec: {containers: [{name: main}]}}"));
  Json pod = make_pod({.job = job, .pod = {}}, "job", at(indexed_job, "spec", "template"), {});
  pod.merge_patch(yaml("{" + change + "}"));
  return read_pod(pod).value().state;
}

std::optional<Kind> kind_of(const std::string& change) {
  const PodState pod = pod_with(change);
  const auto result = plan::judge(pod, pod.terminal);
  return result ? std::optional(result->kind) : std::nullopt;
}

const std::string kExitZero = R"(containerStatuses: [{name: main, state: {terminated:
    {exitCode: 0, startedAt: '2030-01-01T00:00:00Z', finishedAt: '2030-01-01T00:01:00Z'}}}])";

std::string deleted_at(const std::string& time) {
  return "metadata: {deletionGracePeriodSeconds: 60, deletionTimestamp: '2030-01-01T00:" + time + "Z'}, status: {" +
         kExitZero + "}";
}

TEST(AttemptResult, TheJobsOwnContainersDecideBeforeThePhaseDoes) {
  EXPECT_EQ(
      kind_of("spec: {containers: [{name: injected}, {name: main}]}, status: {phase: Running, " + kExitZero + "}"),
      Kind::Succeeded);
  EXPECT_EQ(
      kind_of(R"(spec: {containers: [{name: injected}, {name: main}]}, status: {phase: Running, containerStatuses: [
      {name: injected, state: {terminated: {exitCode: 1}}}, {name: main, state: {running: {}}}]})"),
      std::nullopt);
}

TEST(AttemptResult, ExitZeroCountsOnlyIfItCameWellBeforeAnyStop) {
  EXPECT_EQ(kind_of(deleted_at("02:06")), Kind::Succeeded);
  EXPECT_EQ(kind_of(deleted_at("02:05")), Kind::Disrupted);
  EXPECT_EQ(kind_of(deleted_at("01:30")), Kind::Disrupted);
  EXPECT_EQ(kind_of("status: {phase: Failed, reason: Evicted, " + kExitZero + "}"), Kind::Disrupted);
  EXPECT_EQ(
      kind_of("spec: {activeDeadlineSeconds: 59}, status: {startTime: '2030-01-01T00:00:00Z', " + kExitZero + "}"),
      Kind::Stopped);
}

TEST(AttemptResult, ExitZeroCountsIfItWasSeenBeforeAnyStop) {
  PodState pod = pod_with("status: {" + kExitZero + "}");
  plan::update(pod, pod_with(deleted_at("02:00")));
  EXPECT_EQ(plan::judge(pod, true).value().kind, Kind::Succeeded);
}

TEST(AttemptResult, ADisruptionUsesAnAttemptOnlyIfAContainerStarted) {
  const std::string preempted = "conditions: [{type: DisruptionTarget, status: 'True', reason: PreemptionByScheduler}]";
  EXPECT_EQ(kind_of("status: {phase: Failed, reason: OutOfcpu}"), Kind::NeverStarted);
  EXPECT_EQ(kind_of(R"(status: {phase: Failed, reason: Evicted, containerStatuses: [{name: main,
      state: {terminated: {exitCode: 137}}, lastState: {terminated: {exitCode: 137}}}]})"),
            Kind::Disrupted);
  EXPECT_EQ(kind_of("status: {phase: Failed, " + preempted +
                    ", containerStatuses: [{name: main, state: {terminated: {exitCode: 137}}}]}"),
            Kind::NeverStarted);
  EXPECT_EQ(kind_of("status: {phase: Failed, " + preempted + ", " + kExitZero + "}"), Kind::Disrupted);
}

TEST(AttemptResult, APullInProgressIsNoError) {
  const auto waiting = [](const std::string& reason) {
    return pod_with(
        "spec: {nodeName: n}, status: {containerStatuses: [{name: main, state: {waiting: {reason: " + reason + "}}}]}");
  };
  EXPECT_EQ(waiting("ContainerCreating").obstacle, "");
  EXPECT_EQ(waiting("ImagePullBackOff").obstacle, "CannotPullContainerError: ImagePullBackOff");
  EXPECT_EQ(waiting("CreateContainerConfigError").obstacle, "CannotStartContainerError: CreateContainerConfigError");
  EXPECT_TRUE(waiting("ErrImageNeverPull").hopeless);
}

}  // namespace
}  // namespace batchjob::test
