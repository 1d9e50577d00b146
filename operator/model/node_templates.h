#pragma once

#include "base/json.h"
#include "model/job_spec.h"

// A Job has one template, and the nodes of a multi-node job may differ. So the Job has the main node's, with the others
// inside a variable of it. They then last as long as the run, and nobody can edit them.
namespace batchjob {

struct NodeTemplate {
  IndexSet nodes;
  Json pod_template;
};

struct NodeTemplates {
  NodeLayout layout;
  std::vector<NodeTemplate> groups{};
};

/// Returns the template for the Job.
Json with_node_templates(Json main_template, const NodeTemplates& others);

/// Takes them out of a Job's template. Each gets the labels and the placement that the Job's has gained since, as from
/// Kueue. Nothing if there are none, or they are damaged.
std::optional<NodeTemplates> take_node_templates(Json& job_template);

}  // namespace batchjob
