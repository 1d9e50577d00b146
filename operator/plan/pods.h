#pragma once

#include <set>

#include "plan/pod_state.h"
#include "plan/start_trouble.h"

namespace batchjob::plan {

/// A pod, from its create until its release. It knows nothing of children: plan/attempts.h says what runs in it.
struct Pod {
  /// The vCPUs that it has from the scheduler.
  struct Holding {
    Claim claim;
    Time since;
    bool unscheduled = false;
  };

  PodState state{};
  ObservedPod seen{};
  StartTrouble trouble{};
  std::optional<Holding> holding{};
  std::optional<Time> terminal_since{};   ///< When we first saw its terminal phase.
  std::optional<int64_t> rerun_at_end{};  ///< The job's, if the attempt's result had to wait for room in the status.
  bool misplaced = false;                 ///< Its compute environment's placement has changed since it was created.
  bool ended_before_rerun = false;        ///< Nothing showed it until a create after the rerun met its name.

  void apply(const PodStateEvent& event) { state = transition(std::move(state), event); }
  /// Why it has no node or cannot start.
  [[nodiscard]] std::optional<Cause> obstacle() const {
    return seen.obstacle ? seen.obstacle->cause : trouble.setup_failure();
  }
};

/// One job's pods. Only the PodTracker changes them.
class Pods {
 public:
  [[nodiscard]] const std::map<PodId, Pod>& all() const { return pods_; }
  /// How many hold vCPUs.
  [[nodiscard]] size_t live() const { return live_; }
  /// How many of those have no node.
  [[nodiscard]] size_t unscheduled() const { return unscheduled_; }
  /// The live ones that cannot start, or are stopping.
  [[nodiscard]] const std::set<PodId>& obstructed() const { return obstructed_; }

  void review(PodId id) { to_review_.insert(id); }
  void review_all() {
    for (const auto& [id, pod] : pods_) to_review_.insert(to_review_.end(), id);
  }

 private:
  friend class PodTracker;

  std::map<PodId, Pod> pods_;
  size_t live_ = 0;
  size_t unscheduled_ = 0;
  std::set<PodId> obstructed_;
  std::set<PodId> to_review_;
};

}  // namespace batchjob::plan
