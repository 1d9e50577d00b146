#include "model/ignored_fields.h"

#include <fmt/format.h>

#include "model/amounts.h"
#include "model/limits.h"
#include "model/read_spec.h"

namespace batchjob {
namespace {

/// Whether a dotted path is set, in any element of the lists on the way.
bool set_at(const Json& value, std::string_view path) {
  if (value.is_array()) return std::ranges::any_of(value, [&](const Json& element) { return set_at(element, path); });
  const size_t dot = path.find('.');
  const Json& field = at(value, path.substr(0, dot));
  return dot == std::string_view::npos ? is_set(field) : set_at(field, path.substr(dot + 1));
}

std::vector<std::string> those_set(const Json& spec, const std::vector<std::string>& paths) {
  std::vector<std::string> found;
  std::ranges::copy_if(paths, std::back_inserter(found), [&](const std::string& path) { return set_at(spec, path); });
  return found;
}

std::vector<std::string> paths_ignored_in_jobs() {
  std::vector<std::string> paths = {"containerOverrides.instanceType"};
  const auto add = [&](const std::string& holder, std::initializer_list<const char*> fields) {
    for (const char* field : fields) paths.push_back(holder + '.' + field);
  };
  const auto add_container = [&](const std::string& holder) {
    add(holder, {"instanceType", "ulimits", "logConfiguration", "linuxParameters.devices", "linuxParameters.maxSwap",
                 "linuxParameters.swappiness", "linuxParameters.tmpfs.mountOptions"});
  };
  const auto add_task = [&](const std::string& holder) {
    add(holder + ".taskProperties", {"networkMode", "containers.startTimeout", "containers.firelensConfiguration"});
    add_container(holder + ".taskProperties.containers");
  };
  add_container("containerProperties");
  add_task("ecsProperties");
  add("nodeProperties.nodeRangeProperties", {"instanceTypes"});
  add_container("nodeProperties.nodeRangeProperties.container");
  add_task("nodeProperties.nodeRangeProperties.ecsProperties");
  add("nodeOverrides.nodePropertyOverrides", {"instanceTypes", "containerOverrides.instanceType"});
  return paths;
}

}  // namespace

std::vector<std::string> ignored_job_fields(const Json& spec) {
  static const std::vector<std::string> kPaths = paths_ignored_in_jobs();
  auto ignored = those_set(spec, kPaths);
  const JobSpec job = read_job_spec(spec);
  for (const auto& [field, order] : {std::pair("cancel", &job.cancel), std::pair("terminate", &job.terminate)}) {
    if (job.items) break;  // the spec does not tell its size
    if (*order && (*order)->indexes && !(*order)->indexes->empty() && (*order)->indexes->back() >= job.size) {
      ignored.push_back(fmt::format("{}.indexes above {}", field, job.size - 1));
    }
  }
  const bool names_some = !job.rerun_indexes.empty() && job.rerun_indexes.size() < kMaxArraySize;
  if (names_some && !job.items && job.rerun_indexes.back() >= job.size) {
    ignored.push_back(fmt::format("rerunIndexes above {}", job.size - 1));
  }
  const auto holders = {"containerProperties", "containerOverrides"};
  for (const auto& [legacy, type] : {std::pair("vcpus", "VCPU"), std::pair("memory", "MEMORY")}) {
    const bool outranked = std::ranges::any_of(holders, [&, wanted = type](const char* holder) {
      return is_set(element_with(at(spec, holder, "resourceRequirements"), "type", wanted));
    });
    for (const char* holder : holders) {
      if (outranked && !older_amount(at(spec, holder), type, legacy).empty()) {
        ignored.push_back(fmt::format("{}.{}", holder, legacy));
      }
    }
  }
  return ignored;
}

std::vector<std::string> ignored_queue_fields(const Json& spec, const Json& policy) {
  auto ignored = those_set(spec, {"serviceEnvironmentOrder"});
  const bool follows_policy = !policy.is_null() && !spec.contains("fairsharePolicy");
  if (set_at(spec, "schedulingPolicyArn") && !follows_policy) ignored.emplace_back("schedulingPolicyArn");
  for (size_t position = 0; const Json& entry : at(spec, "jobStateTimeLimitActions")) {
    if (!read_time_limit(entry)) ignored.push_back(fmt::format("jobStateTimeLimitActions[{}]", position));
    ++position;
  }
  return ignored;
}

std::vector<std::string> ignored_environment_fields(const Json& spec) {
  auto ignored = those_set(spec, {"computeResources.instanceTypes", "unmanagedvCpus"});
  if (text(spec, "computeResources", "type").ends_with("SPOT")) ignored.emplace_back("computeResources.type");
  return ignored;
}

}  // namespace batchjob
