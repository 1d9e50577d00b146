#pragma once

#include "cli/terminal.h"

// The rows that `list` shows, of jobs and of runs.

namespace batchjob::cli {

using JobSummaries = std::vector<const client::JobSummary*>;

struct TableOptions {
  bool with_namespaces = false;
  bool wide = false;
  Time now{};
};

/// The jobs with one `runId`.
struct RunSummary {
  std::string ns;
  std::string id;
  Phase phase = Phase::Submitted;  ///< Its furthest unfinished job's. With none: failed if any job has.
  size_t jobs = 0;
  size_t succeeded_jobs = 0;
  size_t succeeded_children = 0;
  size_t running_children = 0;
  size_t failed_children = 0;
  Time created = Time::max();
  std::optional<Time> stopped{};
  std::vector<std::string> failed{};  ///< The jobs that failed on their own account.
  std::vector<std::string> outdated{};
};

/// The oldest first. A job with no `runId` is in none.
std::vector<RunSummary> runs_of(const JobSummaries& jobs);
Json as_data(const RunSummary& run);

// Each begins with the headings.
/// `all` holds those that are `shown`, and any others by which a failure can be traced.
std::vector<Row> job_table(const JobSummaries& shown, const JobSummaries& all, const TableOptions& options);
std::vector<Row> run_table(const std::vector<RunSummary>& runs, const TableOptions& options);

}  // namespace batchjob::cli
