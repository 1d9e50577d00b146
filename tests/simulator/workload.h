#pragma once

#include <vector>

#include "base/json.h"
#include "simulator/virtual_loop.h"

namespace batchjob::sim {

Json any_packing(Universe& universe);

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

  /// How a bad attempt goes wrong. The numbers are exit codes.
  enum class Flaw : uint8_t { None = 0, Fails = 1, FailsForGood = 2, Hangs };

  struct Child {
    int bad_attempts = 0;  ///< Before one succeeds.
    Flaw flaw = Flaw::None;
  };

  struct Job {
    std::string name;
    int size = 1;
    int attempts = 1;
    std::vector<Entry> entries{};
    bool impossible = false;  ///< It is on a cycle, or pairs itself with a job of another size.
    std::vector<Child> children{};
    Json spec{};
    [[nodiscard]] bool is_sequential() const { return std::ranges::count(entries, -1, &Entry::job) > 0; }
  };

  explicit Workload(Universe& universe);

  enum class Entries : uint8_t { All, OnOtherJobs, Sequential };
  /// What a child's prerequisites make of it; Succeeded means that it may run.
  [[nodiscard]] End gate(int job, int index, const Ends& ends, Entries entries = Entries::All) const;
  /// How every child ends if nobody interferes.
  [[nodiscard]] std::vector<std::vector<End>> undisturbed_ends() const;

  std::vector<Job> jobs;  ///< Each depends only on earlier ones.
  int max_vcpus = 0;
};

}  // namespace batchjob::sim
