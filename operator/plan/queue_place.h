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
  /// What each pod asks for. It is set while the job is Running.
  [[nodiscard]] const std::optional<Needs>& needs() const { return needs_; }
  /// What its next pod will hold. Call it only while it has `needs`.
  [[nodiscard]] Millicpus millicpus() const { return admission_ ? admission_->millicpus : needs_.value().millicpus; }
  [[nodiscard]] Quantities consumables() const { return needs_.value().consumables; }

  [[nodiscard]] bool has_grant() const { return !grants_.empty(); }
  [[nodiscard]] size_t grants() const { return grants_.size(); }
  [[nodiscard]] bool waits_for_vcpus() const { return waiting_.has_value(); }

 private:
  friend class Scheduler;

  struct Waiting {
    Claim claim;
    Ticket ticket;
    /// The consumable resources that it has found too few of since its last grant. Jobs behind it leave those to it.
    std::set<std::string> lacked{};
    std::optional<std::string> lacks{};  ///< The first that it found too few of the last time.
  };

  std::optional<Needs> needs_;
  std::optional<Admission> admission_;
  std::optional<std::string> listed_in_;  // the queue among whose unfinished jobs it is
  size_t wanted_ = 0;                     // pods, those that it has grants for among them
  std::list<Claim> grants_;
  std::optional<Waiting> waiting_;
};

}  // namespace batchjob::plan
