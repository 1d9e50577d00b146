#include "plan/packing.h"

#include "plan/attempts.h"
#include "plan/gate.h"
#include "plan/pod_tracker.h"
#include "plan/pod_variables.h"
#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

size_t divide_up(size_t amount, size_t parts) { return (amount + parts - 1) / parts; }

/// Whether each SEQUENTIAL entry lets a child run after one with this outcome.
bool sequence_goes_on_after(const JobSpec& spec, Outcome outcome) {
  return std::ranges::all_of(spec.dependencies, [&](const Dependency& entry) {
    return entry.type != Dependency::Type::Sequential || verdict_on(outcome, entry.condition) == Verdict::Met;
  });
}

/// Whether the child lacks nothing but the result of the one before it.
bool is_next_in_sequence(const Job& job, Index index) {
  if (index >= job.spec().size || job.progress.child(index).outcome != Outcome::Open) return false;
  if (!job.progress.stored(index) || job.children.backoff.delays(index)) return false;
  if (pod_of_attempt(job, index) != nullptr || has_live_pod(job, index)) return false;
  return order_for(job, index, false) == nullptr && other_jobs_let_run(job, index);
}

size_t bytes_of(const std::vector<std::string>& values) {
  size_t bytes = 1;
  for (const std::string& value : values) bytes += value.size() + 1;
  return bytes;
}

/// Moves children from the ready ones into a pack, beginning with the first.
class PackFiller {
 public:
  PackFiller(Pack& pack, Job& job) : pack_(pack), job_(job), bytes_(bytes_of(own_variables(job))) {
    take(job.children.ready().front());
  }

  /// The children of a pack share one container's memory.
  [[nodiscard]] bool suits(Index index) const {
    return job_.progress.child(index).memory == job_.progress.child(pack_.children.front().index).memory;
  }

  /// Returns whether there was room for the child's values.
  bool take(Index index) {
    bytes_ += bytes_of(own_values(job_, index));
    if (bytes_ > kMaxValuesBytes && !pack_.children.empty()) return false;
    pack_.children.push_back({index, attempt_of(job_, index).ordinal, attempt_number_of(job_, index)});
    job_.children.set_ready(index, false);
    return true;
  }

 private:
  Pack& pack_;
  Job& job_;
  size_t bytes_;
};

void take_ready(Pack& pack, Job& job, size_t size) {
  constexpr size_t kLooksForEach = 16;  // or a few that suit could have each pack pass over all the others
  PackFiller filler(pack, job);
  std::optional<Index> next = pack.children.front().index;
  for (size_t looks = size * kLooksForEach; looks > 0 && pack.children.size() < size; --looks) {
    next = job.children.ready().next_after(*next);
    if (!next) return;
    if (filler.suits(*next) && !filler.take(*next)) return;
  }
}

void take_sequence(Pack& pack, Job& job) {
  const JobSpec& spec = job.spec();
  // The runner does not know the retry strategy, so it goes on after a failure only if every failure is final.
  const bool goes_on = spec.retry.attempts == 1 && sequence_goes_on_after(spec, Outcome::Failed);
  pack.after_failure = goes_on ? Pack::AfterFailure::GoOn : Pack::AfterFailure::Stop;
  const size_t most = sequence_goes_on_after(spec, Outcome::Succeeded) ? spec.packing.value().children_per_pod : 1;

  PackFiller filler(pack, job);
  while (pack.children.size() < most) {
    const Index next = pack.children.back().index + 1;
    if (!is_next_in_sequence(job, next) || !filler.suits(next) || !filler.take(next)) return;
  }
}

/// A pack would give back those that it cannot start in its time, and they could be running in another.
size_t largest_pack(const Job& job) {
  const Packing& packing = job.spec().packing.value();
  return std::min(packing.children_per_pod, job.pace.children_started_in(packing.max_seconds));
}

size_t size_of_next_pack(const Job& job, bool pods_are_limited, Time now) {
  const size_t ready = job.children.ready().size();
  const size_t most = std::min(largest_pack(job), divide_up(ready, job.place.grants()));
  if (!pods_are_limited) return most;

  // Pods come free one by one. So that they end together, each takes its share of all that the job has left to run.
  const size_t pods = job.pods.live() + job.place.grants();
  size_t left = ready;
  for (const auto& [id, pod] : job.pods.all()) {
    if (divide_up(left, pods) >= most) break;
    if (is_live(pod.state)) left += job.pace.children_left_in(pod.seen, now);
  }
  return std::min(most, divide_up(left, pods));
}

}  // namespace

size_t packs_wanted(const Job& job, bool pods_are_limited) {
  const size_t ready = job.children.ready().size();
  if (pods_are_limited || job.is_sequential()) return ready;
  return divide_up(ready, largest_pack(job));
}

bool awaits_last_pack(const Job& job) { return PodTracker::is_creating(job, PodId::of_pack(job.last_pack)); }

PodId name_next_pack(Job& job) {
  uint32_t& number = job.last_pack;
  while (job.checkpoint().spent_packs.contains(number) || job.pods.all().contains(PodId::of_pack(number))) ++number;
  return PodId::of_pack(number);
}

Pack take_pack(Job& job, bool pods_are_limited, Time now) {
  const JobSpec& spec = job.spec();
  Pack pack{.max_seconds = spec.packing.value().max_seconds, .rerun = job.checkpoint().rerun};
  if (spec.timeout) pack.timeout = std::chrono::floor<std::chrono::seconds>(*spec.timeout);
  if (job.is_sequential()) {
    take_sequence(pack, job);
  } else {
    take_ready(pack, job, size_of_next_pack(job, pods_are_limited, now));
  }
  return pack;
}

}  // namespace batchjob::plan
