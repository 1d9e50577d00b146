#include "plan/pod_state.h"

namespace batchjob::plan {

PodState transition(PodState from, const PodStateEvent& event) {
  using namespace pod_state;
  return match(
      event,
      [&](pod_event::Seen) -> PodState {
        if (is<Creating>(from)) return Live{};
        return std::move(from);
      },
      [&](pod_event::Replaced) -> PodState { return Live{}; },
      [&](const pod_event::ToldToStop& told) -> PodState {
        if (is<Live, Disowned>(from)) return Stopping{told.stop};
        return std::move(from);
      },
      [&](pod_event::StopOverdue) -> PodState {
        if (const auto* stopping = std::get_if<Stopping>(&from)) return Deleting{stopping->stop};
        return std::move(from);
      },
      [&](pod_event::JobDeleted) -> PodState {
        if (is<Live, Stopping, Deleting>(from)) return Disowned{};
        return std::move(from);
      },
      [&](pod_event::Ended) -> PodState {
        if (is<Creating, Gone>(from)) return std::move(from);
        return Ended{};
      },
      [&](pod_event::Gone) -> PodState { return Gone{}; });
}

const Stop* our_stop(const PodState& state) {
  if (const auto* stopping = std::get_if<pod_state::Stopping>(&state)) return &stopping->stop;
  if (const auto* deleting = std::get_if<pod_state::Deleting>(&state)) return &deleting->stop;
  return nullptr;
}

}  // namespace batchjob::plan
