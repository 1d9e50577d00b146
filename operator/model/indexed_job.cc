#include "model/indexed_job.h"

#include <fmt/format.h>

#include "model/names.h"
#include "model/read_containers.h"

namespace batchjob {
namespace {

Json job_condition(const char* type, const char* reason, const std::string& message, Time at) {
  return {{"type", type},
          {"status", "True"},
          {"reason", reason},
          {"message", message},
          {"lastProbeTime", format_time(at)},
          {"lastTransitionTime", format_time(at)}};
}

/// The API server wants a start, and the condition that announces an end beside the one that states it.
void end_job(Json& status, bool succeeded, const char* reason, const std::string& message, Time at, Time start) {
  at = std::max(at, start);
  status["startTime"] = format_time(start);
  status["conditions"] = {job_condition(succeeded ? "SuccessCriteriaMet" : "FailureTarget", reason, message, at),
                          job_condition(succeeded ? "Complete" : "Failed", reason, message, at)};
  if (succeeded) status["completionTime"] = format_time(at);
  status["active"] = status["ready"] = 0;
}

Json running_status(PodCounts pods, JobActivity activity) {
  Json status = {{"active", pods.active}, {"ready", pods.ready}, {"startTime", nullptr}, {"conditions", nullptr}};
  // Whoever suspended the Job can change its placement only while it has no start.
  if (activity.suspended) {
    status["conditions"].push_back(job_condition("Suspended", "JobSuspended", "Job suspended", activity.since));
  } else {
    status["startTime"] = format_time(activity.since);
  }
  return status;
}

}  // namespace

Json controlled_by(std::string_view api_version, const char* kind, const std::string& name, const std::string& uid) {
  return Json::array({{{"apiVersion", api_version},
                       {"kind", kind},
                       {"name", name},
                       {"uid", uid},
                       {"controller", true},
                       {"blockOwnerDeletion", true}}});
}

std::string own_containers(const Json& pod_template) {
  const std::string& noted = text(pod_template, "metadata", "annotations", annotation::kContainers);
  if (!noted.empty()) return noted;
  const Json& containers = at(pod_template, "spec", "containers");
  std::vector<std::string> names = essential_containers(containers);
  if (names.empty()) {
    for (const Json& container : containers) names.push_back(text(container, "name"));
  }
  return fmt::to_string(fmt::join(names, ","));
}

Json make_indexed_job(const JobId& job, int64_t run, const JobSpec& spec, Json pod_template) {
  pod_template["metadata"]["labels"][label::kJobName] = job.name;
  // A restored pod would run beside the one that the restored job creates for its child.
  pod_template["metadata"]["labels"][label::kNotBackedUp] = "true";
  // Noted before admission, which may add containers to a Job as well as to a pod.
  pod_template["metadata"]["annotations"][annotation::kContainers] = own_containers(pod_template);
  return {{"apiVersion", "batch/v1"},
          {"kind", "Job"},
          {"metadata",
           {{"name", indexed_job_name(job, run)},
            {"labels", {{label::kJobName, job.name}, {label::kNotBackedUp, "true"}}},
            {"annotations", {{annotation::kRun, std::to_string(run)}}},
            {"ownerReferences", controlled_by(kApiVersion, "BatchJob", job.name, job.uid)}}},
          {"spec",
           {{"managedBy", kManager},
            {"completionMode", "Indexed"},
            {"completions", spec.size},
            {"parallelism", indexed_job_parallelism(spec)},
            {"backoffLimitPerIndex", spec.retry.attempts - 1},  // without it, status may not have failedIndexes
            {"template", std::move(pod_template)}}}};
}

std::optional<IndexedJobOwner> indexed_job_owner(const Json& indexed_job) {
  const Json& metadata = at(indexed_job, "metadata");
  const Json& owner = element_with(at(metadata, "ownerReferences"), "apiVersion", kApiVersion);
  JobId job{text(metadata, "namespace"), text(owner, "name"), text(owner, "uid")};
  const auto run = parse_indexed_job_name(text(metadata, "name"), name_stem(job));
  if (!run || !flag(owner, "controller") || !at(metadata, "labels").contains(label::kJobName) ||
      text(indexed_job, "spec", "managedBy") != kManager) {
    return std::nullopt;
  }
  return IndexedJobOwner{std::move(job), *run};
}

bool indexed_job_ended(const Json& status) {
  return std::ranges::any_of(std::array{"Complete", "Failed"}, [&](const char* type) {
    return text(element_with(at(status, "conditions"), "type", type), "status") == "True";
  });
}

Json mirror_status(const ShownStatus& shown, PodCounts pods, JobActivity activity) {
  Json status = running_status(pods, activity);
  status["succeeded"] = shown.summary.at(static_cast<size_t>(Phase::Succeeded));
  status["failed"] = shown.summary.at(static_cast<size_t>(Phase::Failed));
  status["completedIndexes"] = shown.succeeded.ranges;
  status["failedIndexes"] = shown.failed.ranges;
  if (shown.end) {
    const bool succeeded = shown.phase == Phase::Succeeded;
    end_job(status, succeeded, succeeded ? "CompletionsReached" : "FailedIndexes", shown.reason, shown.end->at,
            activity.since);
  }
  return status;
}

Json superseded_status(PodCounts pods, JobActivity activity, Time now) {
  Json status = running_status(pods, activity);
  if (pods.active == 0) end_job(status, false, "Superseded", "A later run has a Job of its own", now, activity.since);
  return status;
}

}  // namespace batchjob
