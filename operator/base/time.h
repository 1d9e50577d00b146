#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>

namespace batchjob {

using namespace std::chrono_literals;

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;

/// RFC 3339 in whole seconds, as Kubernetes writes times.
std::string format_time(Time time);
/// RFC 3339 with six decimals, as a Lease needs.
std::string format_micro_time(Time time);
std::optional<Time> parse_time(const std::string& text);

/// The earlier of two times that may not exist.
template <typename When>
constexpr std::optional<When> earliest(std::optional<When> a, std::type_identity_t<std::optional<When>> b) {
  return a && (!b || *a < *b) ? a : b;
}

/// When a write that nothing depends on may go: once the client is quiet, or else after its longest delay.
constexpr Duration due_when_quiet(Duration wanted_since, Duration longest_delay, Duration quiet_from) {
  return std::min(quiet_from, wanted_since + longest_delay);
}

/// Delays that double from `first` to `limit`.
class Backoff {
 public:
  constexpr Backoff(Duration first, Duration limit) : first_(first), limit_(limit) {}

  Duration next() {
    last_ = std::clamp(last_ * 2, first_, limit_);
    return last_;
  }
  void reset() { last_ = {}; }

 private:
  Duration first_;
  Duration limit_;
  Duration last_{};
};

}  // namespace batchjob
