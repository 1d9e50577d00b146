#include "pack/child_values.h"

#include <algorithm>
#include <utility>

namespace batchjob {
namespace {

void append_line(std::string& text, const std::vector<std::string>& values) {
  for (const std::string& value : values) {
    for (const char c : value) {
      if (c == '\\' || c == '\t' || c == '\n') text += '\\';
      text += c;
    }
    text += '\t';
  }
  text += '\n';
}

std::vector<std::string> take_line(std::string_view& text) {
  std::vector<std::string> values;
  std::string value;
  size_t next = 0;
  for (; next < text.size() && text[next] != '\n'; ++next) {
    if (text[next] == '\t') {
      values.push_back(std::exchange(value, ""));
      continue;
    }
    if (text[next] == '\\' && next + 1 < text.size()) ++next;
    value += text[next];
  }
  text.remove_prefix(std::min(next + 1, text.size()));
  return values;
}

}  // namespace

std::string to_text(const ChildValues& values) {
  std::string text;
  append_line(text, values.names);
  for (const std::vector<std::string>& row : values.rows) append_line(text, row);
  return text;
}

std::optional<ChildValues> parse_child_values(std::string_view text, size_t children) {
  ChildValues values{take_line(text)};
  while (values.rows.size() < children) {
    values.rows.push_back(take_line(text));
    if (values.rows.back().size() != values.names.size()) return std::nullopt;
  }
  if (!text.empty()) return std::nullopt;
  return values;
}

}  // namespace batchjob
