#pragma once

#include "model/job_spec.h"

namespace batchjob {

struct FairSharePolicy {
  Duration decay = 600s;
  int reservation_percent = 0;
  std::map<std::string, double> weights{};  ///< A key may end in `*`.
};

struct QueueSpec {
  bool enabled = true;
  int64_t priority = 1;
  std::vector<std::string> environments{};  ///< In the order to try.
  std::optional<FairSharePolicy> fair_share{};
};

/// What the pods of a queue or an environment hold now.
struct Usage {
  Millicpus millicpus = 0;
  size_t pods = 0;
  size_t waiting_jobs = 0;  ///< In a queue.
};

struct EnvironmentSpec {
  bool enabled = true;
  std::optional<Millicpus> limit{};
  Labels node_selector{};
  size_t placement_digest = 0;  ///< Of all that it adds to a pod.
};

}  // namespace batchjob
