#pragma once

#include "plan/limits.h"
#include "plan/scheduler.h"

// Multi-node jobs. Such a job has one child, whose pod is the main node. So the rules for any child give it its start,
// its result and its retries, and the other nodes follow it.
namespace batchjob::plan {

inline constexpr std::string_view kNodesGivenUp = "Stopped with no attempt used, since its nodes were not all placed";

/// The pod of the job's current attempt, if that is a main node; or else null.
const Pod* main_node_of(const Job& job);

/// Finds the nodes that have no pod yet, and keeps vCPUs for them. Gives up if they take too long to place. Returns
/// when to call it again. Call it when the scheduler knows what the job needs.
std::optional<Time> follow_nodes(Job& job, Scheduler& scheduler, const Limits& limits, Time now);

/// Whether a missing node may get its pod now.
bool may_launch_node(const Job& job, const Scheduler& scheduler, const Limits& limits);

/// Has the current attempt's pods stopped, with no attempt used.
void give_up_nodes(Job& job, const std::string& obstacle);

/// Whether the attempt has been given up, and that is stored. To stop a node any sooner could cost an attempt after a
/// crash.
bool must_give_up(const Job& job, AttemptId attempt);

/// Whether the pod of another node has a main node to work for.
bool has_main_node(const Job& job, PodId node);

/// Whether each pod of another node has ended, and has been recorded.
bool other_nodes_are_over(const Job& job);

}  // namespace batchjob::plan
