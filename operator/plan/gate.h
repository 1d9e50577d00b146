#pragma once

#include "plan/job.h"

// Applies the rules of model/dependency.h to the jobs that the planner knows.
namespace batchjob::plan {

/// What one entry of `dependsOn` says of one child.
Verdict verdict_of(const Job& job, size_t entry, Index index);

/// What all of them say of it.
struct Gate {
  bool waits = false;
  bool skips = false;
  bool failed = false;
  bool sibling_unstored = false;  ///< It may be shown as runnable, but not run yet.
};

Gate gate_of(const Job& job, Index index);

/// Whether each entry holds for the child, but those that are SEQUENTIAL.
bool other_jobs_let_run(const Job& job, Index index);

/// Whether one entry holds back every child.
bool waits_as_a_whole(const Job& job);
/// The same, and no other entry fails or skips them all.
bool all_wait(const Job& job);

}  // namespace batchjob::plan
