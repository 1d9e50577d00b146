#pragma once

#include "simulator/kubelets.h"
#include "simulator/runner.h"

namespace batchjob::sim {

/// The operator's --lost-timeout.
inline constexpr Duration kLostTimeout = 10s;

/// Throws unless it holds, with the name of the object.
void require(bool holds, const char* what, const Json& object);

/// Not if it has ended, or has been lost with its node.
bool is_live(const Json& pod, Time now);

/// Checks the guarantees at every change on the server, and throws when one is broken.
class Referee {
 public:
  Referee(const Universe& universe, ApiServer& server, const Workload& workload);

  /// Whether every job that still exists shows its end, every Job agrees, and no pod is held.
  [[nodiscard]] bool all_done() const;
  /// As the job's status has it; Open if there is no such job.
  [[nodiscard]] Workload::End stored_end(int job, int index) const;
  /// What the child's prerequisite, or its sibling, has stored.
  [[nodiscard]] Workload::End awaited_end(const Child& child, const Workload::Entry& entry) const;
  /// Throws unless each child's end follows from its prerequisites' ends.
  void check_ends_agree() const;

  void check_child_in_pack(const Json& pod, const std::vector<ChildRun>& runs);
  /// The cluster is lost, and with it each attempt whose result is not stored.
  void forget_unstored_attempts();

  /// While reruns and deletions take results back, a pod may act on one that held a moment ago.
  bool results_may_be_withdrawn = false;
  /// Jobs whose Job was deleted, which takes the finalizers off pods whose results may not be stored yet.
  std::set<int> lost_a_job;
  /// Jobs that have been cancelled or terminated, in part or whole.
  std::set<int> got_an_order;
  /// Jobs of which `rerunIndexes` has named a child.
  std::set<int> got_rerun_indexes;
  /// Jobs whose `dependsOn` has been changed, which takes back their skips.
  std::set<int> was_mended;

 private:
  struct Past {
    std::set<std::string> started_since_rerun{};  ///< The UIDs of pods.
    bool exited_with_zero = false;                ///< Untold.
    bool succeeded = false;                       ///< The same, where nobody can have made that doubtful.
    bool reported_as_success = false;             ///< By a pack's runner, in its pod's status.
    bool ever_allowed = false;
    bool ever_allowed_by_other_jobs = false;
  };

  [[nodiscard]] bool has_succeeded(int job, int index) const;
  void count_start(const Json& pod, const Child& child);
  void note_exit_with_zero(const Child& child);
  void check_new_child(const Json& pod, const Child& child, Workload::Entries awaited) const;
  void check_new_pod(const Json& pod) const;
  void check_turn_in_sequence(const Json& pod, const ChildRun& earlier, const Child& child) const;
  /// Null if it has gone.
  [[nodiscard]] const Json& job_that_owns(const Json& pod) const;
  void check_pack(const Json& pod);
  void check_pod_of_one_child(const Json& before, const Json& after);
  void check_placement(const Json& pod) const;
  void check_pod(const Json& before, const Json& after);
  void check_status(const Json& before, const Json& after);
  [[nodiscard]] Workload::End gate(int job, int index, Workload::Entries entries = Workload::Entries::All) const;

  const Universe& universe_;
  ApiServer& server_;
  const Workload& workload_;
  std::vector<std::vector<Past>> children_;
  std::vector<std::vector<Workload::End>> stored_;
  std::vector<Workload::End> stored_whole_;  // by job; Failed, or else Open
  std::set<std::string> ever_unlabelled_;    // packs, by UID
};

}  // namespace batchjob::sim
