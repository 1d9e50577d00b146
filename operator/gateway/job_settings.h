#pragma once

#include "base/json.h"
#include "model/index_set.h"

// The parts of a job's description that come from its spec.
namespace batchjob::gateway {

/// AWS's `command` after overrides and parameters. Throws InputError if a parameter is missing.
Json command_of(const Json& spec);

/// All that is the same for a job and each of its children; or else for each attempt of that node.
Json settings_of(const Json& job, std::optional<Index> node);

}  // namespace batchjob::gateway
