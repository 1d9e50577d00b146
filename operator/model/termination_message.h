#pragma once

#include <algorithm>

#include "base/json.h"
#include "pack/pack.h"

// What a kubelet keeps of a container's termination message, which carries a pack's report and a plain job's outputs.

namespace batchjob {

inline constexpr const char* kDefaultMessagePath = "/dev/termination-log";

/// It shares 12 KiB evenly among a pod's containers, and cuts off the rest. `more` are yet to be added to the pod.
inline size_t max_message_bytes(const Json& pod_spec, size_t more = 0) {
  constexpr size_t kBytesOfPod = size_t{12} << 10U;
  size_t containers = more;
  for (const char* list : {"containers", "initContainers", "ephemeralContainers"}) {
    containers += at(pod_spec, list).size();
  }
  return std::min(kMaxReportBytes, kBytesOfPod / std::max<size_t>(containers, 1));
}

}  // namespace batchjob
