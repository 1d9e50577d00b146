#include "model/make_pod.h"

#include <fmt/format.h>

#include "model/indexed_job.h"
#include "model/names.h"

namespace batchjob {
namespace {

Json batch_variables(const Launch& launch) {
  const std::string index = std::to_string(launch.pod.index);
  const auto or_default = [](const std::string& name) { return name.empty() ? std::string(kDefaultName) : name; };
  Json variables;
  const auto add = [&](const char* name, const std::string& value) {
    variables.push_back({{"name", name}, {"value", value}});
  };
  add("JOB_COMPLETION_INDEX", index);
  add("AWS_BATCH_JOB_ID", launch.array_size ? fmt::format("{}:{}", launch.job.name, index) : launch.job.name);
  add("AWS_BATCH_JOB_ATTEMPT", std::to_string(launch.attempt));
  add("AWS_BATCH_JQ_NAME", or_default(launch.claim.queue));
  add("AWS_BATCH_CE_NAME", or_default(launch.claim.environment));
  if (launch.array_size) {
    add("AWS_BATCH_JOB_ARRAY_INDEX", index);
    add("AWS_BATCH_JOB_ARRAY_SIZE", std::to_string(*launch.array_size));
  }
  return variables;
}

/// Ours come first, so that the user's may refer to them.
void add_variables(Json& container, const Json& ours) {
  Json all = ours;
  for (Json& variable : container["env"]) {
    if (element_with(ours, "name", text(variable, "name")).is_null()) all.push_back(std::move(variable));
  }
  container["env"] = std::move(all);
}

void place(Json& pod_spec, const Json& environment) {
  for (const auto& [key, value] : at(environment, "nodeSelector").items()) pod_spec["nodeSelector"][key] = value;
  for (const Json& toleration : at(environment, "tolerations")) pod_spec["tolerations"].push_back(toleration);
  if (is_set(at(environment, "priorityClassName"))) {
    pod_spec.emplace("priorityClassName", at(environment, "priorityClassName"));
  }
}

}  // namespace

Json make_pod(const Launch& launch, const std::string& indexed_job_uid, Json pod_template, const Json& environment) {
  const std::string job_name = indexed_job_name(launch.job, launch.run);
  const std::string index = std::to_string(launch.pod.index);

  Json& spec = pod_template["spec"];
  spec["hostname"] = fmt::format("{}-{}", job_name, index);
  place(spec, environment);
  const Json variables = batch_variables(launch);
  for (const char* list : {"containers", "initContainers"}) {
    if (!spec.contains(list)) continue;
    for (Json& container : spec[list]) add_variables(container, variables);
  }

  Json labels = std::move(pod_template["metadata"]["labels"]);
  labels[label::kIndex] = index;
  labels[label::kAttempt] = std::to_string(launch.attempt);
  labels[label::kTracked] = "true";

  // With these a pod explains itself to an operator that has just started.
  Json annotations = std::move(pod_template["metadata"]["annotations"]);
  annotations[label::kIndex] = index;
  annotations[annotation::kJobUid] = launch.job.uid;
  annotations[annotation::kRun] = std::to_string(launch.run);
  annotations[annotation::kMillicpus] = std::to_string(launch.claim.millicpus);
  if (!launch.claim.queue.empty()) {
    annotations[annotation::kQueue] = launch.claim.queue;
    annotations[annotation::kEnvironment] = launch.claim.environment;
    annotations[annotation::kShare] = launch.claim.share;
  }

  return {{"apiVersion", "v1"},
          {"kind", "Pod"},
          {"metadata",
           {{"name", pod_name(launch.job, launch.pod)},
            {"labels", std::move(labels)},
            {"annotations", std::move(annotations)},
            {"finalizers", Json::array({kFinalizer})},
            {"ownerReferences", controlled_by("batch/v1", "Job", job_name, indexed_job_uid)}}},
          {"spec", std::move(spec)}};
}

Json stop_patch(const std::string& uid, const Stop& stop, bool with_deadline) {
  Json patch = {{"metadata",
                 {{"uid", uid},
                  {"annotations",
                   {{annotation::kStopCause, kStopCauseNames.at(static_cast<size_t>(stop.cause))},
                    {annotation::kStopReason, stop.reason},
                    {annotation::kStopTime, format_time(stop.at.value_or(Time()))}}}}}};
  if (with_deadline) patch["spec"]["activeDeadlineSeconds"] = 1;
  return patch;
}

Json release_patch(const std::string& uid, bool watched) {
  Json patch = {{"metadata", {{"uid", uid}, {"$deleteFromPrimitiveList/finalizers", Json::array({kFinalizer})}}}};
  if (!watched) patch["metadata"]["labels"][label::kTracked] = nullptr;
  return patch;
}

}  // namespace batchjob
