#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.h"

// Readers for API objects, where a field that is absent and one of another type both read as empty.
namespace batchjob {

using Json = nlohmann::json;

/// The value at a path of keys, or null. A loop over null runs no times.
const Json& at(const Json& value, std::string_view key);
template <typename... Keys>
const Json& at(const Json& value, std::string_view key, std::string_view next, const Keys&... rest) {
  return at(at(value, key), next, rest...);
}

const std::string& as_text(const Json& value);
/// A whole number, bare or quoted.
std::optional<int64_t> as_integer(const Json& value);

template <typename... Keys>
const std::string& text(const Json& value, const Keys&... path) {
  return as_text(at(value, path...));
}
template <typename... Keys>
std::optional<int64_t> integer(const Json& value, const Keys&... path) {
  return as_integer(at(value, path...));
}
template <typename... Keys>
bool flag(const Json& value, const Keys&... path) {
  return at(value, path...) == Json(true);
}
template <typename... Keys>
std::optional<Time> timestamp(const Json& value, const Keys&... path) {
  return parse_time(text(value, path...));
}

/// A text as it is, a number as it is written, and anything else as "".
std::string spelled(const Json& value);

/// A whole number is written with no fraction, as the API server and AWS write it.
Json plain_number(double number);

/// False for null, `""`, `[]` and `{}`.
bool is_set(const Json& value);

/// The first element of a list whose `key` is `wanted`, or null.
const Json& element_with(const Json& list, std::string_view key, std::string_view wanted);

/// A map of those of these fields that it has.
Json pick(const Json& value, std::initializer_list<std::string_view> keys);

/// Far deeper than any pod, and far less deep than the stack.
inline constexpr size_t kMaxNesting = 64;

/// Whether maps and lists lie within each other more than `levels` deep.
bool nested_beyond(const Json& value, size_t levels);

/// Null if the text is not JSON.
Json parse_json(std::string_view text);
/// Never throws: bytes that are not UTF-8 are replaced.
std::string serialize(const Json& value);

/// Each element of a list, as text.
std::vector<std::string> texts_in(const Json& list);

}  // namespace batchjob
