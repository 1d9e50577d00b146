#pragma once

#include "model/progress.h"

namespace batchjob::plan {

inline constexpr size_t kMaxFailureGroups = 12;

/// Adds a child to the group with the same reason and exit code. Past the limit, all causes share the last group.
void add_failure(std::vector<Failure>& groups, Index index, Failure failure);

}  // namespace batchjob::plan
