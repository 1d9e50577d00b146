// What webhooks, LimitRanges, quotas and Kueue do to our Jobs and pods.
#include "support/pod_facts.h"
#include "support/scenario.h"
#include "support/webhook.h"

namespace batchjob::test {
namespace {

class Admission : public Scenario {
 protected:
  void queue_on(const std::string& environment) {
    apply("BatchComputeEnvironment", "e", environment);
    apply("BatchJobQueue", "q", "computeEnvironmentOrder: [{computeEnvironment: e}]");
  }
  /// Admission hears of a LimitRange through a watch of its own.
  void limit_range(const std::string& limits) {
    apply("LimitRange", "range", "limits: [{type: Container, " + limits + "}]");
    ASSERT_TRUE(eventually([&] {
      return kubectl({"run", "probe", "--image=x", "--dry-run=server", "-o", "json"}).find("cpu") != std::string::npos;
    }));
  }
  Json only(const std::string& plural) { return get(plural).at(0); }
};

TEST_F(Admission, ErasingEveryAnnotationChangesNoResultAndNoStop) {
  const Webhook eraser(cluster(), ns, "operations: [CREATE, UPDATE], resources: [pods]", [](const Json&) {
    return Webhook::patch("[{op: add, path: /metadata/annotations, value: {a: b}}]");
  });
  queue_on("computeResources: {maxvCpus: 2}");
  script([](const PodLife& pod) { return Fate{.held = pod.index > 0}; });
  submit("a", "jobQueue: q, arrayProperties: {size: 5}");
  await("a", "succeededIndexes: '0', statusSummary: {RUNNING: 2}");
  start_operator();
  await_operator();
  EXPECT_EQ(history().of("a").size(), 3) << "its pods still count after a restart";
  edit("a", "terminate: {reason: enough}");
  const Json failures = await_end("a", "Failed")["failures"];
  for (const Json& failure : failures) EXPECT_EQ(at(failure, "reason"), "enough");
  await("e", "vcpus: 0", "batchcomputeenvironments");
}

TEST_F(Admission, APodWhoseLabelsAreAlwaysErasedIsFollowedAllTheSame) {
  const Webhook eraser(cluster(), ns, "operations: [CREATE, UPDATE], resources: [pods]", [](const Json&) {
    return Webhook::patch("[{op: add, path: /metadata/labels, value: {a: b}}]");
  });
  submit("a", "retryStrategy: {attempts: 2}");
  ASSERT_TRUE(eventually([&] { return !get("pods").empty(); }));
  const std::string pod = text(only("pods"), "metadata", "name");
  report(pod, main_container("Running", "running", Json::object()));
  await("a", "phase: RUNNING");
  start_operator();
  report(pod, main_container("Succeeded", "terminated", {{"exitCode", 0}}));
  await_end("a", "Complete");
  EXPECT_EQ(get("pods").size(), 1);
}

TEST_F(Admission, ADefaultRequestCountsAgainstMaxvCpus) {
  limit_range("defaultRequest: {cpu: 4}");
  queue_on("computeResources: {maxvCpus: 9}");
  script(hold);
  submit("a", "jobQueue: q, arrayProperties: {size: 8}");
  await("a", "statusSummary: {RUNNING: 2}");
  submit("b", "jobQueue: q");
  await_reason("b", "for vCPUs of compute environment e");
  await("e", "vcpus: 8", "batchcomputeenvironments");
  script(succeed);
  for (const char* job : {"a", "b"}) await_end(job, "Complete");
  EXPECT_EQ(history().peak_vcpus(), 8);
}

TEST_F(Admission, ADefaultLimitBelowTheRequestIsRaisedToIt) {
  limit_range("default: {cpu: 500m, ephemeral-storage: 1Gi}");
  submit("a", "containerProperties: {image: x, vcpus: 2, ephemeralStorage: {sizeInGiB: 30}}");
  await_end("a", "Complete", 30s);
  EXPECT_EQ(at(only("pods"), "spec", "containers").at(0)["resources"]["limits"],
            yaml("{cpu: '2', ephemeral-storage: 30Gi}"));
}

TEST_F(Admission, AQuotaOnLimitsGetsThem) {
  apply("ResourceQuota", "limits", "hard: {limits.cpu: 4}");
  await("limits", "hard: {limits.cpu: '4'}", "resourcequotas");
  submit("a", "containerProperties: {image: x, vcpus: 2}, arrayProperties: {size: 5}");
  await_end("a", "Complete", 30s);
  kubectl({"delete", "resourcequota", "limits"});  // it would refuse the checker's own pod
}

TEST_F(Admission, ATypoInAnEnvironmentHoldsItsJobsAndShowsOnIt) {
  queue_on("nodeSelector: {pool: 'not a value'}, priorityClassName: " + ns);
  submit("a", "jobQueue: q");
  const auto await_fault = [&](const std::string& words) {
    EXPECT_TRUE(eventually(
        [&] {
          return text(get("batchcomputeenvironments", "e"), "status", "statusReason").find(words) != std::string::npos;
        },
        30s));
    await_reason("a", words);
  };
  await_fault("no PriorityClass with name " + ns);
  kubectl({"create", "priorityclass", ns});
  await_fault("nodeSelector: Invalid value: \"not a value\"");
  edit("e", "nodeSelector: {pool: mended}", "bce");
  await_end("a", "Complete");
  await("e", "statusReason: ''", "batchcomputeenvironments");
}

TEST_F(Admission, AnEnvironmentLabelsAndAnnotatesItsPods) {
  queue_on("podLabels: {kueue.x-k8s.io/queue-name: team}, podAnnotations: {karpenter.sh/do-not-disrupt: 'false'}");
  submit("a", "jobQueue: q");
  await_end("a", "Complete");
  EXPECT_EQ(at(only("pods"), "metadata", "labels", "kueue.x-k8s.io/queue-name"), "team");
  EXPECT_EQ(at(only("pods"), "metadata", "annotations", "karpenter.sh/do-not-disrupt"), "false");
  EXPECT_FALSE(at(only("jobs"), "metadata", "labels").contains("kueue.x-k8s.io/queue-name"));
}

TEST_F(Admission, ASuspendedJobGetsNoPodUntilItIsPlacedAndResumed) {
  const Webhook kueue(cluster(), ns, "operations: [CREATE], resources: [jobs]",
                      [](const Json&) { return Webhook::patch("[{op: add, path: /spec/suspend, value: true}]"); });
  script(hold);
  submit("a", "arrayProperties: {size: 2, parallelism: 1}");
  await_reason("a", "is suspended");
  const std::string job = text(only("jobs"), "metadata", "name");
  const auto place_on = [&](const std::string& flavor) {
    kubectl({"wait", "--for=condition=Suspended", "job/" + job});
    EXPECT_FALSE(at(only("jobs"), "status").contains("startTime"));
    edit(job, "suspend: false, template: {spec: {nodeSelector: {flavor: " + flavor + "}}}", "job");
    await("a", "statusSummary: {RUNNING: 1}");
    EXPECT_EQ(at(get("pods", history().of("a").back().name), "spec", "nodeSelector", "flavor"), flavor);
    EXPECT_TRUE(eventually([&] { return at(only("jobs"), "status").contains("startTime"); }));
  };
  EXPECT_THAT(history().of("a"), IsEmpty());
  place_on("spot");

  edit(job, "suspend: true", "job");
  await_reason("a", "is suspended");
  script([](const PodLife& pod) { return Fate{.held = pod.index == 1}; });
  await("a", "statusSummary: {SUCCEEDED: 1, RUNNABLE: 1}");
  place_on("on-demand");
  script(succeed);
  kubectl({"wait", "--for=condition=Complete", "job/" + job});
}

TEST_F(Admission, DenyingEveryUpdateOfAPodDefeatsNoStop) {
  const Webhook denier(cluster(), ns, "operations: [UPDATE], resources: [pods]",
                       [](const Json&) { return Webhook::deny(); });
  script(hold);
  submit("timeout", "timeout: {attemptDurationSeconds: 1}, retryStrategy: {attempts: 2}");
  submit("terminate", "retryStrategy: {attempts: 2}");
  await("terminate", "phase: RUNNING");
  edit("terminate", "terminate: {reason: enough}");
  EXPECT_EQ(await_end("timeout", "Failed", 30s)["statusReason"], "Job attempt duration exceeded timeout");
  EXPECT_EQ(await_end("terminate", "Failed", 30s)["failures"][0]["reason"], "enough");
  EXPECT_EQ(history().of().size(), 2);
}

TEST_F(Admission, ADependentWhoseStatusIsDeniedHoldsUpOnlyItself) {
  script(hold);
  submit("a");
  submit("b", "dependsOn: [{jobId: a}]");
  await("b", "statusReason: Waiting for a");
  {
    const Webhook denier(cluster(), ns, "operations: [UPDATE], resources: [batchjobs/status]", [](const Json& job) {
      return text(job, "metadata", "name") == "b" ? Webhook::deny() : Webhook::allow();
    });
    script(succeed);
    await_end("a", "Complete", 30s);
    EXPECT_THAT(await_event("b", "Unwritable"), HasSubstr("denied the request"));
  }
  await_end("b", "Complete");
}

}  // namespace
}  // namespace batchjob::test
