#pragma once

#include "plan/job.h"

// When a pod is to be stopped, and when it has ended.
namespace batchjob::plan {

/// The order that applies to a child, if any. Only terminate reaches one that has a node.
const StopOrder* order_for(const Job& job, Index index, bool has_node);

/// Gives the order of `stopAfterFailures` or of its queue's time limit once that is reached, and takes it back after a
/// rerun.
void follow_early_stop(Job& job);

/// The note that a pack should have, or "" if it may go on.
std::string end_note_for(const Job& job, const Pack& pack);

/// The stop that a pod with a current attempt is heading for, with the time at which it is due.
std::optional<Stop> next_stop(const Job& job, PodId id, const Pod& pod, const Limits& limits, Time now);

/// Admission may refuse or erase the note that we put on a pod that we stop. This puts the cause back into what the pod
/// shows, from the stop that was `sent`, if that is not null, or else from the job's timeout.
void restore_stop_cause(ObservedPod& pod, const Stop* sent, const JobSpec& spec);

/// When a deleted pod counts as lost, if its kubelet has not reported its end by then.
std::optional<Time> lost_at(const ObservedPod& pod, const Limits& limits);

/// Whether none of the pod's containers runs or ever will, or it is lost.
bool has_ended(const ObservedPod& pod, const Limits& limits, Time now);

}  // namespace batchjob::plan
