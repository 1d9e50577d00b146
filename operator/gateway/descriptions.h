#pragma once

#include "gateway/call.h"

namespace batchjob::gateway {

/// A queue, a compute environment, a scheduling policy or a consumable resource, as AWS describes one.
Json description_of(const Call& call, const client::Kind& kind, const Json& object);

}  // namespace batchjob::gateway
