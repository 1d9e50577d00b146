#include "bench/stage.h"

#include "bench/probes.h"
#include "model/names.h"
#include "support/pod_facts.h"

namespace batchjob::bench {
namespace {

using After = Array::After;

constexpr int kLiftedRateLimit = 100'000;

}  // namespace

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Stage::Stage(Subject who, test::Cluster::Nodes nodes)
    : subject(who),
      cluster(nodes, "1.34", subject == Subject::Lifted ? kLiftedRateLimit : 0),

      real_node_(nodes == test::Cluster::Nodes::Real) {
  if (subject == Subject::Ours) {
    cluster.install_chart();
    start_operator();
    running_operator->await_log("Caught up");
  }
  cluster.on_loop([&](kube::Client& client) {
    own_client_.emplace(client.loop(), client.transport(), 16);
    nodes_.emplace(client, kNamespace);
    // A pod that was deleted before its release is last seen with its finalizer.
    const auto gone = [this](const kube::ObjectRef& object) { unreleased_.erase(object.uid); };
    const auto watch = [&](const Resource& resource, void (Stage::*observe)(const Json&)) {
      watchers_.emplace_back(client, resource, kNamespace, kube::Selector{},
                             kube::Watcher::Handlers{std::bind_front(observe, this), gone});
    };
    watch(kube::kPods, &Stage::observe_pod);
    if (subject != Subject::Bare) watch(subject == Subject::Ours ? kBatchJobs : kube::kJobs, &Stage::observe_job);
  });
  run_times([](const test::PodLife&) { return 0ms; });
  std::this_thread::sleep_for(3s);  // for the control plane to finish starting
}

void Stage::start_operator(std::vector<std::string> flags) {
  const std::string other = environment_variable("OPERATOR");
  running_operator = std::make_unique<test::Operator>(cluster, std::move(flags),
                                                      other.empty() ? BUILD "/bin/batchjob-operator" : other);
}

void Stage::create_all(const Resource& resource, const std::string& ns, int count,
                       const std::function<Json(int)>& object) {
  std::atomic<int> created = 0;
  std::atomic<int> answered = 0;
  cluster.on_loop([&](kube::Client&) {
    for (int i = 0; i < count; ++i) {
      Json made = object(i);
      made.update({{"apiVersion", resource.api_version}, {"kind", resource.kind}});
      own_client_->send(kube::Lane::Bulk, kube::metadata_only(kube::post(resource.path(ns), made)),
                        [&](const kube::Response& response) {
                          if (response.ok()) ++created;
                          ++answered;
                        });
    }
  });
  test::eventually([&] { return answered == count; }, 10min);
  if (created != count) throw std::runtime_error(fmt::format("not every {} could be created", resource.kind));
}

Json Stage::store(const kube::Request& request) {
  const kube::Response response = cluster.send(request);
  if (!response.ok()) throw client::ApiError(response);
  return parse_json(response.body);
}

void Stage::script(const test::Script& script) {
  cluster.on_loop([&](kube::Client&) { nodes_->follow(script); });
}

void Stage::run_times(const std::function<Duration(const test::PodLife&)>& time) {
  script([time](const test::PodLife& pod) { return test::Fate{.runs_for = time(pod), .in_one_write = true}; });
}

void Stage::observe_pod(const Json& pod) {
  const double now = seconds_now();
  const Json& labels = at(pod, "metadata", "labels");
  if (!real_node_) nodes_->observe(pod);
  history_.record(pod);
  if (collects_pods && at(pod, "metadata", "finalizers").empty() && !test::is_deleted(pod)) {
    const kube::ObjectRef ref = kube::ref_of(pod);
    own_client_->send(kube::Lane::Bulk,
                      kube::metadata_only(kube::remove(kube::kPods.path(ref.ns, ref.name), {{"uid", ref.uid}})),
                      [](const kube::Response&) {});
  }
  const auto job = jobs_.find(text(labels, label::kJobName));
  if (job == jobs_.end() || labels.contains(label::kPack)) return;
  const int index = static_cast<int>(integer(labels, label::kIndex).value());
  ChildTimes& child = job->second.children.at(index);
  if (child.created == 0) child.created = now;
  if (is_set(at(pod, "metadata", "finalizers"))) {
    unreleased_.insert(text(pod, "metadata", "uid"));
  } else if (unreleased_.erase(text(pod, "metadata", "uid")) > 0) {
    longest_release_ = std::max(longest_release_, now - child.exited);
  }
  if (child.exited != 0 || test::main_state(pod, "terminated").is_null()) return;
  child.exited = now;
  ++job->second.exited;
  if (subject == Subject::Bare) child_exited(job->second, index);
}

void Stage::observe_job(const Json& job) {
  if (is_set(element_with(at(job, "status", "conditions"), "type", "Complete"))) {
    complete(text(job, "metadata", "name"));
  }
}

void Stage::complete(const std::string& job) {
  if (!jobs_.contains(job) || !complete_.insert(job).second) return;
  last_completion = seconds_now();
  if (subject == Subject::Ours) return;
  // The Job controller knows no dependencies, so its Jobs run in turn.
  for (const std::string& name : jobs_.at(job).dependents) {
    const Array& next = jobs_.at(name).array;
    if (subject != Subject::Bare || next.after == After::AllOf) start(next);
  }
}

void Stage::child_exited(Checkpoint& job, int index) {
  if (job.array.after == After::OwnChildBefore && index + 1 < job.array.size) create_pod(job.array, index + 1);
  for (const std::string& name : job.dependents) {
    if (const Array& next = jobs_.at(name).array; next.after == After::SameChildOf) create_pod(next, index);
  }
  if (job.exited == job.array.size) complete(job.array.name);
}

Json Stage::pod_template(const Array& array) const {
  Json container = {{"name", "main"}, {"image", "busybox:stable"}, {"args", array.command}};
  for (int i = 0; i < variables; ++i) {
    container["env"].push_back({{"name", fmt::format("VARIABLE_{}", i)}, {"value", std::string(60, 'x')}});
  }
  Json pod = {{"spec", {{"restartPolicy", "Never"}, {"containers", Json::array({container})}}}};
  if (placed) pod["spec"]["nodeName"] = "stand-in";
  if (subject != Subject::Ours) pod["metadata"]["labels"] = {{label::kJobName, array.name}, {label::kAttempt, "1"}};
  return pod;
}

Json Stage::batch_job(const Array& array) const {
  Json spec = {{"podTemplate", pod_template(array)}};
  if (array.size > 1) spec["arrayProperties"]["size"] = array.size;
  if (array.parallelism > 0) spec["arrayProperties"]["parallelism"] = array.parallelism;
  if (array.children_per_pod > 0) {
    spec["arrayProperties"]["packing"] = {{"childrenPerPod", array.children_per_pod}, {"entrypoint", Json::array()}};
  }
  if (array.after == After::OwnChildBefore) spec["dependsOn"][0]["type"] = "SEQUENTIAL";
  if (array.after == After::SameChildOf) spec["dependsOn"][0]["type"] = "N_TO_N";
  if (!array.prerequisite.empty()) spec["dependsOn"][0]["jobId"] = array.prerequisite;
  return {{"apiVersion", kApiVersion}, {"kind", "BatchJob"}, {"metadata", {{"name", array.name}}}, {"spec", spec}};
}

void Stage::create(const Resource& resource, const Json& object) {
  own_client_->send(kube::Lane::Bulk, kube::metadata_only(kube::post(resource.path(kNamespace), object)),
                    [](const kube::Response& response) {
                      if (!response.ok()) throw std::runtime_error(kube::message_of(response));
                    });
}

void Stage::create_pod(const Array& array, int index) {
  Json pod = pod_template(array);
  pod["metadata"]["name"] = fmt::format("{}-{}", array.name, index);
  pod["metadata"]["labels"][label::kIndex] = std::to_string(index);
  create(kube::kPods, pod);
}

void Stage::start(const Array& array) {
  const int at_once = array.after == After::OwnChildBefore ? 1 : array.size;
  if (subject == Subject::Ours) {
    create(kBatchJobs, batch_job(array));
  } else if (subject == Subject::Bare) {
    for (int index = 0; index < at_once; ++index) create_pod(array, index);
  } else {
    const Json spec = {{"completionMode", "Indexed"},
                       {"completions", array.size},
                       {"parallelism", array.parallelism > 0 ? array.parallelism : at_once},
                       {"template", pod_template(array)}};
    create(kube::kJobs, {{"metadata", {{"name", array.name}}}, {"spec", spec}});
  }
}

void Stage::submit(const std::vector<Array>& arrays) {
  submitted = seconds_now();
  cluster.on_loop([&](kube::Client&) {
    for (const Array& array : arrays) {
      jobs_.emplace(array.name, Checkpoint{array});
      if (!array.prerequisite.empty()) jobs_.at(array.prerequisite).dependents.push_back(array.name);
      if (subject == Subject::Ours || array.prerequisite.empty()) start(array);
    }
  });
}

bool Stage::await(const std::vector<Array>& arrays, Duration limit) {
  return test::eventually(
      [&] {
        bool all = false;
        cluster.on_loop([&](kube::Client&) {
          all = std::ranges::all_of(arrays, [&](const Array& array) { return complete_.contains(array.name); });
        });
        return all;
      },
      limit);
}

double Stage::await_releases() {
  double last = 0;
  const auto released = [&] {
    cluster.on_loop([&](kube::Client&) { last = unreleased_.empty() ? longest_release_ : 0; });
    return last > 0;
  };
  if (!test::eventually(released, 10min)) throw std::runtime_error("some pods were never released");
  return last;
}

void Stage::await_quiet() const {
  constexpr int kLeaseRenewals = 2;
  for (double before = -kLeaseRenewals - 1, now = 0; now - before > kLeaseRenewals;
       before = std::exchange(now, writes_of(*running_operator))) {
    std::this_thread::sleep_for(3s);
  }
}

void Stage::check_order() {
  if (subject != Subject::Ours) return;
  const Json jobs = at(parse_json(cluster.send(kube::get(kBatchJobs.path(kNamespace))).body), "items");
  std::vector<std::string> violations;
  cluster.on_loop([&](kube::Client&) { violations = history_.violations(jobs); });
  if (!violations.empty()) throw std::runtime_error(violations.front());
}

test::PodHistory Stage::history() {
  test::PodHistory copy;
  cluster.on_loop([&](kube::Client&) { copy = history_; });
  return copy;
}

std::vector<ChildTimes> Stage::times_of(const std::string& job) {
  std::vector<ChildTimes> times;
  cluster.on_loop([&](kube::Client&) { times = jobs_.at(job).children; });
  return times;
}

}  // namespace batchjob::bench
