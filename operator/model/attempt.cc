#include "model/attempt.h"

#include "base/text.h"

namespace batchjob {
namespace {

constexpr size_t kMaxLineBytes = 256;
/// Far beyond any real cost, and small enough to add to.
constexpr int64_t kMaxCost = INT64_MAX / 2;

int64_t times(int64_t amount, int64_t seconds) {
  return seconds > 0 && amount > kMaxCost / seconds ? kMaxCost : amount * seconds;
}

}  // namespace

Cost& Cost::operator+=(const Cost& more) {
  millicpu_seconds = std::min(millicpu_seconds, kMaxCost - more.millicpu_seconds) + more.millicpu_seconds;
  gpu_seconds = std::min(gpu_seconds, kMaxCost - more.gpu_seconds) + more.gpu_seconds;
  return *this;
}

std::optional<Duration> duration_of(const AttemptRecord& attempt) {
  if (!attempt.started || !attempt.result.exit.at) return std::nullopt;
  return std::max(*attempt.result.exit.at - *attempt.started, Duration());
}

Cost cost_of(const AttemptRecord& attempt, Time since) {
  const std::optional<Duration> whole = duration_of(attempt);
  if (!whole) return {};
  const int64_t seconds = std::clamp(*attempt.result.exit.at - since, Duration(), *whole) / 1s;
  return {times(attempt.resources.millicpus, seconds), times(attempt.resources.gpus, seconds)};
}

std::string last_line_of(std::string_view log) {
  const std::string text = trim(log);
  const size_t line_break = text.rfind('\n');
  return head(trim(line_break == std::string::npos ? text : text.substr(line_break)), kMaxLineBytes);
}

}  // namespace batchjob
