#pragma once

#include "model/attempt.h"

namespace batchjob::plan {

/// Nothing while the pod may yet decide it. `ended`: none of its containers runs or ever will.
std::optional<AttemptResult> judge(const ObservedPod& pod, bool ended);

/// What a pod shows of one attempt in it.
struct EndedAttempt {
  PodId pod;
  AttemptId id;
  unsigned number = 0;  ///< What its process was told, or 0 if that does not show.
  std::optional<Time> started{};
  AttemptResult result{};
};

/// Of a pod that is no pack.
inline EndedAttempt only_attempt(PodId id, const ObservedPod& pod, AttemptResult result) {
  return {id, id.attempt(), pod.attempt, pod.started, std::move(result)};
}

/// All of an attempt's record that its pod can tell.
AttemptRecord sighted_attempt(const ObservedPod& pod, EndedAttempt attempt);

/// Folds a later sighting into what is known, keeping what the later one no longer shows.
void merge_sighting(ObservedPod& known, ObservedPod later);

}  // namespace batchjob::plan
