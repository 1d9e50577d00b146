// What the operator relies on in an API server. The simulated one must answer as the real one does.
#include <sstream>

#include "model/indexed_job.h"
#include "model/make_pod.h"
#include "model/names.h"
#include "simulator/api_server.h"
#include "support/scenario.h"

namespace batchjob::test {
namespace {

class Contract : public Scenario, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    ns = "ns";
    if (GetParam() == "Real") Scenario::SetUp();
    running_operator.reset();
    job_uid_ = kube::ref_of(create(kube::kJobs, yaml(R"({metadata: {name: j}, spec: {managedBy: batchjob.dev/operator,
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: x}]}}}})")))
                   .uid;
  }

  kube::Response send(kube::Request request) {
    return GetParam() == "Real" ? cluster().send(std::move(request)) : simulated_.handle(request);
  }
  Json read(const std::string& target) { return parse_json(send(kube::get(target)).body); }
  std::string pod_path(const std::string& name = "p") { return kube::kPods.path(ns, name); }

  /// Kubernetes strips the finalizer from a pod that has no Job.
  [[nodiscard]] Json pod(const std::string& name, const std::string& more_spec = "") const {
    Json made = yaml(fmt::format(R"({{metadata: {{name: {}, labels: {{batchjob.dev/tracked: "true"}},
        finalizers: [batch.kubernetes.io/job-tracking]}}, spec: {{containers: [{{name: main, image: x}}], {}}}}})",
                                 name, more_spec));
    made["metadata"]["ownerReferences"] = controlled_by("batch/v1", "Job", "j", job_uid_);
    return made;
  }
  Json create(const Resource& resource, const Json& object) {
    const kube::Response response = send(kube::post(resource.path(ns), object));
    EXPECT_EQ(response.status, 201) << response.body;
    return parse_json(response.body);
  }
  void release(const Json& made) {
    const kube::ObjectRef ref = kube::ref_of(made);
    EXPECT_TRUE(send(kube::strategic_patch(pod_path(ref.name), release_patch(ref.uid))).ok());
  }

 private:
  std::string job_uid_;
  sim::Universe universe_{0};
  sim::ApiServer simulated_{universe_};
};

TEST_P(Contract, ANameIsTakenOnlyWhileItsObjectExists) {
  const Json first = create(kube::kPods, pod("p"));
  EXPECT_EQ(send(kube::post(kube::kPods.path(ns), pod("p"))).status, 409);
  EXPECT_TRUE(send(kube::remove(pod_path(), {{"uid", kube::ref_of(first).uid}})).ok());
  EXPECT_EQ(at(read(pod_path()), "metadata", "deletionGracePeriodSeconds"), 0) << "the finalizer holds it";
  release(first);
  EXPECT_EQ(send(kube::get(pod_path())).status, 404);
  EXPECT_EQ(send(kube::merge_patch(pod_path(), Json::object())).status, 404);
  const Json second = create(kube::kPods, pod("p"));
  EXPECT_NE(kube::ref_of(second).uid, kube::ref_of(first).uid);
  EXPECT_GT(kube::version_of(second), kube::version_of(first));
}

TEST_P(Contract, AWriteThatNamesAnotherUidIsRefused) {
  const Json made = create(kube::kPods, pod("p"));
  const kube::Response patch = send(kube::strategic_patch(pod_path(), release_patch("other")));
  EXPECT_EQ(patch.status, 422);
  EXPECT_THAT(patch.body, HasSubstr("metadata.uid"));
  const kube::Response removal = send(kube::remove(pod_path(), {{"uid", "other"}}));
  EXPECT_EQ(removal.status, 409);
  EXPECT_THAT(removal.body, HasSubstr("UID in"));
  EXPECT_EQ(read(pod_path()), made);
}

TEST_P(Contract, APodOnANodeGetsItsGracePeriod) {
  const Json made = create(kube::kPods, pod("p", "nodeName: stand-in"));
  release(made);
  EXPECT_TRUE(send(kube::remove(pod_path(), Json::object())).ok());
  EXPECT_EQ(at(read(pod_path()), "metadata", "deletionGracePeriodSeconds"), 30);
}

TEST_P(Contract, AStatusWriteNeedsTheLatestVersionAndChangesNothingElse) {
  Json job = create(kBatchJobs, yaml(R"({apiVersion: batchjob.dev/v1alpha1, kind: BatchJob, metadata: {name: a},
                                           spec: {jobDefinition: d}})"));
  const std::string path = kBatchJobs.path(ns, "a");
  job["status"] = {{"phase", "PENDING"}};
  job["spec"]["suspend"] = true;
  EXPECT_TRUE(send(kube::put(path + "/status", job)).ok());
  EXPECT_EQ(send(kube::put(path + "/status", job)).status, 409);
  const Json stored = read(path);
  EXPECT_EQ(at(stored, "status"), at(job, "status"));
  EXPECT_FALSE(flag(stored, "spec", "suspend"));
  EXPECT_EQ(at(stored, "metadata", "generation"), 1);
  EXPECT_EQ(kube::version_of(parse_json(send(kube::put(path + "/status", stored)).body)), kube::version_of(stored));
  EXPECT_EQ(send(kube::remove(path, {{"resourceVersion", at(job, "metadata", "resourceVersion")}})).status, 409);
  send(kube::merge_patch(path, {{"spec", {{"suspend", true}}}}));
  EXPECT_EQ(at(read(path), "metadata", "generation"), 2);
}

TEST_P(Contract, AWatchGoesOnFromAListAndTellsOfAReleaseByTheOldObject) {
  const std::string tracked = kube::kPods.path(ns) + "?labelSelector=batchjob.dev%2Ftracked";
  const Json listed = create(kube::kPods, pod("listed"));
  const Json list = read(tracked);
  EXPECT_EQ(at(list, "items").size(), 1);
  create(kube::kPods, pod("p"));
  send(kube::merge_patch(pod_path(), {{"spec", {{"activeDeadlineSeconds", 1}}}}));
  release(listed);
  send(kube::merge_patch(pod_path("listed"), {{"spec", {{"activeDeadlineSeconds", 1}}}}));

  kube::ResourceVersion version = kube::version_of(list);
  std::istringstream lines(
      send(kube::get(fmt::format("{}&watch=true&timeoutSeconds=2&resourceVersion={}", tracked, version))).body);
  std::vector<std::string> seen;
  for (std::string line; std::getline(lines, line);) {
    const Json event = parse_json(line);
    const Json& object = at(event, "object");
    seen.push_back(text(event, "type") + ' ' + kube::ref_of(object).name);
    EXPECT_EQ(at(object, "metadata", "finalizers").size(), 1);
    EXPECT_LT(std::exchange(version, kube::version_of(object)), kube::version_of(object));
  }
  EXPECT_THAT(seen, ElementsAre("ADDED p", "MODIFIED p", "DELETED listed"));
  EXPECT_EQ(at(read(tracked), "items").size(), 1);
}

TEST_P(Contract, AJobsStatusCannotGoBack) {
  const auto accepts = [&](const std::string& status) {
    try {
      return send(kube::merge_patch(kube::kJobs.path(ns, "j") + "/status", {{"status", yaml(status)}})).ok();
    } catch (const std::runtime_error&) {  // a simulation ends there
      return false;
    }
  };
  EXPECT_TRUE(accepts("{failed: 2, startTime: '2030-01-01T00:00:00Z'}"));
  EXPECT_FALSE(accepts("{failed: 1}"));
  EXPECT_TRUE(accepts("{conditions: [{type: FailureTarget, status: 'True'}, {type: Failed, status: 'True'}]}"));
  EXPECT_FALSE(accepts("{conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}"));
}

INSTANTIATE_TEST_SUITE_P(Server, Contract, ::testing::Values("Real", "Simulated"),
                         [](const auto& server) { return server.param; });

}  // namespace
}  // namespace batchjob::test
