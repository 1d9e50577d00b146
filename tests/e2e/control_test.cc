#include "support/scenario.h"

namespace batchjob::test {
namespace {

using Control = Scenario;

TEST_F(Control, EachChildIsRetriedByItsOwnCountAndRules) {
  script([](const PodLife& pod) {
    return Fate{.exit_code = std::array{0, pod.attempt < 3 ? 10 : 0, 11, 42}.at(pod.index)};
  });
  submit("a", R"(arrayProperties: {size: 4}, retryStrategy: {attempts: "3",
    evaluateOnExit: [{onExitCode: "1*", action: retry}, {onExitCode: 42, action: EXIT}]})");
  await_end("a", "Failed");
  await("a", "succeededIndexes: 0-1, failedIndexes: 2-3");
  EXPECT_THAT(history().indexes_of("a"), ElementsAre(0, 1, 1, 1, 2, 2, 2, 3));
}

TEST_F(Control, CancelSparesWhatRunsAndTerminateDoesNot) {
  script([](const PodLife& pod) { return Fate{.held = true, .unschedulable = pod.index == 2}; });
  submit("a", "arrayProperties: {size: 5, parallelism: 3}, retryStrategy: {attempts: 3}");
  await("a", "statusSummary: {RUNNING: 2}");
  await_reason("a", "Waiting for a node: Unschedulable: 0/3 nodes are available: 3 Insufficient memory.");
  edit("a", "cancel: {reason: not needed}");
  await("a", "failedIndexes: 2-4, statusSummary: {RUNNING: 2}");
  edit("a", "terminate: {reason: stuck, indexes: 1}");
  await("a", "failedIndexes: 1-4, statusSummary: {RUNNING: 1}");
  edit("a", "cancel: null, terminate: null");
  script(succeed);
  EXPECT_EQ(await_end("a", "Failed")["statusReason"], "not needed");
  edit("a", "rerun: 1");
  await_end("a", "Complete");
}

TEST_F(Control, SuspendAndParallelismChangeInMidRun) {
  script(hold);
  submit("a", "arrayProperties: {size: 6, parallelism: 1}");
  await("a",
        "statusSummary: {RUNNING: 1}, statusReason: 'Waiting for a child to end: arrayProperties.parallelism is 1'");
  edit("a", "arrayProperties: {parallelism: 3}");
  await("a", "statusSummary: {RUNNING: 3}");
  EXPECT_TRUE(eventually([&] { return at(get("jobs").at(0), "spec", "parallelism") == 3; }));
  edit("a", "suspend: true");
  await_reason("a", "Suspended");
  script(succeed);
  await("a", "statusSummary: {SUCCEEDED: 3, RUNNABLE: 3}");
  EXPECT_EQ(history().of("a").size(), 3);
  edit("a", "suspend: false");
  await_end("a", "Complete");
  EXPECT_EQ(history().peak_vcpus(), 3);
}

TEST_F(Control, ARerunInMidRunTakesANewRevisionAndLeavesRunningPodsAlone) {
  script(
      [](const PodLife& pod) { return Fate{.exit_code = pod.name.ends_with("-1-0") ? 1 : 0, .held = pod.index == 0}; });
  apply("BatchJobDefinition", "d", "containerProperties: {image: broken}");
  submit("a", "jobDefinition: d, arrayProperties: {size: 3}");
  await("a", "failedIndexes: '1', succeededIndexes: '2'");
  apply("BatchJobDefinition", "d", "revision: 2, containerProperties: {image: mended}");
  edit("a", "rerun: 1");
  await("a", "run: 1, succeededIndexes: 1-2, jobDefinition: 'd:2'");
  script(succeed);
  await_end("a", "Complete");

  const PodLife last = history().of("a").back();
  EXPECT_EQ(last.attempt, 1);
  EXPECT_EQ(at(get("pods", last.name), "spec", "containers")[0]["image"], "mended");
  EXPECT_THAT(history().indexes_of("a"), ElementsAre(0, 1, 1, 2));
  kubectl({"wait", "--for=condition=Failed", "job/" + text(get("jobs").at(0), "metadata", "name")});
  await(text(get("jobs").at(1), "metadata", "name"), "completedIndexes: 0-2", "jobs");
}

TEST_F(Control, TheTtlRemovesJobAndPodsAndOnRequestTheBatchJob) {
  submit("waits", "suspend: true, dependsOn: [{jobId: goes}]");
  submit("stays", "ttlSecondsAfterFinished: 1");
  submit("goes", "ttlSecondsAfterFinished: 0, deleteAfterTTL: true");
  await_end("stays", "Complete");
  await_end("goes", "Complete");
  EXPECT_TRUE(eventually([&] { return get("jobs").size() == 1 && get("pods").empty(); }));
  EXPECT_TRUE(is_set(get("batchjobs", "goes")));
  start_operator();
  edit("waits", "suspend: false");
  EXPECT_TRUE(eventually([&] { return get("batchjobs", "goes").is_null(); }));
  await_end("stays", "Complete");
  EXPECT_EQ(history().of().size(), 3);
}

TEST_F(Control, AnArraySucceedsUnderAQuotaWithOneAttempt) {
  apply("ResourceQuota", "five", "hard: {pods: 5}");
  await("five", "hard: {pods: '5'}", "resourcequotas");
  script(hold);
  submit("a", "arrayProperties: {size: 200}, retryStrategy: {attempts: 1}");
  await_reason("a", "exceeded quota: five");
  script(succeed);
  await_end("a", "Complete");
  EXPECT_EQ(history().of("a").size(), 200);
}

TEST_F(Control, OnlySoManyPodsWaitForANode) {
  start_operator({"--max-pending-pods=4"});
  script([](const PodLife&) { return Fate{.unschedulable = true}; });
  submit("a", "arrayProperties: {size: 12}");
  await_reason("a", "Insufficient memory");
  EXPECT_EQ(history().of("a").size(), 4);
  script(succeed);
  await_end("a", "Complete");
}

}  // namespace
}  // namespace batchjob::test
