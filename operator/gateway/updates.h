#pragma once

#include "base/json.h"

namespace batchjob::gateway {

/// The merge patch that does to a spec what one of AWS's Update requests does. Each setting that is sent replaces the
/// old one whole, and an empty one removes it.
Json patch_for_update(const Json& spec, const Json& change);

}  // namespace batchjob::gateway
