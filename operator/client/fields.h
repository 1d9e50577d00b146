#pragma once

#include <vector>

#include "base/json.h"
#include "base/resource.h"

namespace batchjob::client {

/// Gives each value in a spec the type that AWS has for it, and drops nulls. Throws InputError for a value that
/// cannot have that type, and for an unknown field, with the nearest known one.
Json conform(const Resource& kind, const Json& spec);

bool has_field(const Resource& kind, const std::string& name);

/// Of `known`, the name that `given` most likely stands for; or "".
std::string nearest(const std::string& given, const std::vector<std::string>& known);

}  // namespace batchjob::client
