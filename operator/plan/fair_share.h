#pragma once

#include "model/capacity_spec.h"

namespace batchjob::plan {

/// One share's use of vCPUs, now and in the fading past.
class ShareUsage {
 public:
  ShareUsage() = default;
  /// It holds nothing, since its pods are counted again. Until `now`, it is taken to have held what was stored.
  ShareUsage(const ShareUse& stored, Duration decay, Time now);
  [[nodiscard]] ShareUse to_store(const std::string& share) const;

  void add(Millicpus change, Duration decay, Time now);

  [[nodiscard]] Millicpus held() const { return held_; }
  [[nodiscard]] Duration idle_for(Time now) const { return held_ > 0 ? Duration() : now - as_of_; }

  /// In millicpu-seconds. What it holds is charged in advance for one `typical_attempt`, or one share would take
  /// every free vCPU before its use began to show.
  [[nodiscard]] double charged(Duration decay, Duration typical_attempt, Time now) const;

 private:
  Millicpus held_ = 0;
  double past_ = 0;
  Time as_of_{};
};

/// The exact entry, else the longest prefix, else 1.
double weight_of(const FairSharePolicy& policy, const std::string& share);

/// What is left of `limit` once some is kept for shares that are not active.
Millicpus unreserved(const FairSharePolicy& policy, Millicpus limit, size_t active_shares);

}  // namespace batchjob::plan
