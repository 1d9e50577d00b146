#pragma once

#include <ranges>
#include <set>

#include "model/pack_index.h"
#include "model/phase.h"
#include "plan/pod_state.h"
#include "plan/start_trouble.h"

namespace batchjob::plan {

/// A pod, from its create until its release. plan/attempts.h says which attempts are in it.
struct Pod {
  /// The vCPUs that it has from the scheduler.
  struct Holding {
    Claim claim;
    Time since;
    bool unscheduled = false;
  };

  /// A note that we have sent to a pack.
  struct SentNote {
    std::string text;
    Time at;
  };
  /// All that the reviews of its children go by.
  struct Showing {
    Phase phase;
    bool live;
    bool operator==(const Showing&) const = default;
  };

  PodState state{};
  ObservedPod seen{};
  StartTrouble trouble{};
  std::optional<Holding> holding{};
  std::optional<SentNote> sent_note{};
  std::optional<Showing> shown{};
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

  /// The first of the child's pods that passes `test`, or null. Packs that have the child count, and so do
  /// the other nodes of a multi-node job, which follow the pods of its only child.
  template <typename Test>
  [[nodiscard]] const Pod* find_of_child(Index child, const Test& test) const {
    for (auto own = pods_.lower_bound(PodId({child, 0})); own != pods_.end(); ++own) {
      if (own->first.attempt().index != child) break;
      if (test(own->first, own->second)) return &own->second;
    }
    for (const uint32_t number : packs_.packs_of(child)) {
      const auto& [id, pack] = *pods_.find(PodId::of_pack(number));
      if (test(id, pack)) return &pack;
    }
    return nullptr;
  }

  /// Of every attempt.
  [[nodiscard]] auto other_nodes() const {
    return std::ranges::subrange(pods_.lower_bound(PodId::of_node(0, 0)), pods_.lower_bound(PodId::of_pack(0)));
  }

  void review(PodId id) { to_review_.insert(id); }
  void review_packs() {
    for (auto pack = pods_.lower_bound(PodId::of_pack(0)); pack != pods_.end(); ++pack) to_review_.insert(pack->first);
  }
  void review_all() {
    for (const auto& [id, pod] : pods_) to_review_.insert(to_review_.end(), id);
  }

 private:
  friend class PodTracker;

  std::map<PodId, Pod> pods_;
  PackIndex packs_;
  size_t live_ = 0;
  size_t unscheduled_ = 0;
  std::set<PodId> obstructed_;
  std::set<PodId> to_review_;
};

}  // namespace batchjob::plan
