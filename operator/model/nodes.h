#pragma once

#include "base/json.h"
#include "model/job_spec.h"

// `nodeProperties` and `nodeOverrides`. Each function takes a job's spec with its definition filled in.
namespace batchjob {

/// Nothing unless it is a multi-node job.
std::optional<NodeLayout> read_node_layout(const Json& spec);

/// Throws InputError unless its nodes and its other fields fit together.
void check_nodes(const Json& spec);

/// The nodes that run the same, bar the main one. Call it only on a spec that has passed that check.
std::vector<IndexSet> group_nodes(const Json& spec);

/// `nodeProperties`, with `numNodes` overridden, and in each range the fields of the override that has all of it.
Json ranges_with_overrides(const Json& spec);

/// What a child asks of consumable resources, with all its nodes.
Quantities total_requirements(const Json& spec);

/// The spec of a plain job that runs what this node does. Throws InputError if the node is in no range.
Json spec_of_node(Json spec, Index node);

}  // namespace batchjob
