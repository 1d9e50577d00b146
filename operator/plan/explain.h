#pragma once

#include "plan/graph.h"
#include "plan/scheduler.h"

namespace batchjob::plan {

/// Children per phase. Until its queue has taken the job, those that wait are SUBMITTED.
Summary summary_of(const Job& job);

/// A job's phase, and why it failed or what it is waiting for.
Report explain(const Job& job, const Graph& graph, const Scheduler& scheduler, const Limits& limits);

}  // namespace batchjob::plan
