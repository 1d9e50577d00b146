#pragma once

#include <span>
#include <vector>

#include "model/attempt.h"

// Records of attempts, as a status and a page store them. docs/architecture.md describes the format.
namespace batchjob {

std::string compress_attempts(std::span<const AttemptRecord> attempts);

/// Nothing if the text is damaged.
std::optional<std::vector<AttemptRecord>> decompress_attempts(std::string_view text);

}  // namespace batchjob
