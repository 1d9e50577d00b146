#include "plan/stage.h"

namespace batchjob::plan {
namespace {

using namespace stage;

/// Staying in a stage keeps what it has learnt.
template <typename Wanted>
Stage stay_or_enter(Stage from) {
  return is<Wanted>(from) ? std::move(from) : Wanted{};
}

/// The job is in the first stage whose need is not met.
Stage after_review(Stage from, const job_event::Reviewed& review) {
  if (review.finished) {
    if (is<Announced>(from) || review.dependents_have_result) return Announced{};
    return Ended{};
  }
  if (is<Failing>(from)) return from;
  if (review.defect_in_graph != nullptr) return Failing{*review.defect_in_graph};
  if (!review.has_definition) return stay_or_enter<AwaitingDefinition>(std::move(from));
  if (!review.queue_takes_it) return AwaitingQueue{};
  if (!review.setup_stored) return StoringSetup{};
  if (!review.has_items) return AwaitingItems{};
  if (review.job == nullptr || review.job->state == ObservedJob::State::Ended) {
    if (!review.has_queue) return AwaitingQueue{};  // the pod template takes its awsResources
    return stay_or_enter<CreatingJob>(std::move(from));
  }
  if (review.job->state == ObservedJob::State::Deleting || review.job->activity.suspended) return AwaitingJob{};
  return Running{};
}

}  // namespace

Stage transition(Stage from, const JobEvent& event) {
  return match(
      event,
      [&](job_event::Loaded loaded) -> Stage {
        if (loaded.announced) return Announced{};
        return AwaitingDefinition{};
      },
      [&](job_event::Unreadable unreadable) -> Stage { return unreadable.reason; },
      [&](job_event::Deleted) -> Stage {
        if (is_readable(from)) return Deleted{};
        return Unseen{};
      },
      [&](job_event::RunBegun) -> Stage {
        if (is_managed(from)) return AwaitingDefinition{};
        return std::move(from);
      },
      [&](const job_event::NoDefinition& lack) -> Stage {
        if (is<AwaitingDefinition>(from)) return AwaitingDefinition{lack.unusable};
        return std::move(from);
      },
      [&](const job_event::NoJob& lack) -> Stage {
        if (is<CreatingJob>(from)) return CreatingJob{lack.obstacle};
        return std::move(from);
      },
      [&](const job_event::NoPodPossible& failure) -> Stage {
        if (is_unfinished(from)) return Failing{failure.cause};
        return std::move(from);
      },
      [&](const job_event::Reviewed& review) -> Stage {
        if (is_managed(from)) return after_review(std::move(from), review);
        return std::move(from);
      });
}

}  // namespace batchjob::plan
