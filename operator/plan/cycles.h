#pragma once

#include "plan/job.h"

namespace batchjob::plan {

/// The jobs on any cycle that can be reached from `roots`, each with a cycle spelled out.
std::vector<std::pair<Job*, Cause>> find_cycles(const std::vector<Job*>& roots);

}  // namespace batchjob::plan
