#pragma once

#include "model/launch.h"
#include "plan/job.h"

// What a job's pods are told of its items, its prerequisites and its run.

namespace batchjob::plan {

/// The variables that differ from child to child.
std::vector<std::string> own_variables(const Job& job);
/// One for each of those.
std::vector<std::string> own_values(const Job& job, Index child);

/// For a pod with these children. Null if there are none.
std::shared_ptr<const PodVariables> variables_for(const Job& job, const std::vector<Index>& children);

}  // namespace batchjob::plan
