#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace batchjob {

/// A fault in something that a user wrote. Its message names the cause and is shown as it is.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The number, if that is all that `text` holds.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return number;
}

/// The value whose name this is, where `names` lists them all in order.
template <typename Enum, typename Names>
std::optional<Enum> enum_named(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

/// In ASCII, whatever the locale.
constexpr bool is_alphanumeric(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// In UTF-8.
constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// A file's text, with no byte order mark. It may be in UTF-16, as Windows PowerShell's `>` writes it. Throws
/// InputError, with `name`.
std::string as_utf8(std::string content, const std::string& name);

std::string to_base64(std::string_view bytes);
/// Line breaks are passed over.
std::optional<std::string> from_base64(std::string_view text);

std::string to_hex(std::string_view bytes);
/// The first `digits` hexadecimal digits of the SHA-256.
std::string digest(std::string_view bytes, size_t digits);

/// With a space for each character that a terminal would obey, bar line breaks and tabs.
std::string printable(std::string_view text);

/// The start or the end of `text`, in `bytes` at most: whole characters, and printable ones.
std::string head(std::string_view text, size_t bytes);
std::string tail(std::string_view text, size_t bytes);

std::string trim(std::string_view text);

/// Percent-encodes text for a path or a query.
std::string escape(std::string_view text);
/// A percent sign that starts no code stays as it is.
std::string unescape(std::string_view text);

}  // namespace batchjob
