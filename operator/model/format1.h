#pragma once

#include "base/json.h"
#include "model/child_records.h"
#include "model/observed_pod.h"

// Reading what 0.1.0 stored. It kept causes only as sentences, and part of a job's progress only in the visible status.
// Nothing else in the programs reads meaning from the wording of a message of ours.
namespace batchjob::format1 {

/// Reads `status.checkpoint.children`. Nothing unless it holds exactly `size` sound records.
std::optional<ChildRecords> read_children(std::string_view text, Index size);

/// What format 2 would have stored beside these children, taken from the whole status.
Json state_of(const JobSpec& spec, const Json& status, const ChildRecords& children);

/// The cause in the note on a pod that 0.1.0 stopped.
Cause cause_in_note(Stop::Kind kind, const std::string& reason);

}  // namespace batchjob::format1
