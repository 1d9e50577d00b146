#include "client/log_containers.h"

#include "model/names.h"
#include "model/read_containers.h"

namespace batchjob::client {

std::string telling_container(const Json& pod) {
  for (const Json& status : at(pod, "status", "initContainerStatuses")) {
    const bool sidecar = is_sidecar(pod, text(status, "name"));
    if (!sidecar && integer(status, "state", "terminated", "exitCode").value_or(0) != 0) return text(status, "name");
  }
  if (is_set(element_with(at(pod, "spec", "containers"), "name", kMainContainer))) return std::string(kMainContainer);
  const std::string& own = text(pod, "metadata", "annotations", annotation::kContainers);
  const Json& containers = at(pod, "spec", "containers");
  const Json& first_own = element_with(containers, "name", own.substr(0, own.find(',')));
  return text(first_own.is_null() ? containers.at(0) : first_own, "name");
}

bool has_started(const Json& pod, const std::string& container) {
  return std::ranges::any_of(std::array{"containerStatuses", "initContainerStatuses"}, [&](const char* list) {
    const Json& state = at(element_with(at(pod, "status", list), "name", container), "state");
    return state.contains("running") || state.contains("terminated");
  });
}

}  // namespace batchjob::client
