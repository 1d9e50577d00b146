#pragma once

#include "client/job_summary.h"

// What follows the colon in `JOB:3,7-9` or in `JOB:NAME`.

namespace batchjob::client {

/// `items` is null if the job's have no columns. It returns one child at least. Throws InputError, also if a number
/// could be an index or a name.
IndexSet find_children(const JobSummary& job, const Items* items, const std::string& children);

}  // namespace batchjob::client
