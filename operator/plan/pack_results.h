#pragma once

#include "plan/attempt_result.h"

// How each child of a pack turned out, from its runner's report and from how its pod ended.
namespace batchjob::plan {

/// Whether the runner has ended between two children. How its pod ends then changes nothing for any of them.
bool report_tells_all(const ObservedPod& pod);

/// One for each of the pack's children, in their order. `of_pod` is the pod's own result.
std::vector<EndedAttempt> attempts_in_pack(PodId id, const ObservedPod& pod, const AttemptResult& of_pod);

}  // namespace batchjob::plan
