#pragma once

#include "base/json.h"
#include "model/observed_pod.h"

// Reading what 0.1.0 stored. It kept causes only as sentences, and part of a job's progress only in the visible status.
// Nothing else in the programs reads meaning from the wording of a message of ours.
namespace batchjob::format1 {

/// Whether 0.1.0 wrote this `status.checkpoint`.
bool is_partial(const Json& checkpoint);

/// `status.checkpoint`, with what it lacks taken from the rest of the status.
Json complete_checkpoint(const JobSpec& spec, const Json& status);

/// The cause in the note on a pod that 0.1.0 stopped.
Cause cause_in_note(Stop::Kind kind, const std::string& reason);

}  // namespace batchjob::format1
