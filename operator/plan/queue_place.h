#pragma once

#include <list>
#include <set>

#include "model/observed_pod.h"

namespace batchjob::plan {

/// What a pod of the job turned out to request, once admission had filled in defaults and added containers.
struct Admission {
  std::string environment;
  Millicpus millicpus = 0;
  Time at{};
};

/// A job's turn in its queue. The least goes first.
struct Ticket {
  int lack_of_priority = 0;
  Time created;
  uint64_t arrival = 0;

  auto operator<=>(const Ticket&) const = default;
};

/// A job's place in its queue. Only the Scheduler changes it.
class QueuePlace {
 public:
  /// One of `Needs::groups`, or nothing for a child's own pod.
  using Group = std::optional<size_t>;

  /// What each pod asks for. It is set while the job is Running.
  [[nodiscard]] const std::optional<Needs>& needs() const { return needs_; }
  // Call these only while it has `needs`.

  /// What its next child will hold, with all its nodes.
  [[nodiscard]] Millicpus millicpus() const { return claim_of_child({}).millicpus; }
  [[nodiscard]] Quantities consumables() const { return claim_of_child({}).consumables; }

  // Each of these returns `claim` with other amounts.
  [[nodiscard]] Claim claim_of_child(Claim claim) const;
  [[nodiscard]] Claim claim_of_pod(Claim claim, Group group) const;
  /// Of those among them that are not the main node.
  [[nodiscard]] Claim claim_of_nodes(Claim claim, const IndexSet& nodes) const;

  [[nodiscard]] Group group_of(PodId pod) const;

  [[nodiscard]] bool has_grant() const { return !grants_.empty(); }
  [[nodiscard]] size_t grants() const { return grants_.size(); }
  [[nodiscard]] bool waits_for_vcpus() const { return waiting_.has_value(); }

 private:
  friend class Scheduler;

  [[nodiscard]] const PodNeeds& needs_of(Group group) const {
    return group ? needs_.value().groups[*group].each : needs_.value().pod;
  }

  struct Waiting {
    Claim claim;
    Ticket ticket;
    /// The consumable resources that it has found too few of since its last grant. Jobs behind it leave those to it.
    std::set<std::string> lacked{};
    std::set<std::string> lacks{};  ///< Those of the last time.
  };

  std::optional<Needs> needs_;
  std::map<Group, Admission> admissions_;
  std::optional<std::string> listed_in_;  // the queue among whose unfinished jobs it is
  size_t wanted_ = 0;                     // pods, those that it has grants for among them
  std::list<Claim> grants_;
  std::optional<Waiting> waiting_;
  std::optional<Claim> reserved_;  // for the nodes that have no pod yet
};

}  // namespace batchjob::plan
