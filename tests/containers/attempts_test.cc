#include <boost/asio/ip/tcp.hpp>

#include "containers/real_node.h"
#include "support/pod_facts.h"
#include "support/webhook.h"

namespace batchjob::test {
namespace {

using Attempts = RealNode;

constexpr const char* kExitsWithZeroWhenTold = "trap 'echo told to stop; exit 0' TERM; echo started; sleep 600 & wait";

TEST_F(Attempts, OneEditRerunsOnlyTheChildrenThatRanOutOfMemory) {
  submit("a", shell("echo child $AWS_BATCH_JOB_ARRAY_INDEX; case $AWS_BATCH_JOB_ARRAY_INDEX in 3|7|8) "
                    "sleep 1; exec dd if=/dev/zero of=/dev/null bs=100M count=1;; esac",
                    "resourceRequirements: [{type: MEMORY, value: 48}]") +
                  "arrayProperties: {size: 20}");
  submit("b", shell("true") + "arrayProperties: {size: 20}, dependsOn: [{jobId: a, type: N_TO_N}]");
  submit("c", shell("true") + "dependsOn: [{jobId: b}]");
  await_end("c", "Failed", 5min);
  const Json failures = await_end("a", "Failed")["failures"];
  ASSERT_EQ(failures.size(), 1) << failures;
  EXPECT_THAT(text(failures[0], "reason"), StartsWith("OutOfMemoryError"));
  EXPECT_EQ(at(failures[0], "indexes"), "3,7-8");
  EXPECT_EQ(at(failures[0], "exitCode"), 137);
  EXPECT_EQ(at(failures[0], "sample", "node"), "throw-away");
  EXPECT_THAT(text(failures[0], "sample", "log"), StartsWith("child "));

  edit("a", "rerun: 1, containerOverrides: {resourceRequirements: [{type: MEMORY, value: 256}]}");
  await_end("c", "Complete");
  const PodHistory pods = history();
  EXPECT_EQ(pods.of("a").size(), 23);
  EXPECT_EQ(pods.of("b").size(), 20);
  EXPECT_FALSE(status("a").contains("failures"));
}

TEST_F(Attempts, ATimeoutAndATerminateFailAProcessThatExitsWithZero) {
  submit("timeout",
         shell(kExitsWithZeroWhenTold) + "timeout: {attemptDurationSeconds: 2}, retryStrategy: {attempts: 2}");
  submit("terminate", shell(kExitsWithZeroWhenTold) + "retryStrategy: {attempts: 2}");
  await_log("terminate", "started");
  edit("terminate", "terminate: {reason: wrong input}");
  EXPECT_EQ(await_end("timeout", "Failed")["statusReason"], "Job attempt duration exceeded timeout");
  EXPECT_EQ(await_end("terminate", "Failed")["statusReason"], "wrong input");
  for (const char* job : {"timeout", "terminate"}) {
    EXPECT_EQ(status(job)["failures"][0]["exitCode"], 0);
    EXPECT_TRUE(eventually([&] { return history().of(job).back().ended != PodLife::kNever; }));
    EXPECT_EQ(last_log(job), "started\ntold to stop\n");
    EXPECT_EQ(history().of(job).size(), 1);
  }
}

TEST_F(Attempts, AStopThatAQuotaRefusesBecomesADeletion) {
  apply("ResourceQuota", "no-deadlines", "hard: {pods: 0}, scopes: [Terminating]");
  await("no-deadlines", "hard: {pods: '0'}", "resourcequotas");
  submit("a", shell(kExitsWithZeroWhenTold) + "timeout: {attemptDurationSeconds: 1}");
  EXPECT_EQ(await_end("a", "Failed")["statusReason"], "Job attempt duration exceeded timeout");
}

TEST_F(Attempts, AnEvictionIsRetriedUnderAHostEc2Rule) {
  const std::string work = shell(fmt::format("[ $AWS_BATCH_JOB_ATTEMPT = 2 ] && exit; {}", kExitsWithZeroWhenTold));
  submit("retried",
         work + R"(retryStrategy: {attempts: 2, evaluateOnExit: [{onStatusReason: "Host EC2*", action: RETRY},
    {onReason: "*", action: EXIT}]})");
  submit("once", work);
  for (const char* job : {"retried", "once"}) {
    await_log(job, "started");
    const std::string pod = history().of(job).front().name;
    const Json eviction = {{"apiVersion", "policy/v1"}, {"kind", "Eviction"}, {"metadata", {{"name", pod}}}};
    ASSERT_TRUE(cluster().send(kube::post(kube::kPods.path(ns, pod) + "/eviction", eviction)).ok());
  }
  await_end("retried", "Complete");
  EXPECT_EQ(history().of("retried").back().attempt, 2);
  EXPECT_THAT(text(await_end("once", "Failed"), "statusReason"), StartsWith("EvictionByEvictionAPI"));
}

TEST_F(Attempts, AProcessThatItsKubeletEvictsHasNotSucceededThoughItsPodSaysSo) {
  submit("a", shell("trap 'exit 0' TERM; head -c 3000000 /dev/zero >/tmp/x; sleep 600 & wait") +
                  "podTemplate: {spec: {containers: [{name: main, resources: {limits: {ephemeral-storage: 1Mi}}}]}}, "
                  "arrayProperties: {size: 4}");
  const Json status = await_end("a", "Failed", 5min);
  EXPECT_EQ(at(status, "failedIndexes"), "0-3");
  EXPECT_THAT(text(at(status, "failures").at(0), "reason"), StartsWith("Evicted: "));
}

TEST_F(Attempts, WhatCannotStartFailsWithItsCause) {
  start_operator({"--start-timeout=4s"});
  submit("unreachable", "containerProperties: {image: '127.0.0.1:1/absent:1'}");
  submit("hopeless", "containerProperties: {image: 'NOT AN IMAGE'}, retryStrategy: {attempts: 2}");
  submit("no-program", "containerProperties: {image: 'busybox:stable', command: [/absent]}");
  submit("too-big", shell("true", "resourceRequirements: [{type: VCPU, value: 4000}]"));
  submit("no-secret", R"(eksProperties: {podProperties: {volumes: [{name: v, secret: {secretName: absent}}],
    containers: [{image: 'busybox:stable', volumeMounts: [{name: v, mountPath: /v}]}]}})");
  await_reason("unreachable", "cannot start: CannotPullContainerError");
  await_reason("too-big", "Insufficient cpu");
  EXPECT_THAT(text(await_end("unreachable", "Failed"), "statusReason"),
              AllOf(StartsWith("CannotPullContainerError"), HasSubstr("connection refused")));
  EXPECT_THAT(text(await_end("hopeless", "Failed"), "statusReason"),
              StartsWith("CannotPullContainerError: InvalidImageName"));
  EXPECT_EQ(history().of("hopeless").size(), 2);
  EXPECT_THAT(text(await_end("no-secret", "Failed"), "statusReason"), HasSubstr(R"(secret "absent" not found)"));
  EXPECT_THAT(text(await_end("no-program", "Failed"), "statusReason"),
              AllOf(StartsWith("CannotStartContainerError"), HasSubstr("/absent")));
}

TEST_F(Attempts, APullThatTakesLongAfterOneThatFailedIsNoFailure) {
  start_operator({"--start-timeout=15s"});
  using boost::asio::ip::tcp;
  boost::asio::io_context io;
  // Until it listens it refuses each pull, and from then on it never answers.
  tcp::acceptor registry(io, tcp::v4());
  registry.bind({boost::asio::ip::address_v4::loopback(), 0});
  submit("a", fmt::format("containerProperties: {{image: '127.0.0.1:{}/large:1'}}", registry.local_endpoint().port()));
  await_reason("a", "CannotPullContainerError");
  registry.listen();
  registry.non_blocking(true);
  tcp::socket pull(io);
  ASSERT_TRUE(eventually([&] {
    boost::system::error_code error;
    return !registry.accept(pull, error);
  }));
  std::this_thread::sleep_for(16s);
  EXPECT_EQ(at(status("a"), "phase"), "STARTING");
  EXPECT_FALSE(told_to_stop(get("pods").at(0)));
  registry.close();
  pull.close();
  EXPECT_THAT(text(await_end("a", "Failed"), "statusReason"), StartsWith("CannotPullContainerError"));
}

TEST_F(Attempts, AnExitAfterWhichTheKubeletRestartsTheContainerIsNotTheChilds) {
  submit("a", shell("[ -e /kept/ran ] && exit; touch /kept/ran; sleep 2; exit 42") + R"(podTemplate: {spec: {
    volumes: [{name: kept, emptyDir: {}}], containers: [{name: main, volumeMounts: [{name: kept, mountPath: /kept}],
      restartPolicy: Never, restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [42]}}]}]}})");
  await_end("a", "Complete");
  EXPECT_EQ(at(get("pods").at(0), "status", "containerStatuses").at(0)["restartCount"], 1);
}

TEST_F(Attempts, ANativeSidecarDoesNotDecideButAnInitContainerDoes) {
  const auto with_init = [](const std::string& fields) {
    return fmt::format("{} podTemplate: {{spec: {{initContainers: [{{name: other, image: 'busybox:stable', {}}}]}}}}",
                       shell("true"), fields);
  };
  submit("sidecar", with_init("restartPolicy: Always, command: [sh, -c, \"trap 'exit 9' TERM; sleep 600 & wait\"]"));
  submit("init", with_init("command: [sh, -c, 'exit 4']"));
  await_end("sidecar", "Complete");
  EXPECT_EQ(await_end("init", "Failed")["failures"][0]["exitCode"], 4);
}

TEST_F(Attempts, AnInjectedSidecarCannotKeepAJobRunning) {
  const Json sidecar = {
      {"name", "injected"}, {"image", "busybox:stable"}, {"command", {"sh", "-c", kExitsWithZeroWhenTold}}};
  const Webhook injector(cluster(), ns, "operations: [CREATE], resources: [pods]", [&](const Json&) {
    return Webhook::patch("[{op: add, path: /spec/containers/-, value: " + sidecar.dump() + "}]");
  });
  submit("a", shell("sleep 1; echo done"));
  await_end("a", "Complete");
  EXPECT_TRUE(eventually([&] { return history().of("a").back().ended != PodLife::kNever; }));
  EXPECT_THAT(kubectl({"logs", history().of("a").back().name, "-c", "injected"}), HasSubstr("told to stop"));
}

}  // namespace
}  // namespace batchjob::test
