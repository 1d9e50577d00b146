#include "sim/kubelets.h"

namespace batchjob::sim {
namespace {

bool told_to_stop(const Json& pod) {
  return at(pod, "metadata").contains("deletionTimestamp") || at(pod, "spec").contains("activeDeadlineSeconds");
}

const Json& main_state(const Json& pod) {
  return at(element_with(at(pod, "status", "containerStatuses"), "name", "main"), "state");
}

Json with_state(const char* state, const Json& details) {
  const Json main = {{"name", "main"}, {"state", {{state, details}}}};
  return {{"status", {{"phase", "Running"}, {"containerStatuses", Json::array({main})}}}};
}

}  // namespace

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
  universe_.after(universe_.up_to(limit),
                  [this, step, name = text(pod, "metadata", "name"), uid = text(pod, "metadata", "uid")] {
                    const Json now = server_.find("pods", name);
                    const std::string& phase = text(now, "status", "phase");
                    if (text(now, "metadata", "uid") == uid && phase != "Succeeded" && phase != "Failed")
                      (this->*step)(name, now);
                  });
}

void Kubelets::bind(const std::string& name, const Json& pod) {
  if (told_to_stop(pod)) return;
  server_.patch("pods", name, {{"spec", {{"nodeName", "node"}}}});
  if (faults_.strikes(universe_, faults_.disruption)) server_.remove("pods", name);
  later(300ms, pod, &Kubelets::start);
}

void Kubelets::start(const std::string& name, const Json& pod) {
  if (told_to_stop(pod)) return;
  server_.patch("pods", name, with_state("running", {{"startedAt", format_time(universe_.now())}}));
  if (faults_.strikes(universe_, faults_.disruption)) server_.remove("pods", name);
  later(3s, pod, &Kubelets::exit);
}

void Kubelets::exit(const std::string& name, const Json& pod) {
  if (const Json& running = at(main_state(pod), "running"); !running.is_null()) {
    const Child child(pod);
    const bool fails = !mended && child.attempt <= workload_.jobs[child.job].bad_attempts[child.index];
    // A process that is told to stop exits with 0, which must not be taken for success.
    server_.patch("pods", name,
                  with_state("terminated", {{"exitCode", fails && !told_to_stop(pod) ? 1 : 0},
                                            {"startedAt", at(running, "startedAt")},
                                            {"finishedAt", format_time(universe_.now())}}));
  }
  later(1s, pod, &Kubelets::end);
}

void Kubelets::end(const std::string& name, const Json& pod) {
  const bool succeeded = at(main_state(pod), "terminated", "exitCode") == 0;
  server_.patch("pods", name, {{"status", {{"phase", succeeded ? "Succeeded" : "Failed"}}}});
  if (at(pod, "metadata").contains("deletionTimestamp")) server_.remove("pods", name, false);
  if (!faults_.strikes(universe_, faults_.collection)) return;
  // Sooner than this, a deletion cannot be told from one that stopped the pod.
  universe_.after(7s, [this, name] { server_.remove("pods", name, false); });
}

}  // namespace batchjob::sim
