#pragma once

#include "model/attempt.h"

namespace batchjob::plan {

/// Nothing while the pod may yet decide it. `ended`: none of its containers runs or ever will.
std::optional<AttemptResult> judge(const ObservedPod& pod, bool ended);

/// All of an attempt's record that its pod and its result can tell.
AttemptRecord sighted_attempt(PodId id, const ObservedPod& pod, AttemptResult result);

/// Folds a later sighting into what is known, keeping what the later one no longer shows.
void merge_sighting(ObservedPod& known, ObservedPod later);

}  // namespace batchjob::plan
