#include "control/refusals.h"

#include <fmt/format.h>

namespace batchjob::control {
namespace {

bool says(const std::string& message, const std::string& words) { return message.find(words) != std::string::npos; }

}  // namespace

plan::Failed how_it_failed(const kube::Response& response) {
  return kube::is_refusal(response) ? plan::Failed::ByRefusal : plan::Failed::ThisTime;
}

bool is_invalid(const kube::Response& response) {
  return (response.status == 400 || response.status == 413 || response.status == 422) &&
         !kube::from_admission(response);
}

plan::PodNotCreated read_pod_refusal(const Launch& launch, const kube::Response& response) {
  using Why = plan::PodNotCreated::Why;
  const std::string message = kube::message_of(response);
  // Without the pod's name, which comes first, the words hold for other jobs too.
  if (const size_t quota = message.find("exceeded quota"); response.status == 403 && quota != std::string::npos) {
    return {launch, Why::OverQuota, message.substr(quota)};
  }
  // Only a pod's image is checked for spaces around it, and a template's is not.
  const Json status = parse_json(response.body);
  const bool bad_image = std::ranges::any_of(
      at(status, "details", "causes"), [](const Json& cause) { return text(cause, "field").ends_with(".image"); });
  const bool for_good = is_invalid(response) && (bad_image || response.status == 413);
  return {launch, for_good ? Why::Invalid : Why::Refused, message};
}

std::vector<std::string> limits_demanded(const kube::Response& response) {
  const std::string message = kube::message_of(response);
  std::vector<std::string> resources;
  for (const std::string resource : {"cpu", "memory", "ephemeral-storage"}) {
    const bool default_too_low = says(message, "must be less than or equal to " + resource + " limit");
    const bool quota_counts_it = says(message, "must specify") && says(message, "limits." + resource);
    const bool range_bounds_it = says(message, "o limit is specified") &&
                                 (says(message, "maximum " + resource) || says(message, resource + " max limit"));
    if (default_too_low || quota_counts_it || range_bounds_it) resources.push_back(resource);
  }
  return resources;
}

std::string placement_fault(const kube::Response& response) {
  if (kube::from_admission(response)) return "";
  const std::string message = kube::message_of(response);
  if (const size_t missing = message.find("no PriorityClass with name"); missing != std::string::npos) {
    return message.substr(missing);
  }
  constexpr auto kFields =
      std::to_array<std::pair<const char*, const char*>>({{"spec.nodeSelector", "nodeSelector"},
                                                          {"spec.tolerations", "tolerations"},
                                                          {"spec.priorityClassName", "priorityClassName"},
                                                          {"metadata.labels", "podLabels"},
                                                          {"metadata.annotations", "podAnnotations"}});
  const Json status = parse_json(response.body);
  std::vector<std::string> faults;
  for (const Json& cause : at(status, "details", "causes")) {
    for (const auto& [in_pod, in_environment] : kFields) {
      if (!text(cause, "field").starts_with(in_pod)) continue;
      faults.push_back(fmt::format("{}: {}", in_environment, head(text(cause, "message"), 300)));
    }
  }
  std::ranges::sort(faults);  // the server goes through a map in a random order
  return head(fmt::to_string(fmt::join(faults, "; ")), 1000);
}

}  // namespace batchjob::control
