#pragma once

#include "plan/job.h"

// Which children go into a job's next pack.
namespace batchjob::plan {

/// How many pods a packed job would have for its ready children. Under a limit on its pods it takes all that it can
/// get, since the limit says how many its user means to run side by side.
size_t packs_wanted(const Job& job, bool pods_are_limited);

// A job may have a pack that it does not know of. A create may land long after it was given up, even after a restart,
// and a pod that has lost its label is in no watch. So a job creates one pack at a time, each with the lowest number
// that is free. The create then meets the unknown pack's name before any other pack can take its children.

/// Whether the last pack's create has been sent, and the watch has not shown that pod.
bool awaits_last_pack(const Job& job);
PodId name_next_pack(Job& job);

/// Takes children off the ready ones. The job must have some, and a grant.
Pack take_pack(Job& job, bool pods_are_limited, Time now);

}  // namespace batchjob::plan
