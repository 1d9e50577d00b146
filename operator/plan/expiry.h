#pragma once

#include "plan/graph.h"

namespace batchjob::plan {

/// When the job's Jobs and pods are to be removed. Nothing while it has no TTL or we still have work to do on them.
inline std::optional<Time> expiry(const Job& job) {
  const bool done = job.progress.announced && job.versions.stored == job.versions.latest && job.pods.empty();
  if (!done || !job.spec.ttl || !job.progress.finished) return std::nullopt;
  return *job.progress.finished + *job.spec.ttl;
}

/// Whether the BatchJob goes too, once it has expired.
inline bool may_delete(const Job& job) { return job.spec.delete_after_ttl && !Graph::needed(job); }

}  // namespace batchjob::plan
