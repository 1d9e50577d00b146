#pragma once

#include "plan/graph.h"
#include "plan/scheduler.h"
#include "plan/stopping.h"

namespace batchjob::plan {

/// A job's phase, and why it failed or what it is waiting for. The text changes only when the cause does.
Report explain(const Job& job, const Graph& graph, const Scheduler& scheduler, const Limits& limits);

}  // namespace batchjob::plan
