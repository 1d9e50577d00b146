#include "support/scenario.h"

namespace batchjob::test {
namespace {

using Queues = Scenario;

std::string needing(const char* vcpus, int size) {
  return fmt::format(
      "containerProperties: {{image: x, resourceRequirements: [{{type: VCPU, value: {}}}]}}, arrayProperties: {{size: "
      "{}}}, ",
      vcpus, size);
}

TEST_F(Queues, ShareAnEnvironmentByPriorityAndNeverPassItsLimit) {
  script([](const PodLife& pod) { return Fate{.runs_for = (pod.index % 7) * 10ms}; });
  apply("BatchComputeEnvironment", "env", "state: DISABLED, computeResources: {maxvCpus: 8}");
  apply("BatchJobQueue", "low", "priority: 1, computeEnvironmentOrder: [{order: 1, computeEnvironment: env}]");
  apply("BatchJobQueue", "high", "priority: 10, computeEnvironmentOrder: [{order: 1, computeEnvironment: env}]");
  submit("low", needing("0.5", 60) + "jobQueue: low");
  submit("high", needing("3", 20) + "jobQueue: high");
  submit("too-big", needing("9", 1) + "jobQueue: high");
  for (const char* job : {"low", "high"}) await_reason(job, "compute environment env is DISABLED");
  edit("env", "state: ENABLED", "bce");
  await_end("low", "Complete");
  await_end("high", "Complete");
  await_reason("too-big", "needs 9 vCPUs and can never fit in compute environment env, whose maxvCpus is 8");

  const PodHistory pods = history();
  EXPECT_LE(pods.peak_vcpus(), 8);
  EXPECT_GE(pods.peak_vcpus(), 6);
  // The last two are granted their vCPUs before any of the others, though the requests may cross.
  EXPECT_LT(pods.of("high").at(17).created, pods.of("low").front().created);
}

TEST_F(Queues, SharesGetVcpuTimeByWeight) {
  script([](const PodLife&) { return Fate{.runs_for = 150ms, .in_one_write = true}; });
  apply("BatchComputeEnvironment", "env", "computeResources: {maxvCpus: 0}");
  apply("BatchJobQueue", "q",
        R"(computeEnvironmentOrder: [{computeEnvironment: env}], fairsharePolicy: {shareDistribution: [
    {shareIdentifier: slow, weightFactor: 1}, {shareIdentifier: "fast*", weightFactor: 0.25}]})");
  submit("slow", needing("1", 500) + "jobQueue: q, shareIdentifier: slow");
  submit("fast", needing("1", 500) + "jobQueue: q, shareIdentifier: fastTeam");
  for (const char* job : {"slow", "fast"}) await_reason(job, "can never fit");
  edit("env", "computeResources: {maxvCpus: 12}", "bce");
  await_end("fast", "Complete");

  // Every pod is alike, so their number stands for vCPU time.
  const PodHistory pods = history();
  const uint64_t contest_ends = pods.of("fast").back().created;
  const auto slow =
      std::ranges::count_if(pods.of("slow"), [&](const PodLife& pod) { return pod.created < contest_ends; });
  RecordProperty("ratio", fmt::format("{:.2f}", 500.0 / static_cast<double>(slow)));
  EXPECT_NEAR(500.0 / static_cast<double>(slow), 4, 0.4);
  EXPECT_LE(pods.peak_vcpus(), 12);
}

TEST_F(Queues, SpillOverPlacePodsAndShowUsageAcrossARestart) {
  script([](const PodLife&) { return Fate{.held = true}; });
  apply("BatchComputeEnvironment", "first", "computeResources: {maxvCpus: 2}");
  apply("BatchComputeEnvironment", "spot", R"(computeResources: {maxvCpus: 1, type: SPOT}, nodeSelector: {pool: spot},
    tolerations: [{key: spot, operator: Exists}])");
  apply("BatchJobQueue", "q",
        "computeEnvironmentOrder: [{order: 2, computeEnvironment: spot}, {order: 1, computeEnvironment: first}]");
  submit("a", "jobQueue: q, arrayProperties: {size: 5}");
  await("a", "statusSummary: {RUNNING: 3}");
  start_operator();
  submit("b", "jobQueue: q");
  await_reason("b", "Waiting in job queue q for vCPUs of compute environment first (maxvCpus 2) or spot (maxvCpus 1)");
  await("q", "vcpus: 3, pods: 3, waitingJobs: 2", "batchjobqueues");
  await("spot", "vcpus: 1, ignoredFields: [computeResources.type]", "batchcomputeenvironments");
  EXPECT_THAT(kubectl({"get", "bce", "first"}), ::testing::ContainsRegex("first +ENABLED +2 +2 +2"));

  const Json spilled = at(get("pods").at(2), "spec");
  EXPECT_EQ(text(spilled, "nodeSelector", "pool"), "spot");
  EXPECT_TRUE(is_set(element_with(at(spilled, "tolerations"), "key", "spot")));
  EXPECT_EQ(text(element_with(at(at(spilled, "containers")[0], "env"), "name", "AWS_BATCH_CE_NAME"), "value"), "spot");
}

TEST_F(Queues, CancelAJobThatIsBlockedForTooLong) {
  script([](const PodLife&) { return Fate{.unschedulable = true}; });
  apply("BatchJobQueue", "q", R"(jobStateTimeLimitActions: [
    {reason: 'CAPACITY:INSUFFICIENT_INSTANCE_CAPACITY', state: RUNNABLE, maxTimeSeconds: 1, action: CANCEL}])");
  submit("a", "jobQueue: q");
  EXPECT_THAT(text(await_end("a", "Failed"), "statusReason"), HasSubstr("Canceled by JobStateTimeLimit action"));
}

TEST_F(Queues, ADisabledQueueHoldsOnlyNewJobs) {
  apply("BatchJobQueue", "q", "");
  submit("taken", "jobQueue: q, dependsOn: [{jobId: gate}]");
  await("taken", "phase: PENDING");
  edit("q", "state: DISABLED", "bjq");
  submit("new", "jobQueue: q");
  submit("gate");
  await_end("taken", "Complete");
  await("new", "phase: SUBMITTED, statusReason: 'Waiting: job queue q is DISABLED'");
  edit("q", "state: ENABLED", "bjq");
  await_end("new", "Complete");
}

}  // namespace
}  // namespace batchjob::test
