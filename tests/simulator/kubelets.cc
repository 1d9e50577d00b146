#include "simulator/kubelets.h"

#include "support/pod_facts.h"

namespace batchjob::sim {

using namespace test;

Child::Child(const Json& pod)
    : job(std::stoi(text(pod, "metadata", "labels", "batchjob.dev/job-name").substr(1))),
      index(std::stoi(text(pod, "metadata", "labels", "batch.kubernetes.io/job-completion-index"))),
      attempt(std::stoi(text(pod, "metadata", "labels", "batchjob.dev/attempt"))) {}

Kubelets::Kubelets(Universe& universe, ApiServer& server, Faults& faults, const Workload& workload)
    : universe_(universe), server_(server), faults_(faults), workload_(workload) {
  server.observers.emplace_back([this](const ApiServer::Change& change) { observe(change); });
}

void Kubelets::observe(const ApiServer::Change& change) {
  const bool owner_gone = change.plural != "pods" && change.after.is_null();
  if (owner_gone || change.before.is_null()) universe_.after(universe_.up_to(1s), [this] { collect_garbage(); });
  if (change.plural != "pods" || change.after.is_null()) return;
  if (change.before.is_null()) later(300ms, change.after, &Kubelets::bind);
  if (told_to_stop(change.after) && !told_to_stop(change.before)) later(1s, change.after, &Kubelets::exit);
}

void Kubelets::collect_garbage() {
  for (const auto& [plural, owners] : {std::pair("jobs", "batchjobs"), std::pair("pods", "jobs")}) {
    std::vector<std::string> orphans;
    for (const auto& [name, object] : server_.all(plural)) {
      const Json& owner = at(object, "metadata", "ownerReferences").at(0);
      if (at(server_.find(owners, text(owner, "name")), "metadata", "uid") != at(owner, "uid")) orphans.push_back(name);
    }
    for (const std::string& name : orphans) {
      server_.remove(plural, name);
      server_.patch(plural, name, {{"metadata", {{"finalizers", nullptr}}}});
    }
  }
}

void Kubelets::later(Duration limit, const Json& pod, Step step) {
  universe_.after(universe_.up_to(limit), [this, step, ref = kube::ref_of(pod)] {
    const Json now = server_.find("pods", ref.name);
    const bool needs_kubelet = step != &Kubelets::evict_from_lost_node && step != &Kubelets::collect_with_lost_node;
    if (text(now, "metadata", "uid") != ref.uid || is_terminal(now)) return;
    if (!needs_kubelet || !on_lost_nodes_.contains(ref.uid)) (this->*step)(ref.name, now);
  });
}

void Kubelets::disrupt(const std::string& name, const Json& pod) {
  if (faults_.strikes(universe_, faults_.eviction)) server_.remove("pods", name);
  if (!faults_.strikes(universe_, faults_.node_loss)) return;
  on_lost_nodes_.insert(text(pod, "metadata", "uid"));
  later(20s, pod, &Kubelets::evict_from_lost_node);
}

void Kubelets::evict_from_lost_node(const std::string& name, const Json& pod) {
  const Json condition = {{"type", "DisruptionTarget"},
                          {"status", "True"},
                          {"reason", "DeletionByTaintManager"},
                          {"lastTransitionTime", format_time(universe_.now())}};
  server_.patch("pods", name, {{"status", {{"conditions", Json::array({condition})}}}});
  server_.remove("pods", name);
  // Otherwise nobody removes the node, and the pod stays terminating for ever.
  if (universe_.chance(50)) later(60s, pod, &Kubelets::collect_with_lost_node);
}

void Kubelets::collect_with_lost_node(const std::string& name, const Json& /*pod*/) {
  server_.patch("pods", name, {{"status", {{"phase", "Failed"}}}});
  server_.remove("pods", name, false);
}

void Kubelets::bind(const std::string& name, const Json& pod) {
  if (told_to_stop(pod)) return;
  server_.patch("pods", name, {{"spec", {{"nodeName", "node"}}}});
  disrupt(name, pod);
  later(300ms, pod, &Kubelets::start);
}

Workload::Flaw Kubelets::flaw_of(const Json& pod) const {
  const Child child(pod);
  const Workload::Child& planned = workload_.jobs[child.job].children[child.index];
  return !mended && child.attempt <= planned.bad_attempts ? planned.flaw : Workload::Flaw::None;
}

void Kubelets::start(const std::string& name, const Json& pod) {
  if (told_to_stop(pod)) return;
  const Json since = {{"startedAt", format_time(universe_.now())}};
  server_.patch("pods", name, {{"status", main_container("Running", "running", since)}});
  disrupt(name, pod);
  if (flaw_of(pod) != Workload::Flaw::Hangs) later(3s, pod, &Kubelets::exit);
}

void Kubelets::exit(const std::string& name, const Json& pod) {
  if (const Json& running = main_state(pod, "running"); !running.is_null()) {
    // A process that is told to stop exits with 0, which must not be taken for success.
    const Json exit = {{"exitCode", told_to_stop(pod) ? 0 : static_cast<int>(flaw_of(pod))},
                       {"startedAt", at(running, "startedAt")},
                       {"finishedAt", format_time(universe_.now())}};
    server_.patch("pods", name, {{"status", main_container("Running", "terminated", exit)}});
  }
  later(1s, pod, &Kubelets::end);
}

void Kubelets::end(const std::string& name, const Json& pod) {
  const bool succeeded = at(main_state(pod, "terminated"), "exitCode") == 0;
  server_.patch("pods", name, {{"status", {{"phase", succeeded ? "Succeeded" : "Failed"}}}});
  if (is_deleted(pod)) server_.remove("pods", name, false);
  if (!faults_.strikes(universe_, faults_.collection)) return;
  // Sooner than this, a deletion cannot be told from one that stopped the pod.
  universe_.after(7s, [this, name] { server_.remove("pods", name, false); });
}

}  // namespace batchjob::sim
