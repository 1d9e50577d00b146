#include "model/make_pod.h"

#include <fmt/format.h>

#include "model/indexed_job.h"
#include "model/names.h"
#include "model/pack_pod.h"
#include "model/pod_draft.h"
#include "model/pod_resources.h"
#include "model/termination_message.h"

namespace batchjob {
namespace {

Json variable_with(std::string_view name, const std::string& value) { return {{"name", name}, {"value", value}}; }

/// Those that are the same for all children of a pack.
Json variables_of_pod(const Launch& launch) {
  const auto or_default = [](const std::string& name) { return name.empty() ? std::string(kDefaultName) : name; };
  Json variables = {variable_with(variable::kQueue, or_default(launch.claim.queue)),
                    variable_with(variable::kEnvironment, or_default(launch.claim.environment))};
  if (launch.array_size) {
    variables.push_back(variable_with("AWS_BATCH_JOB_ARRAY_SIZE", std::to_string(*launch.array_size)));
  }
  if (!launch.variables) return variables;
  for (const auto& [name, value] : launch.variables->shared) variables.push_back(variable_with(name, literal(value)));
  return variables;
}

Json variables_of_child(const Launch& launch, const std::string& index, const std::string& attempt) {
  std::string id = launch.job.name;
  if (launch.array_size) id += ':' + index;
  if (launch.node) id += '#' + std::to_string(launch.node->index);
  Json variables = {variable_with(kIndexVariable, index), variable_with(variable::kJobId, id),
                    variable_with(variable::kAttempt, attempt)};
  if (launch.array_size) variables.push_back(variable_with(variable::kArrayIndex, index));
  if (!launch.node) return variables;
  const NodeLaunch& node = *launch.node;
  for (const auto& [name, number] : {std::pair(variable::kNodeIndex, node.index),
                                     {variable::kNodeCount, node.layout.count},
                                     {variable::kNodes, node.layout.count},
                                     {variable::kMainNode, node.layout.main}}) {
    variables.push_back(variable_with(name, std::to_string(number)));
  }
  // As on AWS, the main node knows itself by the lack of this one.
  if (node.group) variables.push_back(variable_with(variable::kMainAddress, literal(node.main_address)));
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

void add_variables_to_all(Json& pod_spec, const Json& ours) {
  for_each_container(pod_spec, [&](Json& container) {
    add_variables(container, ours);
    // Jobs could set this one before we did, so theirs stands.
    if (element_with(at(container, "env"), "name", variable::kExecutionEnvironment).is_null()) {
      container["env"].push_back(variable_with(variable::kExecutionEnvironment, "AWS_ECS_EC2"));
    }
  });
}

/// `names` has commas between.
bool is_among(const Json& container, const std::string& names) {
  return (',' + names + ',').find(',' + text(container, "name") + ',') != std::string::npos;
}

/// Admission may have added others to the Job's template.
template <typename Change>
void change_own_containers(Json& pod, const Change& change) {
  const std::string own = own_containers(pod);
  for (Json& container : pod["spec"]["containers"]) {
    if (is_among(container, own)) change(container);
  }
}

void set_pull_policy(Json& pod, const std::string& policy) {
  const std::string have_their_own = text(pod, "metadata", "annotations", annotation::kOwnPullPolicy);
  for_each_container(pod["spec"], [&](Json& container) {
    if (!is_among(container, have_their_own)) container["imagePullPolicy"] = policy;
  });
}

void name_output_file(Json& container) {
  const std::string& path = text(container, "terminationMessagePath");
  add_variables(container,
                Json::array({variable_with(variable::kOutput, path.empty() ? kDefaultMessagePath : literal(path))}));
}

void give_one_child(Json& pod, const Launch& launch) {
  const std::string index = std::to_string(launch.pod.attempt().index);
  const std::string attempt = std::to_string(launch.attempt);
  Json variables = variables_of_child(launch, index, attempt);
  for (Json& variable : variables_of_pod(launch)) variables.push_back(std::move(variable));
  for (size_t i = 0; launch.variables && i < launch.variables->own.names.size(); ++i) {
    const ChildValues& own = launch.variables->own;
    variables.push_back(variable_with(own.names[i], literal(own.rows.at(0).at(i))));
  }
  if (!launch.array_size) change_own_containers(pod, name_output_file);
  add_variables_to_all(pod["spec"], variables);
  pod["metadata"]["labels"][label::kAttempt] = attempt;
  if (launch.node) pod["metadata"]["labels"][label::kNode] = std::to_string(launch.node->index);
  if (launch.pod.is_other_node()) return;
  pod["metadata"]["labels"][label::kIndex] = index;
  pod["metadata"]["annotations"][label::kIndex] = index;
}

void give_pack(Json& pod, const Launch& launch, const std::string& runner_image) {
  add_variables_to_all(pod["spec"], variables_of_pod(launch));
  // The job's UID was not known when its spec was written, so no text of the user's can hold these placeholders.
  Json variables = variables_of_child(launch, "index-" + launch.job.uid, "attempt-" + launch.job.uid);
  Json& container = packed_container(pod);
  variables.push_back(variable_with(kPackVariable, to_text(fitted_to(at(pod, "spec"), container, *launch.pack))));
  if (launch.variables && !launch.variables->own.names.empty()) {
    const ChildValues& values = launch.variables->own;
    for (size_t i = 0; i < values.names.size(); ++i) {
      variables.push_back(variable_with(values.names[i], fmt::format("value-{}-{}", i, launch.job.uid)));
    }
    variables.push_back(variable_with(kValuesVariable, literal(to_text(values))));
  }
  add_variables(container, variables);
  add_runner(pod, launch.entrypoint, runner_image);
  pod["metadata"]["labels"][label::kPack] = std::to_string(launch.pod.pack_number());
}

}  // namespace

Json placement_of(const Json& environment) {
  return pick(environment,
              {"nodeSelector", "tolerations", "priorityClassName", "podLabels", "podAnnotations", "imagePullPolicy"});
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
  if (const std::string& policy = text(environment, "imagePullPolicy"); !policy.empty()) set_pull_policy(pod, policy);
}

bool limit_to_request(Json& pod_template, const std::string& resource) {
  bool changed = false;
  for_each_container(pod_template["spec"], [&](Json& container) {
    const Json request = at(container, "resources", "requests", resource);
    if (request.is_null() || at(container, "resources", "limits").contains(resource)) return;
    container["resources"]["limits"][resource] = request;
    changed = true;
  });
  return changed;
}

Json make_pod(const Launch& launch, const std::string& indexed_job_uid, Json pod_template, const Json& environment,
              const std::string& runner_image) {
  const std::string job_name = indexed_job_name(launch.job, launch.run);
  place_pod(pod_template, environment);
  if (launch.memory_factor > 1) {
    multiply_memory(pod_template["spec"], launch.memory_factor);
    change_own_containers(pod_template, [&](Json& container) { multiply_memory(container, launch.memory_factor); });
  }
  if (launch.pack) {
    give_pack(pod_template, launch, runner_image);
  } else {
    give_one_child(pod_template, launch);
  }
  Json& spec = pod_template["spec"];
  spec["hostname"] = host_name(job_name, launch.pod);

  Json labels = std::move(pod_template["metadata"]["labels"]);
  labels[label::kTracked] = "true";
  Json annotations = std::move(pod_template["metadata"]["annotations"]);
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

Json end_pack_patch(const std::string& uid, const std::string& note) {
  return {{"metadata", {{"uid", uid}, {"annotations", {{annotation::kEndPack, note}}}}}};
}

Json relabel_patch(const Json& pod, const JobId& job, PodId id) {
  Json labels = {{label::kTracked, "true"}, {label::kJobName, job.name}};
  if (id.is_pack()) {
    labels[label::kPack] = std::to_string(id.pack_number());
  } else if (id.is_other_node()) {
    labels[label::kNode] = std::to_string(id.node_index());
  } else {
    labels[label::kIndex] = std::to_string(id.attempt().index);
  }
  return {{"metadata",
           {{"uid", at(pod, "metadata", "uid")},
            {"resourceVersion", at(pod, "metadata", "resourceVersion")},  // or it could land after the release
            {"labels", std::move(labels)}}}};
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
