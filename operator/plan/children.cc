#include "plan/children.h"

namespace batchjob::plan {

bool ChildBackoff::lost(Index index, WaitReason reason, Time now) {
  const auto [losses, is_first] = losses_.try_emplace(index);
  losses->second.last = std::move(reason);
  delays_.set(index, now + losses->second.backoff.next());
  return is_first;
}

void ChildBackoff::forget(Index index) {
  losses_.erase(index);
  delays_.set(index, std::nullopt);
  skip_retry_delay(index);
}

std::optional<Index> ChildBackoff::take_due(Time now) {
  const std::optional<Index> due = delays_.take_due(now);
  return due ? due : retry_delays_.take_due(now);
}

Children::Children(Index size) : phases_(size, kNoPhase) {
  counts_.at(kNoPhase) = size;
  review_all();
}

void Children::review_all() {
  if (!phases_.empty()) to_review_.insert(0, phases_.size() - 1);
}

std::optional<Index> Children::take_next_to_review() {
  if (to_review_.empty()) return std::nullopt;
  const Index index = to_review_.front();
  to_review_.erase(index);
  return index;
}

void Children::set_phase(Index index, std::optional<Phase> phase) {
  --counts_.at(phases_[index]);
  phases_[index] = phase ? static_cast<uint8_t>(*phase) : kNoPhase;
  ++counts_.at(phases_[index]);
}

void Children::set_ready(Index index, bool ready) {
  if (ready) {
    ready_.insert(index);
  } else {
    ready_.erase(index);
  }
}

}  // namespace batchjob::plan
