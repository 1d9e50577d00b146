#pragma once

#include <vector>

#include "base/json.h"
#include "sim/virtual_loop.h"

namespace batchjob::sim {

/// A random graph of jobs, and the model of how each child must end. It shares no logic with the planner.
struct Workload {
  enum class End : uint8_t { Open, Succeeded, Failed, Skipped };
  /// Tells how a child of some job has ended so far.
  using Ends = std::function<End(int job, int index)>;

  struct Entry {
    int job = -1;  ///< -1 is SEQUENTIAL.
    int child = -1;
    bool n_to_n = false;
    std::string condition{};
  };

  struct Job {
    std::string name;
    int size = 1;
    int attempts = 1;
    std::vector<Entry> entries{};
    std::vector<int> bad_attempts{};  ///< For each child, how many fail before one succeeds.
    Json spec{};
  };

  explicit Workload(Universe& universe);

  /// What a child's prerequisites make of it; Succeeded means that it may run.
  [[nodiscard]] End gate(int job, int index, const Ends& ends) const;
  /// How every child ends if nobody interferes.
  [[nodiscard]] std::vector<std::vector<End>> undisturbed_ends() const;

  std::vector<Job> jobs;  ///< Each depends only on earlier ones.
  int max_vcpus = 0;
};

}  // namespace batchjob::sim
