#include "containers/real_node.h"
#include "containers/release.h"

namespace batchjob::test {
namespace {

std::string packed(int size, const std::string& entrypoint = "[]") {
  return fmt::format("arrayProperties: {{size: {}, packing: {{childrenPerPod: 1000, entrypoint: {}}}}}, ", size,
                     entrypoint);
}

class Packs : public RealNode {
 protected:
  void SetUp() override {
    RealNode::SetUp();
    cluster().load_operator_image();
  }

  /// These fields of each child.
  Json children(const std::string& job, std::initializer_list<const char*> fields) {
    Json all;
    for (const Json& child : parse_json(plugin({"children", job, "-o", "json"}))) {
      Json& row = all.emplace_back();
      for (const char* field : fields) row.push_back(at(child, field));
    }
    return all;
  }
};

TEST_F(Packs, EachChildKeepsItsExitCodeRetryTimeoutMemoryAndOutput) {
  submit("a", shell(R"(echo "$AWS_BATCH_JOB_ID try $AWS_BATCH_JOB_ATTEMPT"
                       case $AWS_BATCH_JOB_ARRAY_INDEX in
                         1) echo no input >&2; exit 3;;
                         2) exec tail /dev/zero;;
                         3) exec sleep 1000;;
                         4) [ $AWS_BATCH_JOB_ATTEMPT = 2 ];;
                       esac)",
                    "memory: 32") +
                  packed(6) + "retryStrategy: {attempts: 2}, timeout: {attemptDurationSeconds: 3}");
  await_end("a", "Failed");
  EXPECT_EQ(children("a", {"attempts", "exitCode", "reason"}), yaml(R"([
      [1, 0, null], [2, 3, Essential container in task exited],
      [2, 137, "OutOfMemoryError: Container killed due to memory usage"],
      [1, 143, Job attempt duration exceeded timeout], [2, 0, null], [1, 0, null]])"));
  EXPECT_EQ(plugin({"logs", "a:1"}), "a:1 try 2\nno input\n");
  EXPECT_EQ(plugin({"logs", "a:1", "--attempt=1", "--tail=1"}), "no input\n");
  EXPECT_EQ(plugin({"logs", "a:4-5"}), "[4] a:4 try 2\n[5] a:5 try 1\n");
}

TEST_F(Packs, RunUnderTheRestrictedLevelInAnImageWithNoShell) {
  kubectl({"label", "namespace", ns, "pod-security.kubernetes.io/enforce=restricted", "--overwrite"});
  submit("a", packed(3) + R"(podTemplate: {spec: {containers: [{name: main, image: "localhost/batchjob-operator:0.1.0",
      command: [/kubectl-batchjob, submit, child-$(AWS_BATCH_JOB_ARRAY_INDEX), --image=x, --dry-run=client, -o, name],
      securityContext: {readOnlyRootFilesystem: true, runAsNonRoot: true, allowPrivilegeEscalation: false,
                        capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}}]}})");
  await_end("a", "Complete");
  EXPECT_THAT(plugin({"logs", "a:2"}), ::testing::EndsWith("/child-2\n"));
  kubectl({"label", "namespace", ns, "pod-security.kubernetes.io/enforce-"});
}

TEST_F(Packs, TerminateByIndexSparesTheOtherChildren) {
  submit("a", shell("echo started; until [ $AWS_BATCH_JOB_ARRAY_INDEX != 1 ]; do sleep 0.1; done") + packed(4));
  await_log("a", "[1] started");
  auto followed = std::async(std::launch::async, [&] { return plugin({"logs", "a:3", "-f"}); });
  plugin({"cancel", "a:2", "--reason=unneeded"});
  plugin({"terminate", "a:1", "--reason=hangs"});
  await_end("a", "Failed");
  EXPECT_EQ(children("a", {"attempts", "reason"}), yaml("[[1, null], [1, hangs], [0, unneeded], [1, null]]"));
  EXPECT_EQ(followed.get(), "started\n");
}

TEST_F(Packs, AfterAnEvictionOnlyTheRunningChildHasUsedAnAttempt) {
  submit("a", shell("trap 'exit 0' TERM; echo started; [ $AWS_BATCH_JOB_ID/$AWS_BATCH_JOB_ATTEMPT != a:1/1 ] || { "
                    "sleep 1000 & wait; }") +
                  packed(3) + "retryStrategy: {attempts: 2}");
  await_log("a", "[1] started");
  const std::string pod = history().of("a").back().name;
  const Json eviction = {{"apiVersion", "policy/v1"}, {"kind", "Eviction"}, {"metadata", {{"name", pod}}}};
  ASSERT_TRUE(cluster().send(kube::post(kube::kPods.path(ns, pod) + "/eviction", eviction)).ok());
  await_end("a", "Complete");
  EXPECT_EQ(children("a", {"attempts"}), yaml("[[1], [2], [1]]"));
}

TEST_F(Release, RunsTheWholeWorkflowInPacksWithTheRightAnswer) {
  upgrade("--set=replicas=1");
  apply("PersistentVolume", ns,
        fmt::format("capacity: {{storage: 1Gi}}, accessModes: [ReadWriteOnce], claimRef: {{namespace: {}, name: "
                    "workflow-data}}, hostPath: {{path: {}, type: DirectoryOrCreate}}",
                    ns, cluster().files.path(ns)));
  kubectl({"apply", "-f", REPO "/examples/workflow-packed.yaml"});
  await_end("full-e", "Complete", 10min);
  EXPECT_THAT(plugin({"logs", "full-e"}), HasSubstr("is 374471 (expected 374471)"));
  EXPECT_EQ(plugin({"logs", "full-b:9999"}), "") << "its record is in a page";
  EXPECT_EQ(history().of().size(), 20'012);
}

}  // namespace
}  // namespace batchjob::test
