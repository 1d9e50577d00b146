#pragma once

#include "base/json.h"
#include "model/limits.h"
#include "model/progress.h"

// A BatchJob's status, which is the only durable state.
namespace batchjob {

Json write_status(const JobSpec& spec, const Progress& progress, const Report& report);

/// One entry of `status.dependencies`.
Binding read_binding(const Json& entry);

/// Nothing if the status has never been written. Throws InputError if it is damaged or from a later release.
std::optional<Progress> read_progress(const JobSpec& spec, const Json& status);

/// A merge patch that says why a job is left alone, and keeps the rest of its status for whoever repairs it.
Json stalled_status(const std::string& reason, Time now);

}  // namespace batchjob
