#include "model/read_spec.h"

#include "base/text.h"
#include "model/child_ref.h"
#include "model/consumables.h"
#include "model/limits.h"
#include "model/make_pod.h"
#include "model/names.h"
#include "model/nodes.h"
#include "model/pod_resources.h"

#include <cmath>

namespace batchjob {
namespace {

/// Small enough to multiply.
std::optional<int64_t> bounded(const Json& value) {
  const auto count = as_integer(value);
  return count ? std::optional(std::clamp<int64_t>(*count, INT32_MIN, INT32_MAX)) : std::nullopt;
}

Labels read_labels(const Json& map) {
  Labels labels;
  for (const auto& [key, value] : map.items()) labels[key] = as_text(value);
  return labels;
}

Dependency read_dependency(const Json& entry, bool is_array) {
  const IdParts id = split_id(text(entry, "jobId"));
  Dependency dependency{.job = id.job, .outputs = texts_in(at(entry, "outputs"))};
  if (id.children) {
    dependency.type = Dependency::Type::OneChild;
    dependency.child = parse_number<Index>(*id.children).value_or(kMaxArraySize);  // which no job has
    if (!parse_number<Index>(*id.children)) dependency.child_name = *id.children;
  } else if (id.job.empty()) {
    dependency.type = Dependency::Type::Sequential;
  } else if (is_array && text(entry, "type") == "N_TO_N") {
    dependency.type = Dependency::Type::NToN;
  }
  if (text(entry, "condition") == "FAILED") dependency.condition = Dependency::Condition::Failed;
  if (text(entry, "condition") == "FINISHED") dependency.condition = Dependency::Condition::Finished;
  return dependency;
}

RetryStrategy read_retry_strategy(const Json& strategy) {
  RetryStrategy retry;
  retry.attempts = std::clamp<int64_t>(integer(strategy, "attempts").value_or(1), 1, kMaxAttempts);
  retry.backoff = std::max(seconds(at(strategy, "backoffSeconds")).value_or(0s), Duration());
  for (const Json& rule : at(strategy, "evaluateOnExit")) {
    const double memory_factor = parse_number<double>(spelled(at(rule, "memoryFactor"))).value_or(1);
    retry.rules.push_back({.retry = text(rule, "action").starts_with('R') || text(rule, "action").starts_with('r'),
                           .on_exit_code = spelled(at(rule, "onExitCode")),
                           .on_reason = text(rule, "onReason"),
                           .on_status_reason = text(rule, "onStatusReason"),
                           .memory_factor = std::max(1.0, memory_factor)});
  }
  return retry;
}

std::optional<StopOrder> read_stop_order(const Json& order) {
  if (order.is_null()) return std::nullopt;
  StopOrder result{.reason = text(order, "reason")};
  if (order.contains("indexes")) result.indexes = IndexSet::parse(spelled(at(order, "indexes"))).value_or(IndexSet());
  for (const Json& earlier : at(order, "earlier")) {
    if (earlier.contains("indexes")) {
      result.earlier.push_back(read_stop_order(pick(earlier, {"reason", "indexes"})).value());
    }
  }
  return result;
}

std::optional<Packing> read_packing(const Json& written) {
  if (written.is_null()) return std::nullopt;
  Packing packing;
  packing.children_per_pod = std::clamp<int64_t>(integer(written, "childrenPerPod").value_or(1), 1, kMaxPackSize);
  if (const auto most = bounded(at(written, "maxSeconds")); most > 0) packing.max_seconds = *most * 1s;
  if (written.contains("entrypoint")) packing.entrypoint = texts_in(at(written, "entrypoint"));
  return packing;
}

std::optional<ItemSource> read_item_source(const Json& items) {
  if (items.is_null()) return std::nullopt;
  if (items.contains("jobId")) return items_from::Prerequisite{text(items, "jobId")};
  if (items.contains("configMap")) {
    return items_from::ConfigMap{text(items, "configMap", "name"), text(items, "configMap", "key")};
  }
  items_from::Matrix matrix;
  for (const auto& [name, values] : at(items, "matrix").items()) matrix.columns.push_back({name, texts_in(values)});
  return matrix;
}

std::optional<FailureLimit> read_failure_limit(const Json& written) {
  if (written.is_null()) return std::nullopt;
  const std::string limit = spelled(written);
  if (!limit.ends_with('%')) return FailureLimit{.children = parse_number<uint32_t>(limit).value_or(0)};
  const double percent = parse_number<double>(limit.substr(0, limit.size() - 1)).value_or(0);
  return FailureLimit{.per_100000 = static_cast<size_t>(std::llround(percent * 1000))};
}

IndexSet read_rerun_indexes(const Json& written) {
  if (written != "all") return IndexSet::parse(spelled(written)).value_or(IndexSet());
  IndexSet all;
  all.insert(0, kMaxArraySize - 1);
  return all;
}

FairSharePolicy read_fair_share(const Json& policy) {
  FairSharePolicy fair_share;
  if (const auto decay = seconds(at(policy, "shareDecaySeconds")); decay > 0s) fair_share.decay = *decay;
  fair_share.reservation_percent = static_cast<int>(integer(policy, "computeReservation").value_or(0));
  for (const Json& share : at(policy, "shareDistribution")) {
    const double weight = parse_number<double>(spelled(at(share, "weightFactor"))).value_or(1);
    fair_share.weights[text(share, "shareIdentifier")] = std::max(weight, 0.0001);
  }
  return fair_share;
}

size_t hash_of(const Json& value) { return std::hash<std::string>()(serialize(value)); }

}  // namespace

std::optional<Duration> seconds(const Json& value) {
  const auto count = bounded(value);
  return count ? std::optional<Duration>(*count * 1s) : std::nullopt;
}

Json with_definition(Json job_spec, const Json& definition_spec) {
  for (const char* whole : {"containerProperties", "eksProperties", "ecsProperties", "nodeProperties",
                            "consumableResourceProperties", "retryStrategy", "timeout", "schedulingPriority"}) {
    if (!is_set(at(job_spec, whole)) && definition_spec.contains(whole)) job_spec[whole] = at(definition_spec, whole);
  }
  for (const char* by_key : {"parameters", "tags", "podTemplate"}) {
    if (!definition_spec.contains(by_key)) continue;
    Json merged = at(definition_spec, by_key);
    if (job_spec.contains(by_key)) merged.merge_patch(job_spec[by_key]);
    job_spec[by_key] = std::move(merged);
  }
  return job_spec;
}

JobSpec read_job_spec(const Json& spec) {
  const auto priority = integer(spec, "schedulingPriority").value_or(0);
  JobSpec job{
      .is_array = spec.contains("arrayProperties"),
      .sizing = at(spec, "arrayProperties").contains("items") ? Sizing::Unknown : Sizing::Known,
      .size = static_cast<Index>(
          std::clamp<int64_t>(integer(spec, "arrayProperties", "size").value_or(1), 1, kMaxArraySize)),
      .items = read_item_source(at(spec, "arrayProperties", "items")),
      .tolerated_failures =
          read_failure_limit(at(spec, "arrayProperties", "toleratedFailures")).value_or(FailureLimit()),
      .stop_after_failures = read_failure_limit(at(spec, "arrayProperties", "stopAfterFailures")),
      .parallelism = integer(spec, "arrayProperties", "parallelism"),
      .packing = read_packing(at(spec, "arrayProperties", "packing")),
      .nodes = read_node_layout(spec),
      .definition = text(spec, "jobDefinition"),
      .run_id = text(spec, "runId"),
      .queue = name_in(text(spec, "jobQueue")),
      .share = text(spec, "shareIdentifier"),
      .priority = static_cast<int>(integer(spec, "schedulingPriorityOverride").value_or(priority)),
      .retry = read_retry_strategy(at(spec, "retryStrategy")),
      .timeout = seconds(at(spec, "timeout", "attemptDurationSeconds")),
      .suspend = flag(spec, "suspend"),
      .cancel = read_stop_order(at(spec, "cancel")),
      .terminate = read_stop_order(at(spec, "terminate")),
      .rerun = integer(spec, "rerun").value_or(0),
      .rerun_indexes = read_rerun_indexes(at(spec, "rerunIndexes")),
      .ttl = seconds(at(spec, "ttlSecondsAfterFinished")),
      .delete_after_ttl = flag(spec, "deleteAfterTTL"),
  };
  if (job.share.empty()) job.share = kDefaultName;
  for (const Json& entry : at(spec, "dependsOn")) job.dependencies.push_back(read_dependency(entry, job.is_array));
  if (const auto* source = job.items ? std::get_if<items_from::Prerequisite>(&*job.items) : nullptr) {
    const auto entry = std::ranges::find(job.dependencies, source->job, &Dependency::job);
    if (entry != job.dependencies.end()) job.items_entry = entry - job.dependencies.begin();
  }
  return job;
}

std::string digest_of_dependencies(const JobSpec& spec) {
  Json entries;
  for (const Dependency& entry : spec.dependencies) {
    entries.push_back({entry.type, entry.job, entry.condition, child_as_written(entry), entry.outputs});
  }
  return entries.empty() ? "" : digest(serialize(entries), 8);
}

QueueSpec read_queue_spec(const Json& spec, const Json& policy) {
  QueueSpec queue{.enabled = text(spec, "state") != "DISABLED", .priority = integer(spec, "priority").value_or(1)};
  std::multimap<int64_t, std::string> ordered;
  for (const Json& entry : at(spec, "computeEnvironmentOrder")) {
    ordered.emplace(integer(entry, "order").value_or(0), name_in(text(entry, "computeEnvironment")));
  }
  for (const auto& [order, name] : ordered) queue.environments.push_back(name);

  if (spec.contains("fairsharePolicy")) {
    queue.fair_share = read_fair_share(at(spec, "fairsharePolicy"));
  } else if (!policy.is_null()) {
    queue.fair_share = read_fair_share(at(policy, "fairsharePolicy"));
  }
  for (const Json& entry : at(spec, "jobStateTimeLimitActions")) {
    const auto limit = read_time_limit(entry);
    if (!limit) continue;
    Duration& shortest = queue.time_limits.insert(*limit).first->second;
    shortest = std::min(shortest, limit->second);
  }
  return queue;
}

std::optional<std::pair<Blockage, Duration>> read_time_limit(const Json& entry) {
  const auto blockage = enum_named<Blockage>(kBlockageNames, text(entry, "reason"));
  const std::optional<Duration> limit = seconds(at(entry, "maxTimeSeconds"));
  if (!blockage || limit <= 0s || text(entry, "state") != "RUNNABLE" || text(entry, "action") != "CANCEL") {
    return std::nullopt;
  }
  return std::pair(*blockage, *limit);
}

EnvironmentSpec read_environment_spec(const Json& spec) {
  EnvironmentSpec environment{.enabled = text(spec, "state") != "DISABLED",
                              .node_selector = read_labels(at(spec, "nodeSelector")),
                              .placement_digest = hash_of(placement_of(spec))};
  if (const auto vcpus = bounded(at(spec, "computeResources", "maxvCpus"))) environment.limit = *vcpus * 1000;
  return environment;
}

PodNeeds read_needs(const Json& pod_spec) {
  Json counted_by_quotas = pick(pod_spec, {"resources", "priorityClassName", "activeDeadlineSeconds"});
  for (const char* list : {"containers", "initContainers"}) {
    for (const Json& container : at(pod_spec, list)) counted_by_quotas[list].push_back(at(container, "resources"));
  }
  return {.millicpus = requested_resources(pod_spec).millicpus,
          .node_selector = read_labels(at(pod_spec, "nodeSelector")),
          .consumables = quantities_in(pod_spec),
          .quota_digest = hash_of(counted_by_quotas)};
}

}  // namespace batchjob
