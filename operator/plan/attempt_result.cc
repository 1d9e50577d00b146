#include "plan/attempt_result.h"

#include "model/progress.h"

namespace batchjob::plan {
namespace {

using Kind = AttemptResult::Kind;

/// Times come in whole seconds and from different clocks.
constexpr Duration kClockMargin = 5s;

/// A process that is told to stop may exit with any code, 0 too, though its work is not done.
bool exited_by_itself(const PodState& pod) {
  if (!pod.exit) return false;
  if (pod.stop) {
    // A node that shuts down may go silent between the exit and the phase. A later sign, such as the pod's deletion,
    // then says nothing of when the stop began.
    const std::optional<Time> began = earliest(pod.stop->at, pod.unconfirmed_end);
    return pod.exit->at && pod.stop->at && *pod.exit->at + kClockMargin < *began;
  }
  // A kubelet says that it stopped a pod only together with the terminal phase.
  return pod.sandbox == Sandbox::Up || pod.terminal;
}

}  // namespace

std::optional<AttemptResult> judge(const PodState& pod, bool ended) {
  if (exited_by_itself(pod)) {
    if (pod.exit->code == 0) return AttemptResult{};
    return AttemptResult{Kind::Failed, std::string(pod.any_started ? kContainerExited : kFailedToStart), *pod.exit};
  }
  const bool exited_when_told = pod.exit && pod.stop;
  if (!exited_when_told && !ended) return std::nullopt;
  if (!pod.stop && pod.terminal) return AttemptResult{Kind::Failed, "The pod failed and gave no reason"};

  const Stop stop = pod.stop.value_or(Stop{.reason = std::string(kPodDisappeared)});
  Exit exit = pod.any_started ? pod.exit.value_or(Exit{}) : Exit{};
  exit.reason.clear();  // the stop is the cause
  switch (stop.cause) {
    case Stop::Cause::Order:
    case Stop::Cause::Timeout:
    case Stop::Cause::Deadline:
      return AttemptResult{Kind::Stopped, stop.reason, exit};
    case Stop::Cause::CannotStart:
      return AttemptResult{Kind::Failed, std::string(kFailedToStart), {.reason = stop.reason}};
    case Stop::Cause::Cleanup:
    case Stop::Cause::Deletion:
    case Stop::Cause::Disruption:
      break;
  }
  return AttemptResult{pod.any_started ? Kind::Disrupted : Kind::NeverStarted, stop.reason, exit};
}

void update(PodState& known, PodState later) {
  later.any_started |= known.any_started;
  later.running |= known.running;
  later.started = earliest(later.started, known.started);
  // Once an exit is known to be the process's own, no later stop can have caused it. But if the sandbox was down, the
  // kubelet may yet say that it was the cause.
  const bool disrupted = known.sandbox == Sandbox::Down && later.stop && later.stop->cause == Stop::Cause::Disruption;
  if (!known.stop && exited_by_itself(known) && !disrupted) {
    later.exit = std::move(known.exit);
    later.sandbox = known.sandbox;
    later.unconfirmed_end.reset();
    later.terminal |= known.terminal;
    later.stop.reset();
  }
  known = std::move(later);
}

}  // namespace batchjob::plan
