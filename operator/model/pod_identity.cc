#include "model/pod_identity.h"

namespace batchjob {
namespace {

std::optional<int64_t> run_of_owner(const Json& pod, const PodName& name) {
  const Json& owner = element_with(at(pod, "metadata", "ownerReferences"), "kind", "Job");
  return flag(owner, "controller") ? parse_indexed_job_name(text(owner, "name"), name.stem) : std::nullopt;
}

/// The host name is its Job's name and its index, and stays when the pod is orphaned.
std::optional<int64_t> run_of_host_name(const Json& pod, const PodName& name) {
  const std::string_view host = text(pod, "spec", "hostname");
  const std::string_view indexed_job = host.substr(0, host.rfind('-'));
  if (host != host_name(indexed_job, name.id)) return std::nullopt;
  return parse_indexed_job_name(indexed_job, name.stem);
}

}  // namespace

std::optional<PodIdentity> identify_pod(const Json& pod) {
  auto name = parse_pod_name(text(pod, "metadata", "name"));
  if (!name) return std::nullopt;
  std::optional<int64_t> run = run_of_owner(pod, *name);
  if (!run) run = run_of_host_name(pod, *name);
  return PodIdentity{std::move(name->stem), name->id, run};
}

std::optional<JobId> job_named_by(const Json& pod, const PodIdentity& identity) {
  const Json& metadata = at(pod, "metadata");
  JobId job{text(metadata, "namespace"), text(metadata, "labels", label::kJobName),
            text(metadata, "annotations", annotation::kJobUid)};
  if (name_stem(job) != identity.stem) return std::nullopt;
  return job;
}

bool is_watched(const Json& pod) { return at(pod, "metadata", "labels").contains(label::kTracked); }

bool is_released(const Json& pod) {
  const bool held = std::ranges::any_of(at(pod, "metadata", "finalizers"),
                                        [](const Json& finalizer) { return as_text(finalizer) == kFinalizer; });
  return !held && !is_watched(pod) && is_terminal_phase(text(pod, "status", "phase"));
}

bool is_terminal_phase(const std::string& phase) { return phase == "Succeeded" || phase == "Failed"; }

}  // namespace batchjob
