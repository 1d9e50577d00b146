#pragma once

#include "model/observed_pod.h"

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
  Cause status_reason{};  ///< The exit has the other of AWS's two reasons.
  Exit exit{};

  /// The more telling of the two reasons.
  [[nodiscard]] const Cause& cause() const { return exit.cause ? *exit.cause : status_reason; }
};

/// Nothing while the pod may yet decide it. `ended`: none of its containers runs or ever will.
std::optional<AttemptResult> judge(const ObservedPod& pod, bool ended);

/// Folds a later sighting into what is known, keeping what the later one no longer shows.
void merge_sighting(ObservedPod& known, ObservedPod later);

}  // namespace batchjob::plan
