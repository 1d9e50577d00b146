#include "support/scenario.h"

namespace batchjob::test {
namespace {

using Dependencies = Scenario;

TEST_F(Dependencies, OneHeldChildHoldsBackOnlyItsOwnSuccessor) {
  script([](const PodLife& pod) { return Fate{.held = pod.job == "a" && pod.index == 0}; });
  submit("a", "arrayProperties: {size: 20}");
  submit("b", "arrayProperties: {size: 20}, dependsOn: [{jobId: a, type: N_TO_N}]");
  await("b", "phase: PENDING, succeededIndexes: 1-19, statusReason: Waiting for the matching children of a");
  await("a", "phase: RUNNING, statusSummary: {RUNNING: 1, SUCCEEDED: 19, PENDING: 0}");
  await(text(get("jobs").at(0), "metadata", "name"), "active: 1, ready: 1, completedIndexes: 1-19", "jobs");
  EXPECT_THAT(history().indexes_of("b"), Not(Contains(0)));
  script([](const PodLife&) { return Fate{}; });
  await_end("b", "Complete");
}

TEST_F(Dependencies, AFailedChildFailsWhatEachTypeSays) {
  script([](const PodLife& pod) { return Fate{.exit_code = pod.index == 3 && pod.job != "n-to-n" ? 7 : 0}; });
  submit("a", "arrayProperties: {size: 6}");
  submit("n-to-n", "arrayProperties: {size: 6}, dependsOn: [{jobId: a, type: N_TO_N}]");
  submit("standard", "dependsOn: [{jobId: a}]");
  submit("sequential", "arrayProperties: {size: 6}, dependsOn: [{type: SEQUENTIAL}]");
  for (const char* job : {"a", "n-to-n", "standard", "sequential"}) await_end(job, "Failed");

  await("a", "statusReason: Array Child Job failed, failedIndexes: '3'");
  await("n-to-n", "failedIndexes: '3', succeededIndexes: '0-2,4-5'");
  await("standard", "phase: FAILED, statusReason: Dependent Job failed");
  await("sequential", "failedIndexes: 3-5, succeededIndexes: 0-2");
  await(text(get("jobs").at(0), "metadata", "name"), "failed: 1, failedIndexes: '3', succeeded: 5", "jobs");
  const PodHistory pods = history();
  EXPECT_THAT(pods.indexes_of("n-to-n"), ElementsAre(0, 1, 2, 4, 5));
  EXPECT_THAT(pods.indexes_of("standard"), IsEmpty());
  EXPECT_THAT(pods.indexes_of("sequential"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(await_event("a", "Failed"), HasSubstr("Warning Failed: Array Child Job failed"));
}

TEST_F(Dependencies, ManifestsMayArriveInAnyOrder) {
  submit("b", "jobDefinition: My_Def, jobQueue: 'arn:aws:batch:r:1:job-queue/MyQueue', dependsOn: [{jobId: a}]");
  await("b", "phase: SUBMITTED, statusReason: 'Waiting: job definition My_Def does not exist yet'");
  apply("BatchJobDefinition", "def", "jobDefinitionName: My_Def, containerProperties: {image: x}");
  await_reason("b", "job queue MyQueue does not exist yet");
  apply("BatchJobQueue", "queue", "jobQueueName: MyQueue");
  await("b", "phase: PENDING, statusReason: Waiting for a (which does not exist yet)");
  submit("a");
  await_end("b", "Complete");
}

TEST_F(Dependencies, CyclesAndMisfitsFailWithTheirCause) {
  submit("a", "dependsOn: [{jobId: b}]");
  submit("b", "dependsOn: [{jobId: c}]");
  submit("c", "dependsOn: [{jobId: a}]");
  submit("d", "arrayProperties: {size: 4}, dependsOn: [{jobId: a, type: N_TO_N}]");
  EXPECT_EQ(await_end("a", "Failed")["statusReason"], "Dependency cycle: a -> b -> c -> a");
  EXPECT_EQ(await_end("c", "Failed")["statusReason"], "Dependency cycle: c -> a -> b -> c");
  EXPECT_EQ(await_end("d", "Failed")["statusReason"],
            "N_TO_N needs equal sizes, but this job's is 4 and that of a is 1");
  EXPECT_THAT(history().of(), IsEmpty());
}

TEST_F(Dependencies, ConditionsRunHandlersAndSkipTheRest) {
  script([](const PodLife& pod) { return Fate{.exit_code = pod.job == "a" && pod.index == 1 ? 1 : 0}; });
  submit("a", "arrayProperties: {size: 3}");
  submit("handler", "arrayProperties: {size: 3}, dependsOn: [{jobId: a, type: N_TO_N, condition: FAILED}]");
  submit("cleanup", "dependsOn: [{jobId: a, condition: FINISHED}]");
  submit("one", "dependsOn: [{jobId: 'a:2'}]");
  for (const char* job : {"handler", "cleanup", "one"}) await_end(job, "Complete");
  await("handler", "skippedIndexes: '0,2', succeededIndexes: '1'");
  EXPECT_THAT(history().indexes_of("handler"), ElementsAre(1));
}

TEST_F(Dependencies, BindOnlyWithinOneRunId) {
  submit("a", "runId: monday");
  await_end("a", "Complete");
  submit("b", "runId: tuesday, dependsOn: [{jobId: a}]");
  await_reason("b", R"(a (with runId "tuesday"; the one that exists has "monday"))");
  kubectl({"delete", "bj", "a"});
  submit("a", "runId: tuesday");
  await_end("b", "Complete");
}

TEST_F(Dependencies, DeletingAPrerequisiteMattersOnlyIfItIsUnfinished) {
  script([](const PodLife& pod) { return Fate{.held = pod.job == "unfinished"}; });
  submit("after-finished", "suspend: true, dependsOn: [{jobId: finished}]");
  submit("after-unfinished", "dependsOn: [{jobId: unfinished}]");
  submit("unfinished");
  submit("finished");
  await_end("finished", "Complete");
  running_operator.reset();
  kubectl({"delete", "bj", "finished", "unfinished"});
  start_operator();
  edit("after-finished", "suspend: false");
  await_end("after-finished", "Complete");
  EXPECT_EQ(await_end("after-unfinished", "Failed")["dependencies"][0]["phase"], "DELETED");
}

TEST_F(Dependencies, TheLargestArrayAndTheMostDependenciesWork) {
  std::string entries;
  for (int i = 0; i < 100; ++i) entries += fmt::format("{{jobId: 'small:{}'}},", i);
  submit("large",
         fmt::format("arrayProperties: {{size: 100000}}, cancel: {{reason: enough, indexes: 1-99998}}, dependsOn: [{}]",
                     entries));
  submit("small", "arrayProperties: {size: 100}");
  await_end("large", "Failed");
  await("large", "succeededIndexes: '0,99999', failedIndexes: 1-99998");
}

}  // namespace
}  // namespace batchjob::test
