#include "plan/attempt_result.h"
#include "model/indexed_job.h"
#include "model/make_pod.h"
#include "model/read_pod.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

using Kind = AttemptResult::Kind;

ObservedPod pod_with(const std::string& change) {
  const JobId job{"ns", "a", "uid"};
  const Json indexed_job = make_indexed_job(job, 0, {}, yaml("{spec: {containers: [{name: main}]}}"));
  Json pod = make_pod({.job = job, .pod = {}}, "job", at(indexed_job, "spec", "template"), {}, "");
  pod.merge_patch(yaml("{" + change + "}"));
  return read_pod(pod, identify_pod(pod).value());
}

std::optional<Kind> kind_of(const std::string& change) {
  const ObservedPod pod = pod_with(change);
  const auto result = plan::judge(pod, pod.terminal);
  return result ? std::optional(result->kind) : std::nullopt;
}

const std::string kExitZero = R"(containerStatuses: [{name: main, state: {terminated:
    {exitCode: 0, startedAt: '2030-01-01T00:00:00Z', finishedAt: '2030-01-01T00:01:00Z'}}}])";

std::string sandbox(const std::string& ready) {
  return "conditions: [{type: PodReadyToStartContainers, status: '" + ready + "'}], ";
}

std::string deleted_at(const std::string& time) {
  return "metadata: {deletionGracePeriodSeconds: 60, deletionTimestamp: '2030-01-01T00:" + time +
         "Z'}, status: {phase: Succeeded, " + kExitZero + "}";
}

TEST(AttemptResult, TheJobsOwnContainersDecideBeforeThePhaseDoes) {
  EXPECT_EQ(kind_of("spec: {containers: [{name: injected}, {name: main}]}, status: {phase: Running, " +
                    sandbox("True") + kExitZero + "}"),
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
  ObservedPod pod = pod_with("status: {" + sandbox("True") + kExitZero + "}");
  plan::merge_sighting(pod, pod_with(deleted_at("02:00")));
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
  EXPECT_EQ(waiting("ContainerCreating").obstacle, std::nullopt);
  EXPECT_EQ(to_text(waiting("ImagePullBackOff").obstacle.value().cause), "CannotPullContainerError: ImagePullBackOff");
  EXPECT_EQ(to_text(waiting("CreateContainerConfigError").obstacle.value().cause),
            "CannotStartContainerError: CreateContainerConfigError");
  EXPECT_EQ(waiting("ErrImageNeverPull").obstacle.value().kind, Obstacle::Kind::Hopeless);
}

TEST(AttemptResult, MissingEvidenceIsNeverSuccess) {
  const std::string running = "status: {phase: Running, containerStatuses: [{name: main, state: {running: {}}}]}";
  for (const char* annotations : {"null", "{batchjob.dev/containers: null}", "{batchjob.dev/containers: other}"}) {
    EXPECT_EQ(kind_of(fmt::format("metadata: {{annotations: {}}}, {}", annotations, running)), std::nullopt);
  }
  EXPECT_EQ(kind_of("status: {phase: Failed, containerStatuses: [{name: main, state: {terminated: {}}}]}"),
            Kind::Failed);
}

TEST(AttemptResult, AnExitCountsAtOnceOnlyWithTheSandboxUp) {
  EXPECT_EQ(kind_of("status: {phase: Running, " + sandbox("False") + kExitZero + "}"), std::nullopt);
  EXPECT_EQ(kind_of("status: {phase: Running, " + kExitZero + "}"), std::nullopt);
  EXPECT_EQ(kind_of("status: {phase: Succeeded, " + kExitZero + "}"), Kind::Succeeded);

  ObservedPod pod = pod_with("status: {phase: Running, " + sandbox("False") + kExitZero + "}");
  plan::merge_sighting(
      pod, pod_with("status: {phase: Succeeded, reason: Terminated, " + sandbox("False") + kExitZero + "}"));
  EXPECT_EQ(plan::judge(pod, true).value().kind, Kind::Disrupted);
}

TEST(AttemptResult, AnExitOnANodeThatThenWentSilentIsNotSuccessHoweverLateThePodIsDeleted) {
  for (const char* phase : {"Running", "Failed"}) {
    const ObservedPod pod =
        pod_with(fmt::format("metadata: {{deletionTimestamp: '2030-01-01T01:00:00Z'}}, status: {{phase: {}, {}{}}}",
                             phase, sandbox("False"), kExitZero));
    EXPECT_EQ(plan::judge(pod, true).value().kind, Kind::Disrupted) << phase;
  }
}

TEST(AttemptResult, AContainerThatItsNodeLostIsADisruption) {
  const auto ended = [](const std::string& how) {
    return kind_of("status: {phase: Failed, containerStatuses: [{name: main, restartCount: 1, state: {terminated: {" +
                   how + "}}}]}");
  };
  EXPECT_EQ(ended("exitCode: 255, reason: Unknown"), Kind::Disrupted);
  EXPECT_EQ(ended("exitCode: 137, reason: ContainerStatusUnknown"), Kind::Disrupted);
  EXPECT_EQ(ended("exitCode: 255, reason: Error"), Kind::Failed);
  EXPECT_EQ(
      kind_of(R"(spec: {initContainers: [{name: init}]}, status: {phase: Succeeded, initContainerStatuses: [{name: init,
      state: {terminated: {exitCode: 137, reason: ContainerStatusUnknown}}}], )" +
              kExitZero + "}"),
      Kind::Succeeded)
      << "an init container that was collected after it had succeeded";
}

TEST(AttemptResult, KueuesTerminationTargetIsAPreemption) {
  const ObservedPod pod = pod_with(
      "status: {phase: Succeeded, conditions: [{type: TerminationTarget, status: 'True', "
      "reason: WorkloadEvictedDueToPreempted}], " +
      kExitZero + "}");
  const AttemptResult result = plan::judge(pod, true).value();
  EXPECT_EQ(result.kind, Kind::Disrupted);
  EXPECT_EQ(result.status_reason, (Cause{Cause::Kind::Disruption, "WorkloadEvictedDueToPreempted"}));
}

TEST(AttemptResult, AnExitAfterWhichTheKubeletRestartsTheContainerIsNoResult) {
  const auto after = [](const std::string& policy, const std::string& state) {
    return pod_with("spec: {nodeName: n, containers: [{name: main, " + policy + "}]}, status: {phase: Running, " +
                    sandbox("True") + "containerStatuses: [{name: main, state: {" + state + "}}]}");
  };
  const auto rule = [](const std::string& op) {
    return "restartPolicy: Never, restartPolicyRules: [{action: Restart, exitCodes: {operator: " + op +
           ", values: [42]}}]";
  };
  EXPECT_FALSE(after(rule("In"), "terminated: {exitCode: 42}").exit);
  EXPECT_TRUE(after(rule("In"), "terminated: {exitCode: 1}").exit);
  EXPECT_FALSE(after(rule("NotIn"), "terminated: {exitCode: 1}").exit);
  EXPECT_FALSE(after("restartPolicy: OnFailure", "terminated: {exitCode: 1}").exit);
  EXPECT_TRUE(after("restartPolicy: OnFailure", "terminated: {exitCode: 0}").exit);
  EXPECT_FALSE(after(rule("In"), "waiting: {reason: CrashLoopBackOff}").obstacle);
}

}  // namespace
}  // namespace batchjob::test
