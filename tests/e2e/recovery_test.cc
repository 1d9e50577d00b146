#include <thread>

#include "support/scenario.h"

namespace batchjob::test {
namespace {

using Recovery = Scenario;

TEST_F(Recovery, ARetryingPipelineSurvivesKills) {
  script([](const PodLife& pod) {
    return Fate{.exit_code = pod.attempt == 1 && pod.index % 3 == 0 ? 1 : 0,
                .runs_for = (pod.index % 5) * 20ms,
                .in_one_write = true};
  });
  const std::string shape = "arrayProperties: {size: 150, parallelism: 5}, retryStrategy: {attempts: 2}, ";
  submit("b", shape + "dependsOn: [{jobId: a, type: N_TO_N}]");
  submit("a", shape);
  for (int kills = 0; kills < 10; ++kills) {
    ASSERT_TRUE(eventually([&] { return running_operator->log().find("Caught up") != std::string::npos; }));
    std::this_thread::sleep_for(kills * 30ms);
    start_operator();
  }
  await_end("b", "Complete");
  EXPECT_EQ(history().of().size(), 2 * 200);
}

TEST_F(Recovery, AJobThatIsDeletedUnderUsIsMadeAgain) {
  script([](const PodLife& pod) { return Fate{.held = pod.index == 1 && pod.attempt == 1}; });
  submit("a", "arrayProperties: {size: 2}, retryStrategy: {attempts: 2}");
  await("a", "succeededIndexes: '0', statusSummary: {RUNNING: 1}");
  kubectl({"delete", "job", text(get("jobs").at(0), "metadata", "name"), "--cascade=foreground", "--wait=false"});
  await_end("a", "Complete");
  EXPECT_THAT(history().indexes_of("a"), ElementsAre(0, 1, 1));
}

TEST_F(Recovery, AJobThatLosesOurLabelIsLeftAloneAndReplaced) {
  submit("a", "suspend: true");
  await_event("a", "Expanded");
  kubectl({"label", "job", text(get("jobs").at(0), "metadata", "name"), "batchjob.dev/job-name-", "other=x"});
  await("a", "run: 1");
  edit("a", "suspend: false");
  await_end("a", "Complete");
}

TEST_F(Recovery, NoDeletionHangs) {
  script([](const PodLife&) { return Fate{.held = true}; });
  for (const char* job : {"foreground", "without-operator"}) {
    submit(job, "arrayProperties: {size: 3}");
    await(job, "statusSummary: {RUNNING: 3}");
  }
  kubectl({"delete", "bj", "foreground", "--cascade=foreground", "--timeout=90s"});
  running_operator.reset();
  kubectl({"delete", "bj", "without-operator"});
  EXPECT_TRUE(eventually([&] { return get("pods").empty() && get("jobs").empty(); }));
}

TEST_F(Recovery, AForeignPodWithOurNameIsLeftAlone) {
  script([](const PodLife& pod) { return Fate{.held = pod.index == 0}; });
  submit("a", "arrayProperties: {size: 2}, dependsOn: [{type: SEQUENTIAL}]");
  await("a", "phase: RUNNING");
  const Json ours = get("pods").at(0);
  std::string name = text(ours, "metadata", "name");
  name.replace(name.size() - 3, 1, "1");
  Json foreign = {{"metadata",
                   {{"name", name},
                    {"labels", at(ours, "metadata", "labels")},
                    {"annotations", at(ours, "metadata", "annotations")}}},
                  {"spec", yaml("{containers: [{name: main, image: foreign}]}")}};
  foreign["metadata"]["labels"].update({{"foreign", ""}, {"batch.kubernetes.io/job-completion-index", "1"}});
  const Json made = parse_json(cluster().send(kube::post(kube::kPods.path(ns), foreign)).body);
  script([](const PodLife&) { return Fate{}; });
  await_end("a", "Complete");
  EXPECT_EQ(history().of("a").back().attempt, 1);
  EXPECT_EQ(get("pods", name), made);
}

TEST_F(Recovery, ADamagedStatusIsRepairedFromMemoryOrElseStopsOnlyItsJob) {
  submit("a");
  const Json whole = await_end("a", "Complete");
  const auto damage = [&] {
    kubectl({"patch", "bj", "a", "--subresource=status", "--type=merge", "-p",
             R"({"status": {"checkpoint": {"children": "x"}}})"});
  };
  damage();
  await("a", "checkpoint: {children: " + at(whole, "checkpoint", "children").dump() + "}");
  running_operator.reset();
  damage();
  start_operator();
  await_reason("a", "status.checkpoint.children is missing or damaged");
  submit("b");
  await_end("b", "Complete");
  EXPECT_EQ(history().of("a").size(), 1);
}

}  // namespace
}  // namespace batchjob::test
