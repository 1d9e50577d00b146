#include "gateway/log_reader.h"

#include <fmt/format.h>
#include <iomanip>
#include <sstream>

#include "base/text.h"
#include "client/pack_log.h"
#include "pack/pack.h"

namespace batchjob::gateway {
namespace {

// These are CloudWatch's.
constexpr size_t kMaxPatternBytes = 1024;
constexpr size_t kBytesBesideMessage = 26;
constexpr size_t kMaxMessageBytes = (size_t{256} << 10U) - kBytesBesideMessage;

size_t bytes_of(const LogEvent& event) { return event.message.size() + kBytesBesideMessage; }

}  // namespace

LogPosition LogPosition::at_milliseconds(int64_t milliseconds) {
  return {std::clamp<int64_t>(milliseconds, 0, INT64_MAX / 1'000'000) * 1'000'000};
}

// Such as 2024-05-06T07:08:09.123456789Z, in which the fraction may be shorter or absent, and the zone another.
std::optional<int64_t> LogReader::take_time(std::string_view& line) {
  constexpr size_t kWholeSecondsEnd = 19;
  constexpr size_t kFractionDigits = 9;
  const std::string_view stamp = line.substr(0, line.find(' '));
  const size_t zone = stamp.find_first_not_of(".0123456789", kWholeSecondsEnd);
  if (zone == std::string_view::npos) return std::nullopt;
  const std::string second = std::string(stamp.substr(0, kWholeSecondsEnd)).append(stamp.substr(zone));
  if (second != second_text_) second_ = parse_time(second_text_ = second);
  if (!second_) return std::nullopt;
  std::string fraction(stamp.substr(kWholeSecondsEnd, zone - kWholeSecondsEnd));
  fraction.erase(0, 1).resize(kFractionDigits, '0');
  line.remove_prefix(std::min(stamp.size() + 1, line.size()));
  const int64_t whole =
      LogPosition::at_milliseconds(std::min(second_->time_since_epoch().count(), INT64_MAX / 2'000'000)).nanoseconds;
  return whole + parse_number<int64_t>(fraction).value_or(0);
}

bool LogReader::add(std::string_view line) {
  const std::optional<int64_t> time = take_time(line);
  if (!time) return true;  // a kubelet's own remark, such as that the file is gone
  last_ = last_ && *time <= last_->nanoseconds ? last_->next() : LogPosition{*time};
  if (*last_ >= query_.to) return false;
  if (*last_ < query_.from) return true;

  LogEvent event{*last_, query_.of_pack ? client::child_of(line) : std::nullopt, ""};
  if (query_.of_pack && !event.child) return true;
  if (event.child) line.remove_prefix(prefix_of_lines(*event.child).size());
  event.message = line.substr(0, kMaxMessageBytes);
  // CloudWatch has no empty events.
  return event.message.empty() || !query_.wanted(event) || keep(std::move(event));
}

bool LogReader::keep(LogEvent event) {
  bytes_ += bytes_of(event);
  events.push_back(std::move(event));
  const bool from_oldest = query_.start == LogQuery::Start::Oldest;
  while (events.size() > query_.room.events || bytes_ > query_.room.bytes) {
    has_more_ = true;
    bytes_ -= bytes_of(from_oldest ? events.back() : events.front());
    if (from_oldest) {
      events.pop_back();
    } else {
      events.pop_front();
    }
  }
  return !(from_oldest && has_more_);
}

std::function<bool(std::string_view)> read_filter_pattern(std::string_view pattern) {
  if (pattern.size() > kMaxPatternBytes) {
    throw InputError(fmt::format("filterPattern may have {} bytes at most", kMaxPatternBytes));
  }
  std::vector<std::string> required;
  std::vector<std::string> alternatives;
  std::vector<std::string> excluded;
  for (std::istringstream input{std::string(pattern)}; !(input >> std::ws).eof();) {
    std::vector<std::string>* terms = &required;
    if (input.peek() == '?' || input.peek() == '-') terms = input.get() == '?' ? &alternatives : &excluded;
    if (input.peek() == '{' || input.peek() == '[' || input.peek() == '%') {
      throw InputError("filterPattern takes terms and quoted phrases here, and no JSON, columns or regular expression");
    }
    if (!(input >> std::quoted(terms->emplace_back()))) throw InputError("filterPattern ends within a term");
  }
  // As in CloudWatch, alternatives count only by themselves.
  if (!required.empty()) alternatives.clear();
  return [=](std::string_view message) {
    const auto is_there = [&](const std::string& term) { return message.find(term) != std::string_view::npos; };
    return std::ranges::all_of(required, is_there) && std::ranges::none_of(excluded, is_there) &&
           (alternatives.empty() || std::ranges::any_of(alternatives, is_there));
  };
}

}  // namespace batchjob::gateway
