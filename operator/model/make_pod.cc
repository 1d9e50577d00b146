#include "model/make_pod.h"

#include <fmt/format.h>

#include "model/child_ref.h"
#include "model/indexed_job.h"
#include "model/names.h"

namespace batchjob {
namespace {

Json batch_variables(const Launch& launch) {
  const std::string index = std::to_string(launch.pod.index);
  const auto or_default = [](const std::string& name) { return name.empty() ? std::string(kDefaultName) : name; };
  Json variables;
  const auto add = [&](std::string_view name, const std::string& value) {
    variables.push_back({{"name", name}, {"value", value}});
  };
  add("JOB_COMPLETION_INDEX", index);
  add("AWS_BATCH_JOB_ID",
      launch.array_size ? ChildRef{launch.job.name, launch.pod.index}.to_string() : launch.job.name);
  add(variable::kAttempt, std::to_string(launch.attempt));
  add(variable::kQueue, or_default(launch.claim.queue));
  add(variable::kEnvironment, or_default(launch.claim.environment));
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

}  // namespace

Json placement_of(const Json& environment) {
  return pick(environment, {"nodeSelector", "tolerations", "priorityClassName", "podLabels", "podAnnotations"});
}

void place_pod(Json& pod, const Json& environment) {
  Json& spec = pod["spec"];
  for (const auto& [key, value] : at(environment, "nodeSelector").items()) spec["nodeSelector"][key] = value;
  for (const Json& toleration : at(environment, "tolerations")) spec["tolerations"].push_back(toleration);
  if (is_set(at(environment, "priorityClassName"))) {
    spec.emplace("priorityClassName", at(environment, "priorityClassName"));
  }
  for (const auto& [key, value] : at(environment, "podLabels").items()) pod["metadata"]["labels"][key] = value;
  for (const auto& [key, value] : at(environment, "podAnnotations").items()) {
    pod["metadata"]["annotations"][key] = value;
  }
}

bool limit_to_request(Json& pod_template, const std::string& resource) {
  bool changed = false;
  for (const char* list : {"containers", "initContainers"}) {
    if (!at(pod_template, "spec").contains(list)) continue;
    for (Json& container : pod_template["spec"][list]) {
      const Json request = at(container, "resources", "requests", resource);
      if (request.is_null() || at(container, "resources", "limits").contains(resource)) continue;
      container["resources"]["limits"][resource] = request;
      changed = true;
    }
  }
  return changed;
}

Json make_pod(const Launch& launch, const std::string& indexed_job_uid, Json pod_template, const Json& environment) {
  const std::string job_name = indexed_job_name(launch.job, launch.run);
  const std::string index = std::to_string(launch.pod.index);

  place_pod(pod_template, environment);
  Json& spec = pod_template["spec"];
  spec["hostname"] = fmt::format("{}-{}", job_name, index);
  const Json variables = batch_variables(launch);
  for (const char* list : {"containers", "initContainers"}) {
    if (!spec.contains(list)) continue;
    for (Json& container : spec[list]) add_variables(container, variables);
  }

  Json labels = std::move(pod_template["metadata"]["labels"]);
  labels[label::kIndex] = index;
  labels[label::kAttempt] = std::to_string(launch.attempt);
  labels[label::kTracked] = "true";

  Json annotations = std::move(pod_template["metadata"]["annotations"]);
  annotations[label::kIndex] = index;
  annotations[annotation::kJobUid] = launch.job.uid;
  annotations[annotation::kRun] = std::to_string(launch.run);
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

Json stop_note_patch(const std::string& uid, const Stop& stop) {
  return {{"metadata",
           {{"uid", uid},
            {"annotations",
             {{annotation::kStopCause, kStopKindNames.at(static_cast<size_t>(stop.kind))},
              {annotation::kStopReason, to_text(stop.cause)},
              {annotation::kStopReasonKind, name_of(stop.cause.kind)},
              {annotation::kStopReasonDetail, stop.cause.detail},
              {annotation::kStopRerun, std::to_string(stop.rerun)},
              {annotation::kStopTime, format_time(stop.at.value_or(Time()))}}}}}};
}

Json stop_patch(const std::string& uid, const Stop& stop) {
  Json patch = stop_note_patch(uid, stop);
  patch["spec"]["activeDeadlineSeconds"] = kStopDeadlineSeconds;
  return patch;
}

Json relabel_patch(const Json& pod, const JobId& job, PodId id) {
  return {{"metadata",
           {{"uid", at(pod, "metadata", "uid")},
            {"resourceVersion", at(pod, "metadata", "resourceVersion")},  // or it could land after the release
            {"labels",
             {{label::kTracked, "true"}, {label::kJobName, job.name}, {label::kIndex, std::to_string(id.index)}}}}}};
}

Json finalizer_patch(const std::string& uid) {
  return {{"metadata", {{"uid", uid}, {"$deleteFromPrimitiveList/finalizers", Json::array({kFinalizer})}}}};
}

Json release_patch(const std::string& uid) {
  Json patch = finalizer_patch(uid);
  patch["metadata"]["labels"][label::kTracked] = nullptr;
  return patch;
}

}  // namespace batchjob
