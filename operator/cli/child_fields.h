#pragma once

#include "cli/listing.h"
#include "client/children.h"

// What `children` and `describe` show of a child and of an attempt.
namespace batchjob::cli {

std::vector<Column> child_columns();
std::vector<Column> attempt_columns();

/// The state of a child that will never run, which is in no phase.
inline constexpr std::string_view kSkipped = "SKIPPED";

std::string_view state_of(const client::Child& child);

/// An attempt of a child, ended or live.
struct ShownAttempt {
  const client::Attempt* record = nullptr;
  Phase phase = Phase::Running;

  [[nodiscard]] bool has_ended() const { return phase >= Phase::Succeeded; }
  /// Until now, if it is running. Nothing if it has not started.
  [[nodiscard]] std::optional<Duration> duration(Time now) const;
};

/// Oldest first. They point into the child.
std::vector<ShownAttempt> attempts_of(const client::Child& child);

/// If the child has had none, one that has not started.
ShownAttempt latest_attempt_of(const client::Child& child);

/// For `child_columns`. Times, node, exit code and last line are those of its latest attempt.
std::vector<Json> child_fields(Index index, const client::Child& child, Time now);
/// For `attempt_columns`.
std::vector<Json> attempt_fields(const client::Children& job, ShownAttempt attempt, Time now);

Json as_object(const std::vector<Column>& columns, const std::vector<Json>& values);

}  // namespace batchjob::cli
