#include "plan/job.h"

#include <utility>

namespace batchjob::plan {

Children::Children(const std::vector<ChildRecord>& stored) : flags_(stored.size()) {
  for (const ChildRecord record : stored) ++outcomes_.at(static_cast<size_t>(record.outcome));
  phases_.back() = stored.size();
}

void Children::note_change(Index index, Outcome from, Outcome to) {
  --outcomes_.at(static_cast<size_t>(from));
  ++outcomes_.at(static_cast<size_t>(to));
  if (!flags_[index].changed) changed_.push_back(index);
  flags_[index].changed = true;
}

void Children::begin_write() {
  for (const Index index : std::exchange(changed_, {})) {
    if (!flags_[index].sending) sending_.push_back(index);
    flags_[index].changed = false;
    flags_[index].sending = true;
  }
}

std::vector<Index> Children::end_write() {
  std::vector<Index> landed = std::exchange(sending_, {});
  for (const Index index : landed) flags_[index].sending = false;
  std::erase_if(landed, [&](Index index) { return flags_[index].changed; });
  return landed;
}

void Children::set_phase(Index index, std::optional<Phase> phase) {
  --phases_.at(flags_[index].phase);
  flags_[index].phase = phase ? static_cast<uint8_t>(*phase) : kNoPhase;
  ++phases_.at(flags_[index].phase);
}

bool Job::sequential() const {
  return std::ranges::any_of(spec.dependencies,
                             [](const Dependency& entry) { return entry.type == Dependency::Type::Sequential; });
}

Summary Job::summary() const {
  Summary counts{};
  for (size_t i = 0; i < counts.size(); ++i) {
    const auto phase = static_cast<Phase>(i);
    const bool unadmitted = !progress.admitted && (phase == Phase::Pending || phase == Phase::Runnable);
    counts.at(unadmitted ? static_cast<size_t>(Phase::Submitted) : i) += children.count(phase);
  }
  return counts;
}

Outcome Job::visible_outcome(Index index) const {
  const Outcome outcome = progress.children[index].outcome;
  return is_final(outcome) && children.stored(index) ? outcome : Outcome::Open;
}

Outcome Job::visible_outcome() const {
  if (!readable() || !finished() || !children.all_stored()) return Outcome::Open;
  if (children.failed() > 0) return Outcome::Failed;
  return children.count(Outcome::Succeeded) > 0 ? Outcome::Succeeded : Outcome::Skipped;
}

bool Job::is_current(PodId pod) const {
  return state == State::Live && pod.index < spec.size && progress.children[pod.index].outcome == Outcome::Open &&
         progress.children[pod.index].ordinal == pod.ordinal;
}

void Job::set_record(Index index, ChildRecord record) {
  children.note_change(index, progress.children[index].outcome, record.outcome);
  progress.children[index] = record;
  ++versions.latest;
  children_to_review.insert(index);
  const bool has_successor = index + 1 < spec.size && sequential();
  if (has_successor) children_to_review.insert(index + 1);

  // A dependent with a backlog loses nothing if results reach it in batches.
  const bool awaited = has_successor || record.outcome == Outcome::Open || finished() ||
                       child_dependents.contains(index) ||
                       std::ranges::any_of(n_to_n_dependents, [](const Job* job) { return job->runnable.empty(); });
  ask_for_write(awaited ? Urgency::Now : Urgency::Soon);
}

void Job::change_setup() {
  versions.setup = ++versions.latest;
  ask_for_write(Urgency::Now);
}

}  // namespace batchjob::plan
