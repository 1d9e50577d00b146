#pragma once

#include "model/checkpoint.h"

namespace batchjob {

/// Two bytes a child, low byte first (3 bits of outcome, 4 of attempts, 9 of ordinal). If any ordinal needs more bits,
/// two more bytes for each child follow, with the next 16. All is deflated, and in base64.
std::string pack_children(const std::vector<ChildRecord>& children);

/// Nothing unless `text` holds exactly `size` sound records.
std::optional<std::vector<ChildRecord>> unpack_children(std::string_view text, size_t size);

}  // namespace batchjob
