#pragma once

#include "plan/job.h"

// Which children ran on results that a rerun has since taken back.

namespace batchjob::plan {

/// Marks the child if it has begun and its prerequisites would not let it begin now. One that has failed, or has yet to
/// begin, loses its mark.
void review_outdated(Job& job, Index index);

/// The entry's prerequisite has ended twice, and a crash has lost what was seen in between.
void note_unseen_rerun(Job& job, size_t entry);

}  // namespace batchjob::plan
