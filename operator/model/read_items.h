#pragma once

#include "base/json.h"
#include "model/items.h"

// Items from a file as people save it: a table with a header, or plain lines.

namespace batchjob {

/// A ConfigMap's.
inline constexpr size_t kMaxItemsFileBytes = size_t{1} << 20U;

/// The end of `name` helps to tell the two forms apart. Throws InputError with `name`, the line and the cause.
Items read_items(std::string content, const std::string& name);

/// The bytes under a key of a ConfigMap, be they text or not.
std::optional<std::string> file_in(const Json& config_map, const std::string& key);

}  // namespace batchjob
