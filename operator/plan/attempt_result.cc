#include "plan/attempt_result.h"

#include "model/progress.h"

namespace batchjob::plan {
namespace {

using Kind = AttemptResult::Kind;

/// Times come in whole seconds and from different clocks.
constexpr Duration kClockMargin = 5s;

/// A process that is told to stop may exit with 0 though its work is not done.
bool exited_by_itself(const Exit& exit, const std::optional<Stop>& stop) {
  return !stop || (exit.at && stop->at && *exit.at + kClockMargin < *stop->at);
}

}  // namespace

std::optional<AttemptResult> judge(const PodState& pod, bool ended) {
  if (pod.exit && exited_by_itself(*pod.exit, pod.stop)) {
    if (pod.exit->code == 0) return AttemptResult{};
    return AttemptResult{Kind::Failed, std::string(pod.any_started ? kContainerExited : kFailedToStart), *pod.exit};
  }
  if (!pod.exit && !ended) return std::nullopt;
  if (!pod.stop && pod.terminal) return AttemptResult{Kind::Failed, "The pod failed and gave no reason"};

  const Stop stop = pod.stop.value_or(Stop{.reason = std::string(kPodDisappeared)});
  Exit exit = pod.any_started ? pod.exit.value_or(Exit{}) : Exit{};
  exit.reason.clear();  // the stop is the cause
  switch (stop.cause) {
    case Stop::Cause::Order:
    case Stop::Cause::Timeout:
      return AttemptResult{Kind::Stopped, stop.reason, exit};
    case Stop::Cause::CannotStart:
      return AttemptResult{Kind::Failed, std::string(kFailedToStart), {.reason = stop.reason}};
    case Stop::Cause::Cleanup:
    case Stop::Cause::Disruption:
      break;
  }
  return AttemptResult{pod.any_started ? Kind::Disrupted : Kind::NeverStarted, stop.reason, exit};
}

void update(PodState& known, PodState later) {
  later.any_started |= known.any_started;
  later.running |= known.running;
  later.started = earliest(later.started, known.started);
  if (known.exit && !known.stop) {  // seen before any sign of a stop
    later.exit = std::move(known.exit);
    later.stop.reset();
  }
  known = std::move(later);
}

}  // namespace batchjob::plan
