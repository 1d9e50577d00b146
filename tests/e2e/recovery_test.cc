#include <thread>

#include "base/text.h"
#include "support/pod_facts.h"
#include "support/scenario.h"

namespace batchjob::test {
namespace {

using Recovery = Scenario;

/// Two stages of `size` children, of which every third needs a second attempt.
template <typename Base>
class Pipeline : public Base {
 protected:
  void begin(int size) {
    this->script([](const PodLife& pod) {
      return Fate{.exit_code = pod.attempt == 1 && pod.index % 3 == 0 ? 1 : 0,
                  .runs_for = (pod.index % 5) * 20ms,
                  .in_one_write = true};
    });
    const std::string shape =
        fmt::format("arrayProperties: {{size: {}, parallelism: 3}}, retryStrategy: {{attempts: 2}}, ", size);
    this->submit("b", shape + "dependsOn: [{jobId: a, type: N_TO_N}]");
    this->submit("a", shape);
    pods_ = size_t{2} * (size + (size / 3));
  }
  void expect_mid_run() { EXPECT_LT(this->get("pods").size(), pods_); }
  void expect_each_attempt_once() {
    this->await_end("b", "Complete");
    EXPECT_EQ(this->history().of().size(), pods_);
  }

 private:
  size_t pods_ = 0;
};

using Crashes = Pipeline<Scenario>;

TEST_F(Crashes, ARetryingPipelineSurvivesFiftyKills) {
  begin(300);
  for (int kills = 0; kills < 50; ++kills) {
    running_operator->await_log("Caught up");
    std::this_thread::sleep_for((kills % 10) * 7ms);
    start_operator();
  }
  expect_mid_run();
  expect_each_attempt_once();
}

using ControlPlane = Pipeline<OnOwnCluster>;

TEST_F(ControlPlane, ARestartAndACompactionLoseNothing) {
  watch_may_break = true;
  begin(300);
  ASSERT_TRUE(eventually([&] { return history().of("b").size() > 10; }));
  cluster().compact_etcd();
  expect_mid_run();
  cluster().restart_api_server();
  cluster().compact_etcd();
  expect_each_attempt_once();
  EXPECT_THAT(running_operator->log(), HasSubstr("Following /api/v1/"));
  EXPECT_TRUE(running_operator->running());
  running_operator.reset();  // a server that is starting refuses rights that it has not read yet
}

TEST_F(Recovery, FinishedPodsThatAreDeletedWhileWeAreDownStillCount) {
  script(hold);
  submit("a", "arrayProperties: {size: 3}");
  await("a", "statusSummary: {RUNNING: 3}");
  running_operator.reset();
  script([](const PodLife& pod) { return Fate{.exit_code = pod.index == 1 ? 7 : 0}; });
  ASSERT_TRUE(eventually([&] { return std::ranges::all_of(get("pods"), is_terminal); }));
  std::this_thread::sleep_for(7s);  // sooner, a deletion cannot be told from one that stopped the pod
  kubectl({"delete", "pods", "--all", "--wait=false"});
  start_operator();
  await("a", "succeededIndexes: '0,2', failedIndexes: '1'");
  EXPECT_EQ(at(status("a"), "failures")[0]["exitCode"], 7);
  EXPECT_TRUE(eventually([&] { return get("pods").empty(); }));
  EXPECT_EQ(history().of("a").size(), 3);
}

TEST_F(Recovery, AJobThatIsMadeAgainUnderItsNameInheritsNothing) {
  script([](const PodLife& pod) { return Fate{.held = pod.index == 1}; });
  submit("a", "arrayProperties: {size: 2}");
  submit("b", "dependsOn: [{jobId: a}]");
  await("a", "succeededIndexes: '0', phase: RUNNING");
  await("b", "statusReason: Waiting for a");
  running_operator.reset();
  kubectl({"delete", "bj", "a"});
  submit("a", "arrayProperties: {size: 2}");
  start_operator();
  await("a", "succeededIndexes: '0', phase: RUNNING");
  script(succeed);
  await_end("a", "Complete");
  await("b", "statusReason: Dependent Job failed");
  EXPECT_THAT(history().indexes_of("a"), ElementsAre(0, 0, 1, 1));
}

TEST_F(Recovery, ARotatedTokenIsPickedUp) {
  const auto token_bound_to = [&](const std::string& secret) {
    kubectl({"-n", "batchjob-system", "create", "secret", "generic", secret});
    return cluster().files.write("token", kubectl({"-n", "batchjob-system", "create", "token", "batchjob-operator",
                                                   "--bound-object-kind=Secret", "--bound-object-name=" + secret}));
  };
  Json config = yaml(read_file(cluster().operator_kubeconfig));
  config["users"][0]["user"] = {{"tokenFile", token_bound_to("old")}};
  const std::string old_token = read_file(cluster().files.path("token"));
  const std::string usual =
      std::exchange(cluster().operator_kubeconfig, cluster().files.write("rotating", config.dump()));
  start_operator();
  cluster().operator_kubeconfig = usual;
  running_operator->await_log("Caught up");
  token_bound_to("new");
  kubectl({"-n", "batchjob-system", "delete", "secret", "old"});
  ASSERT_TRUE(eventually([&] { return try_kubectl({"--token=" + old_token, "get", "bj"}).exit_code != 0; }));
  submit("a");
  await_end("a", "Complete");
  EXPECT_THAT(running_operator->log(), HasSubstr("Unauthorized"));
}

TEST_F(Recovery, ANamespaceGoesWithItsRunningJobs) {
  script(hold);
  submit("a", "arrayProperties: {size: 3}");
  submit("b", "dependsOn: [{jobId: a}]");
  await("a", "statusSummary: {RUNNING: 3}");
  kubectl({"delete", "namespace", ns, "--timeout=100s"});
  EXPECT_THAT(get("pods"), IsEmpty());
  EXPECT_TRUE(running_operator->running());
}

TEST_F(Recovery, AForeignJobWithOurNameIsLeftAlone) {
  running_operator.reset();
  submit("a", "ttlSecondsAfterFinished: 0");
  const std::string name = "a-" + digest(text(get("batchjobs", "a"), "metadata", "uid"), 8);
  Json foreign = yaml(R"({metadata: {labels: {batchjob.dev/job-name: a}, annotations: {batchjob.dev/run: "0"}},
      spec: {managedBy: batchjob.dev/operator,
             template: {spec: {restartPolicy: Never, containers: [{name: main, image: foreign}]}}}})");
  foreign["metadata"]["name"] = name;
  const Json made = parse_json(cluster().send(kube::post(kube::kJobs.path(ns), foreign)).body);
  start_operator();
  EXPECT_EQ(await_end("a", "Complete")["run"], 1);
  EXPECT_TRUE(eventually([&] { return get("jobs").size() == 1; }));
  EXPECT_EQ(get("jobs", name), made);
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
  script(hold);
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
  script(succeed);
  await_end("a", "Complete");
  EXPECT_EQ(history().of("a").back().attempt, 1);
  EXPECT_EQ(get("pods", name), made);
}

}  // namespace
}  // namespace batchjob::test
