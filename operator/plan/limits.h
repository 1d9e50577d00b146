#pragma once

#include "base/time.h"

namespace batchjob::plan {

struct Limits {
  size_t max_pending_pods = 500;
  Duration start_timeout = 5min;
  /// How long past its grace period a deleted pod may stay before it counts as lost with its node.
  Duration lost_timeout = 2min;
  /// A page is due when a status holds this much of records, which is some 200 successes.
  size_t page_bytes = size_t{16} << 10U;
};

}  // namespace batchjob::plan
