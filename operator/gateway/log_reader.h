#pragma once

#include <deque>
#include <functional>

#include "base/time.h"
#include "model/index_set.h"

// Picks a page of events out of a pod's log. It does no I/O.
namespace batchjob::gateway {

/// A line's place in its log. A kubelet has no offsets and drops old lines, so this goes by time.
struct LogPosition {
  int64_t nanoseconds = 0;  ///< The latest time so far, since two outputs may be stamped slightly out of order.
  int64_t repeat = 0;       ///< How many earlier lines have the same.

  static LogPosition at_milliseconds(int64_t milliseconds);
  [[nodiscard]] int64_t milliseconds() const { return nanoseconds / 1'000'000; }
  [[nodiscard]] LogPosition next() const { return {nanoseconds, repeat + 1}; }
  auto operator<=>(const LogPosition&) const = default;
};

struct LogEvent {
  LogPosition position;
  std::optional<Index> child;  ///< In a pack.
  std::string message;
};

/// CloudWatch's limits on a page.
struct LogRoom {
  size_t events = 10'000;
  size_t bytes = size_t{1} << 20U;
};

struct LogQuery {
  enum class Start : uint8_t { Oldest, Newest };
  LogPosition from{};
  LogPosition to{INT64_MAX};  ///< It is left out.
  Start start = Start::Oldest;
  LogRoom room{};
  bool of_pack = false;
  std::function<bool(const LogEvent&)> wanted = [](const LogEvent&) { return true; };
};

class LogReader {
 public:
  explicit LogReader(LogQuery query) : query_(std::move(query)) {}

  /// Takes the next line, with the time that a kubelet puts before it. Returns whether a later one could count.
  bool add(std::string_view line);

  /// Oldest first.
  std::deque<LogEvent> events;

  /// Whether wanted events were left out for lack of room.
  [[nodiscard]] bool has_more() const { return has_more_; }
  [[nodiscard]] LogRoom room_left() const { return {query_.room.events - events.size(), query_.room.bytes - bytes_}; }

 private:
  /// Takes the time off the line.
  std::optional<int64_t> take_time(std::string_view& line);
  bool keep(LogEvent event);

  LogQuery query_;
  std::optional<LogPosition> last_;
  size_t bytes_ = 0;
  bool has_more_ = false;
  // Most lines have the second of the one before.
  std::string second_text_;
  std::optional<Time> second_;
};

/// CloudWatch's `filterPattern` for plain text: terms, "phrases", ?alternatives and -exclusions. Throws InputError for
/// the other kinds.
std::function<bool(std::string_view message)> read_filter_pattern(std::string_view pattern);

}  // namespace batchjob::gateway
