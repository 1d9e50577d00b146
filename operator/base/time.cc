#include "base/time.h"

#include <fmt/chrono.h>

#include <ctime>
#include <string_view>

namespace batchjob {
namespace {

std::tm calendar(Time time) {
  return fmt::gmtime(
      static_cast<std::time_t>(std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count()));
}

}  // namespace

std::string format_time(Time time) { return fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", calendar(time)); }

std::string format_micro_time(Time time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}000Z", calendar(time), time.time_since_epoch().count() % 1000);
}

std::optional<Time> parse_time(const std::string& text) {
  std::tm fields{};
  const char* rest = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &fields);
  if (rest == nullptr) return std::nullopt;
  const std::string_view tail(rest);
  const size_t zone = tail.find_first_not_of(".0123456789");
  if (zone == std::string_view::npos || strptime(&tail[zone], "%z", &fields) == nullptr) return std::nullopt;
  const std::chrono::seconds offset(fields.tm_gmtoff);
  return Time(std::chrono::seconds(timegm(&fields)) - offset);
}

}  // namespace batchjob
