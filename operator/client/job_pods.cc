#include "client/job_pods.h"

namespace batchjob::client {

void JobPods::put(PodId id, ObservedPod pod) {
  erase(id);
  packs_.add(id, pod);
  pods_.emplace(id, std::move(pod));
}

void JobPods::erase(PodId id) {
  if (const auto pod = pods_.extract(id)) packs_.remove(id, pod.mapped());
}

const ObservedPod* JobPods::find(PodId id) const {
  const auto pod = pods_.find(id);
  return pod == pods_.end() ? nullptr : &pod->second;
}

Pods JobPods::of_node(Index node) const {
  Pods found = of_child(0);
  found.insert(pods_.lower_bound(PodId::of_node(node, 0)), pods_.upper_bound(PodId::of_node(node, UINT32_MAX)));
  return found;
}

Pods JobPods::of_child(Index index) const {
  Pods found(pods_.lower_bound(PodId({index, 0})), pods_.upper_bound(PodId({index, UINT32_MAX})));
  for (const uint32_t number : packs_.packs_of(index)) found.insert(*pods_.find(PodId::of_pack(number)));
  return found;
}

}  // namespace batchjob::client
