#include "pack/pack.h"

#include <algorithm>

#include "base/text.h"

namespace batchjob {
namespace {

bool continues(const Pack::Child& earlier, const Pack::Child& later) {
  return later.index == earlier.index + 1 && later.ordinal == earlier.ordinal && later.attempt == earlier.attempt;
}

std::string list_children(const std::vector<Pack::Child>& children) {
  std::string list;
  for (size_t first = 0, last = 0; first < children.size(); first = ++last) {
    while (last + 1 < children.size() && continues(children[last], children[last + 1])) ++last;
    if (!list.empty()) list += ',';
    list += std::to_string(children[first].index) + '-' + std::to_string(children[last].index);
    list += '/' + std::to_string(children[first].ordinal) + '/' + std::to_string(children[first].attempt);
  }
  return list;
}

/// Empty if the list is damaged.
std::vector<Pack::Child> parse_children(std::string_view list) {
  std::vector<Pack::Child> children;
  while (!list.empty()) {
    std::string_view range = take_until(list, ',');
    const auto first = parse_number<uint32_t>(take_until(range, '-'));
    const auto last = parse_number<uint32_t>(take_until(range, '/'));
    const auto ordinal = parse_number<uint32_t>(take_until(range, '/'));
    const auto attempt = parse_number<uint16_t>(range);
    if (!first || !last || !ordinal || !attempt || *last < *first) return {};
    const bool in_order = children.empty() || children.back().index < *first;
    if (!in_order || children.size() + (*last - *first) >= kMaxPackSize) return {};
    for (uint32_t step = 0; step <= *last - *first; ++step) children.push_back({*first + step, *ordinal, *attempt});
  }
  return children;
}

/// Empty if there is no such setting. Others are passed over, so that a later release may add some.
std::string_view setting(std::string_view text, std::string_view name) {
  while (!text.empty()) {
    std::string_view word = take_until(text, ' ');
    if (take_until(word, '=') == name) return word;
  }
  return "";
}

}  // namespace

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

const Pack::Child* Pack::find(uint32_t index) const {
  if (children.empty() || index < children.front().index || index > children.back().index) return nullptr;
  const Child& found = *std::ranges::lower_bound(children, index, {}, &Child::index);
  return found.index == index ? &found : nullptr;
}

std::string to_text(const Pack& pack) {
  std::string text = "children=" + list_children(pack.children);
  const auto add = [&](const char* name, int64_t value) { text += ' ' + (name + ('=' + std::to_string(value))); };
  add("stopAtFailure", pack.after_failure == Pack::AfterFailure::Stop ? 1 : 0);
  add("maxSeconds", pack.max_seconds.count());
  add("timeout", pack.timeout ? pack.timeout->count() : 0);
  add("grace", pack.grace_period.count());
  add("report", static_cast<int64_t>(pack.report_bytes));
  add("rerun", pack.rerun);
  add("lastLine", pack.last_line == Pack::LastLine::Reported ? 1 : 0);
  return text;
}

std::optional<Pack> parse_pack(std::string_view text) {
  bool is_whole = true;
  const auto number = [&](const char* name) {
    const auto value = parse_number<uint32_t>(setting(text, name));
    is_whole &= value.has_value();
    return value.value_or(0);
  };
  Pack pack{.children = parse_children(setting(text, "children")),
            .after_failure = number("stopAtFailure") == 0 ? Pack::AfterFailure::GoOn : Pack::AfterFailure::Stop,
            .max_seconds = std::chrono::seconds(number("maxSeconds")),
            .grace_period = std::chrono::seconds(number("grace")),
            .report_bytes = number("report"),
            .rerun = number("rerun"),
            .last_line = number("lastLine") == 0 ? Pack::LastLine::Withheld : Pack::LastLine::Reported};
  if (const uint32_t timeout = number("timeout"); timeout > 0) pack.timeout = std::chrono::seconds(timeout);
  if (!is_whole || pack.children.empty()) return std::nullopt;
  return pack;
}

std::string end_note(const std::vector<uint32_t>& children_to_stop) {
  std::string note = "stop:";
  for (const uint32_t index : children_to_stop) note += ' ' + std::to_string(index);
  return note;
}

bool note_stops(std::string_view note, uint32_t index) {
  while (!note.empty()) {
    if (parse_number<uint32_t>(take_until(note, ' ')) == index) return true;
  }
  return false;
}

}  // namespace batchjob
