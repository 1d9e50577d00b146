#pragma once

#include "simulator/api_server.h"

namespace batchjob::sim {

/// Loses every job, with its Jobs, pods and pages. Then brings back the jobs and the pages as Velero does: one by one
/// within `within`, under new UIDs, with no owners, and each status with a request of its own.
void lose_and_restore(Universe& universe, ApiServer& server, Duration within);

}  // namespace batchjob::sim
