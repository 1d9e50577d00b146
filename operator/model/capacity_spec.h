#pragma once

#include "model/blockage.h"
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
  std::map<Blockage, Duration> time_limits{};
};

/// What the pods of a queue or an environment hold now.
struct Usage {
  Millicpus millicpus = 0;
  size_t pods = 0;
  size_t waiting_jobs = 0;  ///< In a queue.
};

/// One share's use of a queue, as the queue's status keeps it.
struct ShareUse {
  std::string share;
  Millicpus millicpus = 0;  ///< What it has held since `as_of`.
  double vcpu_seconds = 0;  ///< Its use until then, of which the older part has faded.
  Time as_of{};
};

struct ConsumableSpec {
  enum class Type : uint8_t { Replenishable, NonReplenishable };
  Type type = Type::Replenishable;
  int64_t total = 0;
};

/// What has been used up of a NON_REPLENISHABLE resource, as its status keeps it.
struct Ledger {
  struct Charge {
    std::string job_uid;
    int64_t quantity = 0;

    bool operator==(const Charge&) const = default;
  };
  int64_t spent = 0;
  /// The part of that which may yet come back, by the name of its pod.
  std::map<std::string, Charge> unstarted{};

  bool operator==(const Ledger&) const = default;
};

struct EnvironmentSpec {
  bool enabled = true;
  std::optional<Millicpus> limit{};
  Labels node_selector{};
  size_t placement_digest = 0;  ///< Of all that it adds to a pod.
};

}  // namespace batchjob
