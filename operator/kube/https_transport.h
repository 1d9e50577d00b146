#pragma once

#include <memory>

#include "kube/config.h"
#include "kube/transport.h"

namespace batchjob::kube {

/// The most that a reply, or one line of a watch, may hold.
inline constexpr size_t kMaxReplyBytes = size_t{256} << 20U;

/// The transport to a real server. Destroy it before the loop. Throws InputError.
std::unique_ptr<Transport> connect(Loop& loop, const Config& config);

}  // namespace batchjob::kube
