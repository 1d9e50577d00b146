#pragma once

#include "model/phase.h"
#include "model/wait_reason.h"
#include "plan/alarms.h"

namespace batchjob::plan {

/// Delays the next pod of a child: for `backoffSeconds`, or because its pods are lost before they start. Such a loss
/// uses no attempt, so nothing else would slow that child down.
class ChildBackoff {
 public:
  /// Returns whether it is the child's first loss in a row.
  bool lost(Index index, WaitReason reason, Time now);
  void delay_retry(Index index, Time until) { retry_delays_.set(index, until); }
  void skip_retry_delay(Index index) { retry_delays_.set(index, std::nullopt); }
  void forget(Index index);

  /// A child whose delay has ended.
  std::optional<Index> take_due(Time now);
  [[nodiscard]] bool delays(Index index) const { return delays_.contains(index) || retry_delays_.contains(index); }
  [[nodiscard]] std::optional<Time> next_due() const { return earliest(delays_.next(), retry_delays_.next()); }
  /// Why a child is delayed after a loss, or null if none is.
  [[nodiscard]] const WaitReason* loss() const { return delays_.next() ? &losses_.at(delays_.first()).last : nullptr; }
  [[nodiscard]] bool delays_a_retry() const { return retry_delays_.next().has_value(); }

 private:
  struct Losses {
    Backoff backoff{250ms, 2min};
    WaitReason last;
  };

  std::map<Index, Losses> losses_;
  Alarms<Time, Index> delays_;
  Alarms<Time, Index> retry_delays_;
};

/// What is known of a job's children and never stored, since a review of each child works it out again.
class Children {
 public:
  Children() = default;
  /// All are up for review.
  explicit Children(Index size);

  void review(Index index) { to_review_.insert(index); }
  void review_all();
  /// The lowest first, so that a sequence takes one pass.
  std::optional<Index> take_next_to_review();

  /// A skipped child has no phase.
  void set_phase(Index index, std::optional<Phase> phase);
  [[nodiscard]] size_t count(Phase phase) const { return counts_.at(static_cast<size_t>(phase)); }

  void set_ready(Index index, bool ready);
  /// The children that lack nothing but vCPUs.
  [[nodiscard]] const IndexSet& ready() const { return ready_; }

  ChildBackoff backoff;

 private:
  static constexpr uint8_t kNoPhase = kPhaseNames.size();

  std::vector<uint8_t> phases_;
  std::array<size_t, kNoPhase + 1> counts_{};
  IndexSet ready_;
  IndexSet to_review_;
};

}  // namespace batchjob::plan
