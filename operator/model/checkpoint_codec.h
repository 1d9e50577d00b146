#pragma once

#include "base/json.h"
#include "model/checkpoint.h"

// `status.checkpoint`, which is the only durable state. docs/architecture.md describes the format.
namespace batchjob {

Json write_checkpoint(const Checkpoint& checkpoint);

/// Nothing if the status has never been written. Throws InputError if it is damaged or from a later release.
std::optional<Checkpoint> read_checkpoint(const JobSpec& spec, const Json& status);

/// False until the operator has first written the status.
bool has_checkpoint(const Json& status);

/// The format of the status, if this release cannot read it.
std::optional<int64_t> later_format_of(const Json& status);
/// As the end of a sentence about the job.
std::string describe_later_format(int64_t format);

Json write_cause(const Cause& cause);

// The visible status shows these much as they are stored.
Json write_binding(const Binding& binding);
/// Nothing if it is damaged.
std::optional<Binding> read_binding(const Json& entry);
/// All of a group but its cause.
Json write_failed_children(const Failure& group);

}  // namespace batchjob
