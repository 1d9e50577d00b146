#include "plan/attempt_result.h"

#include "base/text.h"
#include "model/failures.h"

namespace batchjob::plan {
namespace {

using Kind = AttemptResult::Kind;

/// Times come in whole seconds and from different clocks.
constexpr Duration kClockMargin = 5s;

/// A process that is told to stop may exit with any code, 0 too, though its work is not done.
bool exited_by_itself(const ObservedPod& pod) {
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

std::optional<AttemptResult> judge(const ObservedPod& pod, bool ended) {
  if (exited_by_itself(pod)) {
    if (pod.exit->code == 0 && !pod.exit->cause) return AttemptResult{.exit = {.code = 0, .at = pod.exit->at}};
    const Cause::Kind how = pod.any_started ? Cause::Kind::ContainerExited : Cause::Kind::FailedToStart;
    return AttemptResult{Kind::Failed, {how}, *pod.exit};
  }
  const bool exited_when_told = pod.exit && pod.stop;
  if (!exited_when_told && !ended) return std::nullopt;
  if (!pod.stop && pod.terminal) return AttemptResult{Kind::Failed, {Cause::Kind::Unexplained}};

  const Stop stop = pod.stop.value_or(Stop{.cause = {Cause::Kind::Disruption, "The pod disappeared"}});
  Exit exit = pod.any_started ? pod.exit.value_or(Exit{}) : Exit{};
  exit.cause.reset();  // the stop is the cause
  switch (stop.kind) {
    case Stop::Kind::Order:
    case Stop::Kind::Timeout:
    case Stop::Kind::Deadline:
      return AttemptResult{Kind::Stopped, stop.cause, exit};
    case Stop::Kind::CannotStart:
      return AttemptResult{Kind::Failed, {Cause::Kind::FailedToStart}, {.cause = stop.cause}};
    case Stop::Kind::Cleanup:
    case Stop::Kind::Deletion:
    case Stop::Kind::Disruption:
      break;
  }
  return AttemptResult{pod.any_started ? Kind::Disrupted : Kind::NeverStarted, stop.cause, exit};
}

AttemptRecord sighted_attempt(const ObservedPod& pod, EndedAttempt attempt) {
  AttemptResult& result = attempt.result;
  result.exit.log = last_line_of(result.exit.log);
  result.status_reason.detail = head(result.status_reason.detail, kMaxCauseBytes);
  if (result.exit.cause) result.exit.cause->detail = head(result.exit.cause->detail, kMaxCauseBytes);
  return {.id = attempt.id,
          .pack = attempt.pod.is_pack() ? std::optional(attempt.pod.pack_number()) : std::nullopt,
          .node_index = attempt.pod.is_other_node() ? std::optional(attempt.pod.node_index()) : std::nullopt,
          .run = pod.run,
          .number = attempt.number,
          .queue = head(pod.claim.queue, kMaxCauseBytes),  // it may come from an annotation that anybody wrote
          .node = head(pod.node, kMaxCauseBytes),
          .resources = {pod.claim.millicpus, pod.mebibytes, pod.gpus},
          .started = attempt.started,
          .result = std::move(result)};
}

void merge_sighting(ObservedPod& known, ObservedPod later) {
  later.any_started |= known.any_started;
  later.running |= known.running;
  later.started = earliest(later.started, known.started);
  if (!later.report) later.report = known.report;
  // Once an exit is known to be the process's own, no later stop can have caused it. But if the sandbox was down, the
  // kubelet may yet say that it was the cause.
  const bool disrupted = known.sandbox == Sandbox::Down && later.stop && later.stop->kind == Stop::Kind::Disruption;
  if (!known.stop && exited_by_itself(known) && !disrupted) {
    later.exit = std::move(known.exit);
    later.outputs = std::move(known.outputs);
    later.sandbox = known.sandbox;
    later.unconfirmed_end.reset();
    later.terminal |= known.terminal;
    later.stop.reset();
  }
  known = std::move(later);
}

}  // namespace batchjob::plan
