// What nodes and people do to running pods.
#include "support/pod_facts.h"
#include "support/scenario.h"

namespace batchjob::test {
namespace {

constexpr const char* kRetryLostHosts =
    R"(retryStrategy: {attempts: 2, evaluateOnExit: [{onStatusReason: "Host EC2*", action: RETRY}, {onReason: "*", action: EXIT}]})";

class Pods : public Scenario {
 protected:
  void SetUp() override {
    Scenario::SetUp();
    script([](const PodLife& pod) { return Fate{.held = pod.attempt == 1}; });
  }

  static std::string now() { return format_time(std::chrono::floor<Duration>(std::chrono::system_clock::now())); }

  void post_event(const std::string& pod, const std::string& where, const std::string& fields) {
    Json event = yaml("{metadata: {generateName: e-}, type: Warning, source: {component: kubelet}}");
    event.merge_patch(yaml("{" + fields + "}"));
    event["firstTimestamp"] = event["lastTimestamp"] = now();
    event["involvedObject"] = {
        {"kind", "Pod"}, {"namespace", where}, {"name", pod}, {"uid", at(get("pods", pod), "metadata", "uid")}};
    ASSERT_TRUE(cluster().send(kube::post(kube::kEvents.path(where), event)).ok());
  }
};

TEST_F(Pods, EditsToTheirMetadataChangeNothing) {
  submit("a", "arrayProperties: {size: 4}, retryStrategy: {attempts: 2}");
  await("a", "statusSummary: {RUNNING: 4}");
  std::vector<PodLife> pods = history().of("a");
  kubectl({"annotate", "pod", pods[0].name, "batchjob.dev/containers-"});
  kubectl({"annotate", "pod", pods[1].name, "--overwrite", "batchjob.dev/containers=other", "batchjob.dev/run=9"});
  kubectl({"label", "pod", pods[2].name, "batchjob.dev/tracked-"});
  await_operator();
  running_operator.reset();
  kubectl({"label", "pod", pods[3].name, "batchjob.dev/tracked-"});
  edit("a", "terminate: {reason: enough}");
  EXPECT_EQ(at(status("a"), "statusSummary", "RUNNING"), 4);
  start_operator();
  EXPECT_EQ(await_end("a", "Failed")["failures"][0]["count"], 4);
  pods = history().of("a");
  EXPECT_EQ(pods.size(), 4);
  for (const PodLife& pod : pods) EXPECT_NE(pod.ended, PodLife::kNever) << pod.name;
}

TEST_F(Pods, AnOrphanGetsNoTwinAfterARestart) {
  submit("a");
  await("a", "phase: RUNNING");
  running_operator.reset();
  kubectl({"delete", "job", text(get("jobs").at(0), "metadata", "name"), "--cascade=orphan"});
  start_operator();
  await_operator();
  script(succeed);
  await_end("a", "Complete");
  EXPECT_EQ(history().of("a").size(), 1);
}

TEST_F(Pods, ExitZeroInANodesShutdownIsALostHost) {
  submit("a", kRetryLostHosts);
  const std::string pod = await_pod("a");
  const Json exit = {{"exitCode", 0}, {"finishedAt", now()}, {"message", kSignalled}};
  Json status = with_sandbox(main_container("Running", "terminated", exit), false);
  report(pod, status);
  await_operator();
  status["phase"] = "Succeeded";
  status["conditions"].push_back(yaml("{type: DisruptionTarget, status: 'True', reason: TerminationByKubelet}"));
  report(pod, status);
  await_end("a", "Complete");
  EXPECT_EQ(history().of("a").size(), 2);
}

TEST_F(Pods, AfterARebootAndAfterKueuesPreemptionRulesForALostHostMatch) {
  const std::map<std::string, Json> ends = {
      {"runtime", main_container("Failed", "terminated", {{"exitCode", 255}, {"reason", "Unknown"}})},
      {"kubelet", main_container("Failed", "terminated", {{"exitCode", 137}, {"reason", "ContainerStatusUnknown"}})},
      {"kueue", yaml("{phase: Failed, conditions: [{type: TerminationTarget, status: 'True', reason: "
                     "WorkloadEvictedDueToPreempted}]}")}};
  for (const auto& [job, status] : ends) {
    submit(job, kRetryLostHosts);
    report(await_pod(job), status);
    await_end(job, "Complete", 30s);
  }
}

TEST_F(Pods, AnEventInAnotherNamespaceCannotFailThem) {
  running_operator = std::make_unique<Operator>(
      cluster(), std::vector<std::string>{"--namespace=" + ns, "--namespace=default", "--leader-elect=false"});
  submit("a");
  post_event(await_pod("a"), "default", "reason: Evicted");
  await_operator();
  script(succeed);
  await_end("a", "Complete", 30s);
}

TEST_F(Pods, AVolumeOrADeviceThatNeverComesFailsTheAttempt) {
  start_operator({"--start-timeout=3s"});
  script([](const PodLife&) { return Fate{.stuck_starting = true}; });
  const std::string cannot_attach =
      R"(reason: FailedAttachVolume, source: {component: attachdetach-controller}, message: 'Multi-Attach error for volume "v"')";
  for (const char* job : {"attached", "volume", "device"}) submit(job);
  post_event(await_pod("attached", "STARTING"), ns, cannot_attach);
  post_event(await_pod("attached", "STARTING"), ns,
             R"(type: Normal, reason: SuccessfulAttachVolume, message: 'for volume "v"')");
  post_event(await_pod("volume", "STARTING"), ns, cannot_attach);
  post_event(await_pod("device", "STARTING"), ns, "reason: FailedPrepareDynamicResources");
  EXPECT_THAT(text(await_end("volume", "Failed", 30s), "statusReason"), HasSubstr("Multi-Attach error"));
  std::this_thread::sleep_for(1s);
  post_event(await_pod("device", "STARTING"), ns, "reason: FailedPrepareDynamicResources");
  EXPECT_THAT(text(await_end("device", "Failed", 30s), "statusReason"), HasSubstr("FailedPrepareDynamicResources"));
  script(succeed);
  await_end("attached", "Complete");
}

TEST_F(Pods, OneChildThatIsAlwaysRejectedIsTriedEverMoreSlowly) {
  script([](const PodLife& pod) { return Fate{.runs_for = 20ms, .rejected = pod.index == 0}; });
  submit("a", "arrayProperties: {size: 100, parallelism: 3}");
  await("a", "succeededIndexes: 1-99");
  await_reason("a", "UnexpectedAdmissionError");
  EXPECT_LT(history().of("a").size(), 99 + 12);
  script(succeed);
  edit("a", "rerun: 1");
  await_end("a", "Complete");
}

TEST_F(Pods, ARerunReachesChildrenThatAreStillStopping) {
  script([](const PodLife&) { return Fate{.held = true, .slow_to_stop = true}; });
  submit("a", "arrayProperties: {size: 30}");
  await("a", "statusSummary: {RUNNING: 30}");
  plugin({"terminate", "a"});
  plugin({"rerun", "a"});
  await("a", "run: 1");
  ASSERT_TRUE(eventually([&] { return std::ranges::all_of(get("pods"), told_to_stop); }));
  start_operator();
  script(succeed);
  await_end("a", "Complete", 30s);
  EXPECT_EQ(history().of("a").size(), 60);
}

TEST_F(Pods, OrdersThatTheOperatorSeesAllAtOnceKeepTheirOwnReasons) {
  submit("a", "arrayProperties: {size: 3}");
  await("a", "statusSummary: {RUNNING: 3}");
  running_operator.reset();
  for (const char* children : {"a:0", "a:1", "a"}) {
    plugin({"terminate", children, std::string("--reason=for ") + children});
  }
  start_operator();
  const Json failures = await_end("a", "Failed")["failures"];
  std::map<std::string, std::string> reasons;
  for (const Json& failure : failures) reasons[text(failure, "indexes")] = text(failure, "reason");
  EXPECT_EQ(Json(reasons), yaml("{'0': 'for a:0', '1': 'for a:1', '2': for a}"));
}

}  // namespace
}  // namespace batchjob::test
