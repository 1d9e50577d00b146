#include "simulator/admission.h"

#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

kube::Response refusal(int status, const std::string& message, const std::string& field = "") {
  const Json cause = {{"field", field}, {"message", message}};
  return {status, Json{{"message", message}, {"details", {{"causes", Json::array({cause})}}}}.dump()};
}

}  // namespace

Admission::Admission(Universe& universe, ApiServer& server, Faults& faults)
    : universe_(universe), server_(server), faults_(faults) {
  server.admit = std::bind_front(&Admission::admit, this);
  server.observers.emplace_back([this](const ApiServer::Change& change) {
    const bool suspended_now = flag(change.after, "spec", "suspend") && !flag(change.before, "spec", "suspend");
    if (change.plural == "jobs" && suspended_now) resume_later(text(change.after, "metadata", "name"));
  });
}

Admission::Verdict Admission::admit(const std::string& method, const std::string& plural, Json& body) {
  static const kube::Response kDenied = refusal(400, "admission webhook denied the request");
  if (method == "PUT" && faults_.strikes(universe_, faults_.denied_status)) return kDenied;
  if (plural == "batchjobpages" && faults_.strikes(universe_, faults_.denied_page)) return kDenied;
  if (method == "POST" && plural == "jobs" && faults_.strikes(universe_, faults_.suspended_job)) {
    body["spec"]["suspend"] = true;
    body["metadata"]["labels"]["queued"] = "";
  }
  if (plural != "pods" || method == "DELETE") return std::nullopt;
  erase_metadata(body);
  if (method == "POST") return admit_pod(body);
  return faults_.strikes(universe_, faults_.denied_update) ? Verdict(kDenied) : std::nullopt;
}

void Admission::erase_metadata(Json& body) {
  if (faults_.strikes(universe_, faults_.erased_annotations)) body["metadata"].erase("annotations");
  const bool sets_labels = is_set(at(body, "metadata", "labels", "batchjob.dev/tracked"));
  if (sets_labels && faults_.strikes(universe_, faults_.erased_labels)) body["metadata"].erase("labels");
}

Admission::Verdict Admission::admit_pod(Json& pod) {
  for (const auto& [key, value] : at(pod, "spec", "nodeSelector").items()) {
    if (key.find(' ') != std::string::npos) return refusal(422, "Invalid value", "spec.nodeSelector");
  }
  Json& container = pod["spec"]["containers"][0];
  if (!container.contains("image")) return refusal(422, "Required value", "spec.containers[0].image");
  if (Verdict refused = apply_limit_range(container)) return refused;
  const auto live = std::ranges::count_if(server_.all("pods"), [](const auto& entry) {
    return !test::is_terminal(entry.second) && !test::is_deleted(entry.second);
  });
  if (faults_.pod_quota == 0 || live < faults_.pod_quota) return std::nullopt;
  ++faults_.struck;
  return refusal(403, "exceeded quota: pods");
}

Admission::Verdict Admission::apply_limit_range(Json& container) const {
  const std::optional<int64_t> request = integer(container, "resources", "requests", "cpu");
  if (!request && faults_.default_request > 0) {
    container["resources"]["requests"]["cpu"] = std::to_string(faults_.default_request);
  }
  const bool has_limit = at(container, "resources", "limits").contains("cpu");
  if (has_limit || faults_.default_limit == 0 || request <= faults_.default_limit) return std::nullopt;
  return refusal(422, "must be less than or equal to cpu limit of 1", "spec.containers[0].resources.requests");
}

void Admission::resume_later(const std::string& name) {
  universe_.after(universe_.up_to(5s), [this, name] {
    Json spec = {{"suspend", false}};
    const Json& job = server_.find("jobs", name);
    if (!flag(job, "spec", "suspend")) return;
    // Kueue clears the start itself when it suspends a Job, so only a first admission depends on us.
    const bool first = !at(job, "spec", "template", "spec", "nodeSelector").contains(kFlavor);
    if (first && at(job, "status").contains("startTime") && !test::job_has_ended(job)) {
      throw std::runtime_error("a suspended Job was given a startTime, so it cannot be placed: " + name);
    }
    spec["template"]["spec"]["nodeSelector"][kFlavor] = "spot";
    server_.patch("jobs", name, {{"spec", spec}});
    if (!faults_.strikes(universe_, faults_.suspended_job / 2)) return;
    universe_.after(universe_.up_to(5s), [this, name, uid = text(server_.find("jobs", name), "metadata", "uid")] {
      const bool is_the_same_job = text(server_.find("jobs", name), "metadata", "uid") == uid;
      if (is_the_same_job) server_.patch("jobs", name, {{"spec", {{"suspend", true}}}});
    });
  });
}

}  // namespace batchjob::sim
