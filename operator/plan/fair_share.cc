#include "plan/fair_share.h"

#include <cmath>

namespace batchjob::plan {
namespace {

double in_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

ShareUsage::ShareUsage(const ShareUse& stored, Duration decay, Time now)
    : held_(stored.millicpus), past_(stored.vcpu_seconds * 1000), as_of_(stored.as_of) {
  if (held_ != 0) add(-held_, decay, now);
}

ShareUse ShareUsage::to_store(const std::string& share) const {
  return {share, held_, in_vcpus(std::llround(past_)), as_of_};
}

void ShareUsage::add(Millicpus change, Duration decay, Time now) {
  past_ = charged(decay, {}, now);
  as_of_ = now;
  held_ += change;
}

double ShareUsage::charged(Duration decay, Duration typical_attempt, Time now) const {
  const double kept = std::exp(-in_seconds(std::max(now - as_of_, Duration())) / in_seconds(decay));
  return (past_ * kept) +
         (static_cast<double>(held_) * ((in_seconds(decay) * (1 - kept)) + in_seconds(typical_attempt)));
}

double weight_of(const FairSharePolicy& policy, const std::string& share) {
  auto found = policy.weights.find(share);
  for (size_t length = share.size() + 1; found == policy.weights.end() && length-- > 0;) {
    found = policy.weights.find(share.substr(0, length) + '*');
  }
  return found == policy.weights.end() ? 1 : found->second;
}

Millicpus unreserved(const FairSharePolicy& policy, Millicpus limit, size_t active_shares) {
  const double reserved = std::pow(policy.reservation_percent / 100.0, std::max<size_t>(active_shares, 1));
  return limit - std::llround(static_cast<double>(limit) * reserved);
}

}  // namespace batchjob::plan
