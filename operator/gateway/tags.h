#pragma once

#include "base/json.h"

namespace batchjob::gateway {

inline constexpr size_t kMaxTags = 50;

Json tags_of(const Json& object);
/// Throws InputError.
void check_tags(const Json& tags);

}  // namespace batchjob::gateway
