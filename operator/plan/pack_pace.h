#pragma once

#include "model/observed_pod.h"

namespace batchjob::plan {

/// How long a job's children take in its packs. It only shapes the next packs, so a restart may forget it.
class PackPace {
 public:
  void note(const PackReport& report) {
    for (const auto& [count, result] : report.rows()) {
      children_ += count;
      took_ += result.took * count;
    }
  }

  /// A guess at how many of a pack's children have yet to run.
  [[nodiscard]] size_t children_left_in(const ObservedPod& pod, Time now) const {
    if (!pod.pack || pod.exit) return 0;
    const size_t all = pod.pack->children.size();
    if (!pod.started || children_ == 0) return all;
    if (took_ == 0s) return 0;
    const auto run = static_cast<size_t>(std::max<Duration>(now - *pod.started, 0s) / 1s * children_ / (took_ / 1s));
    return all - std::min(all, run);
  }

 private:
  size_t children_ = 0;
  std::chrono::seconds took_{};
};

}  // namespace batchjob::plan
