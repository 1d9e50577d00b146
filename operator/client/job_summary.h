#pragma once

#include "base/json.h"
#include "model/checkpoint.h"
#include "model/phase.h"
#include "model/wait_reason.h"

namespace batchjob::client {

/// What is worth keeping of a BatchJob when there are thousands.
struct JobSummary {
  explicit JobSummary(const Json& job);

  [[nodiscard]] size_t count(Phase of) const { return children.at(static_cast<size_t>(of)); }
  /// Skipped children are in no phase.
  [[nodiscard]] size_t unfinished() const;
  [[nodiscard]] size_t skipped() const;
  /// It has succeeded, though it has children and none ran.
  [[nodiscard]] bool was_skipped() const;
  /// Whether it had ended by then, and has not been reopened.
  [[nodiscard]] bool ended_before(Time time) const { return stopped && *stopped < time; }
  [[nodiscard]] std::string_view phase_name() const { return name_of(phase); }

  JobId id;
  JobSpec spec;
  Quantities consumables;  ///< For each child.
  Time created;
  std::string aws_name;
  Time submitted;                ///< To the millisecond if it came through the gateway, and otherwise `created`.
  std::string definition;        ///< As name:revision once that is known. Empty if the job has none.
  std::string share_identifier;  ///< Empty if the job has none.
  Phase phase = Phase::Submitted;
  std::string reason;
  std::optional<WaitTopic> waiting_for;
  std::string failed_by;  ///< The prerequisite that failed it, if no child failed on its own account.
  std::string outdated;   ///< Why it is, or empty.
  Summary children{};
  std::vector<Binding> bindings;
  int64_t run = 0;
  std::optional<Time> started;
  std::optional<Time> stopped;
  double vcpu_seconds = 0;
  bool current = false;    ///< The status answers the latest spec.
  bool has_ended = false;  ///< It shows Complete, or else Stalled: it has failed, or its status is unreadable.
};

/// Throws InputError if a later release has stored the object's status.
void refuse_later_format(const Json& object);

std::optional<Phase> phase_named(std::string_view name);

}  // namespace batchjob::client
