#pragma once

#include <variant>

#include "model/checkpoint.h"

namespace batchjob::client {

/// What is known of how a child ended, where no attempt's result says it.
namespace ending {

struct Unfinished {};
struct Skipped {};
/// No record tells, and several groups' lists of indexes are cut short before its own.
struct OneOf {
  std::vector<Failure> groups;
};
/// The status tells nothing of this child, so the job's own reason stands in.
struct AsJob {
  std::string reason;
};

}  // namespace ending

using Ending = std::variant<ending::Unfinished, AttemptResult, ending::Skipped, ending::OneOf, ending::AsJob>;

/// The most telling reason, or "" for a child that is unfinished or has succeeded.
std::string to_text(const Ending& end);

/// For a child that has ended. Where no result is known, its cause has the words of `to_text`.
AttemptResult as_result(const Ending& end);

/// Why a child failed, as far as these groups tell. Nothing if it is in none.
std::optional<Ending> failure_among(const std::vector<Failure>& groups, Index index);

/// The same for a child that no attempt ended: an order did, or its job could have no pod.
std::optional<Ending> failure_without_attempt(const JobSpec& spec, const Checkpoint& checkpoint, Index index);

}  // namespace batchjob::client
