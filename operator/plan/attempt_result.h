#pragma once

#include "model/pod_state.h"

namespace batchjob::plan {

/// How one pod's attempt turned out.
struct AttemptResult {
  enum class Kind : uint8_t {
    Succeeded,
    NeverStarted,  ///< It uses no attempt.
    Failed,        ///< The retry strategy decides.
    Disrupted,     ///< The same, and rules for `Host EC2*` match it.
    Stopped,       ///< By a timeout or an order; never retried.
  };

  Kind kind = Kind::Succeeded;
  std::string status_reason{};
  Exit exit{};

  /// The more telling of the two reasons.
  [[nodiscard]] const std::string& cause() const { return exit.reason.empty() ? status_reason : exit.reason; }
};

/// Nothing while the pod may yet decide it. `ended`: none of its containers runs or ever will.
std::optional<AttemptResult> judge(const PodState& pod, bool ended);

/// Folds a later sighting into what is known, keeping what the later one no longer shows.
void update(PodState& known, PodState later);

}  // namespace batchjob::plan
