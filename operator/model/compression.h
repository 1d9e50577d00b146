#pragma once

#include <optional>
#include <string>
#include <string_view>

// Bytes as short text that an API object can hold: deflated by zlib, and in base64.
namespace batchjob {

enum class Bytes : uint8_t {
  Text,
  FewValues,  ///< In runs, or in no order at all. zlib then does better if it looks for no other repeats.
};

std::string compress_to_text(std::string_view bytes, Bytes kind);

/// Nothing if it is damaged, or would take more than `max_bytes`.
std::optional<std::string> decompress_text(std::string_view text, size_t max_bytes);

}  // namespace batchjob
