#pragma once

#include <vector>

#include "base/json.h"
#include "simulator/virtual_loop.h"

namespace batchjob::sim {

/// The memory of a job's first attempts, if it doubles that.
inline constexpr int kFirstMebibytes = 100;

Json any_packing(Universe& universe);

/// A random graph of jobs, and the model of how each child must end. It shares no logic with the planner.
struct Workload {
  enum class End : uint8_t { Open, Succeeded, Failed, Skipped };
  /// Tells how a child of some job has ended so far. For `kWhole`, it says Failed if the job has failed whatever it
  /// tolerates, as after an order.
  static constexpr int kWhole = -1;
  using Ends = std::function<End(int job, int index)>;

  struct Entry {
    int job = -1;  ///< -1 is SEQUENTIAL.
    int child = -1;
    bool n_to_n = false;
    std::string condition{};
    bool takes_output = false;
  };

  /// How a bad attempt goes wrong. The numbers are exit codes.
  enum class Flaw : uint8_t { None = 0, Fails = 1, FailsForGood = 2, Hangs };

  struct Child {
    int bad_attempts = 0;  ///< Before one succeeds.
    Flaw flaw = Flaw::None;
  };

  /// Where a job's children come from.
  enum class Kind : uint8_t { Plain, Array, Matrix, Sheet, ItemsOfJob, SizeFromOutput, Empty };

  struct Job {
    std::string name;
    int size = 1;
    int attempts = 1;
    std::vector<Entry> entries{};
    bool impossible = false;  ///< It is on a cycle, or pairs itself with a job of another size.
    std::vector<Child> children{};
    Json spec{};
    Kind kind = Kind::Array;    ///< An Empty one has one child here, which gets no pod.
    std::string item_prefix{};  ///< With a child's index, it makes its ITEM_NAME. Empty if it has none.
    int size_output = 0;        ///< Of a plain job.
    int tolerated = 0;
    int backoff_seconds = 0;
    bool doubles_memory = false;  ///< After each exit with 1.
    [[nodiscard]] bool is_sized_by_output() const { return kind == Kind::SizeFromOutput || kind == Kind::Empty; }
    [[nodiscard]] bool is_sequential() const { return std::ranges::count(entries, -1, &Entry::job) > 0; }
  };

  explicit Workload(Universe& universe);

  enum class Entries : uint8_t { All, OnOtherJobs, Sequential };
  /// What a child's prerequisites make of it; Succeeded means that it may run.
  [[nodiscard]] End gate(int job, int index, const Ends& ends, Entries entries = Entries::All) const;
  /// How the child ends, or the job, that this child waits for by the entry.
  [[nodiscard]] End awaited_end(int job, int index, const Entry& entry, const Ends& ends) const;
  /// How every child ends if nobody interferes.
  [[nodiscard]] std::vector<std::vector<End>> undisturbed_ends() const;

  std::vector<Job> jobs;  ///< Each depends only on earlier ones.
  int max_vcpus = 0;
};

}  // namespace batchjob::sim
