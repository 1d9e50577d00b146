#pragma once

#include <compare>
#include <cstdint>
#include <set>

namespace batchjob::plan {

struct Job;

/// Orders jobs by arrival, so that a plan never depends on addresses.
struct ByArrival {
  using is_transparent = void;

  bool operator()(const Job* a, const Job* b) const;
  bool operator()(uint64_t arrival, const Job* b) const;
};
using JobSet = std::set<Job*, ByArrival>;

/// A job as part of a key, in the same order.
struct JobKey {
  uint64_t arrival = 0;
  Job* job = nullptr;

  auto operator<=>(const JobKey&) const = default;
};

}  // namespace batchjob::plan
