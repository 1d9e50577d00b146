#pragma once

#include <vector>

#include "base/json.h"

namespace batchjob::client {

inline constexpr size_t kMaxFileBytes = size_t{64} << 20U;

/// The documents in a JSON or YAML file, in UTF-8 or UTF-16. A bare YAML value is a whole number or a boolean only if
/// it would be written back the same, so `007` and `1.10` stay text. Throws InputError with `name`, line and column.
std::vector<Json> read_documents(std::string content, const std::string& name);

/// One YAML document, in which all text that could be taken for something else is quoted.
std::string to_yaml(const Json& value);

}  // namespace batchjob::client
