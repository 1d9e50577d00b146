#include "control/kubelet_events.h"

#include "model/read_pod.h"

namespace batchjob::control {

void KubeletEvents::observe(const Json& event) {
  if (const auto warning = read_start_warning(event)) planner_.observe_warning(*warning);
  if (auto eviction = read_eviction(event)) {
    const std::string& pod = evicted_pods_[text(event, "metadata", "uid")] = text(event, "involvedObject", "uid");
    planner_.set_eviction(pod, std::move(eviction));
  }
}

void KubeletEvents::forget(const std::string& event_uid) {
  if (const auto evicted = evicted_pods_.extract(event_uid)) planner_.set_eviction(evicted.mapped(), std::nullopt);
}

}  // namespace batchjob::control
