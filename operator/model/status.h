#pragma once

#include "base/json.h"
#include "model/checkpoint.h"
#include "model/report.h"

// A BatchJob's visible status, which is derived from its checkpoint and a report.
namespace batchjob {

/// The parts that the job's Job and its events repeat.
struct ShownStatus {
  Phase phase = Phase::Submitted;
  std::string reason{};
  std::optional<WaitTopic> waiting_for{};
  bool in_trouble = false;
  Summary summary{};
  ChildList succeeded{};
  ChildList failed{};
  ChildList skipped{};
  int64_t run = 0;
  int64_t generation = 0;
  std::optional<Checkpoint::End> end{};
  std::vector<std::string> ignored_fields{};
  std::string failed_by{};
  std::string outdated{};  ///< Why it is, or empty.

  [[nodiscard]] bool announced() const { return end && end->announced; }
};

ShownStatus show_status(const Checkpoint& checkpoint, const Report& report);
/// The whole status, with the checkpoint in it.
Json status_as_json(const JobSpec& spec, const Checkpoint& checkpoint, const ShownStatus& shown);

/// The group that is shown after the checkpoint's own. Nothing if no child has failed by a dependency.
std::optional<Failure> dependency_failures(const Checkpoint& checkpoint);

/// Such as 40/100, or 0/? while its items are not known.
std::string progress_in_words(size_t succeeded, const JobSpec& spec);

std::string to_text(const Report::Skipped& skipped);
std::string to_text(const Report::Tolerated& tolerated);
std::string to_text(Report::NoItems none);
std::string to_text(const SetAsideReason& reason);

/// A merge patch that says why a job is set aside, and keeps the rest of its status for whoever repairs it.
Json set_aside_status(const std::string& reason, Time now);

}  // namespace batchjob
