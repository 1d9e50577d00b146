#pragma once

#include "plan/job.h"

namespace batchjob::plan {

/// Brings each child that is up for review into line with its pod, its prerequisites and the job's stage.
void review_children(Job& job);

/// Changes a child's record, and has that stored at once if anything waits for it.
void change_child(Job& job, Index index, ChildRecord record);

/// The records of these children are stored, so they and their successors may go on, and their pods be released.
void note_children_stored(Job& job, const std::vector<Index>& children);

}  // namespace batchjob::plan
