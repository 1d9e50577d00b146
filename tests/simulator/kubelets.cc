#include "simulator/kubelets.h"

#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;

constexpr int kRestartsOn = 42;

Json disruption(const char* reason, Time at) {
  return {
      {"type", "DisruptionTarget"}, {"status", "True"}, {"reason", reason}, {"lastTransitionTime", format_time(at)}};
}

bool is_running(const Json& pod) { return !main_state(pod, "running").is_null(); }

}  // namespace

Kubelets::Kubelets(Universe& universe, ApiServer& server, Faults& faults, const Workload& workload)
    : universe_(universe), server_(server), faults_(faults), workload_(workload) {
  server.observers.emplace_back([this](const ApiServer::Change& change) { observe(change); });
}

void Kubelets::observe(const ApiServer::Change& change) {
  const bool owner_gone = change.plural != "pods" && change.after.is_null();
  if (owner_gone || change.before.is_null()) universe_.after(universe_.up_to(1s), [this] { collect_garbage(); });
  if (change.plural != "pods" || change.after.is_null()) return;
  if (change.before.is_null()) later(300ms, change.after, &Kubelets::bind);
  // A kubelet that waits for a volume heeds no deadline.
  const auto stops = awaiting_volumes_.contains(text(change.after, "metadata", "uid")) ? is_deleted : told_to_stop;
  if (stops(change.after) && !stops(change.before)) later(1s, change.after, &Kubelets::exit);
}

void Kubelets::collect_garbage() {
  for (const auto& [plural, owners] :
       {std::pair("jobs", "batchjobs"), std::pair("batchjobpages", "batchjobs"), std::pair("pods", "jobs")}) {
    std::vector<std::string> garbage;
    for (const auto& [name, object] : server_.all(plural)) {
      for (const Json& owner : at(object, "metadata", "ownerReferences")) {
        if (at(server_.find(owners, text(owner, "name")), "metadata", "uid") != at(owner, "uid")) {
          garbage.push_back(name);
        }
      }
    }
    for (const std::string& name : garbage) {
      server_.remove(plural, name);
      server_.patch(plural, name, {{"metadata", {{"finalizers", nullptr}}}});
    }
  }
}

void Kubelets::later(Duration limit, const Json& pod, Step step, Duration least) {
  universe_.after(least + universe_.up_to(limit), [this, step, ref = kube::ref_of(pod)] {
    const Json now = server_.find("pods", ref.name);
    const bool needs_kubelet = step != &Kubelets::evict_from_lost_node && step != &Kubelets::collect_with_lost_node;
    if (text(now, "metadata", "uid") != ref.uid || is_terminal(now)) return;
    if (!needs_kubelet || !on_lost_nodes_.contains(ref.uid)) (this->*step)(ref.name, now);
  });
}

void Kubelets::post_event(const Json& pod, const char* reason, const char* ns) {
  const bool about_attaching = std::string_view(reason) == "FailedAttachVolume";
  server_.create("events", {{"metadata", {{"name", std::to_string(++events_)}, {"namespace", ns}}},
                            {"involvedObject", {{"kind", "Pod"}, {"uid", at(pod, "metadata", "uid")}}},
                            {"source", {{"component", about_attaching ? "attachdetach-controller" : "kubelet"}}},
                            {"type", "Warning"},
                            {"reason", reason},
                            {"firstTimestamp", format_time(universe_.now())}});
}

Workload::Flaw Kubelets::flaw_of(const Child& child) const {
  const Workload::Child& planned = workload_.jobs[child.job].children[child.index];
  return !mended && child.attempt <= planned.bad_attempts ? planned.flaw : Workload::Flaw::None;
}

void Kubelets::bind(const std::string& name, const Json& pod) {
  if (told_to_stop(pod)) return;
  const auto takes_a_slot = [this](const auto& other) {
    return at(other.second, "spec").contains("nodeName") && !is_terminal(other.second) &&
           !on_lost_nodes_.contains(text(other.second, "metadata", "uid"));
  };
  if (slots < SIZE_MAX && std::cmp_greater_equal(std::ranges::count_if(server_.all("pods"), takes_a_slot), slots)) {
    const Json full = {{"type", "PodScheduled"}, {"status", "False"}, {"reason", "Unschedulable"}};
    if (!at(pod, "status").contains("conditions")) set_status(name, {{"conditions", Json::array({full})}});
    later(1s, pod, &Kubelets::bind, 100ms);
    return;
  }
  server_.patch("pods", name, {{"spec", {{"nodeName", "node-" + std::to_string(universe_.below(3))}}}});
  if (faults_.strikes(universe_, faults_.rejection)) {
    set_status(name, {{"phase", "Failed"}, {"reason", "UnexpectedAdmissionError"}});
    return;
  }
  if (faults_.strikes(universe_, faults_.unattachable_volume)) {
    awaiting_volumes_.insert(text(pod, "metadata", "uid"));
    post_event(pod, "FailedAttachVolume");
    return;
  }
  disrupt(name, pod);
  if (!faults_.strikes(universe_, faults_.failed_pull)) {
    later(300ms, pod, &Kubelets::start);
    return;
  }
  post_event(pod, "Failed");
  for (const char* reason : {"ErrImagePull", "ImagePullBackOff"}) {
    set_status(name, {{"containerStatuses", main_container("", "waiting", {{"reason", reason}})["containerStatuses"]}});
  }
  later(kStartTimeout, pod, &Kubelets::start, kStartTimeout);
}

void Kubelets::start(const std::string& name, const Json& pod) {
  if (told_to_stop(pod)) return;
  const Json since = {{"startedAt", format_time(universe_.now())}};
  Json status = main_container("Running", "running", since);
  status["startTime"] = at(since, "startedAt");
  status["podIP"] = "address-of-" + text(pod, "metadata", "uid");
  set_status(name, status);
  disrupt(name, pod);
  if (faults_.strikes(universe_, faults_.foreign_event)) post_event(pod, "Evicted", "other");
  if (faults_.strikes(universe_, faults_.edited_metadata)) later(1s, pod, &Kubelets::edit_metadata);
  if (faults_.strikes(universe_, faults_.kubelet_eviction)) later(1s, pod, &Kubelets::evict);
  if (faults_.strikes(universe_, faults_.node_shutdown)) later(1s, pod, &Kubelets::shut_down);
  if (faults_.strikes(universe_, faults_.reboot)) later(1s, pod, &Kubelets::reboot);
  if (pack_in(pod)) {
    runners_.try_emplace(text(pod, "metadata", "uid"), pod, universe_.now(), std::bind_front(&Kubelets::flaw_of, this),
                         on_child_in_pack);
    if (faults_.strikes(universe_, faults_.killed_runner)) later(1s, pod, &Kubelets::kill_for_memory);
    later(0s, pod, &Kubelets::run_pack);
    return;
  }
  if (!variable_of(pod, "AWS_BATCH_JOB_NUM_NODES").empty()) {
    later(0s, pod, &Kubelets::run_node);
    return;
  }
  if (flaw_of(children_of(pod).front()) == Workload::Flaw::Hangs) return;
  const bool has_rule = at(pod, "spec", "containers").at(0).contains("restartPolicyRules");
  if (has_rule && faults_.strikes(universe_, faults_.restart_by_rule)) {
    later(500ms, pod, &Kubelets::exit_and_restart);
  } else {
    later(3s, pod, &Kubelets::exit);
  }
}

// Most nodes work until they are stopped. The main one starts its work when all have connected.
void Kubelets::run_node(const std::string& name, const Json& pod) {
  if (main_address_of(pod).empty()) {
    await_other_nodes(name, pod);
    return;
  }
  ++nodes_connected_[main_address_of(pod)];
  if (universe_.chance(40)) later(2s, pod, &Kubelets::exit);
}

void Kubelets::await_other_nodes(const std::string& /*name*/, const Json& pod) {
  const bool all_connected =
      nodes_connected_[text(pod, "status", "podIP")] + 1 >= std::stoi(variable_of(pod, "AWS_BATCH_JOB_NUM_NODES"));
  if (all_connected) {
    later(3s, pod, &Kubelets::exit);
  } else {
    later(500ms, pod, &Kubelets::await_other_nodes, 100ms);
  }
}

void Kubelets::run_pack(const std::string& name, const Json& pod) {
  if (!is_running(pod) || told_to_stop(pod)) return;
  if (runners_.at(text(pod, "metadata", "uid")).advance(pod, universe_.now())) {
    later(1500ms, pod, &Kubelets::run_pack);
  } else {
    exit(name, pod);
  }
}

std::string Kubelets::message_of_pack(const Json& pod, const Json& exit) {
  Runner& runner = runners_.at(text(pod, "metadata", "uid"));
  if (text(exit, "message") == kSignalled) runner.interrupt(pod, universe_.now());
  if (text(exit, "reason") == "ContainerStatusUnknown") return "The container could not be located";
  std::string report = runner.report();
  if (faults_.strikes(universe_, faults_.damaged_report)) report.erase(universe_.below(report.size()), 1);
  return report;
}

void Kubelets::report_exit(const Json& pod, Json exit, std::optional<bool> sandbox_up) {
  if (pack_in(pod)) exit["message"] = message_of_pack(pod, exit);
  exit.update(
      {{"startedAt", at(main_state(pod, "running"), "startedAt")}, {"finishedAt", format_time(universe_.now())}});
  Json status = main_container("Running", "terminated", exit);
  if (sandbox_up) {
    status["conditions"] = at(pod, "status", "conditions");
    status = with_sandbox(status, *sandbox_up);
  }
  set_status(text(pod, "metadata", "name"), status);
}

void Kubelets::exit(const std::string& name, const Json& pod) {
  if (is_running(pod) && told_to_stop(pod)) {
    // The shortest deadline is a second from the pod's start, and a kubelet does nothing before it has passed.
    if (!is_deleted(pod) && universe_.now() < timestamp(pod, "status", "startTime").value() + 1s) {
      later(100ms, pod, &Kubelets::exit, 100ms);
      return;
    }
    // A process that is told to stop exits with 0, which must not be taken for success.
    report_exit(pod, {{"exitCode", 0}, {"message", kSignalled}},
                universe_.chance(70) ? std::optional(false) : std::nullopt);
  } else if (is_running(pod)) {
    // A busy kubelet merges updates, so the sandbox may be down by the time that it reports.
    const bool merged = universe_.chance(25);
    const Workload::Job& job = workload_.jobs[job_of(pod)];
    int code = pack_in(pod) ? 0 : static_cast<int>(flaw_of(children_of(pod).front()));
    if (!main_address_of(pod).empty()) code = universe_.below(2);
    report_exit(pod,
                {{"exitCode", code},
                 {"message", fmt::format("earlier output\nauthor={}\nsize={}\n{}\n", job.name, job.size_output, name)}},
                universe_.chance(80) ? std::optional(!merged) : std::nullopt);
  } else if (text(main_state(pod, "terminated"), "reason") == "Shutdown") {
    return;
  }
  later(1s, pod, &Kubelets::end);
}

void Kubelets::end(const std::string& name, const Json& pod) {
  const bool succeeded = at(main_state(pod, "terminated"), "exitCode") == 0;
  Json status = {{"phase", succeeded ? "Succeeded" : "Failed"}, {"conditions", at(pod, "status", "conditions")}};
  for (Json& condition : status["conditions"]) {
    if (text(condition, "type") == "PodReadyToStartContainers") condition["status"] = "False";
  }
  set_status(name, status);
  if (is_deleted(pod)) server_.remove("pods", name, false);
  if (!faults_.strikes(universe_, faults_.collection)) return;
  // Sooner than this, a deletion cannot be told from one that stopped the pod.
  universe_.after(7s, [this, name] { server_.remove("pods", name, false); });
}

void Kubelets::disrupt(const std::string& name, const Json& pod) {
  if (faults_.strikes(universe_, faults_.eviction)) server_.remove("pods", name);
  if (faults_.strikes(universe_, faults_.node_loss)) lose_node(pod);
}

void Kubelets::edit_metadata(const std::string& name, const Json& /*pod*/) {
  static const Json kEdits = Json::parse(R"([
      {"annotations": {"batchjob.dev/containers": null}}, {"annotations": {"batchjob.dev/containers": "other"}},
      {"annotations": {"batchjob.dev/job-queue": null, "batchjob.dev/compute-environment": "other"}},
      {"annotations": null}, {"labels": {"batchjob.dev/tracked": null}}, {"labels": {"batchjob.dev/job-name": "j0"}},
      {"labels": null}])");
  server_.patch("pods", name, {{"metadata", kEdits[universe_.below(kEdits.size())]}});
}

void Kubelets::exit_and_restart(const std::string& /*name*/, const Json& pod) {
  if (!is_running(pod) || told_to_stop(pod)) return;
  report_exit(pod, {{"exitCode", kRestartsOn}}, true);
  later(500ms, pod, &Kubelets::run_again);
}

void Kubelets::run_again(const std::string& name, const Json& pod) {
  if (told_to_stop(pod)) return;
  Json status = main_container("Running", "running", {{"startedAt", format_time(universe_.now())}});
  status["containerStatuses"][0]["restartCount"] = 1;
  status["conditions"] = nullptr;
  set_status(name, status);
  later(2s, pod, &Kubelets::exit);
}

void Kubelets::evict(const std::string& /*name*/, const Json& pod) {
  if (!is_running(pod)) return;
  post_event(pod, "Evicted");
  report_exit(pod, {{"exitCode", 0}, {"message", kSignalled}}, false);
  later(1s, pod, &Kubelets::end);
}

void Kubelets::shut_down(const std::string& /*name*/, const Json& pod) {
  if (!is_running(pod)) return;
  report_exit(pod, {{"exitCode", 0}, {"message", kSignalled}, {"reason", "Shutdown"}},
              universe_.chance(70) ? std::optional(false) : std::nullopt);
  if (universe_.chance(70)) {
    later(2s, pod, &Kubelets::end_after_shutdown);
  } else {
    lose_node(pod);  // the power went first
  }
}

void Kubelets::end_after_shutdown(const std::string& name, const Json& pod) {
  Json conditions = at(pod, "status", "conditions");
  conditions.push_back(disruption("TerminationByKubelet", universe_.now()));
  set_status(name, {{"phase", "Succeeded"}, {"conditions", conditions}});
  if (is_deleted(pod)) server_.remove("pods", name, false);
}

// As under cgroup v2, where the kernel kills the whole container.
void Kubelets::kill_for_memory(const std::string& /*name*/, const Json& pod) {
  if (!is_running(pod)) return;
  report_exit(pod, {{"exitCode", 137}, {"reason", "OOMKilled"}}, true);
  later(1s, pod, &Kubelets::end);
}

void Kubelets::reboot(const std::string& /*name*/, const Json& pod) {
  if (!is_running(pod)) return;
  report_exit(pod,
              universe_.chance(50) ? Json{{"exitCode", 255}, {"reason", "Unknown"}}
                                   : Json{{"exitCode", 137}, {"reason", "ContainerStatusUnknown"}},
              false);
  later(1s, pod, &Kubelets::end);
}

void Kubelets::lose_node(const Json& pod) {
  on_lost_nodes_.insert(text(pod, "metadata", "uid"));
  later(20s, pod, &Kubelets::evict_from_lost_node);
}

void Kubelets::evict_from_lost_node(const std::string& name, const Json& pod) {
  Json conditions = at(pod, "status", "conditions");
  conditions.push_back(disruption("DeletionByTaintManager", universe_.now()));
  set_status(name, {{"conditions", conditions}});
  server_.remove("pods", name);
  // Otherwise nobody removes the node, and the pod stays terminating for ever.
  if (universe_.chance(50)) later(60s, pod, &Kubelets::collect_with_lost_node);
}

void Kubelets::collect_with_lost_node(const std::string& name, const Json& /*pod*/) {
  set_status(name, {{"phase", "Failed"}});
  server_.remove("pods", name, false);
}

}  // namespace batchjob::sim
