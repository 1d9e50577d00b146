#pragma once

#include "model/pod_state.h"

namespace batchjob {

/// One attempt that is to be given a pod.
struct Launch {
  JobId job;
  PodId pod;
  int64_t run = 0;
  unsigned attempt = 1;
  std::optional<Index> array_size{};
  Claim claim{};
  /// Admission may add to a pod's CPU request, so a dry run must show first that the claim covers it.
  bool needs_dry_run = false;
  Time job_opened{};
  std::optional<Time> unblocked{};  ///< When the result was seen that this is the first pod to have waited for.
};

}  // namespace batchjob
