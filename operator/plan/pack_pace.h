#pragma once

#include "model/observed_pod.h"

namespace batchjob::plan {

/// How long a job's children take in its packs. It only shapes the next packs, so a restart may forget it.
class PackPace {
 public:
  /// A child counts for the pack's `maxSeconds` at most, so that one straggler does not make the next packs tiny.
  void add(const Pack& pack, const PackReport& report) {
    for (const auto& [count, result] : report.rows()) {
      children_ += count;
      took_ += std::min(result.took, pack.max_seconds) * count;
    }
  }

  /// A guess at how many children a pack can start in that time. With nothing to go by, any number.
  [[nodiscard]] size_t children_started_in(std::chrono::seconds time) const {
    return took_ == 0s ? SIZE_MAX : children_ended_in(time) + 1;
  }

  /// A guess at how many of a pack's children have yet to run.
  [[nodiscard]] size_t children_left_in(const ObservedPod& pod, Time now) const {
    if (!pod.pack || pod.exit) return 0;
    const size_t all = pod.pack->children.size();
    if (!pod.started || children_ == 0) return all;
    if (took_ == 0s) return 0;
    return all - std::min(all, children_ended_in(std::max<Duration>(now - *pod.started, 0s)));
  }

 private:
  [[nodiscard]] size_t children_ended_in(Duration time) const { return time / 1s * children_ / (took_ / 1s); }

  size_t children_ = 0;
  std::chrono::seconds took_{};
};

}  // namespace batchjob::plan
