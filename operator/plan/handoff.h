#pragma once

#include <utility>

#include "base/time.h"

namespace batchjob::plan {

/// Carries the time at which a result was seen, through the write that stores it, to the pod that waited for it. That
/// is only for a metric, and no decision depends on it.
class Handoff {
 public:
  // For the job that has the result.
  void result_seen(Time now) { unsent_result_ = earliest(unsent_result_, now); }
  void status_sent() { sent_result_ = earliest(sent_result_, std::exchange(unsent_result_, std::nullopt)); }
  /// Returns when the first of the results that it held was seen.
  std::optional<Time> status_stored() { return std::exchange(sent_result_, std::nullopt); }

  // For the job that waited for it.
  void set_unblocked(std::optional<Time> result_seen_at) { unblocked_ = result_seen_at; }
  std::optional<Time> take_unblocked() { return std::exchange(unblocked_, std::nullopt); }

 private:
  std::optional<Time> unsent_result_;
  std::optional<Time> sent_result_;
  std::optional<Time> unblocked_;
};

}  // namespace batchjob::plan
