#pragma once

#include "plan/job.h"

namespace batchjob::plan {

Verdict verdict_of(const Job& job, size_t entry, Index index);

/// What all of a job's dependencies say of one child.
struct Gate {
  bool waits = false;
  bool skips = false;
  bool failed = false;
  bool previous_unstored = false;  ///< It may be shown as runnable, but not run yet.
};

Gate gate_of(const Job& job, Index index);

/// Whether one entry holds back every child, and no other entry fails or skips them all.
bool all_wait(const Job& job);

/// Why the entry can never apply to this prerequisite, or "".
std::string misfit(const Job& job, const Dependency& entry, const Job& prerequisite);

}  // namespace batchjob::plan
