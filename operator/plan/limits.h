#pragma once

#include "base/time.h"

namespace batchjob::plan {

struct Limits {
  size_t max_pending_pods = 500;
  Duration start_timeout = 5min;
  /// How long past its grace period a deleted pod may stay before it counts as lost with its node.
  Duration lost_timeout = 2min;
};

}  // namespace batchjob::plan
