#pragma once

#include "plan/job.h"

namespace batchjob::plan {

struct Limits {
  size_t max_pending_pods = 500;
  Duration start_timeout = 5min;
  /// How long past its grace period a deleted pod may stay before it counts as lost with its node.
  Duration lost_timeout = 2min;
};

/// The order that applies to a child, if any. Only terminate reaches one that has a node.
const StopOrder* order_for(const JobSpec& spec, Index index, bool has_node);

/// The stop that a child's pod is heading for, with the time at which it is due.
std::optional<Stop> next_stop(const Job& job, Index index, const Attempt& attempt, const Limits& limits, Time now);

/// Admission may refuse or erase the note that we put on a pod that we stop. This puts the cause back into what the pod
/// shows, from `sent` or else from the job's timeout.
void restore_stop_cause(PodState& pod, const std::optional<Stop>& sent, const JobSpec& spec);

/// When none of the pod's containers will be running any longer, if that is known.
std::optional<Time> end_time(const Attempt& attempt, const Limits& limits);

}  // namespace batchjob::plan
