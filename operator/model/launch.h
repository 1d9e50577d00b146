#pragma once

#include "model/observed_pod.h"

namespace batchjob {

/// One attempt that is to be given a pod.
struct Launch {
  JobId job;
  PodId pod;
  int64_t run = 0;
  unsigned attempt = 1;
  std::optional<Index> array_size{};
  Claim claim{};
  Time job_opened{};
  std::optional<Time> unblocked{};  ///< When the result was seen that this is the first pod to have waited for.
};

}  // namespace batchjob
