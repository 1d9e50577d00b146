#pragma once

#include "model/job_spec.h"

namespace batchjob {

/// Whether a Job is suspended, and since when it has been so or has not.
struct JobActivity {
  bool suspended = false;
  Time since{};

  bool operator==(const JobActivity&) const = default;
};

/// What the Kubernetes Job of one run shows of itself.
struct ObservedJob {
  /// A Job never goes back to an earlier one.
  enum class State : uint8_t { Open, Ended, Deleting };

  std::string uid{};
  State state = State::Open;
  JobActivity activity{};
  int64_t parallelism = 0;
  Needs needs{};

  bool operator==(const ObservedJob&) const = default;
};

struct PodCounts {
  size_t active = 0;
  size_t ready = 0;

  bool operator==(const PodCounts&) const = default;
};

inline Index indexed_job_parallelism(const JobSpec& spec) {
  return std::min(spec.size, spec.parallelism.value_or(spec.size));
}

}  // namespace batchjob
