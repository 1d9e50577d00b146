#pragma once

#include "base/variant.h"
#include "model/observed_pod.h"

// A pod's state machine, from its create until its release. docs/architecture.md draws it.
namespace batchjob::plan {

namespace pod_state {

/// Its create has been sent, and the watch has not shown it.
struct Creating {
  Time requested;
};
struct Live {};
/// We have told its kubelet to stop it.
struct Stopping {
  Stop stop;
};
/// Its kubelet has not obeyed, so we have deleted it. It counts as lost if that takes too long as well.
struct Deleting {
  Stop stop;
};
/// Its job is deleted. We have dropped the finalizer, and only wait for its vCPUs.
struct Disowned {};
/// None of its containers runs or ever will. It is released once its result is stored.
struct Ended {};
/// The same, and it no longer exists.
struct Gone {};

}  // namespace pod_state

using PodState = std::variant<pod_state::Live, pod_state::Creating, pod_state::Stopping, pod_state::Deleting,
                              pod_state::Disowned, pod_state::Ended, pod_state::Gone>;

/// What can move a pod to another state.
namespace pod_event {

struct Seen {};
/// Another pod has its name now, so nothing that we did to the last one applies.
struct Replaced {};
struct ToldToStop {
  Stop stop;
};
struct StopOverdue {};
struct JobDeleted {};
struct Ended {};
struct Gone {};

}  // namespace pod_event

using PodStateEvent = std::variant<pod_event::Seen, pod_event::Replaced, pod_event::ToldToStop, pod_event::StopOverdue,
                                   pod_event::JobDeleted, pod_event::Ended, pod_event::Gone>;

PodState transition(PodState from, const PodStateEvent& event);

/// Whether it may be running, and so holds its vCPUs and keeps its child from having another pod.
inline bool is_live(const PodState& state) { return !is<pod_state::Ended, pod_state::Gone>(state); }

/// The stop that we have asked for, or null.
const Stop* our_stop(const PodState& state);

}  // namespace batchjob::plan
